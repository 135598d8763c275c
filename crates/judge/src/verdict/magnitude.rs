//! Sizes of errors, for ranking and counting them.

use std::fmt;

use core_exact::HEAD_BITS;
use knight_interval::{Dyadic, Real};

use crate::claim::Number;
use crate::reference::{Truth, leading};

/// The size of an error to some 50 bits, with an exponent that neither overflows nor underflows.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude {
    // The exponent comes first, so that the derived order is by value.
    exponent: i128,
    /// In [1, 2).
    mantissa: f64,
}

impl Magnitude {
    pub const ZERO: Self = Self { exponent: i128::MIN, mantissa: 1.0 };
    pub const INFINITE: Self = Self { exponent: i128::MAX, mantissa: 1.0 };

    /// `whole` × 2^`twos`, rounded up. The result is over a power of two only if the exact size is.
    pub(crate) fn at_least(whole: u128, twos: i128) -> Self {
        let excess = (u128::BITS - whole.leading_zeros()).saturating_sub(f64::MANTISSA_DIGITS);
        let kept = (whole >> excess) as u64 + u64::from(whole.trailing_zeros() < excess);
        Self::new(kept as f64, twos + i128::from(excess))
    }

    /// `number`, rounded up.
    pub fn of(number: &Dyadic) -> Self {
        let (bits, is_cut) = leading(number);
        Self::at_least(bits | u128::from(is_cut), number.floor_log2().unwrap_or(0) + 1 - HEAD_BITS)
    }

    /// The first 53 bits of `truth`.
    #[inline]
    pub fn of_truth(truth: &Truth) -> Self {
        let lower = truth.bounds.lower();
        let bits = (leading(lower).0 >> (HEAD_BITS - 53)) as i64;
        Self::new(bits as f64, lower.floor_log2().unwrap_or(0) - 52)
    }

    /// `float` × 2^`twos`, for a `float` that is 0 or positive and normal.
    #[inline]
    pub fn new(float: f64, twos: i128) -> Self {
        if float == 0.0 {
            return Self::ZERO;
        }
        let excess = (float.to_bits() >> 52) as i64 - 1023;
        let mantissa = f64::from_bits(float.to_bits().wrapping_sub((excess << 52) as u64));
        Self { exponent: twos + i128::from(excess), mantissa }
    }

    /// Reads a size as it is printed. Sizes that differ in their first 15 digits keep their order.
    pub fn parse(text: &str) -> Option<Self> {
        match text.parse::<f64>().ok().filter(|float| float.is_sign_positive())? {
            float if float.is_normal() => Some(Self::new(float, 0)),
            _ if text == "inf" => Some(Self::INFINITE),
            _ => {
                let number = Number::parse(text).ok().filter(Number::is_finite)?;
                Some(Self::of(number.written(128).enclosure(64)?.upper()))
            }
        }
    }

    /// How many times `other` this size is. Two sizes of 0, or two infinite ones, give 1.
    pub fn over(self, other: Self) -> f64 {
        self.ratio(other).to_f64()
    }

    pub(super) fn ratio(self, other: Self) -> Self {
        let twos = self.exponent.saturating_sub(other.exponent).max(i128::MIN + 1);
        Self::new(self.mantissa / other.mantissa, twos)
    }

    /// This size times a `factor` that is 0 or normal. The size has to be finite.
    pub fn times(self, factor: f64) -> Self {
        if self == Self::ZERO { self } else { Self::new(self.mantissa * factor, self.exponent) }
    }

    /// Whether the size is neither 0 nor infinite.
    #[inline]
    pub(super) fn is_ordinary(self) -> bool {
        self.exponent != Self::ZERO.exponent && self.exponent != Self::INFINITE.exponent
    }

    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    pub fn max(self, other: Self) -> Self {
        if self < other { other } else { self }
    }

    /// This size times 2^`twos`.
    #[inline]
    pub(crate) fn scaled(self, twos: i128) -> Self {
        if self.is_ordinary() { Self { exponent: self.exponent + twos, ..self } } else { self }
    }

    /// The nearest f64, or 0 where that would be subnormal.
    #[inline]
    pub fn to_f64(self) -> f64 {
        self.mantissa * f64::from_bits(((self.exponent.clamp(-1023, 1024) + 1023) as u64) << 52)
    }

    /// The same, but a finite size that is past the range of f64 gives [`f64::MAX`].
    pub fn saturated(self) -> f64 {
        if self == Self::INFINITE { f64::INFINITY } else { self.signed(true) }
    }

    /// This size with a sign, as an f64 that is finite and never −0.
    pub(crate) fn signed(self, is_positive: bool) -> f64 {
        let size = self.to_f64().min(f64::MAX);
        if is_positive { size } else { 0.0 - size }
    }

    /// The mantissa, which is in [1, 2), and the exponent of a size that is finite and not 0.
    pub(crate) fn parts(self) -> (f64, i128) {
        (self.mantissa, self.exponent)
    }

    /// The least n for which the size is at most 2ⁿ.
    pub(crate) fn ceil_log2(self) -> i128 {
        self.exponent + i128::from(self.mantissa > 1.0)
    }
}

/// To three significant digits, or as many as the format's precision asks for.
impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_ordinary() {
            return f.write_str(if *self == Self::ZERO { "0" } else { "inf" });
        }
        let exact = Dyadic::new((self.mantissa * (1u64 << 52) as f64) as u64, self.exponent - 52);
        let count = f.precision().unwrap_or(3);
        let digits = super::refine(64, |bits| Real::exact(exact.clone(), bits).digits(count));
        f.write_str(&format!("{:#}", digits.ok_or(fmt::Error)?))
    }
}

/// A figure to three significant digits, or as many as `{:.6}` asks for: `0.846` or `3.38e-14`.
pub fn figure(number: f64) -> impl fmt::Display {
    fmt::from_fn(move |f| match number.abs() {
        f64::INFINITY => write!(f, "{number}"),
        f64::MAX if f.precision().is_none() => f.write_str("over 1e308"),
        size => {
            f.write_str(if number < 0.0 { "-" } else { "" })?;
            fmt::Display::fmt(&Magnitude::new(if size.is_normal() { size } else { 0.0 }, 0), f)
        }
    })
}

/// An RMS error, and its uncertainty to the same place: `0.846 ± 0.088`.
pub fn estimate(rms: f64, uncertainty: Option<f64>) -> String {
    let shown = figure(rms).to_string();
    let places = shown.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    match uncertainty {
        Some(doubt) if rms > 0.0 && !shown.contains('e') => format!("{shown} ± {doubt:.places$}"),
        Some(doubt) => format!("{shown} ± {:.2}", figure(doubt)),
        None => shown,
    }
}
