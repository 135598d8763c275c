//! Makes several moves on each tile while it is in the cache.
//!
//! A square needs the squares up to two away from the move before. So each later move shifts the
//! tile up and to the left, onto squares whose neighbours are done. Nothing is computed twice, and
//! two layers suffice: a value is overwritten only by a square that needed all of its readers.

use std::ops::Range;

use knight_machine::Backend;

use super::Fold;
use super::fold::LINE;
use super::kernel::Block;
use super::region::Region;

/// The shape of a tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiling {
    pub(super) rows: usize,
    /// A multiple of `LINE`.
    pub(super) cols: usize,
    pub(super) moves: usize,
    /// The squares a move from which threads pay for waking them.
    pub(super) worth_sharing: usize,
}

impl Tiling {
    pub(super) fn suited_to(fold: Fold) -> Self {
        let tune = |name: &str, default: usize| {
            std::env::var(name).map_or(default, |v| v.parse().unwrap())
        };
        if fold.squares() < 2000.0 {
            return Self {
                rows: usize::MAX / 2,
                cols: usize::MAX / 2,
                moves: 16,
                worth_sharing: 30_000,
            };
        }
        Self {
            rows: tune("TR", 32),
            cols: tune("TC", 256),
            moves: tune("TM", 16),
            worth_sharing: tune("TS", 30_000),
        }
    }
}

/// Some consecutive moves, and how to make them.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub(super) region: &'a Region,
    pub(super) backend: Backend,
    pub(super) tiling: Tiling,
    /// The moves made before the pass.
    pub(super) made: u64,
    pub(super) moves: usize,
}

/// The same run of whole rows of both layers. Move m is written to layer m mod 2.
pub(super) struct Slab<'a> {
    pub(super) layers: [&'a mut [f64]; 2],
    /// The cell of the layers at which the run begins.
    pub(super) offset: usize,
}

impl Pass<'_> {
    /// Makes each move of the pass, counted from 0, on the rows that `rows_of` gives for it.
    pub(super) fn run(&self, slab: &mut Slab<'_>, rows_of: impl Fn(usize) -> Range<usize>) {
        let fold = &self.region.fold;
        let (first, last) = (rows_of(0), rows_of(self.moves - 1));
        for left in (0..fold.cols + LINE * self.moves).step_by(self.tiling.cols) {
            for top in
                (first.start..first.end.max(last.end) + 2 * self.moves).step_by(self.tiling.rows)
            {
                for step in 0..self.moves {
                    let rows = shifted(top, self.tiling.rows, 2 * step, rows_of(step));
                    let cols = shifted(left, self.tiling.cols, LINE * step, 0..fold.cols);
                    let above_diagonal = fold.is_triangle() && rows.end <= cols.start;
                    if !(rows.is_empty() || cols.is_empty() || above_diagonal) {
                        self.block(slab, self.made + step as u64 + 1, rows, cols);
                    }
                }
            }
        }
    }

    fn block(&self, slab: &mut Slab<'_>, moves: u64, rows: Range<usize>, cols: Range<usize>) {
        let [even, odd] = &mut slab.layers;
        let (last, next) = if moves.is_multiple_of(2) { (odd, even) } else { (even, odd) };
        let (fold, cone) = (&self.region.fold, self.region.after(moves));
        self.backend.run(Block { fold, cone, last, next, offset: slab.offset, rows, cols });
    }
}

/// The `length` places from `start`, moved back `by` places and cut to `limits`.
fn shifted(start: usize, length: usize, by: usize, limits: Range<usize>) -> Range<usize> {
    start.saturating_sub(by).max(limits.start)..(start + length).saturating_sub(by).min(limits.end)
}
