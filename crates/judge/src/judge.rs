//! Compares claims with the truth, and counts the verdicts.

use knight_board::Case;

use crate::baseline::LoadedBaseline;
use crate::claim::{Answer, Claim, Number};
use crate::parallel::Progress;
use crate::reference::{Reference, Schedule, Truth};
use crate::summary::{JudgedClaim, Tally, Witness, questions};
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
    #[inline(always)]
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
        self.keep_witnesses(&mut tally, claims.iter(), |claim| claim.case, |claim| [claim.clone()]);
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

    /// If `tally` has a failure, keeps the claims that help to explain it. `items` are all that the
    /// tally counts, and each has a case and makes some claims about it.
    pub fn keep_witnesses<Item, Claims: IntoIterator<Item = Claim>>(
        &self,
        tally: &mut Tally,
        items: impl Iterator<Item = Item> + Clone,
        case_of: fn(&Item) -> Case,
        claims_of: impl Fn(Item) -> Claims,
    ) {
        let Some(&(smallest, _)) = tally.failures.keys().next() else { return };
        let wanted = questions::at_hand(smallest, items.clone().map(|item| case_of(&item)));
        // Cases are ordered by their moves first, and most items have too many.
        let most_moves = wanted.last().map_or(0, |case| case.moves());
        let is_wanted = |case: Case| case.moves() <= most_moves && wanted.contains(&case);
        let mut claims: Vec<Claim> =
            items.filter(|item| is_wanted(case_of(item))).flat_map(claims_of).collect();
        claims.dedup_by(|one, other| one.case == other.case && one.value() == other.value());
        tally.witnesses.extend(self.witnesses(claims));
    }

    /// Whether an answer to `case` could be judged at little cost, to explain another case.
    pub fn can_witness(&self, case: Case) -> bool {
        self.rule.admit(case).is_ok() && questions::is_cheap(case)
    }

    /// Judges claims that only serve to explain a failure, and so leaves out any that it cannot.
    pub fn witnesses(&self, mut claims: Vec<Claim>) -> Vec<Witness> {
        claims.retain(|claim| self.can_witness(claim.case));
        let visit = |found: &mut Vec<Witness>, claim: &Claim, truth: &mut Truth| {
            let JudgedClaim { judgement, truth, .. } = self.judge_one(claim, truth.clone())?;
            let is_wrong = judgement.map(|judgement| judgement.verdict == Verdict::Fail);
            found.extend(is_wrong.map(|is_wrong| Witness {
                claim: claim.clone(),
                truth,
                is_wrong,
            }));
            Ok(())
        };
        let (reference, mut found) = (Reference { kind: None, ..self.reference }, Vec::new());
        let schedule = Schedule::new(&reference, &mut claims, |claim| claim.case);
        let outcome = schedule.run(&Progress::default(), visit, |more| found.extend(more));
        outcome.map_or(Vec::new(), |()| found)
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
