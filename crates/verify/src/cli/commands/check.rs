//! `verify check`.

use std::path::{Path, PathBuf};

use knight_accuracy::yardstick::Effort;
use knight_board::parse_whole;
use knight_files::{CheckOptions, Columns, Input, Layout};
use knight_judge::Error;
use knight_judge::wording::plural;
use knight_report::Outcome;

use crate::cli::context::Context;
use crate::cli::listed_cases::parse_case;
use crate::cli::options::{FloatArg, InputArgs, JudgingArgs};
use crate::cli::reporter::Reporter;
use crate::source::Files;

/// The title of a report names at most this many files, and counts the rest.
const LISTED_FILES: usize = 3;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files of results, NumPy arrays, or a folder that `cases --out` wrote; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The columns in order, like n,row,col,k,value; _ skips one
    #[arg(long, value_name = "LIST")]
    columns: Option<Columns>,
    /// Each file is one whole board after K moves, or a 3D array that starts with that board
    #[arg(long, value_name = "K", value_parser = parse_whole, allow_negative_numbers = true, conflicts_with = "columns")]
    grid: Option<u64>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    float: FloatArg,
    #[command(flatten)]
    judging: JudgingArgs,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<Outcome, Error> {
    let mut reporter = Reporter::new("check", subject(&args.files), &args.judging, context);
    reporter.settings.effort = Effort::Quick;
    reporter.reads(&args.files);
    let regular = args.files.iter().filter(|path| path.is_file());
    reporter.settings.subject.files = regular.map(|path| knight_files::name(path)).collect();
    let mut inputs = args.files.iter().map(|path| Input::open(path)).peekable();
    let implied = || inputs.peek().map(Input::precision);
    reporter.settings.subject.rule.precision =
        args.float.float.or_else(implied).unwrap_or_default();
    let format = args.input.get(context.indexing);
    let options = CheckOptions {
        layout: Layout { columns: args.columns.clone(), indexing: context.indexing },
        grid: args.grid,
        parse_case: Some(Box::new(move |text| parse_case(text, &format))),
        precision_is_implied: args.float.float.is_none(),
    };
    reporter.run(&mut Files { inputs, options: &options, list: Default::default() })
}

fn subject(paths: &[PathBuf]) -> String {
    let name = |path: &PathBuf| {
        if path == Path::new("-") { "standard input".to_owned() } else { knight_files::name(path) }
    };
    let mut names: Vec<String> = paths.iter().take(LISTED_FILES).map(name).collect();
    let more = (paths.len() - names.len()) as u64;
    names.extend((more > 0).then(|| plural(more, "more file")));
    names.join(", ")
}
