//! The two latest vectors of Clenshaw's recurrence, as long integers on a folded board.

use knight_board::Square;
use knight_machine::Backend;
use num_bigint::{BigInt, BigUint};

use super::batch::{Batch, Batching};
use super::kernel::{self, BLOCK};
use super::shape::Shape;

/// The words of a [`Shape`], with its blocks on cache lines.
struct Vector {
    words: Vec<u64>,
    /// The words before the first cache line.
    skip: usize,
}

impl Vector {
    fn zeros(shape: &Shape) -> Self {
        let words = vec![0; shape.words() + BLOCK];
        Self { skip: (BLOCK - words.as_ptr().addr() / size_of::<u64>() % BLOCK) % BLOCK, words }
    }

    fn aligned(&mut self) -> &mut [u64] {
        &mut self.words[self.skip..]
    }
}

pub(super) struct Grid {
    shape: Shape,
    backend: Backend,
    batching: Batching,
    /// The limbs in use. The numbers begin small, so limbs are added as they grow.
    limbs: usize,
    /// The vectors of the latest even step and the latest odd step.
    vectors: [Vector; 2],
}

impl Grid {
    /// Zeros.
    pub(super) fn new(shape: Shape, backend: Backend, batching: Batching) -> Self {
        let vectors = [Vector::zeros(&shape), Vector::zeros(&shape)];
        Self { shape, backend, batching, limbs: 1, vectors }
    }

    /// Makes room for numbers whose size is at most `largest`.
    pub(super) fn widen(&mut self, largest: &BigUint) {
        let Shape { stride, row_words, .. } = self.shape;
        while self.limbs < kernel::limbs_for(largest) {
            for vector in &mut self.vectors {
                for row in vector.aligned().chunks_exact_mut(row_words) {
                    let (top, above) = row[(self.limbs - 1) * stride..].split_at_mut(stride);
                    // A limb that is not negative is right as it is, and the one above is still 0.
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

    /// Makes the steps of `coefficients`, from the last down to the first, which is that of step
    /// `lowest`. Step j replaces b_(j + 2) by b_j.
    pub(super) fn steps(&mut self, lowest: usize, coefficients: &[BigUint]) {
        let limbs_of = |coefficient| kernel::constant_limbs(coefficient, self.limbs);
        let constants: Vec<Vec<u64>> = coefficients.iter().rev().map(limbs_of).collect();
        let (first, shape) = ((lowest + coefficients.len() - 1) as u64, &self.shape);
        let (backend, batching) = (self.backend, self.batching);
        let batch = Batch { shape, backend, batching, first, constants: &constants };
        batch.run(self.vectors.each_mut().map(Vector::aligned));
    }

    /// The number of `square` in the latest even step.
    pub(super) fn get(&self, square: Square) -> BigInt {
        let (cell, even) = (self.shape.layout.cell(square), &self.vectors[0]);
        assert!(self.shape.layout.holds(0, cell), "only the other colour was computed");
        let lowest = even.skip + self.shape.index(Some(cell));
        kernel::join((0..self.limbs).map(|limb| even.words[lowest + limb * self.shape.stride]))
    }
}
