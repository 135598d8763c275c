//! A range of cases, or a sample of it.

use std::collections::BTreeMap;
use std::fmt::Display;

use knight_board::Case;
use knight_machine::Cost;

use super::range::Range;
use super::sampler::Sampler;
use super::{draws, whole_boards};
use crate::Error;
use crate::limits::{CLAIM_BYTES, CLAIM_SECONDS};
use crate::parallel::Progress;
use crate::reference::{Reference, Schedule, Truth};
use crate::verdict::{self, Amount};
use crate::wording::Interface;

/// From this many cases on, their cost is estimated before they are listed and planned one by one.
const SLOW_TO_LIST: f64 = 50_000.0;
/// Baselines of format 1 record the default sample as one of this size.
const FORMAT_1_DEFAULT: usize = 400;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub range: Range,
    /// `None` for the whole range.
    pub sample: Option<Sample>,
    pub min_answer: Option<Amount>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub size: Size,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Default,
    /// The smaller default sample, for when each case costs a process or a file.
    Short,
    Count(usize),
}

impl Selection {
    /// The options that narrow the range, or `None` if it is taken whole.
    pub fn picked_by(&self) -> Option<String> {
        let sample = self.sample.map(|Sample { size, seed }| match size {
            Size::Default => format!("--seed {seed}"),
            Size::Short => format!("--each --seed {seed}"),
            Size::Count(count) => format!("--sample {count} --seed {seed}"),
        });
        let least = self.min_answer.as_ref().map(|least| format!("--min-answer {least}"));
        sample.into_iter().chain(least).reduce(|sample, least| format!("{sample} {least}"))
    }

    /// The options that choose these cases, as far as `interface` has them.
    pub fn options(&self, interface: Interface) -> Vec<String> {
        let Range { boards, moves } = &self.range;
        let text = |name, value: &dyn Display| (name, interface.text(name, &value.to_string()));
        let number = |name, value: u64| (name, interface.option(name, &value.to_string()));
        let size = match self.sample.map(|sample| sample.size) {
            None => Some(("all", interface.flag("all"))),
            Some(Size::Count(count)) => Some(number("sample", count as u64)),
            Some(_) => None,
        };
        let seed = self.sample.filter(|it| it.seed != 0).map(|it| number("seed", it.seed));
        let least = self.min_answer.as_ref().map(|least| text("min-answer", least));
        let others = [size, seed, least].into_iter().flatten().filter(|it| interface.offers(it.0));
        let all = [text("boards", boards), text("moves", moves)].into_iter().chain(others);
        all.map(|(_, option)| option).collect()
    }

    /// Whether these options ask for the cases of a baseline that was saved with `recorded`, by any
    /// release. An option that `interface` lacks is taken from the baseline.
    pub(crate) fn asks_for(&self, recorded: &Self, interface: Interface) -> bool {
        use Size::{Count, Default, Short};

        let same_size = match [self, recorded].map(|it| it.sample.map(|sample| sample.size)) {
            [Some(Default | Short), Some(Default | Short | Count(FORMAT_1_DEFAULT))] => true,
            [None, Some(Default | Short)] => !interface.offers("all"),
            [ours, theirs] => ours == theirs,
        };
        let seed = |it: &Self| it.sample.map(|sample| sample.seed);
        same_size
            && self.range == recorded.range
            && (seed(self) == seed(recorded) || !interface.offers("seed"))
            && (self.min_answer == recorded.min_answer || !interface.offers("min-answer"))
    }

    /// Whether the cases are the whole range.
    pub(crate) fn is_whole(&self) -> bool {
        self.sample.is_none() && self.min_answer.is_none()
    }

    /// How many cases are asked for, unless that shows only when they are chosen.
    pub fn count(&self) -> Option<f64> {
        match self.sample.map(|sample| sample.size) {
            Some(Size::Count(count)) if (count as f64) < self.range.count() => Some(count as f64),
            Some(Size::Default | Size::Short) => None,
            _ => self.min_answer.is_none().then(|| self.range.count()),
        }
    }

    /// The cases, smallest first, and the weight of each if they are a sample.
    pub fn cases(&self, reference: &Reference) -> Result<(Vec<Case>, Vec<f64>), Error> {
        self.choose(false, reference)
    }

