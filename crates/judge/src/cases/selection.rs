//! A range of cases, or a sample of it.

use knight_board::Case;
use knight_machine::Cost;

use super::default_sample::{self, EveryStart};
use super::range::Range;
use super::{even_sample, sample};
use crate::Error;
use crate::limits::{CLAIM_BYTES, CLAIM_SECONDS};
use crate::parallel::Progress;
use crate::reference::{Reference, Schedule, Truth};
use crate::verdict::{self, Amount};
use crate::wording::Interface;

/// How many cases are drawn for each one wanted, when small answers are to be left out.
const SPARE_DRAWS: usize = 16;

/// Baselines of format 1 record the default sample as one of this size.
const FORMAT_1_DEFAULT: usize = 400;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub range: Range,
    /// `None` for the whole range.
    pub sample: Option<Sample>,
    pub min_answer: Option<Amount>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub size: Size,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Default,
    /// The smaller default sample, for when each case costs a process or a file.
    Short,
    Count(usize),
    /// This many cases, with every case of the range equally likely.
    Even(usize),
}

impl Selection {
    /// The options that narrow the range, or `None` if it is taken whole.
    pub(crate) fn picked_by(&self) -> Option<String> {
        let sample = self.sample.map(|Sample { size, seed }| match size {
            Size::Default => format!("--seed {seed}"),
            Size::Short => format!("--each --seed {seed}"),
            Size::Count(count) | Size::Even(count) => format!("--sample {count} --seed {seed}"),
        });
        let least = self.min_answer.as_ref().map(|least| format!("--min-answer {least}"));
        sample.into_iter().chain(least).reduce(|sample, least| format!("{sample} {least}"))
    }

    /// The options that choose these cases, as far as `interface` has them.
    pub fn options(&self, interface: Interface) -> Vec<String> {
        let range =
            [("boards", self.range.boards.to_string()), ("moves", self.range.moves.to_string())];
        let sample = match self.sample.map(|sample| sample.size) {
            None => Some(("all", interface.flag("all"))),
            Some(Size::Count(count)) => {
                Some(("sample", interface.option("sample", &count.to_string())))
            }
            Some(_) => None,
        };
        let seed = self.sample.filter(|sample| sample.seed != 0);
        let seed = seed.map(|sample| ("seed", interface.option("seed", &sample.seed.to_string())));
        let least = self.min_answer.as_ref().map(Amount::to_string);
        let least = least.map(|least| ("min-answer", interface.text("min-answer", &least)));
        let picks = [sample, seed, least].into_iter().flatten();
        let picks = picks.filter(|(name, _)| interface.offers(name)).map(|(_, option)| option);
        range.into_iter().map(|(name, list)| interface.text(name, &list)).chain(picks).collect()
    }

    /// Whether the options that made this selection could have made `recorded`, in any release.
    pub(crate) fn asks_for(&self, recorded: &Self) -> bool {
        let same_sample = match (self.sample, recorded.sample) {
            (Some(Sample { size: Size::Default | Size::Short, seed }), Some(recorded)) => {
                matches!(recorded.size, Size::Default | Size::Short | Size::Count(FORMAT_1_DEFAULT))
                    && seed == recorded.seed
            }
            (ours, recorded) => ours == recorded,
        };
        same_sample && (&self.range, &self.min_answer) == (&recorded.range, &recorded.min_answer)
    }

    /// Whether the cases are the whole range.
    pub(crate) fn is_whole(&self) -> bool {
        self.sample.is_none() && self.min_answer.is_none()
    }

    /// The cases, smallest first.
    pub fn cases(&self, reference: &Reference) -> Result<Vec<Case>, Error> {
        let admit = |count: f64| {
            let count = count.min(self.range.count());
            let cost = Cost::new(count * CLAIM_SECONDS, count * CLAIM_BYTES);
            let advice = "use fewer boards or moves, take a smaller sample";
            reference.limits.admit("this many cases", cost, advice)
        };
        let (range, mut wanted) = (&self.range, usize::MAX);
        let drawn = match self.sample.map(|sample| (sample.size, sample.seed)) {
            None => admit(f64::INFINITY).map(|()| range.cases().collect())?,
            Some((Size::Default, seed)) => default_sample::choose(range, &EveryStart::USUAL, seed),
            Some((Size::Short, seed)) => default_sample::choose(range, &EveryStart::SHORT, seed),
            Some((Size::Count(0) | Size::Even(0), _)) => {
                return Err(Error::Input(
                    "a sample of 0 has no cases; ask for at least 1".to_owned(),
                ));
            }
            Some((size @ (Size::Count(count) | Size::Even(count)), seed)) => {
                let choose =
                    if size == Size::Even(count) { even_sample::choose } else { sample::choose };
                let draws =
                    count.saturating_mul(if self.min_answer.is_some() { SPARE_DRAWS } else { 1 });
                wanted = count;
                admit(draws as f64).map(|()| choose(range, draws, seed))?
            }
        };
        let mut cases = self.large_enough(drawn, reference)?;
        cases.truncate(wanted);
        cases.sort_unstable();
        if cases.is_empty() {
            return Err(self.nothing_left(reference.limits.interface));
        }
        Ok(cases)
    }

    /// The error for when no case has an answer of at least `min_answer`.
    pub(crate) fn nothing_left(&self, interface: Interface) -> Error {
        let least = self.min_answer.as_ref().map(Amount::to_string).unwrap_or_default();
        let option = interface.option("min-answer", &least);
        Error::Input(format!("{option} leaves no cases; lower it, or use fewer moves"))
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
