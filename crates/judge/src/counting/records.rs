//! The largest errors of a run so far. A report shows them with every digit certain, so a cell
//! that could match one of them is never counted in vectors.

use knight_board::{Board, Case};

use super::tally::{Largest, Tally};
use crate::verdict::Magnitude;

#[derive(Clone, Copy, Debug)]
pub(super) struct Records {
    /// The largest finite error.
    ulps: f64,
    abs: Magnitude,
    rel: f64,
    bound_used: f64,
    first_inexact: Option<Case>,
}

/// Errors under all of these set no record.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ceiling {
    pub(super) ulps: f64,
    pub(super) rel: f64,
    /// On the scale of the results.
    pub(super) abs: f64,
}

impl Records {
    /// The records of `tally` on `board`, once it has measured a case there.
    pub(super) fn of(tally: &Tally, board: Board) -> Option<Self> {
        let size = |largest: &Largest| largest.0.as_ref().map(|(size, _)| *size);
        Some(Self {
            ulps: size(&tally.boards.get(&board)?.worst_finite)?.to_f64(),
            abs: size(&tally.largest_abs)?,
            rel: size(&tally.largest_rel)?.to_f64(),
            bound_used: tally.bound_used,
            first_inexact: tally.first_inexact,
        })
    }

    pub(super) fn merge(self, other: Self) -> Self {
        Self {
            ulps: self.ulps.max(other.ulps),
            abs: if self.abs < other.abs { other.abs } else { self.abs },
            rel: self.rel.max(other.rel),
            bound_used: self.bound_used.max(other.bound_used),
            first_inexact: self.first_inexact.into_iter().chain(other.first_inexact).min(),
        }
    }

    /// The ceiling for `case` and the larger cases of its layer, whose results are multiplied by
    /// 2^`twos`. `rounding` is their proven bound.
    pub(super) fn ceiling(&self, case: Case, rounding: f64, twos: i64) -> Ceiling {
        if self.first_inexact.is_none_or(|first| case < first) {
            return Ceiling::default();
        }
        let is_finite = self.abs != Magnitude::INFINITE;
        let abs = if is_finite { self.abs.scaled(-i128::from(twos)) } else { self.abs };
        // The product is NaN for 0 × ∞. No record can be set then, and `min` passes over it.
        let rel = self.rel.min(self.bound_used * rounding);
        Ceiling { ulps: self.ulps, rel, abs: abs.to_f64().min(f64::MAX) }
    }
}
