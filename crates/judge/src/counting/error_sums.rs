//! The mean and the root mean square (RMS) of errors, with the same bits in whatever order they are
//! added.

use crate::verdict::Magnitude;

/// Each term of a sum is cut to this many bits after its leading one.
const TERM_BITS: u32 = 40;
/// Terms whose exponents differ only in this many low bits form a band, and are added in one
/// integer.
const BAND_BITS: u32 = 5;
/// The bands that are kept. A term in a lower one is under 2⁻⁹² of the largest term.
const BANDS: usize = 4;

/// Sums over errors in ULPs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ErrorSums {
    /// The number of finite errors. The figures are of these alone.
    pub finite: u64,
    /// The number of NaNs, faults, and answers other than 0 where the truth is 0.
    pub infinite: u64,
    worst: Option<Magnitude>,
    /// The positive terms of the sum of the signed errors.
    too_high: BandedSum,
    /// The sizes of the negative terms of that sum.
    too_low: BandedSum,
    squares: BandedSum,
}

impl ErrorSums {
    /// The sums of `count` finite errors, from the largest of them and from the plain sums of the
    /// signed errors and of their squares.
    pub(super) fn of_floats(count: u64, worst: f64, [sum, squares]: [f64; 2]) -> Self {
        Self {
            finite: count,
            infinite: 0,
            worst: Some(Magnitude::new(worst, 0)),
            too_high: BandedSum::of(sum),
            too_low: BandedSum::of(-sum),
            squares: BandedSum::of(squares),
        }
    }

    #[inline]
    pub(crate) fn record(&mut self, ulps: Magnitude, is_too_high: bool, count: u64) {
        if ulps == Magnitude::INFINITE {
            self.infinite += count;
            return;
        }
        self.finite += count;
        self.offer_worst(ulps);
        if ulps != Magnitude::ZERO {
            let (mantissa, exponent) = ulps.parts();
            let side = if is_too_high { &mut self.too_high } else { &mut self.too_low };
            side.add(mantissa, exponent, count);
            self.squares.add(mantissa * mantissa, 2 * exponent, count);
        }
    }

    #[inline]
    fn offer_worst(&mut self, ulps: Magnitude) {
        if self.worst < Some(ulps) {
            self.worst = Some(ulps);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.finite += other.finite;
        self.infinite += other.infinite;
        other.worst.into_iter().for_each(|ulps| self.offer_worst(ulps));
        self.too_high.merge(&other.too_high);
        self.too_low.merge(&other.too_low);
        self.squares.merge(&other.squares);
    }

    /// The largest finite error.
    pub fn worst(&self) -> Option<Magnitude> {
        self.worst
    }

    /// The mean of the signed errors, which is positive if the results tend to be too high. It is
    /// ±[`f64::MAX`] where it is beyond the range of f64.
    pub fn mean(&self) -> Option<f64> {
        let sides = [self.too_high, self.too_low].map(|sum| sum.value());
        let twos = sides[0].1.max(sides[1].1);
        let [high, low] = sides.map(|(sum, own)| Magnitude::new(sum, own - twos).to_f64());
        let size = || Magnitude::new((high - low).abs() / self.finite as f64, twos);
        (self.finite > 0).then(|| size().signed(high > low))
    }

    pub fn rms(&self) -> Option<Magnitude> {
        let (sum, twos) = self.squares.value();
        (self.finite > 0).then(|| Magnitude::new((sum / self.finite as f64).sqrt(), twos / 2))
    }
}

/// A sum of positive numbers of any size, in integers. Which bands are kept depends only on the
/// largest term, so the order of the terms changes no bit.
#[derive(Clone, Copy, Debug, PartialEq)]
struct BandedSum {
    top_band: i128,
    /// From the top band down.
    bands: [u128; BANDS],
}

impl Default for BandedSum {
    fn default() -> Self {
        Self { top_band: i128::MIN >> 8, bands: [0; BANDS] }
    }
}

impl BandedSum {
    /// The sum with the one term `float`, or with none if that is not positive.
    fn of(float: f64) -> Self {
        let mut sum = Self::default();
        if float > 0.0 {
            let (mantissa, exponent) = Magnitude::new(float, 0).parts();
            sum.add(mantissa, exponent, 1);
        }
        sum
    }

