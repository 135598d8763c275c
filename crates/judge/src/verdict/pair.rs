//! A truth as two doubles, from which the error of a float takes a few subtractions.
//! `docs/internals/enclosures.md` has the proof.

use core_exact::{HEAD_BITS, Head};

use crate::claim::Precision;

/// The bits of a pair after the last place of the type.
const FRACTION_BITS: u32 = 40;

/// A nonzero truth in ULPs, rounded to odd: it is the truth itself if that is a multiple of 2⁻³⁹,
/// and else the midpoint of the two multiples around it. So it compares with any such multiple as
/// the truth does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    /// ⌊log₂⌋ of the truth.
    pub(crate) log2: i128,
    /// The whole ULPs.
    pub(crate) whole: f64,
    /// The rest, in [0, 1).
    pub(crate) fraction: f64,
    /// The truth, cut to 53 bits.
    pub(crate) in_ulps: f64,
    /// The least and the most that the first `HEAD_BITS` bits of the truth can be.
    pub(crate) leading: [u128; 2],
}

impl Pair {
    /// A pair is less than this many ULPs from its truth.
    pub(crate) const WIDTH: f64 = 1.0 / (1u64 << FRACTION_BITS) as f64;
    /// Every f64 from this size up is a multiple of 2⁻³⁹.
    pub(crate) const ON_THE_GRID: f64 = (1u64 << (f64::MANTISSA_DIGITS - FRACTION_BITS)) as f64;

    /// The head of a truth of exactly 1.
    pub(crate) const ONE: Head = Head { log2: 0, bits: 1 << (HEAD_BITS - 1), slack: 0 };

    /// The pair of a truth, if all within `head` have the same pair. Unless `head` is [`Self::ONE`],
    /// the truth has to be under 1.
    #[inline(always)]
    pub(crate) fn new(head: Head, precision: Precision) -> Option<Self> {
        let cap = if head.log2 == -1 { (1 << HEAD_BITS) - 1 } else { u128::MAX };
        let leading = [head.bits, (head.bits + head.slack).min(cap)];
        let cut = HEAD_BITS as u32 - precision.bits() - (FRACTION_BITS - 1);
        // The cut is in the lower word, so the bits around it are found with no wide shift.
        let (below, crossed) = ((1u64 << cut) - 1, leading[0] ^ leading[1]);
        let is_between = head.bits as u64 & below != 0;
        if head.slack > 0 && (!is_between || crossed > u128::from(below)) {
            return None;
        }
        let odd = head.bits >> (cut - 1) & !1 | u128::from(is_between);
        let whole = (odd >> FRACTION_BITS) as i64 as f64;
        let fraction = (odd % (1 << FRACTION_BITS)) as i64 as f64 * Self::WIDTH;
        let spare_bits = f64::MANTISSA_DIGITS - precision.bits();
        let in_ulps = (head.bits >> (HEAD_BITS - 53)) as i64 as f64 / f64::from(1 << spare_bits);
        Some(Self { log2: head.log2, whole, fraction, in_ulps, leading })
    }

    /// The signed error of a `result` in ULPs against the pair `whole` + `fraction`, rounded
    /// away from 0 as a [`Magnitude`](super::Magnitude) is. The flag is false if the error against
    /// the truth itself could round to another float, which takes a result that is nearly 0.
    #[inline(always)]
    pub(crate) fn error(result: f64, whole: f64, fraction: f64) -> (f64, bool) {
        // Knuth's two-sum finds what the first subtraction loses, and Dekker's what the last one does.
        let high = result - whole;
        let taken = result - high;
        let low = (result - (high + taken)) + (taken - whole) - fraction;
        let nearest = high + low;
        let rest = low - (nearest - high);
        let is_on_the_grid = (result.abs() >= Self::ON_THE_GRID) | (result == 0.0);
        let error = f64::from_bits(nearest.to_bits().wrapping_add(u64::from(rest * nearest > 0.0)));
        (error, is_on_the_grid | (rest.abs() >= 2.0 * Self::WIDTH))
    }
}
