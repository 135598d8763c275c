use std::fmt;
use std::ops::Add;

use approx::{AbsDiffEq, RelativeEq, UlpsEq};
use knight_interval::{Dyadic, Real};
use knight_machine::in_default_mode;

const FRACTION_BITS: u32 = 52;
const BIAS: i64 = 1023;

/// A non-negative f64 that carries its own 64-bit exponent, and so never underflows.
///
/// It is displayed in scientific notation: with the fewest digits that read back to the same f64
/// where it is a normal one, else with 17 correctly rounded digits. A precision, as in `{:.9}`,
/// sets the digits after the point.
///
/// The default `epsilon` of the [`approx`] traits is 0, since any other makes tiny values equal 0.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Scaled {
    // The exponent comes first, so that the derived order is by value.
    exponent: i64,
    /// In [1, 2), or 0.
    mantissa: f64,
}

/// 2^`exponent`, which must be a normal f64.
pub(crate) fn two_to(exponent: i64) -> f64 {
    assert!((1 - BIAS..=BIAS).contains(&exponent), "a power of two is out of range");
    f64::from_bits(((exponent + BIAS) as u64) << FRACTION_BITS)
}

impl Scaled {
    /// The number 0.
    pub const ZERO: Self = Self { exponent: i64::MIN, mantissa: 0.0 };
    /// The number 1.
    pub const ONE: Self = Self { exponent: 0, mantissa: 1.0 };

    /// `float`, unless it is negative, infinite or NaN.
    pub fn from_f64(float: f64) -> Option<Self> {
        in_default_mode(|| {
            let lift = if float.is_subnormal() { 64 } else { 0 };
            (float.is_finite() && float >= 0.0).then(|| Self::new(float * two_to(lift), -lift))
        })
    }

    /// `float` × 2^`twos`, unless `float` is negative, infinite or NaN, or `twos` is beyond ±2⁶².
    pub fn from_parts(float: f64, twos: i64) -> Option<Self> {
        let (mantissa, exponent) = Self::from_f64(float)?.parts();
        (twos.unsigned_abs() <= 1 << 62).then(|| Self::new(mantissa, exponent + twos))
    }

    /// `float` × 2^`twos`, for a `float` that is 0 or positive and normal.
    #[inline]
    pub(crate) fn new(float: f64, twos: i64) -> Self {
        // One test of the sign and exponent bits is quicker than comparing floats.
        let is_positive_normal =
            (1..=2 * BIAS as u64).contains(&(float.to_bits() >> FRACTION_BITS));
        assert!(is_positive_normal || float == 0.0, "a chance is out of range");
        Self::normalised(float, twos)
    }

    /// The same without the check, for the sum of two mantissas.
    #[inline]
    fn normalised(float: f64, twos: i64) -> Self {
        if float == 0.0 {
            return Self::ZERO;
        }
        let exponent = (float.to_bits() >> FRACTION_BITS) as i64 - BIAS;
        let fraction = float.to_bits() & ((1 << FRACTION_BITS) - 1);
        Self { exponent: exponent + twos, mantissa: f64::from_bits(1f64.to_bits() | fraction) }
    }

    /// The mantissa, in [1, 2), and the power of two that multiplies it; `(0.0, 0)` for 0.
    pub fn parts(self) -> (f64, i64) {
        (self.mantissa, if self == Self::ZERO { 0 } else { self.exponent })
    }

    /// The nearest f64, ties to even. It may be subnormal or 0.
    pub fn to_f64(self) -> f64 {
        if (1 - BIAS..=BIAS).contains(&self.exponent) {
            return self.mantissa * two_to(self.exponent);
        }
        // The first product is exact, so the result is rounded once.
        let exponent = self.exponent.clamp(-2000, 2000);
        in_default_mode(|| self.mantissa * two_to(exponent / 2) * two_to(exponent - exponent / 2))
    }

    /// The exact value.
    pub fn to_dyadic(self) -> Dyadic {
        let (mantissa, exponent) = self.parts();
        let whole = (mantissa * two_to(FRACTION_BITS.into())) as u64;
        Dyadic::new(whole, i128::from(exponent) - i128::from(FRACTION_BITS))
    }

    /// `self + other`, for a loop that is already in the default mode.
    pub(crate) fn plus(self, other: Self) -> Self {
        /// An addend this many binades down is far below half a unit, whatever its size.
        const NEGLIGIBLE: u64 = 64;
        let (large, small) =
            if self.exponent < other.exponent { (other, self) } else { (self, other) };
        let gap = large.exponent.abs_diff(small.exponent).min(NEGLIGIBLE) as i64;
        Self::normalised(large.mantissa + small.mantissa * two_to(-gap), large.exponent)
    }

