//! Holds the two vectors that Clenshaw's recurrence needs at a time, and runs steps on them.

use knight_board::Square;
use knight_machine::Backend;
use num_bigint::{BigInt, BigUint};

use super::batch::{Batching, StepBatch};
use super::kernel::{self, BLOCK};
use super::shape::Shape;

/// One vector b_j, arranged as its [`Shape`] says. It is aligned so that each block is a cache line.
struct AlignedWords {
    words: Vec<u64>,
    /// How many words at the front are unused, so that the rest begin on a cache line.
    skip: usize,
}

impl AlignedWords {
    fn zeros(shape: &Shape) -> Self {
        let words = vec![0; shape.words() + BLOCK];
        Self { skip: (BLOCK - words.as_ptr().addr() / size_of::<u64>() % BLOCK) % BLOCK, words }
    }

    fn aligned(&mut self) -> &mut [u64] {
        &mut self.words[self.skip..]
    }
}

pub(super) struct SeriesGrid {
    shape: Shape,
    backend: Backend,
    batching: Batching,
    /// How many limbs each number has now. The numbers of the first steps are small, and working on
    /// fewer limbs makes those steps faster.
    limbs: usize,
    /// b_j for the latest even j, and b_j for the latest odd j.
    vectors: [AlignedWords; 2],
}

impl SeriesGrid {
    /// Both vectors are 0, as the recurrence needs before its first step.
    pub(super) fn new(shape: Shape, backend: Backend, batching: Batching) -> Self {
        let vectors = [AlignedWords::zeros(&shape), AlignedWords::zeros(&shape)];
        Self { shape, backend, batching, limbs: 1, vectors }
    }

    /// Adds limbs until every number from −`largest` to `largest` fits. No value changes.
    pub(super) fn widen(&mut self, largest: &BigUint) {
        let Shape { stride, row_words, .. } = self.shape;
        while self.limbs < kernel::limbs_for(largest) {
            for vector in &mut self.vectors {
                for row in vector.aligned().chunks_exact_mut(row_words) {
                    let (top, above) = row[(self.limbs - 1) * stride..].split_at_mut(stride);
                    // The new top limb is already 0, which is right unless the number is negative.
                    for (top, above) in top.iter_mut().zip(&mut above[..stride]) {
                        if top.cast_signed() < 0 {
                            (*top, *above) = kernel::extend_sign(*top);
                        }
                    }
                }
            }
            self.limbs += 1;
        }
    }

    /// Makes one step for each of `coefficients`, which are p_j from j = `lowest` upward. The
    /// highest j goes first, and step j overwrites b_(j+2) with b_j.
    pub(super) fn steps(&mut self, lowest: usize, coefficients: &[BigUint]) {
        let limbs_of = |coefficient| kernel::constant_limbs(coefficient, self.limbs);
        let constants: Vec<Vec<u64>> = coefficients.iter().rev().map(limbs_of).collect();
        let (first, shape) = ((lowest + coefficients.len() - 1) as u64, &self.shape);
        let (backend, batching) = (self.backend, self.batching);
        let batch = StepBatch { shape, backend, batching, first, constants: &constants };
        batch.run(self.vectors.each_mut().map(AlignedWords::aligned));
    }

    /// b_j for the latest even j.
    pub(super) fn even(&self) -> &[u64] {
        &self.vectors[0].words[self.vectors[0].skip..]
    }

    /// The entry for `square` in `even`, which is what [`Self::even`] has given since the grid was
    /// last widened.
    pub(super) fn get(&self, even: &[u64], square: Square) -> BigInt {
        let cell = self.shape.layout.cell(square);
        assert!(self.shape.layout.holds(0, cell), "only the other colour was computed");
        let lowest = self.shape.index(Some(cell));
        kernel::join((0..self.limbs).map(|limb| even[lowest + limb * self.shape.stride]))
    }
}
