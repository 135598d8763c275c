//! Running totals of judgements. Their size does not grow with the number of cases, and merging
//! them gives the same result in any order.

use std::collections::{BTreeMap, BTreeSet};

use knight_board::{Board, Case};

use super::distribution::Distribution;
use super::witness::Witnesses;
use crate::claim::{Claim, Origin};
use crate::digest;
use crate::reference::{ReferenceKind, Truth};
use crate::verdict::{Judgement, Magnitude, Verdict};

/// The upper ends of the histogram's bins, as powers of two ULPs, after a bin for exact results.
/// One more bin takes the rest.
pub const BIN_ENDS: [i128; 11] = [-1, 0, 1, 2, 3, 4, 5, 6, 8, 16, 32];
pub const BINS: usize = BIN_ENDS.len() + 2;
/// The failures that are kept as a fair sample for the diagnosis.
const SAMPLED_FAILURES: usize = 200;
/// The absolute error that online judges usually accept.
const ONLINE_JUDGE: f64 = 1e-5;

/// All that the totals need to know of one claim.
#[derive(Clone, Debug)]
pub struct JudgedClaim {
    pub truth: Truth,
    /// `None` for a claim that was never made.
    pub judgement: Option<Judgement>,
    /// The proven relative bound.
    pub bound: f64,
    pub(crate) truth_digest: u64,
    pub(crate) claim_digest: u64,
}

/// A claim that a report may show.
#[derive(Clone, Debug)]
pub struct Example {
    pub claim: Claim,
    pub truth: Truth,
}

/// The claim with the largest of some size; among equals, the first.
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
        other
            .0
            .iter()
            .for_each(|(size, example)| self.offer(*size, &example.claim, &example.truth));
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub passed: u64,
    pub failed: u64,
    pub unjudged: u64,
    pub correctly_rounded: u64,
    pub vacuous: u64,
    /// The passes that underflow excuses.
    pub underflow: u64,
    /// The failures that an online judge would accept.
    pub accepted_online: u64,
}

impl Counts {
    pub fn cases(&self) -> u64 {
        self.passed + self.failed + self.unjudged
    }

    pub fn add(&mut self, other: Self) {
        self.passed += other.passed;
        self.failed += other.failed;
        self.unjudged += other.unjudged;
        self.correctly_rounded += other.correctly_rounded;
        self.vacuous += other.vacuous;
        self.underflow += other.underflow;
        self.accepted_online += other.accepted_online;
    }
}

/// Fingerprints of which cases a board had, what is true of them, and what was claimed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digests {
    pub cases: u64,
    pub reference: u64,
    pub results: u64,
}

impl Digests {
    fn add(&mut self, other: Self) {
        self.cases = self.cases.wrapping_add(other.cases);
        self.reference = self.reference.wrapping_add(other.reference);
        self.results = self.results.wrapping_add(other.results);
    }
}

/// The part of a fingerprint that says which case it is of, on its board.
pub fn case_digest(case: Case) -> u64 {
    digest::of_start(case.start()).wrapping_mul(digest::factor([case.moves()]))
}

/// What is kept for each board.
#[derive(Clone, Debug, Default)]
pub struct BoardTally {
    pub counts: Counts,
    pub(crate) digests: Digests,
    /// A case that was not judged counts as infinitely wrong here.
    pub(crate) errors: Distribution,
    pub worst: Largest,
    /// All its failures have the same size here, so this is the first.
    pub first_failure: Largest,
}

/// The largest relative error, underflow aside, and the largest bound among cases with about one k.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub moves: u64,
    pub error: f64,
    pub bound: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub boards: BTreeMap<Board, BoardTally>,
    pub kinds: BTreeSet<ReferenceKind>,
    pub histogram: [u64; BINS],
    pub(crate) largest_abs: Largest,
    pub(crate) largest_rel: Largest,
    /// The largest share of its bound that an error uses, underflow aside.
    pub bound_used: f64,
    pub first_inexact: Option<Case>,
    /// In order of moves.
    pub curve: Vec<Point>,
    /// The smallest failures.
    pub failures: BTreeMap<(Case, Option<Origin>), Example>,
    pub sample: BTreeMap<(u64, Option<Origin>), Example>,
    /// Further answers that help to explain the smallest failure, from the part that it is in.
    pub witnesses: Witnesses,
    /// The rows that could not be read, and so belong to no board.
    pub unreadable: u64,
    /// The same claims as a baseline of format 1 reads them, if that differs. See `Claim::literally`.
    pub literal: Option<Box<Tally>>,
}

impl Tally {
    /// Counts one claim, keeping at most `listed` of the smallest failures.
    pub fn record(&mut self, claim: &Claim, judged: &JudgedClaim, listed: usize) {
        self.record_alike(claim, 1, digest::of_start(claim.case.start()), judged, listed);
    }

