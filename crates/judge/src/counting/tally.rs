//! Running totals of verdicts. Their size does not grow with the number of cases, and merging
//! them gives the same result in any order.

use std::collections::{BTreeMap, BTreeSet};

use knight_board::{Board, Case};

use super::distribution::Distribution;
use super::entry::{Alike, TallyEntry};
use super::error_sums::ErrorSums;
use super::witness::Witnesses;
use crate::claim::{Claim, FaultKind, Origin};
use crate::digest;
use crate::reference::{ReferenceKind, Truth};
use crate::verdict::{Magnitude, Verdict};

/// The upper ends of the histogram's bins, as powers of two ULPs, after a bin for exact results.
/// One more bin takes the rest.
pub const BIN_ENDS: [i128; 11] = [-1, 0, 1, 2, 3, 4, 5, 6, 8, 16, 32];
pub const BINS: usize = BIN_ENDS.len() + 2;
/// The failures that are kept as a fair sample for the diagnosis.
pub(super) const SAMPLED_FAILURES: usize = 200;
/// The cases with no finite error that are named for each board.
const NAMED_UNMEASURED: usize = 2000;
/// The absolute error that online judges usually accept.
pub(super) const ONLINE_JUDGE: f64 = 1e-5;

/// A claim that a report may show.
#[derive(Clone, Debug)]
pub struct Example {
    pub claim: Claim,
    pub truth: Truth,
}

/// The claim with the largest size that was offered, such as its ULP error. Of equal sizes, the
/// smallest case is kept.
#[derive(Clone, Debug, Default)]
pub struct Largest(pub Option<(Magnitude, Example)>);

impl Largest {
    #[inline]
    fn offer(&mut self, size: Magnitude, claim: &Claim, truth: &Truth) {
        let wins = |(held, example): &(Magnitude, Example)| {
            size > *held || size == *held && claim.rank() < example.claim.rank()
        };
        if self.0.as_ref().is_none_or(wins) {
            self.0 = Some((size, Example { claim: claim.clone(), truth: truth.clone() }));
        }
    }

    fn merge(&mut self, other: Self) {
        other.0.iter().for_each(|(size, it)| self.offer(*size, &it.claim, &it.truth));
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub passed: u64,
    pub failed: u64,
    pub unjudged: u64,
    /// The cases with no finite error in ULPs, the unjudged ones among them.
    pub unmeasured: u64,
    pub correctly_rounded: u64,
    pub vacuous: u64,
    /// The passes that underflow excuses.
    pub underflow: u64,
    /// The failures that an online judge would accept.
    pub accepted_online: u64,
    /// The failures that are faults of a program, indexed by [`FaultKind`].
    pub faults: [u64; 3],
}

impl Counts {
    pub fn cases(&self) -> u64 {
        self.passed + self.failed + self.unjudged
    }

    pub fn faults(&self, kind: FaultKind) -> u64 {
        self.faults[kind as usize]
    }

    pub fn add(&mut self, other: Self) {
        self.passed += other.passed;
        self.failed += other.failed;
        self.unjudged += other.unjudged;
        self.unmeasured += other.unmeasured;
        self.correctly_rounded += other.correctly_rounded;
        self.vacuous += other.vacuous;
        self.underflow += other.underflow;
        self.accepted_online += other.accepted_online;
        self.faults.iter_mut().zip(other.faults).for_each(|(ours, theirs)| *ours += theirs);
    }
}

/// Fingerprints of which cases a board had, what is true of them, and what was claimed. The
/// last two are 0 unless the judge needs fingerprints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digests {
    pub cases: u64,
    pub reference: u64,
    pub results: u64,
}

impl Digests {
    pub(super) fn times(self, factor: u64) -> Self {
        let [cases, reference, results] =
            [self.cases, self.reference, self.results].map(|sum| sum.wrapping_mul(factor));
        Self { cases, reference, results }
    }

    #[inline]
    pub(super) fn add(&mut self, other: Self) {
        self.cases = self.cases.wrapping_add(other.cases);
        self.reference = self.reference.wrapping_add(other.reference);
        self.results = self.results.wrapping_add(other.results);
    }
}

/// The place of the start of `case` on its board, row by row.
pub(super) fn place_of(case: Case) -> u128 {
    let start = case.start();
    u128::from(start.row()) * u128::from(case.board().cols()) + u128::from(start.col())
}

