//! The figures of a whole run, and of each of its boards.

use std::collections::BTreeMap;

use knight_board::{Board, Case};
use knight_diagnosis::{Diagnosis, Shown, Worked};
use knight_judge::Error;
use knight_judge::cases::CaseSet;
use knight_judge::counting::{
    BINS, BoardTally, Counts, Digests, Distribution, ErrorSums, Example, Largest, Point,
    SecondCount, Tally,
};
use knight_judge::judge::Judge;
use knight_judge::reference::ReferenceKind;
use knight_judge::verdict::{self, Magnitude};

use super::average::Average;
use super::estimate::Estimate;
use super::finding::{Finding, Reproduce};

/// The digits of the worst error of a board, which a baseline compares.
pub(crate) const BASELINE_DIGITS: usize = 12;

#[derive(Clone, Debug)]
pub struct BoardSummary {
    pub board: Board,
    pub counts: Counts,
    pub digests: Digests,
    pub(crate) errors: Distribution,
    /// The case with the largest ULP error, and that error.
    pub worst: Option<(Case, Magnitude)>,
    pub(crate) worst_finite: Option<(Case, Magnitude)>,
    pub(crate) average: Option<Average>,
    /// The smallest cases that have no finite error.
    pub(crate) unmeasured: Vec<Case>,
    pub first_failure: Option<Finding>,
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub kinds: Vec<ReferenceKind>,
    pub counts: Counts,
    /// The sums over the errors, in which each case counts once.
    pub errors: ErrorSums,
    /// The RMS and the mean. For a weighted sample, they estimate those of its range.
    pub average: Option<Average>,
    /// How far the RMS of that range may be from the estimate.
    pub uncertainty: Option<Magnitude>,
    pub worst: Option<Finding>,
    pub max_abs: Option<String>,
    pub max_rel: Option<String>,
    pub bound_used: f64,
    pub first_inexact: Option<Case>,
    pub histogram: [u64; BINS],
    pub curve: Vec<Point>,
    /// The RMS and the mean for each point of the curve.
    pub by_moves: Vec<Option<Average>>,
    pub boards: Vec<BoardSummary>,
    pub failures: Vec<Finding>,
    pub diagnosis: Option<Diagnosis>,
    /// The smallest failure, worked through.
    pub worked: Option<Worked>,
}

impl Summary {
    /// Works out every figure that a report prints.
    pub fn new(
        judge: &Judge<'_>,
        tally: &Tally,
        shown: &Shown,
        estimate: Option<&Estimate>,
        reproduce: Option<&Reproduce<'_>>,
    ) -> Result<Self, Error> {
        let largest = |largest: &Largest| finding(judge, largest, reproduce);
        let mut summary = Self {
            kinds: tally.kinds.iter().copied().collect(),
            counts: Counts {
                unjudged: tally.unreadable,
                unmeasured: tally.unreadable,
                ..Counts::default()
            },
            worst: largest(&tally.worst())?,
            max_abs: largest(&tally.largest_abs)?.map(|finding| finding.errors.abs),
            max_rel: largest(&tally.largest_rel)?.map(|finding| finding.errors.rel),
            bound_used: tally.bound_used,
            first_inexact: tally.first_inexact,
            histogram: tally.histogram,
            curve: tally.curve.clone(),
            boards: BoardSummary::list(judge, &tally.boards, reproduce)?,
            ..Self::default()
        };
        summary.boards.iter().for_each(|board| summary.counts.add(board.counts));
        summary.curve.iter().for_each(|point| summary.errors.merge(&point.errors));
        let at =
            |point: &Point| estimate.map_or_else(|| Average::of(&point.errors), |it| it.at(point));
        summary.by_moves = summary.curve.iter().map(at).collect();
        summary.average = estimate.map_or_else(|| Average::of(&summary.errors), Estimate::all);
        summary.uncertainty = estimate.and_then(Estimate::uncertainty);
        estimate.iter().for_each(|estimate| estimate.weigh(&mut summary.boards, |_| true));
        summary.explain_failures(judge, tally, shown, reproduce)?;
        Ok(summary)
    }
}

impl Estimate {
    /// Gives each of `boards` the weighted figures of those of its cases that are `counted`.
    fn weigh(&self, boards: &mut [BoardSummary], counted: impl Fn(&Case) -> bool) {
        let weighted = self.by_board(counted);
        boards.iter_mut().for_each(|it| it.average = weighted.get(&it.board).copied());
    }
}

impl BoardSummary {
    /// The boards of a second `count`, which are weighted if there is an `estimate`.
    pub fn counted_again(
        judge: &Judge<'_>,
        count: SecondCount<'_>,
        estimate: Option<&Estimate>,
    ) -> Result<Vec<Self>, Error> {
        let (left_out, mut boards) = (count.left_out, Self::list(judge, &count.finish(), None)?);
        estimate.iter().for_each(|it| it.weigh(&mut boards, |case| !left_out.contains(case)));
        Ok(boards)
    }

    /// Which cases `boards` have.
    pub fn case_set(boards: &[Self]) -> CaseSet {
        let covered = |it: &Self| (it.board, (it.counts.cases(), Some(it.digests.cases)));
        CaseSet(boards.iter().map(covered).collect())
    }

    fn list(
        judge: &Judge<'_>,
        boards: &BTreeMap<Board, BoardTally>,
        reproduce: Option<&Reproduce<'_>>,
    ) -> Result<Vec<Self>, Error> {
        let worst = |(_, Example { claim, truth }): &(_, Example)| {
            let precision = judge.rule.precision;
            let ulps = |truth: &_| verdict::ulps(claim.value(), truth, precision, BASELINE_DIGITS);
            let ulps = judge.reference.refine_until(claim.case, &mut truth.clone(), ulps);
            ulps.map(|ulps| {
                (claim.case, Magnitude::parse(&ulps).expect("an error is printed as a size"))
            })
        };
        let summarise = |(&board, kept): (&Board, &BoardTally)| {
            let worst_finite = kept.worst_finite.0.as_ref().map(worst).transpose()?;
            let infinite = kept.worst().0.as_ref().filter(|(ulps, _)| *ulps == Magnitude::INFINITE);
            Ok(Self {
                board,
                counts: kept.counts,
                digests: kept.digests,
                errors: kept.errors.clone(),
                worst: infinite.map(|(ulps, example)| (example.claim.case, *ulps)).or(worst_finite),
                worst_finite,
                average: Average::of(&kept.sums),
                unmeasured: kept.unmeasured.keys().copied().collect(),
                first_failure: finding(judge, &kept.first_failure, reproduce)?,
            })
        };
        boards.iter().map(summarise).collect()
    }
}

fn finding(
    judge: &Judge<'_>,
    largest: &Largest,
    reproduce: Option<&Reproduce<'_>>,
) -> Result<Option<Finding>, Error> {
    let show = |(_, example): &(_, Example)| Finding::new(judge, example, reproduce);
    largest.0.as_ref().map(show).transpose()
}
