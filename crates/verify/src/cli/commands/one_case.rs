//! `verify BOARD K ROW COL [VALUE]`.

use knight_judge::Error;
use knight_report::Outcome;
use knight_report::{one_case, one_case_json};

use crate::cli::context::Context;
use crate::cli::options::{CaseArgs, Format, ReferenceArg, ToleranceArgs, values};
use crate::cli::terminal;
use crate::methods::{self, Claimant, Method};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    case: CaseArgs,
    /// A result of your own, to judge in place of ours
    #[arg(conflicts_with = "method")]
    value: Option<String>,
    /// The float method
    #[arg(long, default_value = "fast", value_parser = values::methods())]
    method: ::std::vec::Vec<Method>,
    /// Never shorten the fraction
    #[arg(long)]
    full: bool,
    /// What standard output gets
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    reference: ReferenceArg,
    #[command(flatten)]
    tolerances: ToleranceArgs,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<Outcome, Error> {
    let found = args.case.case(context.indexing).and_then(|case| {
        let (kind, tolerances) = (args.reference.kind(), args.tolerances.get());
        let claimant =
            args.value.as_deref().map_or(Claimant::Methods(&args.method), Claimant::Given);
        context
            .solve(|solver| methods::one_case(solver, case, claimant, kind, &tolerances, args.full))
    });
    if let (Format::Json, Err(error)) = (args.format, &found) {
        terminal::print(&one_case_json::error(&error.to_string()))?;
    }
    let (found, color) = (found?, context.terminal.color);
    terminal::print(&match args.format {
        Format::Json => one_case_json::render(&found),
        Format::Text if context.terminal.quiet => one_case::verdict(&found, color),
        Format::Text => one_case::text(&found, context.indexing, args.full, color),
    })?;
    Ok(found.outcome())
}
