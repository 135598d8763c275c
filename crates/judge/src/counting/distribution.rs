//! A histogram of errors, with bins narrow enough for a baseline to show that errors have grown.

use std::fmt;
use std::str::FromStr;

use crate::claim::float_text;
use crate::verdict::Magnitude;

/// The upper end of the first bin, in ULPs. Even a correctly rounded result may be this far off.
pub const SMALLEST_END: f64 = 0.5;
/// A bin is named by the exponent and the first two bits of its upper end: 1, 1.25, 1.5, 1.75, 2.
const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - 3;
/// An error over this many ULPs means a result thousands of times too large.
pub const LAST_FINITE_END: f64 = (1u128 << 64) as f64;
/// The bin of the errors over `LAST_FINITE_END`, and of the cases with no finite error.
const LAST_BIN: usize = 4 * 65 + 1;
/// Errors are known to some 50 bits, and many lie exactly on the end of a bin. Shrunk by this
/// factor, they fall in the same bin whichever kind of reference measured them.
const OFF_THE_END: f64 = 1.0 - 1e-9;

/// A histogram of errors in ULPs, with four bins for each power of two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Distribution {
    /// The number of errors in each bin.
    counts: Vec<u64>,
}

/// `count` errors that are over `above` ULP and at most `up_to`. In the first bin, both are 0.5.
#[derive(Clone, Copy)]
pub struct Bin {
    pub above: f64,
    pub up_to: f64,
    pub count: u64,
}

/// The bin of an error, or a number past `LAST_BIN` if that is its bin.
#[inline(always)]
pub(super) fn bin_of(ulps: f64) -> usize {
    let bits = (if ulps > SMALLEST_END { ulps } else { SMALLEST_END }).to_bits();
    ((bits - SMALLEST_END.to_bits() + (1 << DROPPED_BITS) - 1) >> DROPPED_BITS) as usize
}

/// Whether an error of `ulps` is recorded in its [`bin_of`]. One that lies just over the end of a bin
/// is not, because of `OFF_THE_END`.
#[inline(always)]
pub(super) fn has_clear_bin(ulps: f64) -> bool {
    /// This many steps of an f64 are at least 2⁻²⁸ of it, which is more than `OFF_THE_END` takes.
    const NEAR: u64 = 1 << 25;
    ulps.to_bits().wrapping_sub(1) % (1 << DROPPED_BITS) >= NEAR
}

pub(super) fn end_of(bin: usize) -> f64 {
    match bin {
        LAST_BIN => f64::INFINITY,
        _ => f64::from_bits(SMALLEST_END.to_bits() + ((bin as u64) << DROPPED_BITS)),
    }
}

impl Distribution {
    #[inline]
    pub fn record(&mut self, ulps: Magnitude, count: u64) {
        self.add(bin_of(ulps.to_f64() * OFF_THE_END).min(LAST_BIN), count);
    }

    #[inline]
    fn add(&mut self, bin: usize, count: u64) {
        if self.counts.len() <= bin {
            self.counts.resize(bin + 1, 0);
        }
        self.counts[bin] = self.counts[bin].saturating_add(count);
    }

    pub fn merge(&mut self, other: &Self) {
        other.counts.iter().enumerate().for_each(|(bin, &count)| self.add(bin, count));
    }

    pub fn remove_largest(&mut self, mut count: u64) {
        for held in self.counts.iter_mut().rev() {
            let removed = count.min(*held);
            (*held, count) = (*held - removed, count - removed);
        }
    }

    /// The bins that are not empty, smallest first.
    pub fn bins(&self) -> impl Iterator<Item = Bin> {
        let used = self.counts.iter().enumerate().filter(|(_, count)| **count > 0);
        used.map(|(bin, &count)| Bin { above: end_of(bin.max(1) - 1), up_to: end_of(bin), count })
    }

    /// The number of errors over `end`, which is the end of a bin.
    pub fn count_over(&self, end: f64) -> u64 {
        self.bins().filter(|bin| bin.up_to > end).map(|bin| bin.count).fold(0, u64::saturating_add)
    }
}

/// The upper end and the count of each bin: `0.5:948,0.625:12,inf:1`.
impl fmt::Display for Distribution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bins = self.bins().map(|bin| format!("{}:{}", float_text(bin.up_to), bin.count));
        f.write_str(&bins.collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Distribution {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let mut distribution = Self::default();
        for item in text.split(',') {
            let (end, count) = item.split_once(':').ok_or(())?;
            let (end, count) = end.parse().ok().zip(count.parse().ok()).ok_or(())?;
            let bin = bin_of(end).min(LAST_BIN);
            if end_of(bin) != end || bin < distribution.counts.len() || count == 0 {
                return Err(());
            }
            distribution.add(bin, count);
        }
        Ok(distribution)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_on_the_end_of_a_bin_is_in_it_however_it_was_measured() {
        let mut distribution = Distribution::default();
        for ulps in [0.0, 0.5, 0.51, 1.0, 1f64.next_up(), 1.01, 45.0, 2f64.powi(64), 2e19] {
            distribution.record(Magnitude::new(ulps, 0), 1);
        }
        distribution.record(Magnitude::INFINITE, 2);
        let text = "0.5:2,0.625:1,1:2,1.25:1,48:1,1.8446744073709552e19:1,inf:3";
        assert_eq!(distribution.to_string(), text);
        assert_eq!([0.5, 1.0, 48.0].map(|end| distribution.count_over(end)), [9, 6, 4]);
        assert_eq!(text.parse(), Ok(distribution));
    }

    #[test]
    fn only_what_we_write_is_read() {
        for text in ["", "0.5", "0.4:1", "1.1:1", "nan:1", "-1:1", "1:1,0.5:1", "1:1,1:1", "1:0"] {
            assert_eq!(text.parse::<Distribution>(), Err(()), "{text}");
        }
    }
}
