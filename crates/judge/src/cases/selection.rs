//! A range of cases, or a sample of it.

use knight_board::Case;
use knight_machine::Cost;

use super::range::Range;
use super::sample;
use crate::Error;
use crate::limits::{CLAIM_BYTES, CLAIM_SECONDS};
use crate::parallel::Progress;
use crate::reference::{Reference, Schedule, Truth};
use crate::verdict::{self, Amount};

/// How many cases are drawn for each one wanted, when small answers are to be left out.
const SPARE_DRAWS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub range: Range,
    /// The size and seed of the sample, or `None` for the whole range.
    pub sample: Option<(usize, u64)>,
    pub min_answer: Option<Amount>,
}

impl Selection {
    /// The options that narrow the range, or `None` if it is taken whole.
    pub(crate) fn picked_by(&self) -> Option<String> {
        let sample = self.sample.map(|(count, seed)| format!("--sample {count} --seed {seed}"));
        let least = self.min_answer.as_ref().map(|least| format!("--min-answer {least}"));
        sample.into_iter().chain(least).reduce(|sample, least| format!("{sample} {least}"))
    }

    /// Whether the cases are the whole range.
    pub(crate) fn is_whole(&self) -> bool {
        self.sample.is_none() && self.min_answer.is_none()
    }

    /// The cases, smallest first.
    pub fn cases(&self, reference: &Reference) -> Result<Vec<Case>, Error> {
        let wanted = self.sample.map_or(usize::MAX, |(count, _)| count);
        if wanted == 0 {
            return Err(Error::Input("a sample of 0 has no cases; ask for at least 1".to_owned()));
        }
        let draws = wanted.saturating_mul(if self.min_answer.is_some() { SPARE_DRAWS } else { 1 });
        let count = if self.sample.is_some() {
            self.range.count().min(draws as f64)
        } else {
            self.range.count()
        };
        let cost = Cost::new(count * CLAIM_SECONDS, count * CLAIM_BYTES);
        reference.limits.admit(
            "this many cases",
            cost,
            "use fewer boards or moves, take a smaller sample",
        )?;
        let drawn = match self.sample {
            Some((_, seed)) => sample::choose(&self.range, draws, seed),
            None => self.range.cases().collect(),
        };
        let mut cases = self.large_enough(drawn, reference)?;
        cases.truncate(wanted);
        cases.sort_unstable();
        if cases.is_empty() {
            return Err(Error::Input(
                "--min-answer leaves no cases; lower it, or use fewer --moves".to_owned(),
            ));
        }
        Ok(cases)
    }

    /// Those of `cases` whose answer is at least `min_answer`, in the same order.
    pub fn large_enough(
        &self,
        cases: Vec<Case>,
        reference: &Reference,
    ) -> Result<Vec<Case>, Error> {
        let Some(least) = &self.min_answer else { return Ok(cases) };
        let mut numbered: Vec<(usize, Case)> = cases.into_iter().enumerate().collect();
        let visit =
            |kept: &mut Vec<(usize, Case)>, &(index, case): &(usize, Case), truth: &mut Truth| {
                let is_kept = reference
                    .refine_until(case, truth, |truth| verdict::reaches(truth, &least.value))?;
                kept.extend(is_kept.then_some((index, case)));
                Ok(())
            };
        let mut kept = Vec::new();
        Schedule::new(reference, &mut numbered, |item| item.1).run(
            &Progress::default(),
            visit,
            |more| kept.extend(more),
        )?;
        kept.sort_unstable();
        Ok(kept.into_iter().map(|(_, case)| case).collect())
    }
}
