//! Where claims meet the truth: the one path from any source of claims to a [`Tally`].

use knight_board::Case;

use crate::claim::{Answer, Claim};
use crate::judge::{Judgement, Rule, Verdict, judge};
use crate::reference::{Reference, Schedule};
use crate::tally::{Assessment, Tally};
use crate::truth::Truth;
use crate::value::Value;
use crate::work::Progress;
use crate::{Error, digest};

/// The memory that one listed claim takes, its text and the growth of the list included.
pub(crate) const CLAIM_BYTES: f64 = 256.0;
/// Seconds to make, sort, judge and count one listed claim.
pub(crate) const CLAIM_SECONDS: f64 = 2e-6;

pub(crate) struct Court<'a> {
    pub(crate) rule: Rule,
    pub(crate) reference: Reference,
    /// How many failures to list.
    pub(crate) listed: usize,
    /// Whether a baseline is read or saved.
    pub(crate) has_baseline: bool,
    pub(crate) progress: &'a Progress,
}

impl Court<'_> {
    /// Judges one claim, tightening the truth until every finding is certain.
    pub(crate) fn assess(&self, claim: &Claim, mut truth: Truth) -> Result<Assessment, Error> {
        let case = claim.case;
        let findings = |truth: &Truth| {
            let judgement = match &claim.answer {
                Answer::Number { value, .. } => Some(judge(&self.rule, case, value, truth)?),
                Answer::Fault(_) => Some(Judgement::HOPELESS),
                Answer::Missing => None,
            };
            Some((judgement, truth.digest()?))
        };
        let (judgement, truth_digest) = self.reference.settle(case, &mut truth, findings)?;
        let (bound, claim_digest) =
            (self.rule.bound(case).relative(), claim.value().map_or(0, fingerprint));
        Ok(Assessment { truth, judgement, bound, truth_digest, claim_digest })
    }

    /// Refuses cases that could not be judged, before anybody is asked for them, and sorts them.
    pub(crate) fn admit(&self, cases: &mut [Case]) -> Result<(), Error> {
        cases.iter().try_for_each(|&case| self.rule.admit(case))?;
        let cost = Schedule::new(&self.reference, cases, |&case| case).cost;
        cases.sort_unstable();
        self.reference.limits.admit("the reference", cost, self.reference.advice())
    }

    /// Judges claims that come in any order.
    pub(crate) fn hear(&self, claims: &mut [Claim]) -> Result<Tally, Error> {
        let mut tally = self.tally(claims)?;
        if self.has_baseline && claims.iter().any(|claim| claim.literally().is_some()) {
            let literal = |claim: &Claim| claim.literally().unwrap_or_else(|| claim.clone());
            let mut literal: Vec<Claim> = claims.iter().map(literal).collect();
            tally.literal = Some(Box::new(self.tally(&mut literal)?));
        }
        Ok(tally)
    }

    /// Those of `claims` that fail.
    pub(crate) fn failing(&self, mut claims: Vec<Claim>) -> Result<Vec<Claim>, Error> {
        let visit = |failed: &mut Vec<Claim>, claim: &Claim, truth: &mut Truth| {
            let judgement = self.assess(claim, truth.clone())?.judgement;
            failed.extend(
                judgement.filter(|found| found.verdict == Verdict::Fail).map(|_| claim.clone()),
            );
            Ok(())
        };
        let mut failed = Vec::new();
        let schedule = Schedule::new(&self.reference, &mut claims, |claim| claim.case);
        schedule.run(&Progress::default(), visit, |more| failed.extend(more))?;
        Ok(failed)
    }

    fn tally(&self, claims: &mut [Claim]) -> Result<Tally, Error> {
        for claim in &*claims {
            claim.value().map_or(Ok(()), |value| self.rule.admit_claim(claim.case, value))?;
        }
        let mut total = Tally::default();
        let visit = |tally: &mut Tally, claim: &Claim, truth: &mut Truth| {
            tally.record(claim, &self.assess(claim, truth.clone())?, self.listed);
            Ok(())
        };
        let schedule = Schedule::new(&self.reference, claims, |claim| claim.case);
        schedule.run(self.progress, visit, |tally| total.merge(tally, self.listed))?;
        Ok(total)
    }
}

/// The same for equal binary floats, however they were computed or written.
fn fingerprint(value: &Value) -> u64 {
    match (value.as_scaled().map(|scaled| scaled.parts()), value) {
        (Some((mantissa, exponent)), _) => digest::of_words([mantissa.to_bits(), exponent as u64]),
        (None, Value::Long(long)) => {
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
