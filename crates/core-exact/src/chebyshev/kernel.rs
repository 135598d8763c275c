//! One step of Clenshaw's recurrence on one row, in long signed integers:
//!
//! ```text
//! new = constant + ⌊sum of the eight neighbours / 4⌋ − old
//! ```
//!
//! In step j, `new` is a cell of b_j, the constant is p_j, the neighbours are the cells of b_(j+1)
//! that are one move away, and `old` is the same cell of b_(j+2).
//!
//! A number is cut into *limbs* of 61 bits, each in a 64-bit word, so that the sum of eight limbs
//! still fits a word. The top limb is signed, and the others are not. A row stores the lowest limbs
//! of all its cells, then the next limbs of all, and so on. A SIMD register therefore holds the same
//! limb of several cells, and the result is the same for registers of any width.
//!
//! Whole blocks of cells are computed, so some cells are included that no result depends on. Only
//! those can overflow, and they wrap harmlessly.

use knight_machine::simd::WordSimd;
use num_bigint::{BigInt, BigUint};

pub(crate) const LIMB_BITS: u64 = 61;
/// The cells in a *block*, the smallest run that is computed. One limb of a block fills a cache line.
pub(crate) const BLOCK: usize = 8;
const MASK: u64 = (1 << LIMB_BITS) - 1;
/// AVX2 has no signed right shift for 64-bit words. Adding this to a signed sum makes it
/// non-negative, so that the unsigned shift can divide it.
const SIGN: u64 = 1 << 63;

/// How many limbs hold every number from −`largest` to `largest`.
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

/// The limbs of `constant`, with two corrections that save [`RowStep::step`] work in its loop.
///
/// Each limb but the top one borrows 2⁶¹ from the limb above, so that it stays non-negative when
/// the old limb is subtracted. And the top limb is lowered by `SIGN` / 4, which cancels the `SIGN`
/// that is added to the neighbours' top limbs before their sum is divided by 4.
pub(super) fn constant_limbs(constant: &BigUint, limbs: usize) -> Vec<u64> {
    let limb = |at: usize| {
        let bits = (constant >> (LIMB_BITS * at as u64)).iter_u64_digits().next().unwrap_or(0);
        let adjustment = if at + 1 < limbs { 1 << LIMB_BITS } else { (SIGN / 4).wrapping_neg() };
        (bits & MASK).wrapping_add(adjustment).wrapping_sub(u64::from(at > 0))
    };
    (0..limbs).map(limb).collect()
}

/// The inputs and the output of one step on one row.
pub(super) struct RowStep<'a> {
    /// The row of b_(j+2), from the first cell to compute. The step overwrites it with b_j.
    pub(super) cells: &'a mut [u64],
    /// The vector b_(j+1), which holds the neighbours.
    pub(super) previous: &'a [u64],
    /// Four indices into `previous`: the position of the first cell to compute, in the rows that
    /// are 2 up, 1 up, 1 down and 2 down from this one.
    pub(super) around: [usize; 4],
    /// Which columns the row stores: 0 for the even ones, 1 for the odd, or `None` for all.
    pub(super) held_cols: Option<i64>,
    /// p_j, as [`constant_limbs`] gives it.
    pub(super) constant: &'a [u64],
    /// The words from one limb of a cell to its next limb.
    pub(super) stride: usize,
    /// How many blocks to compute.
    pub(super) blocks: usize,
}

/// How many stored cells to the left and right of a cell its neighbours lie.
#[derive(Clone, Copy)]
struct Offsets {
    /// The left and the right offset for the neighbours that are two rows away.
    far: (usize, usize),
    /// The offset to both sides for the neighbours that are one row away.
    near: usize,
}

// Only inlined code is compiled for the back end's instructions, so there are no closures here.
impl RowStep<'_> {
    #[inline(always)]
    pub(super) fn step<S: WordSimd>(self, simd: S) {
        match self.held_cols {
            None => self.step_limbs(simd, Offsets { far: (1, 1), near: 2 }),
            // Cell i of this row is column 2i. The rows two away store the odd columns, so there
            // the neighbours 2i − 1 and 2i + 1 are the cells i − 1 and i.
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

    /// Computes one limb of every cell, and finishes the limb below it. Dividing by 4 shifts two
    /// bits out of this limb, which are added at the top of the lower limb. Whatever then exceeds
    /// 61 bits in the lower limb is carried into this one.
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

/// Reads two rows from left to right, one SIMD register at a time, and adds them cell by cell.
///
/// Every load is aligned. The neighbours to the left and right are then found by shifting words
/// between adjacent registers, which is faster than an unaligned load for each neighbour.
struct RowPair<'a, S: WordSimd> {
    /// The two rows, beginning one register to the right of the first cell.
    ahead: [&'a [u64]; 2],
    /// The sum of the two rows, one register to the left of the current cells.
    before: S::Words,
    /// The sum of the two rows at the current cells.
    here: S::Words,
}

impl<'a, S: WordSimd> RowPair<'a, S> {
    /// Prepares to read `words` cells of each row. `first` holds the index in `all` of each row's
    /// first cell.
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

    /// For each current cell, the sum of its four neighbours in the two rows. Then moves one
    /// register to the right. `at` counts the cells that were read before.
    #[inline(always)]
    fn next_neighbours(&mut self, simd: S, at: usize, (left, right): (usize, usize)) -> S::Words {
        let Self { ahead: [one, other], before, here } = *self;
        let after = simd.plus(simd.load_words(&one[at..]), simd.load_words(&other[at..]));
        (self.before, self.here) = (here, after);
        simd.plus(simd.slide(before, here, S::WORDS - left), simd.slide(here, after, right))
    }
}
