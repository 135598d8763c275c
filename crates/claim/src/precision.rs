//! The float types that results are judged as. Every constant of a type is here.

use core_f64::bounds::Bound;
use knight_interval::{Dyadic, Interval};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    #[default]
    F64,
    F32,
}

impl Precision {
    pub const ALL: [Self; 2] = [Self::F64, Self::F32];

    pub fn name(self) -> &'static str {
        match self {
            Self::F64 => "f64",
            Self::F32 => "f32",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|precision| precision.name() == name)
    }

    /// The number of bits p in the significand. The unit roundoff is u = 2⁻ᵖ.
    pub fn bits(self) -> u32 {
        match self {
            Self::F64 => f64::MANTISSA_DIGITS,
            Self::F32 => f32::MANTISSA_DIGITS,
        }
    }

    /// The exponent of the smallest positive number.
    pub fn tiniest(self) -> i128 {
        match self {
            Self::F64 => -1074,
            Self::F32 => -149,
        }
    }

    /// The significant digits that tell any two numbers apart.
    pub fn digits(self) -> usize {
        match self {
            Self::F64 => 17,
            Self::F32 => 9,
        }
    }

    /// The loosest relative bound that may pass a program, which is about √u. A looser bound
    /// guarantees under half of the digits.
    pub fn loosest_bound(self) -> f64 {
        match self {
            Self::F64 => 1e-8,
            Self::F32 => 2.5e-4,
        }
    }

    /// γ(n) = nu / (1 − nu) for the roundings of `bound`, or infinity where they prove nothing.
    pub fn gamma(self, bound: Bound) -> f64 {
        // A wider number is slow to convert, and proves nothing either.
        let roundings = i64::try_from(bound.roundings()).unwrap_or(i64::MAX) as f64;
        roundings / ((1u64 << self.bits()) as f64 - roundings).max(0.0)
    }

    /// The number of this type nearest to a `decimal` such as `625e-4`, ties to even.
    pub(crate) fn parse(self, decimal: &str) -> Option<f64> {
        match self {
            Self::F64 => decimal.parse().ok(),
            Self::F32 => decimal.parse::<f32>().ok().map(f64::from),
        }
    }

    /// Whether `float` is a number of this type.
    pub(crate) fn holds(self, float: f64) -> bool {
        self == Self::F64 || f64::from(float as f32) == float
    }

    /// `bounds` rounded to this type, ties to even, if both ends round to the same number.
    pub fn nearest(self, bounds: &Interval) -> Option<f64> {
        match self {
            Self::F64 => bounds.to_f64(),
            Self::F32 => {
                let [lower, upper] = [bounds.lower(), bounds.upper()].map(|end| to_odd(end) as f32);
                (lower == upper).then_some(lower.into())
            }
        }
    }
}

/// Rounds `number` to odd: it gives `number` if that is an f64, and else the neighbouring f64 whose
/// last bit is 1. Rounding the result to a narrower type gives the same as rounding `number`
/// directly.
fn to_odd(number: &Dyadic) -> f64 {
    let nearest = number.to_f64();
    match Dyadic::from_f64(nearest).filter(|_| nearest.to_bits().is_multiple_of(2)) {
        Some(even) if even < *number => nearest.next_up(),
        Some(even) if even > *number => nearest.next_down(),
        _ => nearest,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_to_f32_happens_once() {
        let nearest = |mantissa: u128, exponent| {
            Precision::F32.nearest(&Dyadic::new(mantissa, exponent).into())
        };
        let (tie, step) = ((1 << 100) + (1 << 76), f64::from(f32::EPSILON));
        assert_eq!(
            [tie - 1, tie, tie + 1].map(|near| nearest(near, -100)),
            [1.0, 1.0, 1.0 + step].map(Some)
        );
        let next_tie = tie + (1 << 77);
        assert_eq!(
            [next_tie - 1, next_tie].map(|near| nearest(near, -100)),
            [1.0 + step, 1.0 + 2.0 * step].map(Some)
        );
        assert_eq!(
            [nearest(1, -150), nearest((1 << 90) + 1, -240), nearest(1, -5000)],
            [0.0, f32::from_bits(1).into(), 0.0].map(Some)
        );
    }
}
