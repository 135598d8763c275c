//! `verify run`.

mod args;
mod asking;
mod folder;

use std::path::Path;

use knight_judge::Error;
use knight_judge::report::Outcome;
use knight_judge::verdict::BoundKind;
use knight_sources::program::process;
use knight_sources::solution::Solution;

use crate::context::Context;
use crate::reporter::Reporter;
pub(crate) use args::Args;
use asking::Settings;

pub(crate) fn run(args: &Args, context: &Context) -> Result<Outcome, Error> {
    process::end_children_on_interrupt();
    let mut reporter =
        Reporter::new("run", args.subject(), BoundKind::Sound, &args.judging, context);
    reporter.subject.rule.precision = args.float.float.unwrap_or_default();
    reporter.shard = args.shard;
    let inputs = args.solution.iter().chain(&args.cases).map(Path::new);
    reporter.inputs = inputs.chain(args.program.iter().map(Path::new)).collect();
    let asking = Settings { args, indexing: context.indexing, options: reporter.options() };

    match args.solution.as_deref() {
        Some(root) if root.is_dir() => folder::run(root, &asking, reporter, context),
        file => reporter.run(|judge| {
            let list = args.case_list(context.indexing, judge)?;
            let solution = file.map(|file| Solution::build(file, &args.entry())).transpose()?;
            Ok(asking.ask(solution.as_ref(), &list, judge)?.0)
        }),
    }
}
