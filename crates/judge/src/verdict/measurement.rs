//! The verdict on one claim, and the sizes of its errors.

use super::magnitude::Magnitude;

/// What the judge finds. The sizes serve for ranking; what is printed comes from `Figures`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    pub verdict: Verdict,
    pub correctly_rounded: bool,
    /// The rule would have accepted 0, although the answer is not 0.
    pub vacuous: bool,
    /// The claim is a finite number above the truth.
    pub is_too_high: bool,
    pub ulps: Magnitude,
    pub abs: Magnitude,
    pub rel: Magnitude,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    /// The claim passes only because of the allowance for underflow.
    Underflow,
    Fail,
}

impl Measurement {
    /// For a NaN, an infinity, or a program that gave no number.
    pub const HOPELESS: Self = Self {
        verdict: Verdict::Fail,
        correctly_rounded: false,
        vacuous: false,
        is_too_high: false,
        ulps: Magnitude::INFINITE,
        abs: Magnitude::INFINITE,
        rel: Magnitude::INFINITE,
    };
}
