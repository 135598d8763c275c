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
use crate::judging::Judging;
pub(crate) use args::Args;
use asking::Asking;

pub(crate) fn run(args: &Args, context: &Context) -> Result<Outcome, Error> {
    process::end_children_on_interrupt();
    let mut judging = Judging::new("run", args.subject(), BoundKind::Sound, &args.judging, context);
    judging.subject.rule.precision = args.float.float.unwrap_or_default();
    judging.shard = args.shard;
    let inputs = args.solution.iter().chain(&args.cases).map(Path::new);
    judging.inputs = inputs.chain(args.program.iter().map(Path::new)).collect();
    let asking = Asking { args, indexing: context.indexing, options: judging.options() };

    match args.solution.as_deref() {
        Some(root) if root.is_dir() => folder::run(root, &asking, judging, context),
        file => judging.run(|judge| {
            let list = args.case_list(context.indexing, judge)?;
            let solution = file.map(|file| Solution::build(file, &args.entry())).transpose()?;
            Ok(asking.ask(solution.as_ref(), &list, judge)?.0)
        }),
    }
}
