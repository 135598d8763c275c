//! The loop of `vectors`: it judges the mirror images of a square side by side, one in each lane,
//! and adds up their verdicts and errors. `docs/internals/enclosures.md` has the proof.
//!
//! The lanes are plain arrays, which the compiler turns into the vectors of each back end. Each lane
//! has its own sums, so they have the same bits for any width of vector.

use std::array::from_fn;
use std::hint::black_box;

use knight_machine::Kernel;
use knight_machine::simd::Simd;

use super::distribution::{bin_of, has_clear_bin};
use super::images::{IMAGES, MirrorGroup};
use super::records::RunRecords;
use super::tally::{ONLINE_JUDGE, lot, seed_of};
use super::targets::{CLEARANCE, FloatLayer, GroupTarget};
use crate::verdict::{Magnitude, Pair};

/// The largest error in ULPs that is counted here. It needs fewer than `BINS` bins.
const FURTHEST: f64 = (1u128 << 126) as f64;
const BINS: usize = 512;
/// The outcomes of a lane, as bits. Those of a group are the bits of all its lanes.
const PASSES: u64 = 1;
const FAILS: u64 = 2;
const IN_DOUBT: u64 = 4;

pub(super) type Lanes = [f64; IMAGES];
/// The cells in each bin of a `Distribution`. Each lane counts apart, so that none waits for another.
pub(super) type Bins = [[u64; IMAGES]; BINS];
/// The least and the most [`GroupTarget::answer`] among the passes, and then among the failures.
pub(super) type AnswerEnds = [Option<[f64; 2]>; 2];

/// The sums of each lane, with errors in ULPs. A lane that repeats another counts as an exact result.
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
    pub(super) failed: [u64; IMAGES],
    pub(super) accepted_online: [u64; IMAGES],
}

/// Counts `groups`, and stops at the first that has no target, a verdict in doubt, or a cell that
/// could beat the `records`.
pub(super) struct Measuring<'a> {
    pub(super) layer: &'a FloatLayer<'a>,
    pub(super) groups: &'a [MirrorGroup],
    pub(super) targets: &'a [Option<GroupTarget>],
    pub(super) records: RunRecords,
    pub(super) sums: &'a mut Sums,
    pub(super) bins: &'a mut Bins,
    pub(super) answers: &'a mut AnswerEnds,
    /// Gets the signed errors of each group that is counted.
    pub(super) errors: &'a mut [Lanes],
    /// Gets the number of those groups.
    pub(super) counted: &'a mut usize,
}

impl Kernel for Measuring<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let &FloatLayer { judge, floats, corner, .. } = self.layer;
        let spare_bits = (1 << (f64::MANTISSA_DIGITS - judge.rule.precision.bits())) - 1;
        let online = Magnitude::new(ONLINE_JUDGE, -self.layer.twos()).to_f64();
        let seed = seed_of(corner);
        // If the compiler knows these bits, it treats each lane in another way and splits the vector.
        let lane_bits: [u64; IMAGES] = black_box(from_fn(|lane| 1 << lane));
        let (mut sums, mut counted, records) = (*self.sums, 0, self.records);
        for ((group, target), errors) in self.groups.iter().zip(self.targets).zip(self.errors) {
            let Some(target) = target else { break };
            let mut values = [0.0; IMAGES];
            for (value, &place) in values.iter_mut().zip(&group.places) {
                *value = floats.values[place as usize];
            }
            let outcomes = target.judge(values, &records, spare_bits, errors);
            // Read back from memory, the errors stay whole vectors. The compiler would split them.
            let measured = *black_box(&*errors);
            if outcomes & IN_DOUBT != 0 {
                break;
            }
            let mut measured_once = measured;
            for (error, bit) in measured_once.iter_mut().zip(lane_bits) {
                *error = if u64::from(group.distinct) & bit == 0 { 0.0 } else { *error };
            }
            if outcomes & FAILS != 0 {
                let online = online * target.scale;
                let mut is_needed = false;
                for (error, &place) in measured.iter().zip(&group.places) {
                    let (size, place) = (error.abs(), u64::from(place));
                    let is_shown = (place < records.place) | (lot(seed, place) <= records.lot);
                    let is_near_online = (size - online).abs() <= Pair::WIDTH;
                    is_needed |= (size > target.rejected) & (is_shown | is_near_online);
                }
                if is_needed {
                    break;
                }
                for (lane, error) in measured_once.iter().enumerate() {
                    let fails = error.abs() > target.rejected;
                    sums.failed[lane] += u64::from(fails);
                    sums.accepted_online[lane] += u64::from(fails & (error.abs() <= online));
                }
            }
            for (outcome, answers) in [PASSES, FAILS].into_iter().zip(&mut *self.answers) {
                if outcomes & outcome != 0 {
                    let [least, most] = answers.unwrap_or([target.answer; 2]);
                    *answers = Some([smaller(least, target.answer), larger(most, target.answer)]);
                }
            }
            let bins = sums.add(measured_once, target.least_error());
            for (lane, bin) in bins.into_iter().enumerate() {
                self.bins[bin % BINS][lane] += 1;
            }
            counted += 1;
        }
        (*self.sums, *self.counted) = (sums, counted);
    }
}

