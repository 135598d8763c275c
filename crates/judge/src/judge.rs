//! Compares claims with the truth, and counts the verdicts.

use knight_board::Case;

use crate::baseline::LoadedBaseline;
use crate::claim::{Answer, Claim, Number};
use crate::parallel::Progress;
use crate::reference::{Reference, Schedule, Truth};
use crate::summary::{JudgedClaim, Tally};
use crate::verdict::{Judgement, Rule, Verdict, judge};
use crate::{Error, digest};

/// What a source of claims is given to judge them with.
pub struct Judge<'a> {
    pub rule: Rule,
    pub reference: Reference,
    /// How many failures to list.
    pub listed: usize,
    pub baseline: Option<&'a LoadedBaseline>,
    pub progress: &'a Progress,
}

impl Judge<'_> {
    /// Judges one claim, tightening the truth until every finding is certain.
    pub fn judge_one(&self, claim: &Claim, mut truth: Truth) -> Result<JudgedClaim, Error> {
        let case = claim.case;
        let findings = |truth: &Truth| {
            let judgement = match &claim.answer {
                Answer::Number { value, .. } => Some(judge(&self.rule, case, value, truth)?),
                Answer::Fault(_) => Some(Judgement::HOPELESS),
                Answer::Missing => None,
            };
            Some((judgement, truth.digest()?))
        };
        let (judgement, truth_digest) = self.reference.refine_until(case, &mut truth, findings)?;
        let (bound, claim_digest) = (
            self.rule.relative_bound(case),
            claim.value().map_or(0, |value| fingerprint(&value.at(self.rule.precision))),
        );
        Ok(JudgedClaim { truth, judgement, bound, truth_digest, claim_digest })
    }

    /// Refuses cases that could not be judged, before anybody is asked for them, and sorts them.
    pub fn check_cost(&self, cases: &mut [Case]) -> Result<(), Error> {
        cases.iter().try_for_each(|&case| self.rule.admit(case))?;
        let cost = Schedule::new(&self.reference, cases, |&case| case).cost;
        cases.sort_unstable();
        self.reference.limits.admit("the reference", cost, self.reference.advice())
    }

    /// Refuses a baseline that is about other cases. A shard passes all the cases of its range, so
    /// that no board can drop out unnoticed.
    pub fn check_baseline(&self, cases: impl IntoIterator<Item = Case>) -> Result<(), Error> {
        self.baseline.map_or(Ok(()), |baseline| baseline.expect_cases(&Tally::default(), cases))
    }

    /// Whether the baseline is compared with the claims as [`Claim::literally`] reads them.
    pub(crate) fn reads_literally(&self) -> bool {
        self.baseline.is_some_and(LoadedBaseline::is_format_1)
    }

    /// Judges claims that come in any order.
    pub fn judge_all(&self, claims: &mut [Claim]) -> Result<Tally, Error> {
        let mut tally = self.tally(claims)?;
        if self.reads_literally() && claims.iter().any(|claim| claim.literally().is_some()) {
            let literal = |claim: &Claim| claim.literally().unwrap_or_else(|| claim.clone());
            let mut literal: Vec<Claim> = claims.iter().map(literal).collect();
            tally.literal = Some(Box::new(self.tally(&mut literal)?));
        }
        Ok(tally)
    }

    /// Those of `claims` that fail.
    pub fn failing(&self, mut claims: Vec<Claim>) -> Result<Vec<Claim>, Error> {
        let visit = |failed: &mut Vec<Claim>, claim: &Claim, truth: &mut Truth| {
            let judgement = self.judge_one(claim, truth.clone())?.judgement;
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
            tally.record(claim, &self.judge_one(claim, truth.clone())?, self.listed);
            Ok(())
        };
        let schedule = Schedule::new(&self.reference, claims, |claim| claim.case);
        schedule.run(self.progress, visit, |tally| total.merge(tally, self.listed))?;
        Ok(total)
    }
}

/// The same for equal binary floats, however they were computed or written.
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
