//! Looks for the simplest model that reproduces every answer at hand.

use std::collections::{BTreeMap, BTreeSet};

use knight_board::{Board, Case};

use super::evidence::{Evidence, Fit};
use super::model::{Divisor, Model, read_from, with_faults};
use knight_judge::claim::FaultKind;
use knight_judge::trivial::falls_for_certain;
use knight_judge::witnesses::questions::one_move;

/// An answer that takes a model more steps than this is not compared with it.
const CASE_STEPS: f64 = 4e6;
/// The answers that take a model at most this many steps are compared first.
const QUICK_STEPS: f64 = 1e3;
/// The search gives up after this many steps in all.
const ALL_STEPS: f64 = 5e8;
/// The different wrong values that a model has to reproduce for each of its faults. There are some
/// thousand models for each fault, and a few values would fit one of them by chance.
const VALUES_PER_FAULT: usize = 4;
/// Up to this many moves, a program that divides by 8 rounds nothing: 8^17 is under 2^53.
const EXACT_MOVES: u64 = 17;

#[derive(Clone, Debug)]
pub(super) struct FoundModel {
    pub(super) model: Model,
    /// Whether a different model, no more complex, reproduces the answers too.
    pub(super) has_rival: bool,
}

/// Whether `model` gives this answer.
pub(super) fn fit(model: &Model, answer: &Evidence<'_>) -> Fit {
    let case = answer.case();
    // With no legal move, such a program divides by zero.
    let may_fail = model.divisor == Divisor::Legal && falls_for_certain(case);
    match answer.fault() {
        Some(FaultKind::Crash) if may_fail => Fit::Yes,
        Some(_) => Fit::Anything,
        None if may_fail && answer.claimed.is_nan() => Fit::Yes,
        None if model.work(case) > CASE_STEPS => Fit::Anything,
        None if answer.is_roughly(model.answer(case)) => Fit::Yes,
        None => Fit::No,
    }
}

/// `answers` are all that is known of the program, right or wrong.
pub(super) fn find(answers: &[&Evidence<'_>]) -> Option<FoundModel> {
    let mut search = ModelSearch { answers: answers.to_vec(), steps: 0.0 };
    // Most models fail on the cheapest wrong answer.
    let right = Model::right();
    let cost = |answer: &Evidence<'_>| right.work(answer.case()) as u64;
    search.answers.sort_by_cached_key(|answer| (!answer.is_far_off(), cost(answer)));
    // There are some hundred thousand models with two faults.
    let tries_two = cost(search.answers.first()?) as f64 <= QUICK_STEPS;
    let legal = Model { divisor: Divisor::Legal, ..Model::right() };
    if shows_a_divisor(answers) && search.reproduces(&legal, f64::INFINITY) {
        return Some(FoundModel { model: legal, has_rival: false });
    }
    search
        .among(with_faults(1).chain([Model { divisor: Divisor::Walks, ..Model::right() }]), 1)
        .or_else(|| search.among(tries_two.then(|| with_faults(2))?, 2))
        .or_else(|| search.among(read_moves(answers).into_iter(), 2))
}

/// Dividing by the number of legal moves gives 1 nearly everywhere, and so do `return 1` and a
/// missed move. Only answers for several moves, and one that is not exactly 1, tell them apart.
fn shows_a_divisor(answers: &[&Evidence<'_>]) -> bool {
    let is_not_one = |answer: &&Evidence<'_>| match answer.fault() {
        Some(fault) => fault == FaultKind::Crash && falls_for_certain(answer.case()),
        None => {
            answer.claimed != 1.0
                && (falls_for_certain(answer.case()) || answer.case().moves() <= EXACT_MOVES)
        }
    };
    let ones = answers.iter().filter(|answer| answer.is_far_off() && answer.is_roughly(1.0));
    let moves: BTreeSet<u64> = ones.map(|answer| answer.case().moves()).collect();
    moves.len() > 1 && answers.iter().any(is_not_one)
}

/// The moves that can be deduced from the answers for k = 1, for each board that has all those needed.
fn read_moves(answers: &[&Evidence<'_>]) -> Vec<Model> {
    let single = answers.iter().filter(|answer| answer.case().moves() == 1);
    let claimed: BTreeMap<Case, f64> = single.map(|one| (one.case(), one.claimed)).collect();
    let boards: BTreeSet<Board> = claimed.keys().map(|case| case.board()).collect();
    let read = |board: Board| {
        let row = |row: Vec<Case>| row.iter().map(|case| claimed.get(case).copied()).collect();
        read_from(&one_move(board).into_iter().map(row).collect::<Option<Vec<Vec<f64>>>>()?)
    };
    boards.into_iter().filter_map(read).collect()
}

struct ModelSearch<'a> {
    answers: Vec<&'a Evidence<'a>>,
    steps: f64,
}

impl ModelSearch<'_> {
    fn among(&mut self, models: impl Iterator<Item = Model>, faults: usize) -> Option<FoundModel> {
        let needed = faults * VALUES_PER_FAULT;
        if self.wrong_values(|_| true) < needed {
            return None;
        }
        let mut found: Option<FoundModel> = None;
        for model in models {
            let is_new = |found: &FoundModel| {
                !found.has_rival && found.model.explanation() != model.explanation()
                    || found.model.cause() != model.cause()
            };
            if self.reproduces(&model, QUICK_STEPS)
                && found.as_ref().is_none_or(is_new)
                && self.reproduces(&model, CASE_STEPS)
                && self.wrong_values(|case| model.work(case) <= CASE_STEPS) >= needed
            {
                match &mut found {
                    Some(found) if found.model.cause() != model.cause() => return None,
                    Some(found) => found.has_rival = true,
                    None => found = Some(FoundModel { model, has_rival: false }),
                }
            }
        }
        found.filter(|_| self.steps <= ALL_STEPS)
    }

    /// Whether no answer that takes at most `most_steps` contradicts `model`.
    fn reproduces(&mut self, model: &Model, most_steps: f64) -> bool {
        for at in 0..self.answers.len() {
            let steps = model.work(self.answers[at].case());
            if steps > most_steps {
                continue;
            }
            self.steps += steps.min(CASE_STEPS);
            if self.steps > ALL_STEPS || fit(model, self.answers[at]) == Fit::No {
                // What rules out one model tends to rule out the next.
                if steps <= QUICK_STEPS {
                    self.answers[..=at].rotate_right(1);
                }
                return false;
            }
        }
        true
    }

    /// How many different far-off values were answered, among the cases that `counts` accepts.
    fn wrong_values(&self, counts: impl Fn(Case) -> bool) -> usize {
        let wrong = self.answers.iter().filter(|one| one.is_far_off() && counts(one.case()));
        wrong.map(|answer| (answer.claimed as f32).to_bits()).collect::<BTreeSet<_>>().len()
    }
}
