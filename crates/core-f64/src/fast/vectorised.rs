//! Two layers of f64 over the folded board, and the one exponent that they share.

use knight_machine::{Backend, in_default_mode};

use super::bands;
use super::region::Region;
use super::tiles::{MoveBatch, RowBand, Tiling};
use crate::fold::{Fold, LINE};
use crate::scaled::{Scaled, two_to};

/// The moves from one rescaling to the next. Sums that are not divided by 8 grow in that time from
/// less than 2 to less than 2^769, so no value that matters overflows.
const RESCALE_EVERY: u64 = 256;

/// A nonzero value is at least an eighth of a nonzero value of the move before. So if all are at
/// least 2^`LOWEST` after a rescaling, none is subnormal before the next, and each sum and
/// division rounds as it would with no limit on the exponent.
const LOWEST: i64 = -1022 + 3 * RESCALE_EVERY as i64;

/// The values have drifted too far apart for one exponent, as they do on 2×odd boards.
pub(super) struct RangeTooWide;

#[derive(Debug)]
pub(super) struct Vectorised {
    region: Region,
    backend: Backend,
    tiling: Tiling,
    /// Both layers, from the index `aligned` on.
    cells: Vec<f64>,
    aligned: usize,
    /// A chance is its cell times 2^`exponent`.
    exponent: i64,
    moves: u64,
}

impl Vectorised {
    pub(super) fn new(region: Region, backend: Backend, tiling: Tiling) -> Self {
        let fold = region.fold;
        let mut cells = vec![0.0; 2 * fold.cells() + LINE];
        let aligned = cells.as_ptr().align_offset(LINE * size_of::<f64>()).min(LINE);
        for (layer, moves) in cells[aligned..].chunks_exact_mut(fold.cells()).zip(0..) {
            for row in 0..fold.rows {
                let cols = region.after(0).needed(row..row + 1);
                layer[fold.cells_of(row, cols, moves)].fill(1.0);
            }
            fold.update_ghosts(layer, 0, moves, 0..fold.rows, 0..fold.cols);
        }
        Self { region, backend, tiling, cells, aligned, exponent: 0, moves: 0 }
    }

    pub(super) fn fold(&self) -> Fold {
        self.region.fold
    }

    #[inline(always)]
    pub(super) fn get(&self, (row, col): (usize, usize)) -> Scaled {
        assert!(self.region.fold.keeps((row, col), self.moves), "that colour was not computed");
        Scaled::new(self.cells[self.current() + self.region.fold.cell(row, col)], self.exponent)
    }

    /// Where the layer of the latest move begins.
    fn current(&self) -> usize {
        self.aligned + (self.moves % 2) as usize * self.region.fold.cells()
    }

    pub(super) fn advance_to(&mut self, target: u64) -> Result<(), RangeTooWide> {
        assert!(target >= self.moves, "moves cannot be taken back");
        // Entering the pool once spares each batch the sleep and waking of the calling thread.
        if self.tiling.shares(&self.region.fold) && target > self.moves + 1 {
            rayon::scope(|_| in_default_mode(|| self.make_batches(target)))
        } else {
            self.make_batches(target)
        }
    }

    fn make_batches(&mut self, target: u64) -> Result<(), RangeTooWide> {
        while self.moves < target {
            let until_rescaling = RESCALE_EVERY - self.moves % RESCALE_EVERY;
            let moves = (target - self.moves).min(until_rescaling).min(self.tiling.moves as u64);
            let Self { region, backend, tiling, moves: made, .. } = *self;
            let batch = MoveBatch { region: &region, backend, tiling, made, moves: moves as usize };
            let (even, odd) = self.cells[self.aligned..].split_at_mut(region.fold.cells());
            bands::run(&batch, &mut RowBand { layers: [even, odd], offset: 0 });
            self.moves += moves;
            self.exponent -= if batch.divides() { 0 } else { 3 * moves as i64 };
            if moves == until_rescaling {
                self.rescale()?;
            }
        }
        Ok(())
    }

    /// Brings the largest value that matters into [1, 2). While any such square is untouched, that
    /// value is its 1, so the squares that the kernel skips are never left on another scale.
    fn rescale(&mut self) -> Result<(), RangeTooWide> {
        let (fold, cone, current) =
            (self.region.fold, self.region.after(self.moves), self.current());
        let layer = &mut self.cells[current..][..fold.cells()];
        let rows = (0..fold.rows)
            .map(|row| (row, cone.needed(row..row + 1)))
            .filter(|(_, cols)| !cols.is_empty());
        let rows = rows.map(|(row, cols)| fold.cells_of(row, cols, self.moves));

        // Non-negative floats are ordered like their bits. Less 1, the bits of 0 wrap to the top.
        let (mut least, mut most) = (u64::MAX, 0);
        for value in rows.clone().flat_map(|row| &layer[row]) {
            least = least.min(value.to_bits().wrapping_sub(1));
            most = most.max(value.to_bits());
        }
        let exponent = |bits: u64| Scaled::new(f64::from_bits(bits), 0).parts().1;
        let top = exponent(most);
        if exponent(least.wrapping_add(1)) - top < LOWEST {
            return Err(RangeTooWide);
        }
        if top != 0 {
            rows.for_each(|row| layer[row].iter_mut().for_each(|value| *value *= two_to(-top)));
            fold.update_ghosts(layer, 0, self.moves, 0..fold.rows, 0..fold.cols);
            self.exponent += top;
        }
        Ok(())
    }
}