/// The seed for the [`lot`] of `case`. The starts of one board and k share it, so that it is hashed once.
pub(super) fn seed_of(case: Case) -> u64 {
    let (board, high) = (case.board(), (place_of(case) >> u64::BITS) as u64);
    digest::of_words([board.rows(), board.cols(), case.moves(), high])
}

/// The *lot* of a case: a hash of its `seed` and its `place`, by which failures are sampled at random.
#[inline(always)]
pub(super) fn lot(seed: u64, place: u64) -> u64 {
    digest::of_words([seed ^ place])
}

/// What is kept for each board.
#[derive(Clone, Debug, Default)]
pub struct BoardTally {
    pub counts: Counts,
    pub digests: Digests,
    /// A case that was not judged counts as infinitely wrong here.
    pub errors: Distribution,
    /// The sums over the errors of the cases that were judged.
    pub sums: ErrorSums,
    pub worst_finite: Largest,
    first_infinite: Largest,
    /// The smallest cases that have no finite error.
    pub unmeasured: BTreeMap<Case, ()>,
    /// Every failure is offered with the size 0, so the smallest case is kept.
    pub first_failure: Largest,
}

impl BoardTally {
    /// The claim with the largest error in ULPs.
    pub fn worst(&self) -> &Largest {
        if self.first_infinite.0.is_some() { &self.first_infinite } else { &self.worst_finite }
    }

    /// Adds the fingerprints of `entry` for each of `starts`.
    #[inline]
    pub(super) fn add_digests(&mut self, claim: &Claim, starts: Alike, entry: &TallyEntry) {
        let cases = starts.digest.wrapping_mul(digest::factor([claim.case.moves()]));
        let times_cases = |number| cases.wrapping_mul(digest::factor([number]));
        let [reference, results] = entry.digests.map_or([0; 2], |both| both.map(times_cases));
        self.digests.add(Digests { cases, reference, results });
    }

    /// Counts `entry` once for each of `starts`.
    #[inline]
    pub(super) fn record(&mut self, claim: &Claim, starts: Alike, entry: &TallyEntry) {
        self.add_digests(claim, starts, entry);
        let (counts, count) = (&mut self.counts, starts.count);
        if !entry.is_measured() {
            counts.unmeasured += count;
            keep_first(&mut self.unmeasured, NAMED_UNMEASURED, claim.case, || ());
        }
        let Some(measurement) = &entry.measurement else {
            counts.unjudged += count;
            self.errors.record(Magnitude::INFINITE, count);
            return;
        };
        let all_if = |holds: bool| if holds { count } else { 0 };
        counts.correctly_rounded += all_if(measurement.correctly_rounded);
        counts.vacuous += all_if(measurement.vacuous);
        counts.underflow += all_if(measurement.verdict == Verdict::Underflow);
        if entry.fails() {
            counts.failed += count;
            counts.accepted_online += all_if(measurement.abs.to_f64() <= ONLINE_JUDGE);
            claim.fault().into_iter().for_each(|fault| counts.faults[fault.kind as usize] += count);
            self.first_failure.offer(Magnitude::ZERO, claim, entry.truth());
        } else {
            counts.passed += count;
        }
        self.errors.record(measurement.ulps, count);
        self.sums.record(measurement.ulps, measurement.is_too_high, count);
        let worst =
            if entry.is_measured() { &mut self.worst_finite } else { &mut self.first_infinite };
        worst.offer(measurement.ulps, claim, entry.truth());
    }

    fn merge(&mut self, other: Self) {
        self.counts.add(other.counts);
        self.digests.add(other.digests);
        self.errors.merge(&other.errors);
        self.sums.merge(&other.sums);
        self.worst_finite.merge(other.worst_finite);
        self.first_infinite.merge(other.first_infinite);
        self.first_failure.merge(other.first_failure);
        merge_first(&mut self.unmeasured, NAMED_UNMEASURED, other.unmeasured);
    }
}

/// The errors of the cases with one k. From k = 256 on, neighbouring k share a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// The smallest and the largest k among the cases.
    pub moves: [u64; 2],
    pub errors: ErrorSums,
    /// The largest proven bound on their relative errors.
    pub bound: f64,
}

