//! Makes every sample: first the picks, and then draws from the cases that pass the filter.
//!
//! The filter is `--min-answer`. `docs/internals/sampling.md` explains the method.

use std::collections::{BTreeMap, BTreeSet};

use knight_board::Case;

use super::draws::{self, Weighted};
use super::picks::{self, TRIVIAL_ONE_IN, is_trivial};
use super::selection::{Sample, Selection, Size};
use super::whole_boards::{all_starts, question};
use crate::Error;
use crate::reference::Reference;

/// The default sample draws this many cases, beside those that it picks.
const DEFAULT_DRAWS: usize = 200;
/// In a sample of a given size, one case in this many is picked, and the others are drawn.
const PICKED_ONE_IN: usize = 10;
/// To find one case that passes the filter, we try at most this many.
const MOST_TRIES: usize = 64;

pub(super) struct Sampler<'a> {
    pub(super) selection: &'a Selection,
    /// Whether whole boards are sampled. Each is then represented by its [`question`].
    pub(super) grid: bool,
    pub(super) reference: &'a Reference,
}

impl Sampler<'_> {
    /// The cases of the sample, each with its weight.
    pub(super) fn choose(&self, sample: Sample) -> Result<BTreeMap<Case, f64>, Error> {
        let (range, Sample { size, seed }) = (&self.selection.range, sample);
        let (mut chosen, spare_picks) = self.picks(sample)?;
        let (wanted, most_trivial) = match size {
            Size::Count(count) => (count - chosen.len(), 1 + count / TRIVIAL_ONE_IN),
            Size::Default | Size::Short => (DEFAULT_DRAWS, DEFAULT_DRAWS),
        };
        let total = chosen.len() + wanted;

        let mut drawn =
            self.enough(wanted, |count| draws::choose(range, self.grid, count, seed))?;
        // A picked case was certain to be asked, so it keeps the weight 1 even if it is drawn too.
        drawn.retain(|(case, _)| !chosen.contains_key(case));
        draws::thin(&mut drawn, wanted, seed);
        // Where most answers are plainly 0 or 1, a few such cases stand for them all.
        let (mut trivial, others): (Vec<_>, Vec<_>) =
            drawn.into_iter().partition(|&(case, _)| is_trivial(case));
        draws::thin(&mut trivial, most_trivial, !seed);
        chosen.extend(trivial.into_iter().chain(others));

        for (case, weight) in spare_picks {
            if chosen.len() < total {
                chosen.entry(case).or_insert(weight);
            }
        }
        Ok(chosen)
    }

    /// The picks, and spare ones that take the place of draws that are dropped.
    fn picks(&self, sample: Sample) -> Result<(BTreeMap<Case, f64>, Vec<Weighted>), Error> {
        let (range, Sample { size, seed }) = (&self.selection.range, sample);
        let weighted = |cases: Vec<Case>| -> Vec<Weighted> {
            cases.into_iter().map(|case| (self.unit_of(case), 1.0)).collect()
        };
        let Size::Count(count) = size else {
            let picked = self.filter(weighted(picks::for_default(range, size, seed)))?;
            return Ok((picked.into_iter().collect(), Vec::new()));
        };
        if count == 0 {
            return Err(Error::Input("a sample of 0 has no cases; ask for at least 1".to_owned()));
        }
        let picked = self.enough(count, |count| weighted(picks::spread(range, count, seed)))?;
        let first = if count as f64 >= range.count() { count } else { 1 + count / PICKED_ONE_IN };
        Ok((picked.iter().copied().take(first).collect(), picked))
    }

    /// Makes longer and longer lists of `candidates`, until `wanted` of them pass the filter.
    fn enough(
        &self,
        wanted: usize,
        candidates: impl Fn(usize) -> Vec<Weighted>,
    ) -> Result<Vec<Weighted>, Error> {
        let mut count = wanted;
        loop {
            self.selection.admit(count as f64, self.grid, self.reference)?;
            let tried = candidates(count);
            let needed = wanted.min(tried.len());
            let passed = self.filter(tried)?;
            let is_last = count as f64 >= self.selection.range.count();
            if passed.len() >= needed || is_last || count / MOST_TRIES >= wanted {
                return Ok(passed);
            }
            count = count.saturating_mul(4);
        }
    }

    /// The candidates that pass the filter. A whole board passes if any of its squares does.
    fn filter(&self, mut candidates: Vec<Weighted>) -> Result<Vec<Weighted>, Error> {
        if self.selection.min_answer.is_none() {
            return Ok(candidates);
        }
        let mut cases: Vec<Case> = candidates.iter().map(|&(case, _)| case).collect();
        if self.grid {
            cases.sort_unstable();
            cases.dedup();
            cases = all_starts(cases, self.reference.limits)?;
        }
        let passed = self.selection.large_enough(cases, self.reference)?;
        let passed: BTreeSet<Case> = passed.into_iter().map(|case| self.unit_of(case)).collect();
        candidates.retain(|(case, _)| passed.contains(case));
        Ok(candidates)
    }

    /// What is sampled when `case` is: the case itself, or its whole board.
    fn unit_of(&self, case: Case) -> Case {
        if self.grid { question(case) } else { case }
    }
}
