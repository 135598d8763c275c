//! One step of Clenshaw's recurrence on one row, in long signed integers:
//!
//! ```text
//! new = constant + ⌊sum of the eight neighbours / 4⌋ − old
//! ```
//!
//! A number is cut into limbs of 61 bits, so that eight of them add up within a 64-bit word. The
//! top limb is signed, and the others are not. The same limb of neighbouring cells lies side by
//! side, so every operation is the same across a vector. The result is exact, whatever the width.
//!
//! Words wrap on overflow. That happens only in cells whose values are never used.

use knight_machine::simd::WordSimd;
use num_bigint::{BigInt, BigUint};

pub(crate) const LIMB_BITS: u64 = 61;
/// Cells are computed in blocks of this many: one cache line of each limb.
pub(crate) const BLOCK: usize = 8;
const MASK: u64 = (1 << LIMB_BITS) - 1;
/// Adding this makes a signed sum non-negative. AVX2 can shift only such numbers.
const SIGN: u64 = 1 << 63;

/// The limbs that hold any number whose size is at most `largest`.
pub(super) fn limbs_for(largest: &BigUint) -> usize {
    (largest.bits() + 1).div_ceil(LIMB_BITS) as usize
}

/// Splits a top limb into an unsigned limb, and the new top limb above it.
pub(super) fn extend_sign(top: u64) -> (u64, u64) {
    (top & MASK, (top.cast_signed() >> LIMB_BITS).cast_unsigned())
}

/// The number with these limbs, lowest first.
pub(super) fn join(mut limbs: impl DoubleEndedIterator<Item = u64>) -> BigInt {
    let top = limbs.next_back().expect("a number has a limb").cast_signed();
    limbs.rfold(top.into(), |higher: BigInt, limb| (higher << LIMB_BITS) + limb)
}

/// The limbs of `constant`, as [`Row::step`] adds them.
///
/// Each limb but the top one borrows 1 from the limb above, so that subtracting the old limb leaves
/// it non-negative. The top one takes back the quarter of `SIGN` that its sum brings.
pub(super) fn constant_limbs(constant: &BigUint, limbs: usize) -> Vec<u64> {
    let limb = |at: usize| {
        let bits = (constant >> (LIMB_BITS * at as u64)).iter_u64_digits().next().unwrap_or(0);
        let adjustment = if at + 1 < limbs { 1 << LIMB_BITS } else { (SIGN / 4).wrapping_neg() };
        (bits & MASK).wrapping_add(adjustment).wrapping_sub(u64::from(at > 0))
    };
    (0..limbs).map(limb).collect()
}

/// One row's part of a step. The next limb of a cell is always `stride` words further.
pub(super) struct Row<'a> {
    /// The old numbers, which the new ones replace, from the first cell to compute.
    pub(super) cells: &'a mut [u64],
    /// The numbers of the step before.
    pub(super) previous: &'a [u64],
    /// Where the first cell lies in the rows of `previous` that are 2 up, 1 up, 1 down and 2 down.
    pub(super) around: [usize; 4],
    /// The parity of the columns that the row holds, unless it holds all.
    pub(super) held_cols: Option<i64>,
    /// From [`constant_limbs`].
    pub(super) constant: &'a [u64],
    pub(super) stride: usize,
    pub(super) blocks: usize,
}

/// How many cells to the side the neighbours lie.
#[derive(Clone, Copy)]
struct Offsets {
    /// To the left and to the right, two rows away.
    far: (usize, usize),
    /// To either side, one row away.
    near: usize,
}

