//! A range of cases, or a sample of it.

use std::collections::BTreeMap;

use knight_board::Case;
use knight_machine::Cost;

use super::default_sample::{self, EveryStart};
use super::drawn::{self, Weighted};
use super::range::Range;
use super::sample::{self, TRIVIAL_ONE_IN, is_trivial};
use crate::Error;
use crate::limits::{CLAIM_BYTES, CLAIM_SECONDS};
use crate::parallel::Progress;
use crate::reference::{Reference, Schedule, Truth};
use crate::verdict::{self, Amount};
use crate::wording::Interface;

/// How many cases are drawn for each one wanted, when small answers are to be left out.
const SPARE_DRAWS: usize = 16;

/// The default sample draws this many cases, beside those that it picks.
const DEFAULT_DRAWS: usize = 200;
/// In a sample of a given size, one case in this many is picked, and the others are drawn.
const PICKED_ONE_IN: usize = 10;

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
}

impl Selection {
    /// The options that narrow the range, or `None` if it is taken whole.
    pub(crate) fn picked_by(&self) -> Option<String> {
        let sample = self.sample.map(|Sample { size, seed }| match size {
            Size::Default => format!("--seed {seed}"),
            Size::Short => format!("--each --seed {seed}"),
            Size::Count(count) => format!("--sample {count} --seed {seed}"),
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

    /// The cases, smallest first, and the weight of each if they are a sample.
    pub fn cases(&self, reference: &Reference) -> Result<(Vec<Case>, Vec<f64>), Error> {
        let (cases, weights) = match self.sample {
            None => {
                self.admit(f64::INFINITY, reference)?;
                (self.large_enough(self.range.cases().collect(), reference)?, Vec::new())
            }
            Some(Sample { size, seed }) => {
                let sample = match size {
                    Size::Default => self.default_sample(&EveryStart::USUAL, seed, reference)?,
                    Size::Short => self.default_sample(&EveryStart::SHORT, seed, reference)?,
                    Size::Count(count) => self.sample_of(count, seed, reference)?,
                };
                // A baseline lists the weights, and five digits keep its lines short.
                let round =
                    |weight: f64| format!("{weight:.4e}").parse().unwrap_or(weight).max(1.0);
                sample.into_iter().map(|(case, weight)| (case, round(weight))).unzip()
            }
        };
        if cases.is_empty() {
            return Err(self.nothing_left(reference.limits.interface));
        }
        Ok((cases, weights))
    }

    fn default_sample(
        &self,
        every_start: &EveryStart,
        seed: u64,
        reference: &Reference,
    ) -> Result<BTreeMap<Case, f64>, Error> {
        let picked = default_sample::choose(&self.range, every_start, seed);
        // A case that is both drawn and picked was certain to be asked, so it gets the weight 1.
        let mut sample = drawn::choose(&self.range, DEFAULT_DRAWS, seed);
        sample.extend(picked.into_iter().map(Weighted::picked));
        let mut weights = BTreeMap::new();
        for one in self.keep_large(sample, |one| one.case, reference)? {
            weights.insert(one.case, one.weight);
        }
        Ok(weights)
    }

    fn sample_of(
        &self,
        count: usize,
        seed: u64,
        reference: &Reference,
    ) -> Result<BTreeMap<Case, f64>, Error> {
        if count == 0 {
            return Err(Error::Input("a sample of 0 has no cases; ask for at least 1".to_owned()));
        }
        let spare = |count: usize| {
            count.saturating_mul(if self.min_answer.is_some() { SPARE_DRAWS } else { 1 })
        };
        self.admit(spare(count) as f64, reference)?;
        let picks =
            self.large_enough(sample::choose(&self.range, spare(count), seed), reference)?;
        let is_all = count as f64 >= self.range.count();
        let picked = picks.iter().take(if is_all { count } else { 1 + count / PICKED_ONE_IN });
        let mut sample: BTreeMap<Case, f64> = picked.map(|&case| (case, 1.0)).collect();

        let wanted = if is_all { 0 } else { count - sample.len() };
        let mut drawn = self.keep_large(
            drawn::choose(&self.range, spare(wanted), seed),
            |one| one.case,
            reference,
        )?;
        drawn.retain(|one| !sample.contains_key(&one.case));
        drawn::thin(&mut drawn, wanted, seed);
        // Where most answers are plainly 0 or 1, a few such cases stand for them all.
        let (mut trivial, others): (Vec<_>, Vec<_>) =
            drawn.into_iter().partition(|one| is_trivial(one.case));
        drawn::thin(&mut trivial, 1 + count / TRIVIAL_ONE_IN, !seed);
        sample.extend(trivial.into_iter().chain(others).map(|one| (one.case, one.weight)));
        for case in picks {
            if sample.len() < count {
                sample.entry(case).or_insert(1.0);
            }
        }
        Ok(sample)
    }

    fn admit(&self, count: f64, reference: &Reference) -> Result<(), Error> {
        let count = count.min(self.range.count());
        let cost = Cost::new(count * CLAIM_SECONDS, count * CLAIM_BYTES);
        reference.limits.admit(
            "this many cases",
            cost,
            "use fewer boards or moves, take a smaller sample",
        )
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
        self.keep_large(cases, |&case| case, reference)
    }

    fn keep_large<Item: Copy + Send + Sync>(
        &self,
        items: Vec<Item>,
        case_of: fn(&Item) -> Case,
        reference: &Reference,
    ) -> Result<Vec<Item>, Error> {
        let Some(least) = &self.min_answer else { return Ok(items) };
        let mut numbered: Vec<(usize, Case)> = items.iter().map(case_of).enumerate().collect();
        let visit = |kept: &mut Vec<usize>, &(index, case): &(usize, Case), truth: &mut Truth| {
            let is_kept = reference
                .refine_until(case, truth, |truth| verdict::reaches(truth, &least.value))?;
            kept.extend(is_kept.then_some(index));
            Ok(())
        };
        let mut kept = Vec::new();
        let schedule = Schedule::new(reference, &mut numbered, |item| item.1);
        schedule.run(&Progress::default(), visit, |more| kept.extend(more))?;
        kept.sort_unstable();
        Ok(kept.into_iter().map(|index| items[index]).collect())
    }
}
