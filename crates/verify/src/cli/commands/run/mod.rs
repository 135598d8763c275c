//! `verify run`.

mod args;
mod asking_args;
mod folder;
mod settings;

use std::path::Path;

use knight_judge::Error;
use knight_judge::report::Outcome;
use knight_judge::verdict::BoundKind;
use knight_sources::program::process;
use knight_sources::solution::Solution;

use crate::cli::context::Context;
use crate::cli::reporter::Reporter;
pub(crate) use args::Args;
pub(crate) use asking_args::AskingArgs;
pub(crate) use folder::judge_files;
pub(crate) use settings::Settings;

pub(crate) fn run(args: &Args, context: &Context) -> Result<Outcome, Error> {
    process::end_children_on_interrupt();
    let mut reporter =
        Reporter::new("run", args.subject(), BoundKind::Sound, &args.judging, context);
    reporter.subject.rule.precision = args.float.float.unwrap_or_default();
    reporter.subject.files.extend(args.solution.as_deref().map(knight_sources::files::name));
    reporter.shard = args.shard;
    let inputs = args.solution.iter().chain(&args.cases).map(Path::new);
    reporter.inputs = inputs.chain(args.asking.program.iter().map(Path::new)).collect();
    let (options, are_foreign) =
        (reporter.options(), args.solution.as_deref().is_some_and(Path::is_dir));
    let settings =
        Settings { args: &args.asking, indexing: context.indexing, options, are_foreign };

    match args.solution.as_deref() {
        Some(root) if are_foreign => folder::run(root, args, &settings, reporter, context),
        file => reporter.run(|judge| {
            let list = args.case_list(context.indexing, judge)?;
            let solution =
                file.map(|file| Solution::build(file, &args.asking.entry())).transpose()?;
            Ok(settings.ask(solution.as_ref(), args.asking.jobs()?, &list, judge)?.0)
        }),
    }
}
