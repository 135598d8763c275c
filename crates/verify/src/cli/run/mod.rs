//! `verify run`.

mod agenda;

use std::collections::BTreeMap;
use std::path::Path;

use knight_board::Case;

use super::gate::Gate;
use super::{Context, args, files};
use crate::claim::{Answer, Claim, FaultKind};
use crate::court::Court;
use crate::judge::Evaluation;
use crate::program::{self, Program};
use crate::range::Range;
use crate::report::escape::shell;
use crate::selection::Selection;
use crate::solution::Solution;
use crate::summary::{Outcome, Summary};
use crate::tally::Tally;
use crate::{Error, search};
use agenda::Agenda;

const NOT_ALONE: &str = "The first failure passes when it is asked alone, so the program reads only \
    one case or carries something from one to the next; --each gives each case a process of its own.";

const WAS_SLOW: &str = "The program was silent for longer than the timeout, but only slow, so it was \
    asked again with more time. It saves that time if it flushes each answer.";

pub(super) fn run(args: &args::Run, context: &Context) -> Result<Outcome, Error> {
    program::end_children_on_interrupt();
    let inputs = args
        .solution
        .iter()
        .chain(&args.cases)
        .map(Path::new)
        .chain(args.program.iter().map(Path::new));
    let gate = Gate {
        command: "run",
        subject: subject(args),
        args: &args.gate,
        evaluation: Evaluation::Sound,
        shard: args.shard,
        inputs: inputs.collect(),
    };
    gate.run(context, |court, standard| {
        let Agenda { mut cases, searchable, coverage, mut notes } =
            Agenda::new(args, context.base, court, standard)?;
        court.admit(&mut cases)?;
        let (program, _built) = prepare(args, context, &cases)?;
        let (mut tally, was_slow) = ask(&program, court, &cases)?;
        notes.extend(was_slow.then(|| WAS_SLOW.to_owned()));
        let mut fails_alone = true;
        if let Some(&(first, _)) = tally.failures.keys().next().filter(|_| !hangs(&tally)) {
            fails_alone =
                cases.len() == 1 || !ask(&program, court, &[first])?.0.failures.is_empty();
            if !fails_alone {
                notes.push(NOT_ALONE.to_owned());
            } else if let Some(selection) = &searchable {
                notes.push(search_below(first, selection, &program, court, &mut tally)?.to_owned());
            }
        }

        let options = [gate.judging_options(context), program_options(args)].concat().join(" ");
        let reproduce = |claim: &Claim| {
            let case = context.base.arguments(claim.case).replace(' ', ",");
            fails_alone.then(|| format!("verify run --case {case} {options}"))
        };
        Ok((Summary { notes, ..Summary::new(court, tally, &reproduce)? }, coverage))
    })
}

/// The program, and the cases where they are not the usual ones.
fn subject(args: &args::Run) -> String {
    let mut subject =
        args.solution.as_deref().map_or_else(|| command_words(args).join(" "), files::name);
    let range = args.selection.get().range;
    subject.extend(
        (range != Range::default())
            .then(|| format!(", boards {}, moves {}", range.boards, range.moves)),
    );
    subject.extend(args.cases.as_ref().map(|path| format!(", the cases of {}", files::name(path))));
    subject.extend(args.case.as_ref().map(|case| format!(", case {case}")));
    subject
}

/// The program to ask, and the built solution that has to outlive it.
fn prepare(
    args: &args::Run,
    context: &Context,
    cases: &[Case],
) -> Result<(Program, Option<Solution>), Error> {
    if let Some((_, rectangle)) =
        args.solution.as_ref().zip(cases.iter().find(|case| !case.board().is_square()))
    {
        let board = rectangle.board();
        return Err(Error::Input(format!(
            "knightProbability takes one side, so --solution cannot judge board {board}; use square boards"
        )));
    }
    let solution = args
        .solution
        .as_deref()
        .map(Solution::build)
        .transpose()
        .map_err(|error| Error::Input(error.to_string()))?;
    let mut program =
        solution.as_ref().map_or_else(|| Program::new(args.program.clone()), Solution::program);
    program.input = args.input.input.clone().unwrap_or_default();
    (program.each, program.count_first) = (args.each, args.input.count_first);
    (program.base, program.timeout) = (context.base, args.timeout);
    Ok((program, solution))
}

