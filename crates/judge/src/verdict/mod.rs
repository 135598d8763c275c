//! Is this value close enough to the truth, and how far off is it?
//!
//! `rule` says how close is enough. `exact` decides by it in interval arithmetic, and `quick`
//! is its twin in machine words, which answers only where the matter is clear. Each returns `None`
//! when the truth is not known closely enough, and the caller then tightens it. `pair` measures
//! several floats against one truth in vectors, for whole boards.

mod exact;
mod figures;
mod limits;
mod magnitude;
mod measurement;
mod pair;
mod quick;
mod rule;
#[cfg(test)]
pub(crate) mod tests;

use knight_board::Case;

use crate::claim::Number;
use crate::reference::Truth;
pub use figures::{Figures, decimal, ulps};
pub(crate) use limits::ErrorLimits;
pub use magnitude::{Magnitude, estimate, figure};
pub use measurement::{Measurement, Verdict};
pub(crate) use pair::Pair;
pub use rule::{Amount, BoundKind, MOST_PLACES, Rule, Tolerances};

#[inline(always)]
pub fn judge(rule: &Rule, case: Case, value: &Number, truth: &Truth) -> Option<Measurement> {
    let value = &*value.at(rule.precision);
    quick::judge(rule, case, value, truth).or_else(|| exact::judge(rule, case, value, truth))
}

/// Whether the truth is at least `least`.
pub(crate) fn reaches(truth: &Truth, least: &Number) -> Option<bool> {
    refine(truth.length() + least.length(), |bits| least.written(bits).at_most(&truth.real(bits)))
}

/// Calls `ask` with more and more bits. It stops when there is an answer, or when the bits are
/// enough to hold numbers of `length` bits and their products exactly.
fn refine<T>(length: u64, ask: impl FnMut(u64) -> Option<T>) -> Option<T> {
    const FIRST: u64 = 192;
    /// Enough for any f64, and any power of ten within its range.
    const ALWAYS: u64 = 8192;
    let mut precisions = std::iter::successors(Some(FIRST), |&bits| {
        (bits < ALWAYS + 8 * length).then_some(2 * bits)
    });
    precisions.find_map(ask)
}
