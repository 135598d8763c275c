//! Long integers in a form whose sums are plain vector additions.
//!
//! A number is cut into limbs of 48 bits, each in a 64-bit word. A move multiplies a limb by at
//! most 8, so the spare bits last five moves before any carry has to be passed on.

use std::array::from_fn;

use knight_machine::Kernel;
use knight_machine::simd::Simd;
use num_bigint::BigUint;

pub(crate) const LIMB_BITS: u64 = 48;
/// Carrying leaves a limb below 2⁴⁸ + 2¹⁶, and 8⁵ times that is below 2⁶⁴.
pub(crate) const MOVES_A_CARRY: u64 = 5;
pub(crate) const LIMBS: usize = 8;
const MASK: u64 = (1 << LIMB_BITS) - 1;

/// Consecutive limbs of one number, lowest first: one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct LimbLine(pub(crate) [u64; LIMBS]);

impl LimbLine {
    /// What the highest limb has to pass on to the next line.
    #[inline(always)]
    pub(crate) fn overflow(&self) -> u64 {
        self.0[LIMBS - 1] >> LIMB_BITS
    }
}

/// One move: each line of `next` becomes the sum of its node's neighbours in `last`.
pub(crate) struct Gather<'a> {
    pub(crate) last: &'a [LimbLine],
    pub(crate) neighbours: &'a [[u32; 8]],
    pub(crate) next: &'a mut [LimbLine],
}

impl Kernel for Gather<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for (line, neighbours) in self.next.iter_mut().zip(self.neighbours) {
            // A vector has at least two words.
            let mut sums = [simd.repeat(0); LIMBS / 2];
            let sums = &mut sums[..LIMBS / S::WORDS];
            for &node in neighbours {
                let term = &self.last[node as usize].0;
                for (at, sum) in sums.iter_mut().enumerate() {
                    *sum = simd.plus(*sum, simd.load_words(&term[at * S::WORDS..]));
                }
            }
            for (at, &sum) in sums.iter().enumerate() {
                simd.store_words(&mut line.0[at * S::WORDS..], sum);
            }
        }
    }
}

/// Passes the high bits of each limb up by one limb. `below` is the line under each, if any.
pub(crate) struct Carry<'a> {
    pub(crate) lines: &'a mut [LimbLine],
    pub(crate) below: &'a [LimbLine],
}

impl Kernel for Carry<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for (node, line) in self.lines.iter_mut().enumerate() {
            let mut earlier = simd.repeat(self.below.get(node).map_or(0, LimbLine::overflow));
            for words in line.0.chunks_exact_mut(S::WORDS) {
                let limbs = simd.load_words(words);
                let carries = simd.shift_right(limbs, LIMB_BITS as u32);
                let incoming = simd.slide(earlier, carries, S::WORDS - 1);
                simd.store_words(words, simd.plus(simd.and(limbs, simd.repeat(MASK)), incoming));
                earlier = carries;
            }
        }
    }
}

/// The lines of `number`, lowest first.
pub(crate) fn split(number: &BigUint) -> impl Iterator<Item = LimbLine> {
    const LIMB_BYTES: usize = LIMB_BITS as usize / 8;
    let bytes = number.to_bytes_le();
    (0..bytes.len().div_ceil(LIMB_BYTES * LIMBS)).map(move |line| {
        LimbLine(from_fn(|limb| {
            let bytes = bytes.iter().skip((line * LIMBS + limb) * LIMB_BYTES).take(LIMB_BYTES);
            bytes.rfold(0, |higher, &byte| higher << 8 | u64::from(byte))
        }))
    })
}

/// The number that these lines spell, lowest first, whether or not they have carried.
pub(crate) fn join<'a>(lines: impl ExactSizeIterator<Item = &'a LimbLine>) -> BigUint {
    /// The 32-bit digits in a line.
    const DIGITS: usize = 12;
    let (length, mut short, mut long) = (DIGITS * lines.len() + 1, [0; DIGITS + 1], Vec::new());
    // A sweep joins millions of counts, and most have one line. Those need no allocation here.
    let digits = if length == short.len() {
        &mut short[..]
    } else {
        long.resize(length, 0);
        &mut long[..]
    };
    let mut pending: u128 = 0;
    for (line, digits) in lines.zip(digits.as_chunks_mut::<DIGITS>().0) {
        for (pair, three) in line.0.as_chunks::<2>().0.iter().zip(digits.as_chunks_mut().0) {
            pending += u128::from(pair[0]) + (u128::from(pair[1]) << LIMB_BITS);
            *three = [pending as u32, (pending >> 32) as u32, (pending >> 64) as u32];
            pending >>= 96;
        }
    }
    digits[length - 1] = u32::try_from(pending).expect("a limb overflows by at most 16 bits");
    BigUint::from_slice(
        &digits[..digits.iter().rposition(|&digit| digit != 0).map_or(0, |top| top + 1)],
    )
}
