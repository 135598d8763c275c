//! The figures of a tally, each with every printed digit certain.

use knight_board::{Board, Case};

use super::diagnosis::{Cause, Diagnosis, Worked};
use super::distribution::Distribution;
use super::tally::{BINS, Counts, Digests, Example, Largest, Point, Tally};
use crate::Error;
use crate::claim::{Fault, Origin, Precision};
use crate::reference::{Reference, ReferenceKind};
use crate::verdict::{self, Figures, Rule};

/// Gives the command line that judges one case alone.
pub type Reproduce<'a> = Box<dyn Fn(Case) -> String + 'a>;

/// The digits of a reference value in a report.
pub const REFERENCE_DIGITS: usize = 20;
/// The digits of the worst error of a board, which a baseline compares.
const BASELINE_DIGITS: usize = 12;

/// One claim that a report shows.
#[derive(Clone, Debug)]
pub struct Finding {
    pub case: Case,
    /// As written, and not escaped. It is empty for a fault.
    pub claim: String,
    pub expected: String,
    pub errors: Figures,
    pub origin: Option<Origin>,
    pub fault: Option<Fault>,
    /// Only for a listed failure.
    pub cause: Option<Cause>,
    /// A command line that judges this case alone.
    pub reproduce: Option<String>,
}

#[derive(Clone, Debug)]
pub struct BoardSummary {
    pub board: Board,
    pub counts: Counts,
    pub(crate) digests: Digests,
    pub(crate) errors: Distribution,
    /// The case with the largest ULP error, and that error.
    pub worst: Option<(Case, String)>,
    pub first_failure: Option<Finding>,
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub kinds: Vec<ReferenceKind>,
    pub counts: Counts,
    pub worst: Option<Finding>,
    pub max_abs: Option<String>,
    pub max_rel: Option<String>,
    pub bound_used: f64,
    pub first_inexact: Option<Case>,
    pub histogram: [u64; BINS],
    pub curve: Vec<Point>,
    pub boards: Vec<BoardSummary>,
    /// The boards as a baseline of format 1 reads them, if that differs.
    pub(crate) literal_boards: Option<Vec<BoardSummary>>,
    pub failures: Vec<Finding>,
    pub diagnosis: Option<Diagnosis>,
    /// The smallest failure, worked through.
    pub worked: Option<Worked>,
}

impl Summary {
    /// Works out every figure that a report prints.
    pub fn new(
        reference: &Reference,
        rule: &Rule,
        listed: usize,
        mut tally: Tally,
        reproduce: Option<&Reproduce<'_>>,
    ) -> Result<Self, Error> {
        let literal =
            tally.literal.take().map(|literal| Self::new(reference, rule, listed, *literal, None));
        let precision = rule.precision;
        let finding = |example: &Example| finding(reference, precision, example, reproduce);
        let largest =
            |largest: &Largest| largest.0.as_ref().map(|(_, example)| finding(example)).transpose();

        let examined: Vec<&Example> = tally.sample.values().collect();
        let extremes = [&tally.largest_abs, &tally.largest_rel].into_iter();
        let extremes: Vec<&Example> = extremes.filter_map(|one| Some(&one.0.as_ref()?.1)).collect();
        let diagnosis = (!examined.is_empty())
            .then(|| Diagnosis::of(rule, &examined, &extremes, &tally.witnesses));
        let smallest = tally.failures.values().next();
        let worked = smallest.and_then(|failure| Worked::new(reference, failure, &tally.witnesses));
        let failure = |example: &Example| {
            Ok(Finding {
                cause: diagnosis.as_ref().map(|diagnosis| diagnosis.cause_of(example)),
                ..finding(example)?
            })
        };

        let (mut boards, mut counts) =
            (Vec::new(), Counts { unjudged: tally.unreadable, ..Counts::default() });
        for (&board, kept) in &tally.boards {
            let worst = kept.worst.0.as_ref().map(|(_, Example { claim, truth })| {
                let ulps =
                    |truth: &_| verdict::ulps(claim.value(), truth, precision, BASELINE_DIGITS);
                reference
                    .refine_until(claim.case, &mut truth.clone(), ulps)
                    .map(|ulps| (claim.case, ulps))
            });
            let (worst, first_failure) = (worst.transpose()?, largest(&kept.first_failure)?);
            boards.push(BoardSummary {
                board,
                counts: kept.counts,
                digests: kept.digests,
                errors: kept.errors.clone(),
                worst,
                first_failure,
            });
            counts.add(kept.counts);
        }
        Ok(Self {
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
                .take(listed)
                .map(failure)
                .collect::<Result<_, Error>>()?,
            curve: tally.curve,
            diagnosis,
            worked,
        })
    }
}

fn finding(
    reference: &Reference,
    precision: Precision,
    example: &Example,
    reproduce: Option<&Reproduce<'_>>,
) -> Result<Finding, Error> {
    let claim = &example.claim;
    let figures = |truth: &_| {
        Some((
            verdict::decimal(truth, REFERENCE_DIGITS)?,
            Figures::of(claim.value(), truth, precision)?,
        ))
    };
    let (expected, errors) =
        reference.refine_until(claim.case, &mut example.truth.clone(), figures)?;
    Ok(Finding {
        case: claim.case,
        claim: claim.text(),
        expected: expected.to_string(),
        errors,
        origin: claim.origin.clone(),
        fault: claim.fault().cloned(),
        cause: None,
        reproduce: reproduce.map(|reproduce| reproduce(claim.case)),
    })
}