impl GroupTarget {
    /// Finds the signed `errors` of `values`, and gives their outcomes. A number of the type that is
    /// judged has none of the `spare_bits` of an f64.
    #[inline(always)]
    fn judge(
        &self,
        values: Lanes,
        records: &RunRecords,
        spare_bits: u64,
        errors: &mut Lanes,
    ) -> u64 {
        let ceiling = smaller(smaller(records.ulps, records.abs * self.scale), FURTHEST);
        let (truth, mut outcomes) = (self.answer * self.scale, 0);
        // Most cells of a sound table pass with a small error, which two subtractions give exactly.
        let small = smaller(smaller(ceiling, records.rel * truth), Pair::ON_THE_GRID);
        let small = smaller(larger(small * CLEARANCE - Pair::WIDTH, Pair::WIDTH), self.accepted);
        let mut others = 0;
        for lane in 0..IMAGES {
            errors[lane] = values[lane] * self.scale - self.whole - self.fraction;
            let is_small = (errors[lane].abs() < small) & has_clear_bin(errors[lane].abs());
            others |= u64::from(!is_small) | values[lane].to_bits() & spare_bits;
        }
        if others == 0 {
            return PASSES;
        }
        for lane in 0..IMAGES {
            let value = values[lane];
            let (error, is_known) = Pair::error(value * self.scale, self.whole, self.fraction);
            let (size, most) = (error.abs(), error.abs() + Pair::WIDTH);
            let (passes, fails) = ((size < self.accepted) & (value >= 0.0), size > self.rejected);
            let sets_no_record = (size == 0.0) | (most <= ceiling) & (most / truth <= records.rel);
            let is_clear = is_known
                & (passes | fails)
                & sets_no_record
                & has_clear_bin(size)
                & (value.to_bits() & spare_bits == 0);
            errors[lane] = error;
            outcomes |= if !is_clear {
                IN_DOUBT
            } else if fails {
                FAILS
            } else {
                PASSES
            };
        }
        outcomes
    }

    /// The error of the float that is nearest to the truth.
    #[inline(always)]
    fn least_error(&self) -> f64 {
        0.5 - (0.5 - self.fraction).abs()
    }
}

impl Sums {
    /// Adds `errors`, and gives the bin of each.
    #[inline(always)]
    fn add(&mut self, errors: Lanes, least_error: f64) -> [usize; IMAGES] {
        let mut bins = [0; IMAGES];
        for lane in 0..IMAGES {
            let (error, size) = (errors[lane], errors[lane].abs());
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