/// Judges the answers to ascending `cases`, and says whether they needed more time than the timeout.
fn ask(program: &Program, court: &Court<'_>, cases: &[Case]) -> Result<(Tally, bool), Error> {
    court.progress.begin(cases.len() as u64, 0.0);
    let answers = program
        .answer(cases, &|| court.progress.advance(1))
        .map_err(|error| Error::Input(error.to_string()))?;
    crate::solution::check_driver(&answers.outcomes)
        .map_err(|error| Error::Input(error.to_string()))?;
    let claim = |(index, outcome): (usize, _)| {
        let answer = match outcome {
            program::Outcome::Answer { text, value } => {
                Answer::Number { value, text: Some(text.into()) }
            }
            program::Outcome::Fault(fault) => Answer::Fault(Box::new(fault)),
            program::Outcome::Unjudged => Answer::Missing,
        };
        Claim { case: cases[index], answer, origin: None }
    };
    let mut claims: Vec<Claim> = answers.outcomes.into_iter().enumerate().map(claim).collect();
    // A case that was answered more than once fails if any of its answers does.
    for wrong in court.failing(answers.others.into_iter().map(claim).collect())? {
        let held = &mut claims[cases.binary_search(&wrong.case).expect("the case was asked")];
        if held.fault().is_none() {
            *held = wrong;
        }
    }
    Ok((court.hear(&mut claims)?, answers.was_slow))
}

/// Each further hang would cost a whole timeout.
fn hangs(tally: &Tally) -> bool {
    tally
        .sample
        .values()
        .filter_map(|failure| failure.claim.fault())
        .any(|fault| fault.kind == FaultKind::Timeout)
}

/// Searches the range for a failure smaller than `first`, lists it, and says how far that got.
fn search_below(
    first: Case,
    selection: &Selection,
    program: &Program,
    court: &Court<'_>,
    tally: &mut Tally,
) -> Result<&'static str, Error> {
    let mut found = BTreeMap::new();
    let mut probe = |cases: Vec<Case>| {
        let cases = selection.large_enough(cases, &court.reference)?;
        let (mut probed, _) = ask(program, court, &cases)?;
        let smallest = probed.failures.pop_first();
        let failure = smallest.as_ref().map(|((case, _), _)| *case);
        if let Some(smallest) = smallest {
            found = BTreeMap::from([smallest]);
        }
        Ok(search::Probed { failure, give_up: hangs(&probed) })
    };
    let is_proven = search::is_smallest(&selection.range, first, &mut probe)?;
    tally.list(found, court.listed);
    Ok(if is_proven {
        "No smaller case of the range fails than the first one listed."
    } else {
        "The search for the smallest failure ran out of effort, so a smaller one may exist."
    })
}

fn command_words(args: &args::Run) -> Vec<String> {
    args.program.iter().map(|word| shell(&word.to_string_lossy())).collect()
}

/// The options that say which program to ask and how.
fn program_options(args: &args::Run) -> Vec<String> {
    let mut options = Vec::new();
    options.extend(
        args.input
            .input
            .as_ref()
            .map(|template| format!("--input={}", shell(&template.to_string()))),
    );
    options.extend(args.input.count_first.then(|| "--count-first".to_owned()));
    options.extend(args.each.then(|| "--each".to_owned()));
    options.extend(
        (args.timeout != Program::new(Vec::new()).timeout)
            .then(|| format!("--timeout {}", args.timeout.as_secs_f64())),
    );
    match &args.solution {
        Some(path) => options.push(format!("--solution={}", shell(&files::name(path)))),
        None => options.extend(["--".to_owned()].into_iter().chain(command_words(args))),
    }
    options
}
