//! Judges one claim against its truth, and adds the verdict to a tally.

use knight_board::Square;

use super::second_count;
use super::tally::Tally;
use crate::claim::{Answer, Claim, Number};
use crate::judge::Judge;
use crate::reference::Truth;
use crate::verdict::{Magnitude, Measurement, Verdict, judge};
use crate::{Error, digest};

/// All that a tally needs to know of one claim.
#[derive(Clone, Debug)]
pub struct TallyEntry<'a> {
    given_truth: &'a Truth,
    /// A tighter truth, if the given one did not settle the claim.
    refined_truth: Option<Box<Truth>>,
    /// `None` for a case that the program was never asked.
    pub(crate) measurement: Option<Measurement>,
    /// The proven bound on the relative error.
    pub(super) bound: f64,
    pub(super) truth_digest: u64,
    pub(super) claim_digest: u64,
}

/// Sees the cases of a run as they are counted, from any thread and in no fixed order.
pub trait Observer: Sync {
    fn observe(&self, judge: &Judge<'_>, claim: &Claim, entry: &TallyEntry) -> Result<(), Error>;
}

/// Starts on one board that have the same truth and the same claim, and so are counted together.
#[derive(Clone, Copy)]
pub(super) struct Starts {
    pub(super) count: u64,
    /// The wrapping sum of their fingerprints.
    pub(super) digest: u64,
}

impl Starts {
    #[inline]
    pub(super) fn of(starts: impl IntoIterator<Item = Square>) -> Self {
        starts.into_iter().fold(Self { count: 0, digest: 0 }, |sum, start| Self {
            count: sum.count + 1,
            digest: sum.digest.wrapping_add(digest::of_start(start)),
        })
    }
}

impl TallyEntry<'_> {
    /// The truth that settled the claim.
    pub(crate) fn truth(&self) -> &Truth {
        self.refined_truth.as_deref().unwrap_or(self.given_truth)
    }

    /// Whether the claim has a finite error in ULPs.
    pub(super) fn is_measured(&self) -> bool {
        self.measurement.is_some_and(|measurement| measurement.ulps != Magnitude::INFINITE)
    }

    /// The error in ULPs, which is positive for a result that is too high. It is `None` where there
    /// is no finite error, and ±[`f64::MAX`] where the error is beyond the range of f64.
    pub fn signed_ulps(&self) -> Option<f64> {
        let measurement = self.measurement.filter(|_| self.is_measured())?;
        Some(measurement.ulps.signed(measurement.is_too_high))
    }

    pub(crate) fn fails(&self) -> bool {
        self.measurement.is_some_and(|measurement| measurement.verdict == Verdict::Fail)
    }
}

impl Judge<'_> {
    /// Judges one claim, tightening the truth until the verdict and the errors are certain.
    #[inline(always)]
    pub(crate) fn measure<'a>(
        &self,
        claim: &Claim,
        given_truth: &'a Truth,
    ) -> Result<TallyEntry<'a>, Error> {
        let case = claim.case;
        let attempt = |truth: &Truth| {
            let measurement = match &claim.answer {
                Answer::Number { value, .. } => Some(judge(&self.rule, case, value, truth)?),
                Answer::Fault(_) => Some(Measurement::HOPELESS),
                Answer::Missing => None,
            };
            Some((measurement, truth.digest()?))
        };
        let mut refined_truth = None;
        let (measurement, truth_digest) = match attempt(given_truth) {
            Some(settled) => settled,
            None => {
                let truth = refined_truth.insert(Box::new(given_truth.clone()));
                self.reference.refine_until(case, truth, attempt)?
            }
        };
        let claim_digest =
            claim.value().map_or(0, |value| fingerprint(&value.at(self.rule.precision)));
        let bound = self.rule.relative_bound(case);
        Ok(TallyEntry {
            given_truth,
            refined_truth,
            measurement,
            bound,
            truth_digest,
            claim_digest,
        })
    }

    /// Judges and counts one claim, whose truth is at hand.
    pub fn judge_one(&self, claim: &Claim, truth: Truth) -> Result<Tally, Error> {
        let (mut tally, entry) = (Tally::default(), self.measure(claim, &truth)?);
        self.count(&mut tally, claim, Starts::of([claim.case.start()]), &entry)?;
        Ok(tally)
    }

    /// Whether mirror images with the verdict `entry` may be counted in one step. A failure or an
    /// infinite error may be listed, an observer sees each case, and a baseline may excuse single cases.
    #[inline]
    pub(super) fn may_count_together(&self, entry: &TallyEntry) -> bool {
        !entry.fails()
            && entry.is_measured()
            && self.observer.is_none()
            && self.baseline.is_none_or(|baseline| baseline.unmeasured.is_empty())
    }

    /// Counts the verdict `entry` once for each of `starts`. `claim` is that of the first start.
    #[inline]
    pub(super) fn count(
        &self,
        tally: &mut Tally,
        claim: &Claim,
        starts: Starts,
        entry: &TallyEntry,
    ) -> Result<(), Error> {
        tally.record(claim, starts, entry, self.listed);
        self.observer.map_or(Ok(()), |observer| observer.observe(self, claim, entry))?;
        second_count::record(self, tally, claim, starts, entry)
    }
}

/// A fingerprint that is the same for equal binary floats, however they were computed or written.
fn fingerprint(value: &Number) -> u64 {
    match (value.as_scaled().map(|scaled| scaled.parts()), value) {
        (Some((mantissa, exponent)), _) => digest::of_words([mantissa.to_bits(), exponent as u64]),
        (None, Number::Long(long)) => {
            let digits = long.numerator.iter_u64_digits().chain(long.denominator.iter_u64_digits());
            digest::of_words(digits.chain([
                long.twos as u64,
                long.tens as u64,
                long.negative.into(),
            ]))
        }
        // NaNs differ from machine to machine.
        (None, _) => value.as_f64().filter(|float| !float.is_nan()).map_or(1, f64::to_bits),
    }
}
