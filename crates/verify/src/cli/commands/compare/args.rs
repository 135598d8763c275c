//! The options of `verify compare`, and the cases that they choose.

use std::path::PathBuf;
use std::time::Duration;

use knight_judge::case_list::Request;
use knight_judge::cases::Size;
use knight_solutions::{CompilerFlags, Signature};

use crate::cli::commands::run::AskingArgs;
use crate::cli::options::{
    FloatArg, Format, JudgingArgs, ReferenceArg, ReportArgs, SelectionArgs, ToleranceArgs, values,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Solution files or folders of them, result files, arrays, or JSON reports of run, check or sweep
    #[arg(required = true, value_name = "INPUT")]
    pub(super) inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) selection: SelectionArgs,
    /// The function of each solution to judge, like stay or 'survival(n, k)'
    #[arg(long, value_name = "NAME")]
    function: Option<Signature>,
    /// Each function returns the chances of a whole board
    #[arg(long)]
    pub(super) grid: bool,
    /// Build each solution with these flags in place of ours; repeat it to compare sets of flags
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, hide_short_help = true)]
    compiler_flags: Vec<CompilerFlags>,
    /// Run N solutions, or N copies of one, at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive, allow_negative_numbers = true, hide_short_help = true)]
    jobs: u64,
    /// The time that one case may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds, allow_negative_numbers = true, hide_short_help = true)]
    timeout: Duration,
    #[command(flatten)]
    pub(super) float: FloatArg,
    #[command(flatten)]
    reference: ReferenceArg,
    /// What standard output gets
    #[arg(long, value_enum, default_value_t, hide_short_help = true)]
    format: Format,
    /// Also write the comparison as JSON
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    json: Option<PathBuf>,
    /// Also write the table as Markdown
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    markdown: Option<PathBuf>,
    /// Also draw the RMS error of each input against k
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    tolerances: ToleranceArgs,
}

impl Args {
    pub(super) fn judging(&self) -> JudgingArgs {
        let (json, markdown, svg) = (self.json.clone(), self.markdown.clone(), self.svg.clone());
        let reports = ReportArgs {
            format: self.format,
            max_failures: Some(1),
            json,
            markdown,
            svg,
            ..ReportArgs::default()
        };
        JudgingArgs {
            reference: self.reference.clone(),
            tolerances: self.tolerances.clone(),
            reports,
        }
    }

    /// How the solutions are built and asked: once for each set of compiler flags.
    pub(super) fn builds(&self) -> Vec<AskingArgs> {
        let usual = AskingArgs {
            function: self.function.clone(),
            grid: self.grid,
            jobs: self.jobs,
            timeout: self.timeout,
            ..AskingArgs::default()
        };
        let with = |flags: &CompilerFlags| AskingArgs {
            compiler_flags: Some(flags.clone()),
            ..usual.clone()
        };
        if self.compiler_flags.is_empty() {
            vec![usual]
        } else {
            self.compiler_flags.iter().map(with).collect()
        }
    }

    pub(super) fn request(&self) -> Request {
        self.selection.request(Size::Default, self.grid)
    }
}
