//! `verify check`.

use std::path::{Path, PathBuf};

use knight_judge::Error;
use knight_judge::report::Outcome;
use knight_judge::verdict::BoundKind;
use knight_judge::wording::plural;
use knight_sources::files::{self, Columns, FileClaims, Layout};

use crate::context::Context;
use crate::judging::Judging;
use crate::options::{FloatArg, InputArgs, JudgingArgs};

/// The files that a report names as its subject.
const LISTED_FILES: usize = 3;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files of results, or a folder that `cases --out` wrote; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The columns in order, like n,row,col,k,value; _ skips one
    #[arg(long, value_name = "LIST")]
    columns: Option<Columns>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    float: FloatArg,
    #[command(flatten)]
    judging: JudgingArgs,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<Outcome, Error> {
    let mut judging =
        Judging::new("check", subject(&args.files), BoundKind::Sound, &args.judging, context);
    judging.subject.rule.precision = args.float.float.unwrap_or_default();
    judging.inputs = args.files.iter().map(PathBuf::as_path).collect();
    judging.run(|judge| {
        let layout = Layout { columns: args.columns.clone(), indexing: context.indexing };
        let mut claims = FileClaims::default();
        for path in &args.files {
            if path.is_dir() {
                claims.read_folder(path, &args.input.get(context.indexing), judge);
            } else {
                claims.read_file(path, &layout, judge)?;
            }
        }
        claims.judge(judge)
    })
}

fn subject(paths: &[PathBuf]) -> String {
    let name = |path: &PathBuf| {
        if path == Path::new("-") { "standard input".to_owned() } else { files::name(path) }
    };
    let mut names: Vec<String> = paths.iter().take(LISTED_FILES).map(name).collect();
    let more = (paths.len() - names.len()) as u64;
    names.extend((more > 0).then(|| plural(more, "more file")));
    names.join(", ")
}
