//! The outcome of judging many claims, ready to print. Every report is a pure function of it.

use knight_board::{Board, Case};

use crate::Error;
use crate::base::Base;
use crate::claim::{Claim, Fault, Origin};
use crate::court::Court;
use crate::diagnosis::{Cause, Diagnosis};
use crate::judge::{self, Figures};
use crate::tally::{BINS, Counts, Digests, Exhibit, Largest, Point, Tally};
use crate::truth::Kind;

/// The digits of a reference value in a report.
pub(crate) const REFERENCE_DIGITS: usize = 20;
/// The digits of the worst error of a board, which a baseline compares.
const BASELINE_DIGITS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Pass,
    Fail,
    Error,
}

impl Outcome {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Error => "error",
        }
    }
}

/// One claim that a report shows.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) case: Case,
    /// As written, and not escaped. It is empty for a fault.
    pub(crate) claim: String,
    pub(crate) expected: String,
    pub(crate) errors: Figures,
    pub(crate) origin: Option<Origin>,
    pub(crate) fault: Option<Fault>,
    /// Only for a listed failure.
    pub(crate) cause: Option<Cause>,
    /// A command line that judges this case alone.
    pub(crate) reproduce: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct BoardSummary {
    pub(crate) board: Board,
    pub(crate) counts: Counts,
    pub(crate) digests: Digests,
    /// The case with the largest ULP error, and that error.
    pub(crate) worst: Option<(Case, String)>,
    pub(crate) first_failure: Option<Finding>,
}

/// How one board differs from its baseline.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    pub(crate) board: Board,
    pub(crate) trend: Trend,
    /// What differs, in words.
    pub(crate) detail: String,
    pub(crate) worst: Option<Case>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trend {
    Regressed,
    Improved,
    /// Other bits, no better and no worse.
    Changed,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Summary {
    /// The subcommand that judged.
    pub(crate) command: &'static str,
    /// What was judged, in words, not escaped.
    pub(crate) subject: String,
    pub(crate) rule: String,
    /// The tolerances, as options.
    pub(crate) tolerances: Vec<String>,
    pub(crate) base: Base,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) counts: Counts,
    pub(crate) worst: Option<Finding>,
    pub(crate) max_abs: Option<String>,
    pub(crate) max_rel: Option<String>,
    pub(crate) bound_used: f64,
    pub(crate) first_inexact: Option<Case>,
    pub(crate) histogram: [u64; BINS],
    pub(crate) curve: Vec<Point>,
    pub(crate) boards: Vec<BoardSummary>,
    /// The boards as a baseline reads them, if that differs.
    pub(crate) literal_boards: Option<Vec<BoardSummary>>,
    pub(crate) failures: Vec<Finding>,
    pub(crate) diagnosis: Option<Diagnosis>,
    /// The boards that differ from the baseline, if there is one.
    pub(crate) changes: Option<Vec<Change>>,
    pub(crate) notes: Vec<String>,
    /// What could not be judged, and why.
    pub(crate) errors: Vec<String>,
}

impl Summary {
    /// Works out every figure that a report prints.
    pub(crate) fn new(
        court: &Court<'_>,
        mut tally: Tally,
        reproduce: &dyn Fn(&Claim) -> Option<String>,
    ) -> Result<Self, Error> {
        let literal = tally.literal.take().map(|literal| Self::new(court, *literal, &|_| None));
        let finding = |exhibit: &Exhibit| finding(court, exhibit, reproduce);
        let largest =
            |largest: &Largest| largest.0.as_ref().map(|(_, exhibit)| finding(exhibit)).transpose();

        let examined: Vec<&Exhibit> = tally.sample.values().collect();
        let diagnosis = (!examined.is_empty()).then(|| Diagnosis::of(&examined));
        let failure = |exhibit: &Exhibit| {
            Ok(Finding {
                cause: diagnosis.as_ref().map(|diagnosis| diagnosis.cause_of(exhibit)),
                ..finding(exhibit)?
            })
        };

        let (mut boards, mut counts) = (Vec::new(), Counts::default());
        for (&board, kept) in &tally.boards {
            let worst = kept.worst.0.as_ref().map(|(_, Exhibit { claim, truth })| {
                let ulps = |truth: &_| judge::ulps(claim.value(), truth, BASELINE_DIGITS);
                court
                    .reference
                    .settle(claim.case, &mut truth.clone(), ulps)
                    .map(|ulps| (claim.case, ulps))
            });
            let (worst, first_failure) = (worst.transpose()?, largest(&kept.first_failure)?);
            boards.push(BoardSummary {
                board,
                counts: kept.counts,
                digests: kept.digests,
                worst,
                first_failure,
            });
            counts.add(kept.counts);
        }
        Ok(Self {
            rule: court.rule.to_string(),
            kinds: tally.kinds.iter().copied().collect(),
            counts,
            worst: largest(&tally.worst())?,
            max_abs: largest(&tally.largest_abs)?.map(|finding| finding.errors.abs),
            max_rel: largest(&tally.largest_rel)?.map(|finding| finding.errors.rel),
            bound_used: tally.bound_used,
            first_inexact: tally.first_inexact,
            histogram: tally.histogram,
            boards,
            literal_boards: literal.transpose()?.map(|literal| literal.boards),
            failures: tally
                .failures
                .values()
                .take(court.listed)
                .map(failure)
                .collect::<Result<_, Error>>()?,
            curve: tally.curve,
            diagnosis,
            ..Self::default()
        })
    }

    pub(crate) fn regressions(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().flatten().filter(|change| change.trend == Trend::Regressed)
    }

    pub(crate) fn outcome(&self) -> Outcome {
        if !self.errors.is_empty() {
            Outcome::Error
        } else if self.counts.failed > 0 || self.regressions().next().is_some() {
            Outcome::Fail
        } else if self.counts.unjudged > 0 || self.counts.passed == 0 {
            Outcome::Error
        } else {
            Outcome::Pass
        }
    }
}

fn finding(
    court: &Court<'_>,
    exhibit: &Exhibit,
    reproduce: &dyn Fn(&Claim) -> Option<String>,
) -> Result<Finding, Error> {
    let claim = &exhibit.claim;
    let figures = |truth: &_| {
        Some((judge::decimal(truth, REFERENCE_DIGITS)?, Figures::of(claim.value(), truth)?))
    };
    let (expected, errors) =
        court.reference.settle(claim.case, &mut exhibit.truth.clone(), figures)?;
    Ok(Finding {
        case: claim.case,
        claim: claim.text(),
        expected: expected.to_string(),
        errors,
        origin: claim.origin.clone(),
        fault: claim.fault().cloned(),
        cause: None,
        reproduce: reproduce(claim),
    })
}
