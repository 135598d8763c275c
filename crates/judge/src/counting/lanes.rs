//! The vector loop of `vectors`: it measures the mirror images of a square side by side, one in each
//! lane, and adds up their errors. `docs/enclosures.md` has the proof.
//!
//! The lanes are plain arrays, which the compiler turns into the vectors of each back end. Each lane
//! has its own sums, so they have the same bits for any width of vector.

use knight_machine::Kernel;
use knight_machine::simd::Simd;

use super::distribution::{bin_of, has_clear_bin};
use super::images::{IMAGES, MirrorGroup};
use super::records::Ceiling;
use crate::claim::Precision;
use crate::verdict::Pair;

/// A limit is shrunk by this factor, which is far more than the rounding of it and of an error.
const CLEARANCE: f64 = 1.0 - 1e-9;

pub(super) type Lanes = [f64; IMAGES];
/// The cells in each bin of a `Distribution`. No increment of one lane waits for that of another.
/// Errors under a quarter of the truth need fewer bins than these.
pub(super) type Bins = [[u64; IMAGES]; 1 << u8::BITS];

/// What the results of one group are held to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    /// The power of two that turns a result into ULPs of the truth.
    pub(super) scale: f64,
    /// The two parts of the truth's [`Pair`].
    pub(super) whole: f64,
    pub(super) fraction: f64,
    /// The error in ULPs up to which a result passes. It is at most a quarter of the truth.
    pub(super) accepted: f64,
    pub(super) is_vacuous: bool,
    /// The fingerprint of the truth, if the judge needs it.
    pub(super) digest: u64,
}

/// Sums over errors in ULPs. A lane that repeats another is counted as an exact result.
///
/// AVX2 has too few registers for them all, and one that lies across two cache lines stalls the loop.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Sums {
    pub(super) errors: Lanes,
    pub(super) squares: Lanes,
    pub(super) worst: Lanes,
    pub(super) exact: [u64; IMAGES],
    pub(super) correctly_rounded: [u64; IMAGES],
}

/// Adds up the errors of `groups`, as far as the first that has no target, or a result that does not
/// plainly pass under the `ceiling`.
pub(super) struct Measuring<'a> {
    pub(super) groups: &'a [MirrorGroup],
    pub(super) targets: &'a [Option<Target>],
    /// The results of the whole board, row by row.
    pub(super) values: &'a [f64],
    pub(super) precision: Precision,
    pub(super) ceiling: Ceiling,
    pub(super) sums: &'a mut Sums,
    pub(super) bins: &'a mut Bins,
    /// Gets the signed errors of each group that is counted.
    pub(super) errors: &'a mut [Lanes],
    /// Gets the number of those groups.
    pub(super) counted: &'a mut usize,
}

impl Kernel for Measuring<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let spare_bits = (1 << (f64::MANTISSA_DIGITS - self.precision.bits())) - 1;
        let (mut sums, mut counted) = (*self.sums, 0);
        for ((group, target), errors) in self.groups.iter().zip(self.targets).zip(self.errors) {
            let Some(target) = target else { break };
            let mut values = [0.0; IMAGES];
            for (value, &place) in values.iter_mut().zip(&group.places) {
                *value = self.values[place as usize];
            }
            let (measured, is_clear) = target.measure(values, self.ceiling, spare_bits);
            if !is_clear {
                break;
            }
            let bins = sums.add(measured, group.distinct, target.least_error());
            for (lane, bin) in bins.into_iter().enumerate() {
                self.bins[usize::from(bin as u8)][lane] += 1;
            }
            (*errors, counted) = (measured, counted + 1);
        }
        (*self.sums, *self.counted) = (sums, counted);
    }
}

impl Target {
    /// The signed errors of `values`, and whether all of them can be counted by those. A number of
    /// the type that is judged has none of the `spare_bits` of an f64.
    #[inline(always)]
    fn measure(&self, values: Lanes, ceiling: Ceiling, spare_bits: u64) -> (Lanes, bool) {
        let relative = smaller(ceiling.rel * self.whole, ceiling.abs * self.scale);
        let limit = smaller(smaller(self.accepted, ceiling.ulps), relative);
        // No error but 0 is under the width. An exact result passes every rule, and sets no record.
        let limit = larger(limit * CLEARANCE - Pair::WIDTH, Pair::WIDTH);
        let (mut errors, mut doubts) = ([0.0; IMAGES], 0);
        for lane in 0..IMAGES {
            errors[lane] = values[lane] * self.scale - self.whole - self.fraction;
            let size = errors[lane].abs();
            let is_clear = (size < limit) & has_clear_bin(size, size >= Pair::EXACT_BELOW);
            doubts |= u64::from(!is_clear) | values[lane].to_bits() & spare_bits;
        }
        (errors, doubts == 0)
    }

    /// The error of the float that is nearest to the truth.
    #[inline(always)]
    fn least_error(&self) -> f64 {
        0.5 - (0.5 - self.fraction).abs()
    }
}

impl Sums {
    /// Adds the `errors` of the lanes in the mask `distinct`, and gives the bin of each lane.
    #[inline(always)]
    fn add(&mut self, errors: Lanes, distinct: u8, least_error: f64) -> [usize; IMAGES] {
        let mut bins = [0; IMAGES];
        for lane in 0..IMAGES {
            let mask = u64::from(u64::from(distinct) & 1 << lane != 0).wrapping_neg();
            let error = f64::from_bits(errors[lane].to_bits() & mask);
            let size = error.abs();
            self.errors[lane] += error;
            self.squares[lane] += error * error;
            self.worst[lane] = larger(size, self.worst[lane]);
            self.exact[lane] += u64::from(size == 0.0);
            self.correctly_rounded[lane] += u64::from(size <= least_error);
            bins[lane] = bin_of(size);
        }
        bins
    }
}

/// [`f64::min`] for numbers that are not NaN, which takes one instruction.
#[inline(always)]
fn smaller(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

#[inline(always)]
fn larger(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}
