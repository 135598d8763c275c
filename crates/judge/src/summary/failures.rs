//! The failures that a report lists, and what explains them.

use super::finding::{Finding, Reproduce};
use super::totals::Summary;
use crate::Error;
use crate::counting::{Example, Tally};
use crate::diagnosis::{Diagnosis, Worked};
use crate::judge::Judge;

impl Summary {
    /// Fills in `failures`, `diagnosis` and `worked`.
    pub(super) fn explain_failures(
        &mut self,
        judge: &Judge<'_>,
        tally: &Tally,
        reproduce: Option<&Reproduce<'_>>,
    ) -> Result<(), Error> {
        let Judge { reference, rule, .. } = judge;
        let Some(smallest) = tally.failures.values().next() else { return Ok(()) };
        let examined: Vec<&Example> = tally.sample.values().collect();
        let extremes = [&tally.largest_abs, &tally.largest_rel].into_iter();
        let extremes: Vec<&Example> = extremes.filter_map(|one| Some(&one.0.as_ref()?.1)).collect();
        let diagnosis = Diagnosis::of(rule, &examined, &extremes, &tally.witnesses);
        for example in tally.failures.values().take(judge.listed) {
            let finding = Finding::new(reference, rule.precision, example, reproduce)?;
            self.failures.push(Finding { cause: Some(diagnosis.cause_of(example)), ..finding });
        }
        self.worked = Worked::new(reference, smallest, &tally.witnesses);
        self.diagnosis = Some(diagnosis);
        Ok(())
    }
}