impl Point {
    /// k with all but its leading 8 bits cleared. Cases with the same key share a point, so there
    /// are few points.
    pub fn key(moves: u64) -> u64 {
        let dropped = (u64::BITS - moves.leading_zeros()).saturating_sub(8);
        moves >> dropped << dropped
    }

    pub fn merge(&mut self, other: &Self) {
        self.cover(other.moves, other.bound);
        self.errors.merge(&other.errors);
    }

    fn cover(&mut self, [first, last]: [u64; 2], bound: f64) {
        self.moves = [self.moves[0].min(first), self.moves[1].max(last)];
        self.bound = self.bound.max(bound);
    }
}

/// Where some cases lie, such as all the failures of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// The least and the most k.
    pub moves: [u64; 2],
    /// The least and the most true answer, each cut to its first 53 bits. Passes whose answer is 0 are
    /// left out, and if there are no others, the two ends are reversed.
    pub answers: [Magnitude; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub boards: BTreeMap<Board, BoardTally>,
    pub kinds: BTreeSet<ReferenceKind>,
    pub histogram: [u64; BINS],
    pub largest_abs: Largest,
    pub largest_rel: Largest,
    /// The largest share of its bound that an error uses, underflow aside.
    pub bound_used: f64,
    pub first_inexact: Option<Case>,
    /// Where the passes lie, if there are any.
    pub passing: Option<Span>,
    /// Where the failures lie, if there are any.
    pub failing: Option<Span>,
    /// In order of moves.
    pub curve: Vec<Point>,
    /// The smallest failures.
    pub failures: BTreeMap<(Case, Option<Origin>), Example>,
    /// The failures with the smallest lots, which are a fair sample of all failures.
    pub sample: BTreeMap<(u64, Option<Origin>), Example>,
    /// Answers to other cases, which help to explain the smallest failure.
    pub witnesses: Witnesses,
    /// The rows that could not be read, and so belong to no board.
    pub unreadable: u64,
}

impl Tally {
    /// Counts `entry` once for each of `starts`, and keeps the `listed` smallest failures.
    pub(super) fn record(
        &mut self,
        claim: &Claim,
        starts: Alike,
        entry: &TallyEntry,
        listed: usize,
    ) {
        let (case, truth) = (claim.case, entry.truth());
        self.boards.entry(case.board()).or_default().record(claim, starts, entry);
        let Some(measurement) = &entry.measurement else { return };
        if entry.fails() {
            let example = || Example { claim: claim.clone(), truth: truth.clone() };
            let lot = lot(seed_of(case), place_of(case) as u64);
            keep_first(&mut self.failures, listed, (case, claim.origin.clone()), example);
            keep_first(&mut self.sample, SAMPLED_FAILURES, (lot, claim.origin.clone()), example);
        }
        let answers = match truth.is_zero() && !entry.fails() {
            true => [Magnitude::INFINITE, Magnitude::ZERO],
            false => [Magnitude::of_truth(truth); 2],
        };
        self.cover(entry.fails(), Span { moves: [case.moves(); 2], answers });
        if !self.kinds.contains(&truth.kind) {
            self.kinds.insert(truth.kind);
        }
        self.largest_abs.offer(measurement.abs, claim, truth);
        self.largest_rel.offer(measurement.rel, claim, truth);
        self.histogram[bin(measurement.ulps)] += starts.count;
        if measurement.ulps != Magnitude::ZERO {
            self.note_inexact(case);
            if measurement.verdict != Verdict::Underflow {
                self.bound_used = self.bound_used.max(measurement.rel.to_f64() / entry.bound);
            }
        }
        let point = self.point(case.moves());
        point.cover([case.moves(); 2], entry.bound);
        point.errors.record(measurement.ulps, measurement.is_too_high, starts.count);
    }

    /// Adds `count` errors of the size `ulps` to the histograms, and to no other figure.
    pub(super) fn add_size(&mut self, board: Board, ulps: Magnitude, count: u64) {
        self.boards.entry(board).or_default().errors.record(ulps, count);
        self.histogram[bin(ulps)] += count;
    }

