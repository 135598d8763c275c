//! Is this value close enough to the truth, and how far off is it?
//!
//! [`rule`] says how close is enough. [`exact`] decides by it in interval arithmetic, and [`quick`]
//! is its twin in machine words, which answers only where the matter is clear. Each returns `None`
//! when the truth is not known closely enough, and the caller then tightens it.

mod exact;
mod figures;
mod quick;
mod rule;
mod size;
#[cfg(test)]
mod tests;

use knight_board::Case;

use crate::truth::Truth;
use crate::value::Value;
pub(crate) use figures::{Figures, decimal, ulps};
pub(crate) use rule::{Amount, Evaluation, MOST_PLACES, Rule, Tolerances};
pub(crate) use size::Size;

/// What the judge finds. The sizes serve for ranking; what is printed comes from [`Figures`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Judgement {
    pub(crate) verdict: Verdict,
    pub(crate) correctly_rounded: bool,
    /// The rule would have accepted 0, although the answer is not 0.
    pub(crate) vacuous: bool,
    pub(crate) ulps: Size,
    pub(crate) abs: Size,
    pub(crate) rel: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Pass,
    /// It passes only because f64 underflows.
    Underflow,
    Fail,
}

impl Judgement {
    /// For a NaN, an infinity, or a program that gave no number.
    pub(crate) const HOPELESS: Self = Self {
        verdict: Verdict::Fail,
        correctly_rounded: false,
        vacuous: false,
        ulps: Size::INFINITE,
        abs: Size::INFINITE,
        rel: Size::INFINITE,
    };
}

pub(crate) fn judge(rule: &Rule, case: Case, value: &Value, truth: &Truth) -> Option<Judgement> {
    quick::judge(rule, case, value, truth).or_else(|| exact::judge(rule, case, value, truth))
}

/// Whether the truth is at least `least`.
pub(crate) fn reaches(truth: &Truth, least: &Value) -> Option<bool> {
    refine(truth.length() + least.length(), |bits| least.written(bits).at_most(&truth.real(bits)))
}

/// Asks with more and more bits, until there is an answer or the bits suffice to hold numbers of
/// `length` bits and their products exactly.
fn refine<T>(length: u64, mut ask: impl FnMut(u64) -> Option<T>) -> Option<T> {
    const FIRST: u64 = 192;
    /// Enough for any f64, and any power of ten within its range.
    const ALWAYS: u64 = 8192;
    let mut precisions = std::iter::successors(Some(FIRST), |&bits| {
        (bits < ALWAYS + 8 * length).then_some(2 * bits)
    });
    precisions.find_map(&mut ask)
}
