//! Asks a failing program a few small cases in other ways, to find the options that suit it: one
//! process for each case, the numbers of a case in another order, and squares counted from 1.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use knight_board::{Case, Square};
use knight_diagnosis::{Cause, Shown, is_gross};
use knight_judge::cases::Indexing;
use knight_judge::counting::Tally;
use knight_judge::judge::Judge;
use knight_judge::wording::{plural, shell};

use super::command::{Program, ProgramKind};
use super::order::FEW_MOVES;
use super::runner::CaseRunner;
use super::template::{Template, placeholders, renamed};

/// No further order is tried after this long.
const EFFORT: Duration = Duration::from_secs(20);
/// How many of the run's own cases are asked again.
const REPEATED: usize = 4;
/// On a board with a shorter side than this, too many cases share an answer to tell orders apart.
const SHORTEST_SIDE: u64 = 4;

/// Looks for a way of asking in which the program gets a few small cases right. If `needs_each`, it
/// has failed in a way that a process for each case may cure. The advice names the options to use.
pub(super) fn find(runner: &CaseRunner<'_>, judged: &[Case], needs_each: bool) -> Option<Shown> {
    let judge = &Judge { listed: usize::MAX, rule: runner.judge.rule.clone(), ..*runner.judge };
    // Lost digits are another matter, so only gross failures count against a way of asking.
    let right = |program: &Program, cases: &[Case]| {
        let tally = CaseRunner { program, judge, ..*runner }.ask(cases).ok()?.0;
        (!tally.failures.values().any(is_gross)).then_some(tally)
    };
    let given = runner.program;
    let base = Program { each: given.each || needs_each, ..given.clone() };
    let small = &judged
        [..judged.partition_point(|case| case.moves() <= FEW_MOVES).max(2).min(judged.len())];
    let repeated = small.iter().rev().step_by(small.len().div_ceil(REPEATED));
    let repeated = Vec::from_iter(BTreeSet::from_iter(repeated.copied()));
    let telling = telling_cases(judged);
    let cases = Vec::from_iter(BTreeSet::from_iter(repeated.iter().chain(&telling).copied()));
    if needs_each && let Some(tally) = right(&base, &repeated) {
        // If one process can answer several cases, --each would only hide the failure.
        let advice = right(given, &repeated).is_none().then(|| advice(given, &base, &tally))?;
        return Some(Shown { cause: None, advice: Some(advice) });
    }
    let (&first, began) = (telling.first()?, Instant::now());
    if right(&base, &telling).is_some() {
        return None;
    }
    let mut others = other_ways(&base).take_while(|_| began.elapsed() < EFFORT);
    let (other, tally) = others.find_map(|other| {
        let tally = right(&other, &[first]).and_then(|_| right(&other, &cases))?;
        Some((other, tally))
    })?;
    let is_reordered = other.input.template != base.input.template || other.argv != base.argv;
    let from = format!("counts squares from {}", other.input.indexing.first());
    let (cause, habit) = match (is_reordered, other.input.indexing == base.input.indexing) {
        (true, true) => (Cause::Swapped, "takes its numbers in another order".to_owned()),
        (true, false) => {
            (Cause::Swapped, format!("takes its numbers in another order, and {from}"))
        }
        (false, _) => (Cause::OneBased, from),
    };
    let cause = Some((cause, format!("a program that {habit}")));
    Some(Shown { cause, advice: Some(advice(given, &other, &tally)) })
}

/// Small cases on a board of the run, whose answers change if their numbers are mixed up.
fn telling_cases(judged: &[Case]) -> Vec<Case> {
    let boards = BTreeSet::from_iter(judged.iter().map(|case| case.board()));
    let large = boards.into_iter().filter(|board| board.rows().min(board.cols()) >= SHORTEST_SIDE);
    let Some(board) = large.take(2).last() else { return Vec::new() };
    let numbers = [(2, 1, 3), (2, 3, 0), (3, 0, 1), (3, 1, 2), (4, 2, 3), (4, 3, 1)];
    let case = |(moves, row, col)| Case::new(board, moves, Square::new(row, col));
    numbers.into_iter().flat_map(case).collect()
}

/// `program` with its placeholders in every order, and with squares counted from 0 and from 1.
fn other_ways(program: &Program) -> impl Iterator<Item = Program> {
    let in_arguments = program.has_placeholders();
    let template = program.input.template.to_string();
    let words = program.argv.iter().map(|word| word.to_string_lossy());
    let text = if in_arguments { words.collect::<Vec<_>>().join(" ") } else { template.clone() };
    // No option changes what a driver reads.
    let names = if program.kind == ProgramKind::Driver { Vec::new() } else { placeholders(&text) };
    let reordered = orders(&names).into_iter().filter_map(move |order| {
        let mut other = program.clone();
        if in_arguments {
            for word in other.argv.iter_mut().filter(|word| Template::in_argument(word).is_some()) {
                *word = renamed(word.to_str()?, &names, &order).into();
            }
        } else {
            other.input.template = renamed(&template, &names, &order).parse().ok()?;
        }
        Some(other)
    });
    let from_both = reordered.flat_map(|other| {
        let mut recounted = other.clone();
        recounted.input.indexing = match other.input.indexing {
            Indexing::Zero => Indexing::One,
            Indexing::One => Indexing::Zero,
        };
        [other, recounted]
    });
    // The first is `program` itself.
    from_both.skip(1)
}

/// Every order of `names`, beginning with the given one.
fn orders(names: &[&'static str]) -> Vec<Vec<&'static str>> {
    if names.is_empty() {
        return vec![Vec::new()];
    }
    let beginning_with = |at: usize| {
        let rest = orders(&[&names[..at], &names[at + 1..]].concat());
        rest.into_iter().map(move |rest| [&[names[at]], &rest[..]].concat())
    };
    (0..names.len()).flat_map(beginning_with).collect()
}

/// Names the options that turn `given` into `other`, and says what `other` passed in `tally`.
fn advice(given: &Program, other: &Program, tally: &Tally) -> String {
    let (template, indexing) = (&other.input.template, other.input.indexing);
    let is_recounted = indexing != given.input.indexing;
    let words = other.argv.iter().map(|word| shell(&word.to_string_lossy()));
    let options = [
        (other.each != given.each).then(|| "--each".to_owned()),
        (*template != given.input.template)
            .then(|| format!("--input {}", shell(&template.to_string()))),
        (is_recounted && indexing == Indexing::One).then(|| "--one-based".to_owned()),
        (other.argv != given.argv).then(|| format!("-- {}", words.collect::<Vec<_>>().join(" "))),
    ];
    let options: Vec<String> = options.into_iter().flatten().collect();
    let with = (!options.is_empty()).then(|| format!("with {}", options.join(" ")));
    let without =
        (is_recounted && indexing == Indexing::Zero).then(|| "without --one-based".to_owned());
    let how = with.into_iter().chain(without).collect::<Vec<_>>().join(" and ");
    let asked = plural(tally.boards.values().map(|board| board.counts.cases()).sum(), "small case");
    let but = if tally.failures.is_empty() { "" } else { ", but for their last digits" };
    format!("Run it {how}: asked in that way, it got {asked} right{but}.")
}