    /// Widens the span of the failures, or else that of the passes, to include `more`.
    #[inline]
    pub(super) fn cover(&mut self, fails: bool, more: Span) {
        let span = if fails { &mut self.failing } else { &mut self.passing }.get_or_insert(more);
        span.moves = [span.moves[0].min(more.moves[0]), span.moves[1].max(more.moves[1])];
        span.answers = [span.answers[0].min(more.answers[0]), span.answers[1].max(more.answers[1])];
    }

    fn note_inexact(&mut self, case: Case) {
        self.first_inexact = Some(self.first_inexact.map_or(case, |first| first.min(case)));
    }

    #[inline]
    pub(super) fn point(&mut self, moves: u64) -> &mut Point {
        let (key, key_of) = (Point::key(moves), |point: &Point| Point::key(point.moves[0]));
        let place = match self.curve.last() {
            Some(last) if key_of(last) == key => Ok(self.curve.len() - 1),
            _ => self.curve.binary_search_by_key(&key, key_of),
        };
        let at = place.unwrap_or_else(|at| {
            self.curve.insert(at, Point { moves: [moves; 2], ..Point::default() });
            at
        });
        &mut self.curve[at]
    }

    pub fn merge(&mut self, mut other: Self, listed: usize) {
        self.take_sample(&mut other);
        for (board, theirs) in other.boards {
            self.boards.entry(board).or_default().merge(theirs);
        }
        self.kinds.extend(other.kinds);
        self.histogram.iter_mut().zip(other.histogram).for_each(|(ours, theirs)| *ours += theirs);
        self.largest_abs.merge(other.largest_abs);
        self.largest_rel.merge(other.largest_rel);
        self.bound_used = self.bound_used.max(other.bound_used);
        other.first_inexact.into_iter().for_each(|case| self.note_inexact(case));
        other.passing.into_iter().for_each(|span| self.cover(false, span));
        other.failing.into_iter().for_each(|span| self.cover(true, span));
        other.curve.iter().for_each(|point| self.point(point.moves[0]).merge(point));
        let [ours, theirs] = [&self.failures, &other.failures].map(|listed| listed.keys().next());
        if theirs.is_some() && (ours.is_none() || theirs < ours) {
            self.witnesses = other.witnesses;
        }
        self.list(other.failures, listed);
    }

    /// Moves the sampled failures of `other` into this sample.
    pub(super) fn take_sample(&mut self, other: &mut Self) {
        merge_first(&mut self.sample, SAMPLED_FAILURES, std::mem::take(&mut other.sample));
    }

    /// Lists failures without counting them.
    pub fn list(&mut self, failures: BTreeMap<(Case, Option<Origin>), Example>, listed: usize) {
        merge_first(&mut self.failures, listed, failures);
    }

    /// The counts of all boards together.
    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        self.boards.values().for_each(|board| counts.add(board.counts));
        counts
    }

    /// Whether the worst error of some board is only an upper bound; see [`Truth::is_nearly_one`].
    pub fn has_bounded_error(&self) -> bool {
        let mut worst = self.boards.values().filter_map(|board| board.worst_finite.0.as_ref());
        worst.any(|(ulps, example)| example.truth.is_nearly_one() && ulps.ceil_log2() < -1)
    }

    /// The claim with the largest ULP error on any board.
    pub fn worst(&self) -> Largest {
        let mut worst = Largest::default();
        self.boards.values().for_each(|board| worst.merge(board.worst().clone()));
        worst
    }
}

fn bin(ulps: Magnitude) -> usize {
    if ulps == Magnitude::ZERO {
        0
    } else {
        1 + BIN_ENDS.iter().take_while(|&&end| end < ulps.ceil_log2()).count()
    }
}

fn merge_first<K: Ord, V>(kept: &mut BTreeMap<K, V>, most: usize, more: BTreeMap<K, V>) {
    more.into_iter().for_each(|(key, value)| keep_first(kept, most, key, || value));
}

/// Inserts an entry if it is among the `most` smallest. At least one entry is always kept.
fn keep_first<K: Ord, V>(
    kept: &mut BTreeMap<K, V>,
    most: usize,
    key: K,
    value: impl FnOnce() -> V,
) {
    if kept.len() < most || kept.last_key_value().is_none_or(|(last, _)| key < *last) {
        kept.insert(key, value());
        if kept.len() > most.max(1) {
            kept.pop_last();
        }
    }
}
