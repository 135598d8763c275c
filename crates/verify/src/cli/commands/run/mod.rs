//! `verify run`.

mod args;
mod asker;
mod asking_args;
mod folder;

use std::sync::Arc;

use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::judge::Judge;
use knight_programs::process;
use knight_report::Outcome;
use knight_solutions::Solution;

use crate::cli::context::Context;
use crate::cli::reporter::Reporter;
use crate::source::{Source, Tallied};
pub(crate) use args::Args;
pub(crate) use asker::Asker;
pub(crate) use asking_args::AskingArgs;
pub(crate) use folder::judge_files;

pub(crate) fn run(args: &Args, context: &Context) -> Result<Outcome, Error> {
    process::end_children_on_interrupt();
    let mut reporter = Reporter::new("run", args.subject(), &args.judging, context);
    let subject = &mut reporter.settings.subject;
    subject.rule.precision = args.float.float.unwrap_or_default();
    subject.files.extend(args.solution.as_deref().map(knight_files::name));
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
        _ => reporter.run(&mut OneProgram { args, asker }),
    }
}

/// A solution file, or the program after `--`.
struct OneProgram<'a> {
    args: &'a Args,
    asker: Asker<'a>,
}

impl Source for OneProgram<'_> {
    fn choose_cases(&self, judge: &Judge<'_>) -> Result<Arc<CaseList>, Error> {
        self.args.case_list(judge, self.asker.indexing)
    }

    fn answer(&mut self, list: &CaseList, judge: &Judge<'_>) -> Result<Tallied, Error> {
        let Args { solution, asking, .. } = self.args;
        let solution =
            solution.as_ref().map(|file| Solution::build(file, &asking.entry())).transpose()?;
        Ok(self.asker.ask(solution.as_ref(), asking.jobs()?, list, judge)?.0)
    }
}