    /// Adds `count` times `mantissa` × 2^`exponent`, for a `mantissa` in [1, 4).
    #[inline]
    fn add(&mut self, mantissa: f64, exponent: i128, count: u64) {
        let whole = (mantissa * (1u64 << TERM_BITS) as f64) as i64 as u64;
        let shift = exponent as u32 % (1 << BAND_BITS);
        self.add_to(exponent >> BAND_BITS, (u128::from(whole) * u128::from(count)) << shift);
    }

    #[inline]
    fn add_to(&mut self, band: i128, term: u128) {
        if band > self.top_band {
            let rise = (band - self.top_band).min(BANDS as i128) as usize;
            self.bands.rotate_right(rise);
            self.bands[..rise].fill(0);
            self.top_band = band;
        }
        if self.top_band - band < BANDS as i128 {
            self.bands[(self.top_band - band) as usize] += term;
        }
    }

    fn merge(&mut self, other: &Self) {
        for (below, sum) in (0..).zip(other.bands).filter(|&(_, sum)| sum > 0) {
            self.add_to(other.top_band - below, sum);
        }
    }

    /// The sum as a float and an even power of two.
    fn value(&self) -> (f64, i128) {
        let step = 2f64.powi(1 << BAND_BITS);
        let sum = self.bands.iter().rev().fold(0.0, |lower, &band| band as f64 + lower / step);
        (sum, (self.top_band << BAND_BITS) - i128::from(TERM_BITS))
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn sums<'a>(errors: impl IntoIterator<Item = &'a f64>) -> ErrorSums {
        let mut sums = ErrorSums::default();
        errors
            .into_iter()
            .for_each(|&error| sums.record(Magnitude::new(error.abs(), 0), error > 0.0, 1));
        sums
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_sums_are_the_plain_ones_in_any_order(powers in vec(-90.0..90f64, 1..50), cut in 0..50usize) {
            let errors: Vec<f64> = powers.iter().map(|power| power.exp2().copysign(power.sin())).chain([0.0]).collect();
            let (first, second) = errors.split_at(cut % errors.len());
            let mut merged = sums(second.iter().rev());
            merged.merge(&sums(first));
            prop_assert_eq!(merged, sums(&errors));

            let mean = |power| errors.iter().map(|error| error.powi(power)).sum::<f64>() / errors.len() as f64;
            assert_relative_eq!(merged.mean().unwrap(), mean(1), epsilon = 1e-11 * mean(2).sqrt());
            assert_relative_eq!(merged.rms().unwrap().to_f64(), mean(2).sqrt(), epsilon = 0.0, max_relative = 1e-11);
        }
    }

    #[test]
    fn infinite_errors_are_left_out_and_vast_ones_are_not() {
        let mut sums = ErrorSums::default();
        sums.record(Magnitude::INFINITE, false, 2);
        assert_eq!((sums.rms(), sums.mean(), sums.infinite), (None, None, 2));
        sums.record(Magnitude::ZERO, false, 3);
        assert_eq!((sums.rms(), sums.mean()), (Some(Magnitude::ZERO), Some(0.0)));
        sums.record(Magnitude::new(1.0, 5001), false, 1);
        assert_eq!((sums.rms(), sums.finite), (Some(Magnitude::new(1.0, 5000)), 4));
        assert_eq!(sums.mean(), Some(-f64::MAX));
        sums.record(Magnitude::new(1.0, 5000), true, 2);
        assert_eq!(sums.mean(), Some(0.0));
    }
}
