//! `verify compare`.

mod args;
mod inputs;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use knight_files::name;
use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::cases::CaseSet;
use knight_judge::cases::whole_boards::{count_squares, questions};
use knight_judge::judge::Judge;
use knight_judge::wording::shell;
use knight_programs::process;
use knight_report::Outcome;

use super::run::{Asker, judge_files};
use crate::cli::annotations;
use crate::cli::context::Context;
use crate::cli::publish::{Document, publish};
use crate::cli::reporter::Reporter;
use crate::cli::terminal::Terminal;
use crate::comparison::{self, Implementation, MOST_CASES, Ranking};
use crate::output_kind::Topic;
pub(crate) use args::Args;
use inputs::Inputs;

/// Follows the errors of a result file, which are those of `check` and may name its options.
const OTHER_OPTIONS: &str = "compare takes few options; if a file needs another, judge it with \
    `verify check` and --json FILE, and compare that report";

pub(crate) fn run(args: &Args, context: &Context) -> Result<Outcome, Error> {
    process::end_children_on_interrupt();
    let judging = args.judging();
    let mut reporter = Reporter::new("compare", String::new(), &judging, context);
    reporter.settings.subject.rule.precision = args.float.float.unwrap_or_default();
    reporter.reads(&args.inputs);
    let checked = reporter.check_paths(Topic::Comparison);
    let ranking = checked.clone().and_then(|()| rank(args, &reporter, context));
    let mut ranking = ranking.unwrap_or_else(|error| Ranking::of_error(&error));
    publish(&mut ranking, &reporter, checked.is_ok())
}

fn rank(args: &Args, reporter: &Reporter<'_>, context: &Context) -> Result<Ranking, Error> {
    let Inputs { solutions, saved: mut judged, results, notes, has_folder } =
        Inputs::read(args, context)?;
    let are_needed = !solutions.is_empty() || args.selection.is_given();
    let first = judged.iter().find(|one| !one.cases.is_empty());
    let request = match first {
        _ if args.selection.is_given() || first.is_none() && results.is_empty() => {
            Some(args.request())
        }
        Some(first) if are_needed || first.cases.count() <= MOST_CASES as u64 => {
            first.request.clone()
        }
        _ => None,
    };
    let judge = Judge::new(reporter.settings.subject.rule.clone(), reporter.settings.reference);
    let mut list = request.map(|it| CaseList::choose(it, &judge)).transpose()?.map(Arc::new);
    for path in &results {
        let (report, cases) = inputs::check(path, list.as_ref(), args, context);
        judged.push(Implementation::judged(name(path), &report, None));
        list = list.or(cases.map(|cases| Arc::new(CaseList { cases, ..CaseList::default() })));
    }
    let has_unread_file = judged.iter().any(|one| !one.errors.is_empty());
    if let Some(problem) =
        judged.iter().find(|one| !one.cases.is_empty()).and_then(|it| mismatch(it, list.as_deref()))
    {
        if are_needed {
            return Err(Error::Input(problem));
        }
        list = None;
    }
    if let Some(list) = list.as_mut().filter(|_| !solutions.is_empty()) {
        Arc::make_mut(list).cases.sort_unstable();
        judged.extend(judge_solutions(args, &solutions, has_folder, list, reporter)?);
    }
    let mut ranking = comparison::rank(judged, list.as_ref(), &reporter.settings);
    ranking.notes.extend(notes);
    ranking.errors.extend(has_unread_file.then(|| OTHER_OPTIONS.to_owned()));
    Ok(ranking)
}

/// Why `list` does not hold the cases that `first` is about, unless it does.
fn mismatch(first: &Implementation, list: Option<&CaseList>) -> Option<String> {
    let name = &first.name;
    match list {
        Some(list) => first
            .other_cases(&CaseSet::default().with_cases(list.cases.iter().copied()), "the options"),
        None => Some(format!(
            "the cases of {name} cannot be asked again; save a report of `verify run` or `verify sweep` with this release, or give a result file of at most a million cases"
        )),
    }
}

/// Judges each solution on `list`, once for each set of compiler flags.
fn judge_solutions(
    args: &Args,
    solutions: &[PathBuf],
    are_foreign: bool,
    list: &Arc<CaseList>,
    reporter: &Reporter<'_>,
) -> Result<Vec<Implementation>, Error> {
    let (cases, context) = (&list.cases, reporter.context);
    if let Some(pair) = cases.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(Error::Input(format!(
            "the result file has the case {} more than once, and a solution is asked each case once; keep one row for it",
            context.indexing.describe(pair[0])
        )));
    }
    if args.grid && count_squares(&questions(cases), context.limits)? != cases.len() {
        return Err(Error::Input(
            "the result file has only some squares of its boards, and --grid judges them all; give a file with every square, or leave out --grid".to_owned(),
        ));
    }
    let (builds, indexing) = (args.builds(), context.indexing);
    builds[0].entry().check_boards(list, &builds[0].input.get(indexing))?;
    let askers: Vec<Asker<'_>> = builds
        .iter()
        .map(|args| Asker { args, indexing, options: reporter.options(), are_foreign })
        .collect();
    let files: Vec<(&Path, &Asker<'_>)> = solutions
        .iter()
        .flat_map(|file| askers.iter().map(move |asker| (file.as_path(), asker)))
        .collect();
    let mut judged = Vec::new();
    judge_files(&files, list, reporter, &mut |row| {
        let flags = files[judged.len()].1.args.compiler_flags.as_ref();
        let flags = flags.map(|flags| format!(" {}", shell(&flags.to_string())));
        judged.push(Implementation {
            name: row.figures.name + &flags.unwrap_or_default(),
            ..row.figures
        });
        Ok(())
    })?;
    Ok(judged)
}

impl Document for Ranking {
    const TOPIC: Topic = Topic::Comparison;

    fn outcome(&self) -> Outcome {
        self.outcome()
    }

    fn errors(&mut self) -> &mut Vec<String> {
        &mut self.errors
    }

    fn json(&self) -> String {
        self.json()
    }

    fn markdown(&self) -> String {
        self.markdown()
    }

    fn svg(&self) -> Option<String> {
        Some(self.svg())
    }

    fn annotations(&self) -> String {
        self.errors.iter().map(|error| annotations::trouble(error)).collect()
    }

    fn text(&self, terminal: &Terminal) -> (String, Vec<String>) {
        match (self.implementations.is_empty(), terminal.quiet) {
            (true, _) => Default::default(),
            (false, true) => (self.verdict(terminal.color), self.notes.clone()),
            (false, false) => (self.text(terminal.color), Vec::new()),
        }
    }
}