    pub(crate) fn eighth(self) -> Self {
        Self { exponent: self.exponent.saturating_sub(3), ..self }
    }

    /// This number over 2^`exponent`, as an f64.
    fn relative_to(self, exponent: i64) -> f64 {
        Self { exponent: self.exponent.saturating_sub(exponent), ..self }.to_f64()
    }
}

impl Add for Scaled {
    type Output = Self;

    /// The sum, rounded as f64 would round it if its exponent had no limit.
    fn add(self, other: Self) -> Self {
        in_default_mode(|| self.plus(other))
    }
}

impl fmt::Display for Scaled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ZERO || self.exponent.abs() < BIAS {
            return fmt::LowerExp::fmt(&self.to_f64(), f);
        }
        let count = f.precision().map_or(17, |places| places + 1);
        let mut bits = 128;
        loop {
            match Real::exact(self.to_dyadic(), bits).digits(count) {
                Some(digits) => return write!(f, "{digits}"),
                None => bits *= 2,
            }
        }
    }
}

impl AbsDiffEq for Scaled {
    type Epsilon = f64;

    fn default_epsilon() -> f64 {
        0.0
    }

    fn abs_diff_eq(&self, other: &Self, epsilon: f64) -> bool {
        in_default_mode(|| {
            let top = self.exponent.max(other.exponent);
            let difference = Self::new((self.relative_to(top) - other.relative_to(top)).abs(), top);
            epsilon == f64::INFINITY
                || Self::from_f64(epsilon).is_some_and(|limit| difference <= limit)
        })
    }
}

impl RelativeEq for Scaled {
    fn default_relative_epsilon() -> f64 {
        0.0
    }

    fn default_max_relative() -> f64 {
        f64::EPSILON
    }

    fn relative_eq(&self, other: &Self, epsilon: f64, max_relative: f64) -> bool {
        in_default_mode(|| {
            let top = self.exponent.max(other.exponent);
            self.abs_diff_eq(other, epsilon)
                || self.relative_to(top).relative_eq(&other.relative_to(top), 0.0, max_relative)
        })
    }
}

impl UlpsEq for Scaled {
    fn default_max_ulps() -> u32 {
        f64::default_max_ulps()
    }

    fn ulps_eq(&self, other: &Self, epsilon: f64, max_ulps: u32) -> bool {
        in_default_mode(|| {
            let top = self.exponent.max(other.exponent);
            self.abs_diff_eq(other, epsilon)
                || self.relative_to(top).ulps_eq(&other.relative_to(top), 0.0, max_ulps)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::{abs_diff_eq, relative_eq, ulps_eq};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn adds_like_f64_at_any_scale(a in 1.0..2.0, b in 1.0..2.0, gap in 0..90i64, twos in -5000..0i64) {
            let b = b * two_to(-gap);
            prop_assert_eq!(Scaled::new(b, twos) + Scaled::new(a, twos), Scaled::new(a + b, twos));
        }

        #[test]
        fn converts_with_one_rounding(mantissa in 1.0..2.0, twos in -1090..-1000i64) {
            let number = Scaled::new(mantissa, twos);
            prop_assert_eq!(number.to_f64(), number.to_dyadic().to_f64());
            prop_assert_eq!(Scaled::from_f64(number.to_f64()).unwrap().to_f64(), number.to_f64());
        }
    }

    #[test]
    fn a_float_that_has_left_the_normal_range_stops_the_run() {
        for float in [5e-324, -1.0, f64::INFINITY, f64::NAN] {
            assert!(std::panic::catch_unwind(|| Scaled::new(float, 0)).is_err(), "{float}");
        }
    }

    #[test]
    fn prints_true_digits_below_the_range_of_f64() {
        assert_eq!(Scaled::new(1.0, -1074).to_string(), "4.9406564584124654e-324");
        assert_eq!(format!("{:.3}", Scaled::new(1.0, -10_000)), "5.012e-3011");
        assert_eq!(Scaled::new(1.0, -4).to_string(), "6.25e-2");
    }

    #[test]
    fn approx_tells_tiny_values_apart() {
        let (tiny, next) = (Scaled::new(1.0, -5000), Scaled::new(1.0 + f64::EPSILON, -5000));
        assert!(relative_eq!(tiny, next) && ulps_eq!(tiny, next) && !abs_diff_eq!(tiny, next));
        assert!(!ulps_eq!(tiny, next, max_ulps = 0) && !relative_eq!(tiny, tiny.eighth()));
        assert!(!relative_eq!(tiny, Scaled::ZERO) && !ulps_eq!(tiny, Scaled::ZERO));
        assert!(abs_diff_eq!(tiny, Scaled::ZERO, epsilon = 1e-300));
        assert!(relative_eq!(Scaled::ZERO, Scaled::ZERO));
    }
}
