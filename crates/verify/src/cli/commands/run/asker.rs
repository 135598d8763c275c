//! Asks one program or solution the cases of a run.

use std::time::Duration;

use knight_accuracy::baseline::Build;
use knight_accuracy::summary::Reproduce;
use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::cases::Indexing;
use knight_judge::judge::Judge;
use knight_judge::wording::shell;
use knight_programs::{Answered, judge_program};
use knight_solutions::{Solution, check_driver};

use super::asking_args::AskingArgs;
use crate::source::Tallied;

/// How each program or solution of one command is asked.
pub(crate) struct Asker<'a> {
    pub(crate) args: &'a AskingArgs,
    pub(crate) indexing: Indexing,
    /// The options that make another command judge as this one does.
    pub(crate) options: Vec<String>,
    /// Whether the solutions come from a folder, which holds other people's code.
    pub(crate) are_foreign: bool,
}

impl Asker<'_> {
    /// Judges `jobs` copies of `solution`, or else of the program after `--`, and tells how long the
    /// answers took.
    pub(super) fn ask(
        &self,
        solution: Option<&Solution>,
        jobs: usize,
        list: &CaseList,
        judge: &Judge<'_>,
    ) -> Result<(Tallied, Duration), Error> {
        let mut program = self.args.program(solution, self.indexing);
        program.jobs = jobs;
        let screen = |replies: &[_]| Ok(check_driver(replies)?);
        let Answered { tally, notes, shown, fails_alone, elapsed } =
            judge_program(&program, &screen, judge, &list.cases, list.searchable.as_ref())?;
        let others = solution.and_then(|solution| solution.note.clone());
        // Flags in a variable are easily forgotten, and even a short report has to show them.
        let variable =
            solution.and_then(|it| it.chosen_by.as_ref()).filter(|it| it.1.contains(" -"));
        let flags =
            variable.map(|(name, value)| format!("It was built with {name}={}.", shell(value)));
        let judged = Tallied {
            tally,
            shown,
            notes: others.into_iter().chain(flags).chain(notes).collect(),
            reproduce: fails_alone.then(|| self.reproduce(solution)),
            build: Build {
                toolchain: solution.map(|solution| solution.toolchain.clone()),
                flags: solution.and_then(|solution| solution.flags.clone()),
                architecture: Some(std::env::consts::ARCH.to_owned()),
            },
            function: solution.map(|solution| solution.function.clone()),
            ..Tallied::default()
        };
        Ok((judged, elapsed))
    }

    fn reproduce(&self, solution: Option<&Solution>) -> Reproduce<'static> {
        let program = self.args.program_options(solution.map(|solution| &*solution.path));
        let (options, indexing) = ([&self.options[..], &program].concat().join(" "), self.indexing);
        let compiler = match solution.and_then(|solution| solution.chosen_by.as_ref()) {
            Some((name, value)) if cfg!(windows) => format!("set \"{name}={value}\" && "),
            Some((name, value)) => format!("{name}={} ", shell(value)),
            None => String::new(),
        };
        Box::new(move |case| {
            let case = indexing.arguments(case).replace(' ', ",");
            format!("{compiler}verify run --case {case} {options}")
        })
    }
}
