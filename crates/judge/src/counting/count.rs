//! Judges one claim against its truth, and adds the verdict to a tally.

use super::entry::{Alike, TallyEntry};
use super::error_map::ErrorMap;
use super::tally::Tally;
use crate::claim::{Answer, Claim, Number};
use crate::judge::Judge;
use crate::reference::Truth;
use crate::verdict::{Measurement, judge};
use crate::{Error, digest};

/// Sees the cases of a run as they are counted, from any thread and in no fixed order.
pub trait Observer: Sync {
    fn observe(&self, judge: &Judge<'_>, claim: &Claim, entry: &TallyEntry) -> Result<(), Error>;
}

impl Observer for [Option<&dyn Observer>; 2] {
    fn observe(&self, judge: &Judge<'_>, claim: &Claim, entry: &TallyEntry) -> Result<(), Error> {
        self.iter().flatten().try_for_each(|observer| observer.observe(judge, claim, entry))
    }
}

impl Judge<'_> {
    /// Judges one claim, tightening the truth until the verdict and the errors are certain.
    #[inline(always)]
    pub fn measure<'a>(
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
            Some((measurement, if self.needs_fingerprints { Some(truth.digest()?) } else { None }))
        };
        let mut refined_truth = None;
        let (measurement, truth_digest) = match attempt(given_truth) {
            Some(settled) => settled,
            None => {
                let truth = refined_truth.insert(Box::new(given_truth.clone()));
                self.reference.refine_until(case, truth, attempt)?
            }
        };
        let of_claim =
            || claim.value().map_or(0, |value| fingerprint(&value.at(self.rule.precision)));
        let digests = truth_digest.map(|of_truth| [of_truth, of_claim()]);
        let bound = self.rule.relative_bound(case);
        Ok(TallyEntry { given_truth, refined_truth, measurement, bound, digests })
    }

    /// Judges and counts one claim, whose truth is at hand.
    pub fn judge_one(&self, claim: &Claim, truth: Truth) -> Result<Tally, Error> {
        let (mut tally, entry) = (Tally::default(), self.measure(claim, &truth)?);
        self.count(&mut tally, claim, Alike::of([claim.case.start()]), &entry)?;
        Ok(tally)
    }

    /// Whether mirror images with the verdict `entry` may be counted in one step. They may not if
    /// something needs their cases: the lists of failures and of infinite errors, an observer, a map,
    /// or a baseline that excuses single cases.
    #[inline]
    pub(super) fn may_count_together(&self, entry: &TallyEntry) -> bool {
        !entry.fails()
            && entry.is_measured()
            && self.observer.is_none()
            && self.error_map.is_none_or(ErrorMap::is_given_up)
    }

    /// Counts the verdict `entry` once for each of `starts`. `claim` is that of the first start.
    #[inline]
    pub(super) fn count(
        &self,
        tally: &mut Tally,
        claim: &Claim,
        starts: Alike,
        entry: &TallyEntry,
    ) -> Result<(), Error> {
        tally.record(claim, starts, entry, self.listed);
        self.error_map.iter().for_each(|map| map.record(claim.case, entry));
        self.observer.map_or(Ok(()), |observer| observer.observe(self, claim, entry))
    }
}

/// A fingerprint that is the same for equal binary floats, however they were computed or written.
pub(super) fn fingerprint(value: &Number) -> u64 {
    match (value.as_scaled().map(|scaled| scaled.parts()), value) {
        (Some(parts), _) => digest::of_float(parts),
        (None, Number::Long(long)) => {
            let digits = long.numerator.iter_u64_digits().chain(long.denominator.iter_u64_digits());
            let rest = [long.twos as u64, long.tens as u64, long.negative.into()];
            digest::of_words(digits.chain(rest))
        }
        // NaNs differ from machine to machine.
        (None, _) => value.as_f64().filter(|float| !float.is_nan()).map_or(1, f64::to_bits),
    }
}