    /// Like [`Self::cases`]. With `grid`, the cases are whole boards, and so are the units of a sample.
    pub fn choose(
        &self,
        grid: bool,
        reference: &Reference,
    ) -> Result<(Vec<Case>, Vec<f64>), Error> {
        let (mut cases, mut chosen) = (Vec::new(), BTreeMap::new());
        if let Some(sample) = self.sample {
            chosen = Sampler { selection: self, grid, reference }.choose(sample)?;
            cases.extend(chosen.keys());
        } else {
            self.admit(f64::INFINITY, false, reference)?;
            cases = self.large_enough(self.range.cases().collect(), reference)?;
        }
        if cases.is_empty() {
            return Err(self.nothing_left(reference.limits.interface));
        }
        if grid {
            cases = whole_boards::all_starts(cases, reference.limits)?;
        }
        // A baseline lists the weights, and five digits keep its lines short.
        let round = |weight: f64| format!("{weight:.4e}").parse().unwrap_or(weight).max(1.0);
        let mut weights = Vec::new();
        for (case, weight) in chosen {
            let starts = if grid { case.board().area() as usize } else { 1 };
            let is_all = cases.len() as f64 == self.range.count();
            weights.resize(weights.len() + starts, if is_all { 1.0 } else { round(weight) });
        }
        Ok((cases, weights))
    }

    /// Refuses `count` cases of the range, or with `grid` whole boards, before they are listed.
    pub(super) fn admit(&self, count: f64, grid: bool, reference: &Reference) -> Result<(), Error> {
        let (range, limits) = (&self.range, reference.limits);
        if grid {
            let questions = range.boards.as_slice().len() as f64 * range.moves.count() as f64;
            return whole_boards::admit(range.count() * (count / questions).min(1.0), limits);
        }
        let count = count.min(range.count());
        let cost = Cost::new(count * CLAIM_SECONDS, count * CLAIM_BYTES);
        let advice = "use fewer boards or moves, take a smaller sample";
        limits.admit("this many cases", cost, advice)?;
        if count < SLOW_TO_LIST {
            return Ok(());
        }
        // The estimate is rough, so we leave a margin of two. The list itself is checked later.
        let half = Cost::new(least_seconds(range, count, reference) / 2.0, 0.0);
        limits.admit("even half of the reference", half, reference.advice())
    }

    /// The error for when no case has an answer of at least `min_answer`.
    pub(crate) fn nothing_left(&self, interface: Interface) -> Error {
        let least = self.min_answer.as_ref().map(Amount::to_string).unwrap_or_default();
        let option = interface.option("min-answer", &least);
        Error::Input(format!("{option} leaves no cases; lower it, or use fewer moves"))
    }

    /// Those of `cases` whose answer is at least `min_answer`, in the same order.
    pub fn large_enough(
        &self,
        mut cases: Vec<Case>,
        reference: &Reference,
    ) -> Result<Vec<Case>, Error> {
        let Some(least) = &self.min_answer else { return Ok(cases) };
        let mut by_board = cases.clone();
        let schedule = Schedule::new(reference, &mut by_board, |&case| case);
        let mut large = schedule.filter_map(&Progress::default(), |&case, truth| {
            let is_large = |truth: &Truth| verdict::reaches(truth, &least.value);
            Ok(reference.refine_until(case, truth, is_large)?.then_some(case))
        })?;
        large.sort_unstable();
        cases.retain(|case| large.binary_search(case).is_ok());
        Ok(cases)
    }
}

/// About the least time that the true answers to `count` cases of `range` take, from a few draws.
/// A board's answers come from one pass over its moves, or one by one, whichever is cheaper.
fn least_seconds(range: &Range, count: f64, reference: &Reference) -> f64 {
    let (drawn, among) = (draws::choose(range, false, 200, 0), count as usize);
    let (stands_for, first, mut seconds) = (count / drawn.len() as f64, range.moves.nth(0), 0.0);
    for board in drawn.chunk_by(|one, other| one.0.board() == other.0.board()) {
        for (rank, &(case, weight)) in board.iter().enumerate() {
            let most_stops = range.moves.count().min(case.moves() - first + 1);
            let stops = most_stops.min(1 + rank as u64 * stands_for as u64);
            let pass = reference.plan_pass(case.board(), [first, case.moves()], stops, 1.0, among);
            let singly = stands_for * reference.plan(case, among).cost.seconds();
            let share_of_board = weight / (case.board().area() as f64 * range.moves.count() as f64);
            seconds += singly.min(share_of_board * pass.cost.seconds());
        }
    }
    seconds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_rust_library_asks_for_the_default_sample_by_naming_none() {
        let whole = Selection::default();
        let with = |size| Selection { sample: Some(Sample { size, seed: 0 }), ..whole.clone() };
        for interface in [Interface::Command, Interface::Python, Interface::Library] {
            let asks_for = |size| whole.asks_for(&with(size), interface);
            assert_eq!(asks_for(Size::Default), interface == Interface::Library);
            assert!(!asks_for(Size::Count(FORMAT_1_DEFAULT)));
            assert!(with(Size::Default).asks_for(&with(Size::Short), interface));
        }
    }
}