    /// Counts `count` claims that differ only in their starts, whose fingerprints add up to
    /// `starts`. `claim` is the first of them, and the only one that could be listed.
    pub fn record_alike(
        &mut self,
        claim: &Claim,
        count: u64,
        starts: u64,
        judged: &JudgedClaim,
        listed: usize,
    ) {
        let (case, truth) = (claim.case, &judged.truth);
        let id = starts.wrapping_mul(digest::factor([case.moves()]));
        let [reference, results] = [judged.truth_digest, judged.claim_digest]
            .map(|number| id.wrapping_mul(digest::factor([number])));
        let board = self.boards.entry(case.board()).or_default();
        board.digests.add(Digests { cases: id, reference, results });
        let Some(judgement) = &judged.judgement else {
            board.counts.unjudged += count;
            board.errors.record(Magnitude::INFINITE, count);
            return;
        };
        let (failed, rel) = (judgement.verdict == Verdict::Fail, judgement.rel.to_f64());
        let underflow = judgement.verdict == Verdict::Underflow;
        let all_if = |holds: bool| if holds { count } else { 0 };
        board.counts.add(Counts {
            passed: all_if(!failed),
            failed: all_if(failed),
            unjudged: 0,
            correctly_rounded: all_if(judgement.correctly_rounded),
            vacuous: all_if(judgement.vacuous),
            underflow: all_if(underflow),
            accepted_online: all_if(failed && judgement.abs.to_f64() <= ONLINE_JUDGE),
        });
        board.errors.record(judgement.ulps, count);
        board.worst.offer(judgement.ulps, claim, truth);
        if failed {
            board.first_failure.offer(Magnitude::ZERO, claim, truth);
            let example = || Example { claim: claim.clone(), truth: truth.clone() };
            let lot = digest::of_words([id, case.board().rows(), case.board().cols()]);
            keep_first(&mut self.failures, listed, (case, claim.origin.clone()), example);
            keep_first(&mut self.sample, SAMPLED_FAILURES, (lot, claim.origin.clone()), example);
        }
        if !self.kinds.contains(&truth.kind) {
            self.kinds.insert(truth.kind);
        }
        self.largest_abs.offer(judgement.abs, claim, truth);
        self.largest_rel.offer(judgement.rel, claim, truth);
        self.histogram[bin(judgement.ulps)] += count;
        if judgement.ulps != Magnitude::ZERO {
            self.note_inexact(case);
            if !underflow {
                self.bound_used = self.bound_used.max(rel / judged.bound);
            }
        }
        self.plot(Point {
            moves: case.moves(),
            error: if underflow { 0.0 } else { rel },
            bound: judged.bound,
        });
    }

    fn note_inexact(&mut self, case: Case) {
        self.first_inexact = Some(self.first_inexact.map_or(case, |first| first.min(case)));
    }

    /// Points keep only the first 8 bits of k, so there are few of them however many k there are.
    fn plot(&mut self, point: Point) {
        let dropped = (u64::BITS - point.moves.leading_zeros()).saturating_sub(8);
        let moves = point.moves >> dropped << dropped;
        let place = match self.curve.last() {
            Some(last) if last.moves == moves => Ok(self.curve.len() - 1),
            _ => self.curve.binary_search_by_key(&moves, |held| held.moves),
        };
        match place.map(|at| &mut self.curve[at]) {
            Ok(held) => {
                *held = Point {
                    moves,
                    error: held.error.max(point.error),
                    bound: held.bound.max(point.bound),
                }
            }
            Err(at) => self.curve.insert(at, Point { moves, ..point }),
        }
    }

    pub fn merge(&mut self, mut other: Self, listed: usize) {
        if self.literal.is_some() || other.literal.is_some() {
            let [mut ours, theirs] = [&mut *self, &mut other]
                .map(|tally| tally.literal.take().unwrap_or_else(|| Box::new(tally.clone())));
            ours.merge(*theirs, listed);
            self.literal = Some(ours);
        }
        for (board, theirs) in other.boards {
            let ours = self.boards.entry(board).or_default();
            ours.counts.add(theirs.counts);
            ours.digests.add(theirs.digests);
            ours.errors.merge(&theirs.errors);
            ours.worst.merge(theirs.worst);
            ours.first_failure.merge(theirs.first_failure);
        }
        self.kinds.extend(other.kinds);
        self.histogram.iter_mut().zip(other.histogram).for_each(|(ours, theirs)| *ours += theirs);
        self.largest_abs.merge(other.largest_abs);
        self.largest_rel.merge(other.largest_rel);
        self.bound_used = self.bound_used.max(other.bound_used);
        other.first_inexact.into_iter().for_each(|case| self.note_inexact(case));
        other.curve.into_iter().for_each(|point| self.plot(point));
        let [ours, theirs] = [&self.failures, &other.failures].map(|listed| listed.keys().next());
        if theirs.is_some() && (ours.is_none() || theirs < ours) {
            self.witnesses = other.witnesses;
        }
        self.list(other.failures, listed);
        for (key, example) in other.sample {
            keep_first(&mut self.sample, SAMPLED_FAILURES, key, || example);
        }
    }

    /// Lists failures without counting them.
    pub fn list(&mut self, failures: BTreeMap<(Case, Option<Origin>), Example>, listed: usize) {
        for (key, example) in failures {
            keep_first(&mut self.failures, listed, key, || example);
        }
    }

    /// The claim with the largest ULP error on any board.
    pub fn worst(&self) -> Largest {
        let mut worst = Largest::default();
        self.boards.values().for_each(|board| worst.merge(board.worst.clone()));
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

/// Adds an entry if it is among the first `most`. At least one entry is always kept.
fn keep_first<Key: Ord>(
    kept: &mut BTreeMap<Key, Example>,
    most: usize,
    key: Key,
    example: impl FnOnce() -> Example,
) {
    if kept.len() < most || kept.last_key_value().is_none_or(|(last, _)| key < *last) {
        kept.insert(key, example());
        if kept.len() > most.max(1) {
            kept.pop_last();
        }
    }
}
