//! `verify compare`.

mod args;
mod inputs;

use std::path::{Path, PathBuf};

use knight_board::Case;
use knight_judge::Error;
use knight_judge::case_list::Request;
use knight_judge::cases::whole_boards::{count_squares, questions};
use knight_judge::cases::{Sample, Selection, Size};
use knight_judge::report::Outcome;
use knight_judge::report::escape::shell;
use knight_sources::files::name;
use knight_sources::program::process;

use super::run::{Asker, judge_files};
use crate::cli::context::Context;
use crate::cli::output::annotations;
use crate::cli::publish::{Document, publish};
use crate::cli::reporter::Reporter;
use crate::cli::terminal::Terminal;
use crate::comparison::{CaseSet, Implementation, MOST_CASES, Ranking, Sampling};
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
    let checked = reporter.check_paths();
    let ranking = checked.clone().and_then(|()| rank(args, &reporter, context));
    let ranking = ranking.unwrap_or_else(|error| Ranking::of_error(&error));
    publish(ranking, &reporter, checked.is_ok())
}

fn rank(args: &Args, reporter: &Reporter<'_>, context: &Context) -> Result<Ranking, Error> {
    let Inputs { solutions, mut judged, listed, notes } = Inputs::read(args, context)?;
    let has_unread_file = judged.iter().any(|one| one.errors().next().is_some());
    let reference = reporter.settings.reference;
    let (cases, sampling) = match judged.iter().find(|one| !one.cases.is_empty()) {
        Some(first) => find_cases(args, first, listed, !solutions.is_empty(), reporter)?,
        None => {
            let list = reporter.start()?.cases(args.request())?;
            let sampling = Sampling::of(&list);
            (Some(list.cases), sampling)
        }
    };
    if let Some(cases) = cases.as_ref().filter(|_| !solutions.is_empty()) {
        judged.extend(judge_solutions(args, &solutions, cases.clone(), reporter, context)?);
    }
    let mut ranking =
        Ranking::new(judged, (cases.as_deref(), sampling), reference, context.indexing);
    ranking.notes.extend(notes);
    ranking.errors.extend(has_unread_file.then(|| OTHER_OPTIONS.to_owned()));
    Ok(ranking)
}

/// The cases that `first` is about, if they can be found. A report holds only their fingerprints,
/// so each way of choosing cases is tried. The cases of a result file are `listed`.
fn find_cases(
    args: &Args,
    first: &Implementation,
    listed: Option<Vec<Case>>,
    are_needed: bool,
    reporter: &Reporter<'_>,
) -> Result<(Option<Vec<Case>>, Sampling), Error> {
    let (mut asked, count) = (args.request().selection, first.cases.count() as usize);
    let is_given = args.selection.is_given();
    if let Some(range) = first.range().filter(|_| !is_given) {
        asked.range = range;
    }
    let seed = asked.sample.map_or(0, |sample| sample.seed);
    let samples =
        [Size::Default, Size::Short, Size::Count(count)].map(|size| Some(Sample { size, seed }));
    let whole = (asked.range.count() == count as f64).then_some(None);
    let tried = whole.into_iter().chain([asked.sample]).chain(samples);
    let mut difference = None;
    for sample in tried.filter(|_| count <= MOST_CASES || are_needed || is_given) {
        let selection = Selection { sample, ..asked.clone() };
        let list = reporter.start()?.cases(Request { selection, ..args.request() })?;
        let (sampling, cases) = (Sampling::of(&list), list.cases);
        let Some(differs) =
            first.cases.difference(&first.name, &CaseSet::of(&cases), "the options")
        else {
            return Ok((Some(cases), sampling));
        };
        difference.get_or_insert(differs);
    }
    match difference.filter(|_| is_given || are_needed && listed.is_none()) {
        Some(difference) => Err(Error::Input(format!(
            "{difference}, by giving the options that chose those of {}, or the result file that it was saved from",
            first.name
        ))),
        None => Ok((listed, first.sampled_from().map_or(Sampling::None, Sampling::Uneven))),
    }
}

/// Judges each solution on `cases`, once for each set of compiler flags.
fn judge_solutions(
    args: &Args,
    solutions: &[PathBuf],
    mut cases: Vec<Case>,
    reporter: &Reporter<'_>,
    context: &Context,
) -> Result<Vec<Implementation>, Error> {
    cases.sort_unstable();
    if let Some(pair) = cases.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(Error::Input(format!(
            "the result file has the case {} more than once, and a solution is asked each case once; keep one row for it",
            context.indexing.describe(pair[0])
        )));
    }
    if args.grid && count_squares(&questions(&cases), context.limits)? != cases.len() {
        return Err(Error::Input(
            "the result file has only some squares of its boards, and --grid judges them all; give a file with every square, or leave out --grid".to_owned(),
        ));
    }
    let list = reporter.start()?.cases(Request { listed: Some(cases), ..Request::default() })?;
    let (builds, indexing) = (args.builds(), context.indexing);
    builds[0].entry().check_boards(&list, &builds[0].input.get(indexing))?;
    let are_foreign = solutions.iter().any(|file| !args.inputs.contains(file));
    let settings: Vec<Asker<'_>> = builds
        .iter()
        .map(|args| Asker { args, indexing, options: reporter.options(), are_foreign })
        .collect();
    let files: Vec<(&Path, &Asker<'_>)> = solutions
        .iter()
        .flat_map(|file| settings.iter().map(move |settings| (file.as_path(), settings)))
        .collect();
    let mut judged = Vec::new();
    judge_files(&files, &list, reporter, &mut |row| {
        let (file, settings) = files[judged.len()];
        let flags = settings
            .args
            .compiler_flags
            .as_ref()
            .map(|flags| format!(" {}", shell(&flags.to_string())));
        judged.push(Implementation::judged(
            name(file) + &flags.unwrap_or_default(),
            &row.report,
            row.elapsed,
        ));
        Ok(())
    })?;
    Ok(judged)
}

impl Document for Ranking {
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
