//! Leaves the cases that have no finite error in a baseline out of the comparison with it.
//!
//! Such a case was a NaN, a crash, or not judged. Its infinite error would hide the growth of any
//! other, and its first real error is no regression. The cases that the baseline names are left out
//! of the run's [second count](crate::counting). For each one that it does not name, one of the
//! run's largest errors on that board is left out, and is only checked for being plausible.

use core_f64::bounds::Bound;
use knight_board::Case;

use super::compare::{order, size};
use super::record::{Baseline, Record};
use crate::claim::float_text;
use crate::counting::{LAST_FINITE_END, SMALLEST_END};

/// A board of the baseline and the same board of the run, both without the unmeasured cases.
pub(super) struct Pair {
    pub(super) old: Record,
    pub(super) now: Record,
    /// The number of unmeasured cases that the baseline does not name.
    pub(super) unnamed: u64,
    /// The run's worst error, if it was left out for one of those cases.
    pub(super) left_out: Option<(Case, String)>,
}

impl Baseline {
    /// The unmeasured cases that this baseline names. Without a list, it names the first of each board.
    pub(super) fn named_unmeasured(&self) -> impl Iterator<Item = Case> {
        self.records.iter().flat_map(|record| {
            let first =
                record.worst.iter().filter(|(_, ulps)| ulps == "inf").map(|(case, _)| *case);
            first.chain(record.unmeasured.iter().flat_map(|listed| listed.cases.iter().copied()))
        })
    }

    /// For each board, its record without the unmeasured cases, and the number of those.
    pub(super) fn measured(&self) -> Vec<(Record, u64)> {
        // After a fault, a program is not asked the remaining cases. Format 1 does not count those.
        let has_fault = self.records.iter().any(|record| record.worst_ulps() == "inf");
        let may_lack_cases = has_fault && self.coverage != Default::default();
        self.records.iter().map(|record| record.measured(may_lack_cases)).collect()
    }
}

impl Record {
    fn measured(&self, may_lack_cases: bool) -> (Self, u64) {
        let is_infinite = self.worst_ulps() == "inf";
        let count = match (&self.unmeasured, &self.errors) {
            (Some(listed), _) => listed.count,
            // The last bin also holds finite errors that are vast.
            (None, Some(_)) if !is_infinite && size(self.worst_ulps()) > LAST_FINITE_END => 0,
            (None, Some(errors)) => errors.count_over(LAST_FINITE_END),
            (None, None) if is_infinite || may_lack_cases => {
                self.cases.saturating_sub(self.correctly_rounded)
            }
            (None, None) => 0,
        };
        let mut rest = self.clone();
        rest.errors.iter_mut().for_each(|errors| errors.remove_largest(count));
        if is_infinite {
            let last_bin = rest.errors.as_ref().and_then(|errors| errors.bins().last());
            let known = self.unmeasured.as_ref().map(|listed| listed.others_worst.clone());
            rest.set_worst(known.unwrap_or(float_text(last_bin.map_or(0.0, |bin| bin.up_to))));
        }
        (rest, count)
    }

    fn set_worst(&mut self, ulps: String) {
        let corner = || Case::new(self.board, 0, knight_board::Square::new(0, 0));
        let case = self.worst.take().map_or_else(corner, |(case, _)| Ok(case));
        self.worst = case.ok().map(|case| (case, ulps));
    }
}

impl Pair {
    /// `recorded` is the baseline's board, of which `old` lacks `count` unmeasured cases. `now` is
    /// the run's board without the cases that the baseline names.
    pub(super) fn new(recorded: &Record, (old, count): (Record, u64), mut now: Record) -> Self {
        let counted = now.errors.as_ref().map_or(0, |errors| errors.count_over(0.0));
        let unnamed = count.saturating_sub(now.cases - counted);
        let left_out = now.worst.clone().filter(|_| unnamed > 0);
        let is_bin_end = recorded.worst_ulps() == "inf" && recorded.unmeasured.is_none();
        if counted == 0 || unnamed > 0 || is_bin_end {
            // One of the two worst errors is known only to within its bin.
            now.errors.iter_mut().for_each(|errors| errors.remove_largest(unnamed));
            let last_bin = now.errors.as_ref().and_then(|errors| errors.bins().last());
            let least =
                last_bin.filter(|bin| bin.up_to > SMALLEST_END).map_or(0.0, |bin| bin.above);
            if order(&float_text(least), old.worst_ulps()).is_le() {
                now.set_worst(old.worst_ulps().to_owned());
            } else if unnamed > 0 {
                now.set_worst(float_text(least));
            }
        }
        Self { old, now, unnamed, left_out }
    }

    /// The error that was left out, if it is over `allowed` and too large for ordinary rounding.
    ///
    /// n roundings usually add up to under √n ULP (Higham, *Accuracy and Stability of Numerical
    /// Algorithms*). A larger error may be a regression of a case that the baseline did measure.
    pub(super) fn doubtful(&self, allowed: f64) -> Option<&(Case, String)> {
        let usual = |case: Case| (Bound::sound(case).roundings() as f64).sqrt();
        let has_changed = self.old.digests.results != self.now.digests.results;
        self.left_out
            .as_ref()
            .filter(|(case, ulps)| has_changed && size(ulps) > allowed.max(usual(*case)))
    }
}
