//! Makes several moves on each tile while it is in the cache.
//!
//! A square needs the squares up to two away from the move before. So each later move shifts the
//! tile up and to the left, onto squares whose neighbours are done. Nothing is computed twice, and
//! two layers suffice: a value is overwritten only by a square that needed all of its readers.

use std::ops::Range;

use knight_machine::simd::Simd;
use knight_machine::{Backend, Kernel};

use super::kernel::Move;
use super::region::Region;
use crate::fold::{Fold, LINE};

/// The shape of a tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiling {
    pub(super) rows: usize,
    /// The width, a multiple of `LINE`.
    pub(super) cells: usize,
    pub(super) moves: usize,
    /// The squares a move from which threads pay for waking them.
    pub(super) worth_sharing: usize,
}

impl Tiling {
    /// Both layers of this many squares fit in a second-level cache of 512 KiB.
    const CACHED_SQUARES: f64 = 25_000.0;
    /// From here on they no longer fit in a third-level cache.
    const UNCACHED_SQUARES: f64 = 1e6;

    /// Whether `fold` is large enough for threads.
    pub(super) fn shares(&self, fold: &Fold) -> bool {
        fold.squares() >= self.worth_sharing as f64
    }

    pub(super) fn suited_to(fold: Fold) -> Self {
        // A tile and its wake take about 400 KiB. More moves spare the memory, but they widen the
        // wedges between bands, on which fewer threads can work.
        let tiled = Self { rows: 16, cells: 512, moves: 8, worth_sharing: 40_000 };
        match fold.squares() {
            ..Self::CACHED_SQUARES => {
                Self { rows: usize::MAX / 2, cells: usize::MAX / 4, moves: 64, ..tiled }
            }
            Self::UNCACHED_SQUARES.. => Self { moves: 16, ..tiled },
            _ => tiled,
        }
    }
}

/// Some consecutive moves, and how to make them.
#[derive(Clone, Copy)]
pub(super) struct MoveBatch<'a> {
    pub(super) region: &'a Region,
    pub(super) backend: Backend,
    pub(super) tiling: Tiling,
    /// The moves made before the batch.
    pub(super) made: u64,
    pub(super) moves: usize,
}

/// The same run of whole rows of both layers. Move m is written to layer m mod 2.
pub(super) struct RowBand<'a> {
    pub(super) layers: [&'a mut [f64]; 2],
    /// The cell of the layers at which the run begins.
    pub(super) offset: usize,
}

impl MoveBatch<'_> {
    /// Whether the kernel divides by 8. It has to while it skips squares that no edge has reached,
    /// since those still hold 1. Later the shared exponent takes the division, which rounds nothing.
    pub(super) fn divides(&self) -> bool {
        self.region.after(self.made + 1).has_untouched()
    }

    /// Makes each move of the batch, counted from 0, on the rows that `rows_of` gives for it.
    pub(super) fn run(&self, part: &mut RowBand<'_>, rows_of: &dyn Fn(usize) -> Range<usize>) {
        match (self.region.fold.spacing(), self.divides()) {
            (1, true) => self.backend.run(Tiles::<1, true> { batch: self, part, rows_of }),
            (1, false) => self.backend.run(Tiles::<1, false> { batch: self, part, rows_of }),
            (_, true) => self.backend.run(Tiles::<2, true> { batch: self, part, rows_of }),
            (_, false) => self.backend.run(Tiles::<2, false> { batch: self, part, rows_of }),
        }
    }
}

/// The loop over tiles. It is compiled for each spacing, since small boards feel every branch.
struct Tiles<'a, 'b, const SPACING: usize, const DIVIDES: bool> {
    batch: &'a MoveBatch<'a>,
    part: &'a mut RowBand<'b>,
    rows_of: &'a dyn Fn(usize) -> Range<usize>,
}

impl<const SPACING: usize, const DIVIDES: bool> Kernel for Tiles<'_, '_, SPACING, DIVIDES> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { batch: &MoveBatch { region: &region, tiling, made, moves, .. }, part, rows_of } =
            self;
        let (fold, offset) = (&region.fold, part.offset);
        let height = rows_of(0).start..rows_of(0).end.max(rows_of(moves - 1).end) + 2 * moves;
        assert!(fold.spacing() == SPACING);
        let (width, line) = (tiling.cells * SPACING, LINE * SPACING);
        for left in (0..fold.cols + line * moves).step_by(width) {
            for top in height.clone().step_by(tiling.rows) {
                for step in 0..moves {
                    let rows = shifted(top, tiling.rows, 2 * step, rows_of(step));
                    let cols = shifted(left, width, line * step, 0..fold.cols);
                    let above_diagonal = fold.is_triangle() && rows.end <= cols.start;
                    if rows.is_empty() || cols.is_empty() || above_diagonal {
                        continue;
                    }
                    let (at, [even, odd]) = (made + step as u64 + 1, &mut part.layers);
                    let (last, next) = if at.is_multiple_of(2) { (odd, even) } else { (even, odd) };
                    Move { fold, last, next, offset, number: at }.block::<S, DIVIDES>(
                        simd,
                        &region.after(at),
                        rows,
                        cols,
                    );
                }
            }
        }
    }
}

/// The `length` places from `start`, moved back `by` places and cut to `limits`.
fn shifted(start: usize, length: usize, by: usize, limits: Range<usize>) -> Range<usize> {
    start.saturating_sub(by).max(limits.start)..(start + length).saturating_sub(by).min(limits.end)
}