// Only inlined code is compiled for the back end's instructions, so there are no closures here.
impl Row<'_> {
    #[inline(always)]
    pub(super) fn step<S: WordSimd>(self, simd: S) {
        match self.held_cols {
            None => self.step_limbs(simd, Offsets { far: (1, 1), near: 2 }),
            // Cell i is column 2i. Two rows away, it was column 2i + 1.
            Some(0) => self.step_limbs(simd, Offsets { far: (1, 0), near: 1 }),
            Some(_) => self.step_limbs(simd, Offsets { far: (0, 1), near: 1 }),
        }
    }

    #[inline(always)]
    fn step_limbs<S: WordSimd>(mut self, simd: S, offsets: Offsets) {
        self.step_limb::<S, false>(simd, offsets, 0);
        for limb in 1..self.constant.len() {
            self.step_limb::<S, true>(simd, offsets, limb);
        }
    }

    /// Computes one limb, and finishes the limb below: that one gets the two bits that the division
    /// shifts out of this one, and passes up its carry.
    #[inline(always)]
    fn step_limb<S: WordSimd, const HAS_LOWER: bool>(
        &mut self,
        simd: S,
        offsets: Offsets,
        limb: usize,
    ) {
        let (first, words, previous) = (limb * self.stride, self.blocks * BLOCK, self.previous);
        let [two_up, one_up, one_down, two_down] = self.around;
        let mut far = RowPair::new(simd, previous, [two_up + first, two_down + first], words);
        let mut near = RowPair::new(simd, previous, [one_up + first, one_down + first], words);
        let (before, cells) = self.cells.split_at_mut(first);
        let cells = &mut cells[..words];
        let lower = if HAS_LOWER { &mut before[first - self.stride..][..words] } else { &mut [] };
        let bias = simd.repeat(if limb + 1 == self.constant.len() { SIGN } else { 0 });
        let (constant, mask) = (simd.repeat(self.constant[limb]), simd.repeat(MASK));

        for vector in 0..words / S::WORDS {
            let at = vector * S::WORDS;
            let far = far.next_neighbours(simd, at, offsets.far);
            let near = near.next_neighbours(simd, at, (offsets.near, offsets.near));
            let sum = simd.plus(simd.plus(far, bias), near);
            let rest = simd.minus(constant, simd.load_words(&cells[at..]));
            let mut new = simd.plus(simd.shift_right(sum, 2), rest);
            if HAS_LOWER {
                let shifted_out = simd.and(simd.shift_left(sum, LIMB_BITS as u32 - 2), mask);
                let whole = simd.plus(simd.load_words(&lower[at..]), shifted_out);
                simd.store_words(&mut lower[at..], simd.and(whole, mask));
                new = simd.plus(new, simd.shift_right(whole, LIMB_BITS as u32));
            }
            simd.store_words(&mut cells[at..], new);
        }
    }
}

/// The sum of two rows, read from left to right. Vectors are loaded on their alignment and then
/// slid sideways, which is faster than loading each neighbour where it lies.
struct RowPair<'a, S: WordSimd> {
    /// Both rows, from the vector after the first cell's.
    ahead: [&'a [u64]; 2],
    before: S::Words,
    here: S::Words,
}

impl<'a, S: WordSimd> RowPair<'a, S> {
    /// For `words` cells, of which the first lies at `first` in the two rows.
    #[inline(always)]
    fn new(simd: S, all: &'a [u64], first: [usize; 2], words: usize) -> Self {
        let (one, other) = (&all[first[0] - S::WORDS..], &all[first[1] - S::WORDS..]);
        let (one, other) = (&one[..words + 2 * S::WORDS], &other[..words + 2 * S::WORDS]);
        Self {
            ahead: [&one[2 * S::WORDS..], &other[2 * S::WORDS..]],
            before: simd.plus(simd.load_words(one), simd.load_words(other)),
            here: simd.plus(simd.load_words(&one[S::WORDS..]), simd.load_words(&other[S::WORDS..])),
        }
    }

    /// For the next vector of cells, which begins `at`, the sum of their four neighbours.
    #[inline(always)]
    fn next_neighbours(&mut self, simd: S, at: usize, (left, right): (usize, usize)) -> S::Words {
        let Self { ahead: [one, other], before, here } = *self;
        let after = simd.plus(simd.load_words(&one[at..]), simd.load_words(&other[at..]));
        (self.before, self.here) = (here, after);
        simd.plus(simd.slide(before, here, S::WORDS - left), simd.slide(here, after, right))
    }
}
