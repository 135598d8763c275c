//! `verify run`.

mod args;
mod asker;
mod asking_args;
mod folder;

use knight_judge::Error;
use knight_judge::report::Outcome;
use knight_sources::program::process;
use knight_sources::solution::Solution;

use crate::cli::context::Context;
use crate::cli::reporter::Reporter;
pub(crate) use args::Args;
pub(crate) use asker::Asker;
pub(crate) use asking_args::AskingArgs;
pub(crate) use folder::judge_files;

pub(crate) fn run(args: &Args, context: &Context) -> Result<Outcome, Error> {
    process::end_children_on_interrupt();
    let mut reporter = Reporter::new("run", args.subject(), &args.judging, context);
    let subject = &mut reporter.settings.subject;
    subject.rule.precision = args.float.float.unwrap_or_default();
    subject.files.extend(args.solution.as_deref().map(knight_sources::files::name));
    reporter.shard = args.shard;
    reporter.reads(args.solution.iter().chain(&args.cases));
    reporter.reads(&args.asking.program);
    let are_foreign = args.solution.as_ref().is_some_and(|path| path.is_dir());
    let asker = Asker {
        args: &args.asking,
        indexing: context.indexing,
        options: reporter.options(),
        are_foreign,
    };

    match args.solution.as_deref() {
        Some(root) if are_foreign => folder::run(root, args, &asker, reporter),
        file => reporter.run(|run| {
            let list = args.case_list(run, context)?;
            reporter.judge(run, Some(&list), |judge| {
                let solution =
                    file.map(|file| Solution::build(file, &args.asking.entry())).transpose()?;
                Ok(asker.ask(solution.as_ref(), args.asking.jobs()?, &list, judge)?.0)
            })
        }),
    }
}
