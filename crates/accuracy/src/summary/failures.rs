//! The failures that a report lists, and what explains them.

use knight_diagnosis::{Diagnosis, Shown, Worked};
use knight_judge::Error;
use knight_judge::counting::Tally;
use knight_judge::judge::Judge;

use super::finding::{Finding, Reproduce};
use super::totals::Summary;

impl Summary {
    /// Whether the smallest failure is so far off that figures about rounding would only distract.
    pub fn is_plainly_wrong(&self) -> bool {
        self.failures.first().is_some_and(|smallest| smallest.is_plainly_wrong)
    }

    /// Fills in `failures`, `diagnosis` and `worked`.
    pub(super) fn explain_failures(
        &mut self,
        judge: &Judge<'_>,
        tally: &Tally,
        shown: &Shown,
        reproduce: Option<&Reproduce<'_>>,
    ) -> Result<(), Error> {
        let Judge { reference, rule, .. } = judge;
        let Some(smallest) = tally.failures.values().next() else { return Ok(()) };
        let Some(diagnosis) = Diagnosis::of(rule, tally, shown) else { return Ok(()) };
        for example in tally.failures.values().take(judge.listed) {
            let finding = Finding::new(judge, example, reproduce)?;
            self.failures.push(Finding { cause: Some(diagnosis.cause_of(example)), ..finding });
        }
        self.worked = Worked::new(reference, smallest, &tally.witnesses);
        self.diagnosis = Some(diagnosis);
        Ok(())
    }
}
