//! A truth as two doubles, from which the error of a float takes two subtractions.
//! `docs/enclosures.md` has the proof.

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
    /// The least and the most that the first `HEAD_BITS` bits of the truth can be.
    pub(crate) leading: [u128; 2],
}

impl Pair {
    /// A pair is less than this many ULPs from its truth.
    pub(crate) const WIDTH: f64 = 1.0 / (1u64 << FRACTION_BITS) as f64;
    /// A smaller error in ULPs is computed from the pair with no rounding.
    pub(crate) const EXACT_BELOW: f64 = (1u64 << (f64::MANTISSA_DIGITS - FRACTION_BITS)) as f64;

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
        Some(Self { log2: head.log2, whole, fraction, leading })
    }
}
