//! The two latest vectors of Clenshaw's recurrence, as long integers on a folded board.

use knight_board::Square;
use knight_machine::simd::Simd;
use knight_machine::{Backend, Kernel};
use num_bigint::{BigInt, BigUint};
use rayon::prelude::*;

use super::kernel::{self, BLOCK, Row};
use super::layout::Layout;
use crate::folded_board::Cell;

/// The words of one task. Less work than this does not pay for waking a thread.
const WORDS_A_TASK: usize = 32_768;

/// A number for each cell: row by row, and within a row limb by limb. The first row, and the block
/// before each limb of a row, stand for the squares off the board and stay 0.
struct Vector {
    words: Vec<u64>,
    /// The words to skip, so that blocks begin on cache lines.
    skip: usize,
    /// In order, the index of each ghost, and of the cell that it copies.
    ghosts: Vec<(usize, usize)>,
}

#[derive(Clone, Copy)]
struct Shape {
    layout: Layout,
    /// The words from one limb of a cell to the next.
    stride: usize,
    /// The words from one row to the next.
    row_words: usize,
}

pub(super) struct Grid {
    shape: Shape,
    backend: Backend,
    /// The limbs in use. The numbers begin small, so limbs are added as they grow.
    limbs: usize,
    /// The vectors of the latest even step and the latest odd step.
    vectors: [Vector; 2],
}

impl Shape {
    /// The index of the lowest limb of a cell, or of a 0 for `None`.
    fn index(&self, cell: Option<Cell>) -> usize {
        cell.map_or(0, |(row, col)| {
            (row as usize + 1) * self.row_words + BLOCK + self.layout.position(col) as usize
        })
    }

    fn zeros(&self, parity: u64) -> Vector {
        let rows = self.layout.rows();
        let words = vec![0; (rows as usize + 1) * self.row_words + BLOCK];
        let skip = (BLOCK - words.as_ptr().addr() / size_of::<u64>() % BLOCK) % BLOCK;
        let ghosts = (0..rows)
            .flat_map(|row| self.layout.ghosts(row))
            .filter(|&(ghost, _)| self.layout.holds(parity, ghost))
            .map(|(ghost, original)| (self.index(Some(ghost)), self.index(original)));
        Vector { words, skip, ghosts: ghosts.collect() }
    }
}

/// Some consecutive rows' part of a step.
struct Band<'a> {
    shape: &'a Shape,
    step: u64,
    first_row: i64,
    rows: &'a mut [u64],
    /// The whole vector of the step before.
    previous: &'a [u64],
    constant: &'a [u64],
}

impl Kernel for Band<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { shape, step, first_row, rows, previous, constant } = self;
        let Shape { layout, stride, row_words } = *shape;
        for (row, cells) in (first_row..).zip(rows.chunks_exact_mut(row_words)) {
            let active = layout.active_blocks(step, row);
            let (first, held_cols) = (BLOCK * (active.start + 1), layout.held_cols(step, row));
            let mut around = [0; 4];
            for (index, down) in around.iter_mut().zip([-2, -1, 1, 2]) {
                let stored_row = layout.canonical_row(row + down).map_or(0, |row| row as usize + 1);
                *index = stored_row * row_words + first;
            }
            let (cells, blocks) = (&mut cells[first..], active.len());
            Row { cells, previous, around, held_cols, constant, stride, blocks }.step(simd);
        }
    }
}

impl Grid {
    /// Zeros, with room for numbers whose size is at most `largest`.
    pub(super) fn new(layout: Layout, largest: &BigUint, backend: Backend) -> Self {
        let stride = layout.stride();
        let shape = Shape { layout, stride, row_words: stride * kernel::limbs_for(largest) };
        Self { shape, backend, limbs: 1, vectors: [shape.zeros(0), shape.zeros(1)] }
    }

    /// Whether a step can be large enough to be shared among threads.
    pub(super) fn is_large(&self) -> bool {
        self.vectors[0].words.len() >= 2 * WORDS_A_TASK
    }

    /// Makes room for numbers whose size is at most `largest`.
    pub(super) fn widen(&mut self, largest: &BigUint) {
        let Shape { stride, row_words, .. } = self.shape;
        while self.limbs < kernel::limbs_for(largest) {
            for vector in &mut self.vectors {
                for row in vector.words[vector.skip..].chunks_exact_mut(row_words) {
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

    /// Replaces b_(`step` + 2) by b_`step`.
    pub(super) fn step(&mut self, step: u64, coefficient: &BigUint) {
        let (shape, backend, limbs) = (self.shape, self.backend, self.limbs);
        let [even, odd] = &mut self.vectors;
        let (next, previous) = if step.is_multiple_of(2) { (even, &*odd) } else { (odd, &*even) };
        let (words, previous) = (&mut next.words[next.skip..], &previous.words[previous.skip..]);
        let constant = kernel::constant_limbs(coefficient, limbs);

        let rows = shape.layout.active_rows(step);
        let span =
            (rows.start as usize + 1) * shape.row_words..(rows.end as usize + 1) * shape.row_words;
        let active = &mut words[span.clone()];
        let band = |first_row: i64, rows: &mut [u64]| {
            backend.run(Band {
                shape: &shape,
                step,
                first_row,
                rows,
                previous,
                constant: &constant,
            });
        };
        let middle_blocks = shape.layout.active_blocks(step, rows.start.midpoint(rows.end - 1));
        let rows_a_task = WORDS_A_TASK.div_ceil(middle_blocks.len().max(1) * BLOCK * limbs);
        if (rows.end - rows.start) as usize >= 2 * rows_a_task {
            let tasks = active.par_chunks_mut(rows_a_task * shape.row_words).enumerate();
            tasks.for_each(|(task, words)| band(rows.start + (task * rows_a_task) as i64, words));
        } else {
            band(rows.start, active);
        }

        let ghosts_before = |at: usize| next.ghosts.partition_point(|&(ghost, _)| ghost < at);
        let ghosts = &next.ghosts[ghosts_before(span.start)..ghosts_before(span.end)];
        for &(ghost, original) in ghosts {
            for limb in (0..limbs).map(|limb| limb * shape.stride) {
                words[ghost + limb] = words[original + limb];
            }
        }
    }

    /// The number of `square` in the latest even step.
    pub(super) fn get(&self, square: Square) -> BigInt {
        let (cell, even) = (self.shape.layout.cell(square), &self.vectors[0]);
        assert!(self.shape.layout.holds(0, cell), "only the other colour was computed");
        let lowest = even.skip + self.shape.index(Some(cell));
        kernel::join((0..self.limbs).map(|limb| even.words[lowest + limb * self.shape.stride]))
    }
}
