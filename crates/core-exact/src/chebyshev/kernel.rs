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

use num_bigint::{BigInt, BigUint};

pub(crate) const LIMB_BITS: u64 = 61;
/// Cells are computed in blocks of this many: one cache line of each limb.
pub(crate) const BLOCK: usize = 8;
type Block = [u64; BLOCK];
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
    /// Where in `previous` the neighbours of the first cell lie.
    pub(super) neighbours: [usize; 8],
    /// From [`constant_limbs`].
    pub(super) constant: &'a [u64],
    pub(super) stride: usize,
    pub(super) blocks: usize,
}

// Only inlined code is compiled for the back end's instructions, so there are no closures here.
impl Row<'_> {
    #[inline(always)]
    pub(super) fn step(mut self) {
        self.step_limb::<false>(0);
        for limb in 1..self.constant.len() {
            self.step_limb::<true>(limb);
        }
    }

    /// Computes one limb, and finishes the limb below: that one gets the two bits that the division
    /// shifts out of this one, and passes up its carry.
    #[inline(always)]
    fn step_limb<const HAS_LOWER: bool>(&mut self, limb: usize) {
        let (first, count, constant) = (limb * self.stride, self.blocks, self.constant[limb]);
        let bias = if limb + 1 == self.constant.len() { SIGN } else { 0 };
        let mut neighbours: [&[Block]; 8] = [&[]; 8];
        for (blocks, index) in neighbours.iter_mut().zip(self.neighbours) {
            *blocks = &self.previous[index + first..].as_chunks().0[..count];
        }
        let (before, cells) = self.cells.split_at_mut(first);
        let cells: &mut [Block] = &mut cells.as_chunks_mut().0[..count];
        let lower: &mut [Block] = if HAS_LOWER {
            &mut before[first - self.stride..].as_chunks_mut().0[..count]
        } else {
            &mut []
        };

        for block in 0..count {
            let mut sum = [bias; BLOCK];
            for neighbour in &neighbours {
                for (sum, term) in sum.iter_mut().zip(&neighbour[block]) {
                    *sum = sum.wrapping_add(*term);
                }
            }
            let mut new = cells[block];
            for lane in 0..BLOCK {
                new[lane] = (sum[lane] >> 2).wrapping_add(constant).wrapping_sub(new[lane]);
            }
            if HAS_LOWER {
                let mut finished = lower[block];
                for lane in 0..BLOCK {
                    let whole = finished[lane].wrapping_add((sum[lane] & 3) << (LIMB_BITS - 2));
                    finished[lane] = whole & MASK;
                    new[lane] = new[lane].wrapping_add(whole >> LIMB_BITS);
                }
                lower[block] = finished;
            }
            cells[block] = new;
        }
    }
}
