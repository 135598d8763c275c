//! Tells which cells a report could show: the largest errors, the first inexact result, and the
//! failures that are listed or sampled. Those need their claim and their truth, so they are never
//! counted in vectors.

use knight_board::{Case, Square};

use super::tally::{Largest, SAMPLED_FAILURES, Tally, place_of};
use super::targets::{CLEARANCE, FloatLayer};

/// The *records* of a run so far, such as its largest error. A cell has to beat one to be shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct RunRecords {
    /// The largest errors that set no record. `abs` is on the scale of the results.
    pub(super) ulps: f64,
    pub(super) rel: f64,
    pub(super) abs: f64,
    /// A failure may be listed if its place on the board is under this.
    pub(super) place: u64,
    /// A failure may be sampled if its lot is at most this.
    pub(super) lot: u64,
}

impl RunRecords {
    /// The records of `tally` for the starts of `layer` from `first` on.
    ///
    /// It is `None` if even an exact result could set a record, as the first result of a run does.
    pub(super) fn of(tally: &Tally, layer: &FloatLayer<'_>, first: Square) -> Option<Self> {
        let case = Case::new(layer.corner.board(), layer.corner.moves(), first).ok()?;
        let (rounding, twos, listed) = (layer.rounding, layer.twos(), layer.judge.listed);
        // Of equal errors the smallest case is shown, so only a later case may equal the record.
        let limit = |largest: &Largest, twos: i128| {
            let (size, example) = largest.0.as_ref()?;
            let size = size.scaled(-twos).to_f64();
            Some(if example.claim.case < case { size } else { size.next_down() })
        };
        let ulps = limit(&tally.boards.get(&case.board())?.worst_finite, 0)?;
        let (rel, abs) = (limit(&tally.largest_rel, 0)?, limit(&tally.largest_abs, twos)?);
        let sets_share = rel / rounding > tally.bound_used;
        let rel = if sets_share { tally.bound_used * rounding * CLEARANCE } else { rel };
        let follows_inexact = tally.first_inexact.is_some_and(|inexact| inexact < case);
        let [ulps, rel, abs] = match ulps >= 0.0 {
            true if follows_inexact => [ulps, rel, abs],
            true => [0.0; 3],
            false => return None,
        };
        let place =
            match tally.failures.keys().next_back().filter(|_| tally.failures.len() >= listed) {
                Some((last, _)) if last.moves() < case.moves() => 0,
                Some((last, _)) => place_of(*last) as u64,
                None => u64::MAX,
            };
        let last =
            tally.sample.keys().next_back().filter(|_| tally.sample.len() == SAMPLED_FAILURES);
        Some(Self { ulps, rel, abs, place, lot: last.map_or(u64::MAX, |&(lot, _)| lot) })
    }

    /// A cell is shown only if it beats the records of both.
    pub(super) fn merge(self, other: Self) -> Self {
        Self {
            ulps: self.ulps.max(other.ulps),
            rel: self.rel.max(other.rel),
            abs: self.abs.max(other.abs),
            place: self.place.min(other.place),
            lot: self.lot.min(other.lot),
        }
    }
}
