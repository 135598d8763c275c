//! Which squares stand for the whole board, and where they lie in memory.
//!
//! The top left quarter stands for a rectangle, and the part of it on and under the diagonal for
//! a square. Zeros lie above it and to its left. Across each line of symmetry lie *ghosts*: copies
//! of the squares that they mirror, so that the kernel reads its neighbours without a branch.

use std::ops::Range;

use knight_board::{Board, Square};

/// Rows of zeros above the board, and of ghosts below it.
pub(crate) const BORDER: usize = 2;
/// The widest vector. A row has this many cells to its left, which keeps it aligned.
pub(crate) const LINE: usize = 8;
/// A ghost is at most this many rows or columns from the square that it copies.
pub(crate) const GHOST_REACH: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fold {
    board: Board,
    /// The sides in reach, the shorter first: vectors run along the longer.
    sides: (usize, usize),
    /// The sides of the quarter.
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// The cells from one row to the next.
    pub(crate) stride: usize,
}

impl Fold {
    /// Squares 2k or more from both ends of an axis are all alike for k moves, so a side is cut
    /// down to 4k + 1, and its middle square stands for them all.
    pub(crate) fn new(board: Board, last_move: u64) -> Self {
        let longest = last_move.saturating_mul(4).saturating_add(1);
        let cut = |side: u64| side.min(longest).min(isize::MAX as u64) as usize;
        let sides = (cut(board.rows().min(board.cols())), cut(board.rows().max(board.cols())));
        let (rows, cols) = (sides.0.div_ceil(2), sides.1.div_ceil(2));
        // An odd number of cache lines spreads a column over all the sets of the cache.
        let stride = ((cols.div_ceil(LINE) + 2) | 1) * LINE;
        Self { board, sides, rows, cols, stride }
    }

    pub(crate) fn is_triangle(&self) -> bool {
        self.sides.0 == self.sides.1
    }

    pub(crate) fn unfolded(&self) -> (usize, usize) {
        self.sides
    }

    pub(crate) fn squares(&self) -> f64 {
        let (rows, cols) = (self.rows as f64, self.cols as f64);
        if self.is_triangle() { rows * (rows + 1.0) / 2.0 } else { rows * cols }
    }

    /// The folded square that stands for `square` of the board.
    #[inline]
    pub(crate) fn locate(&self, square: Square) -> (usize, usize) {
        let (rows, cols) = (self.board.rows(), self.board.cols());
        let row = square.row().min(rows - 1 - square.row());
        let col = square.col().min(cols - 1 - square.col());
        let (row, col) = if rows <= cols { (row, col) } else { (col, row) };
        let row = row.min(self.rows as u64 - 1) as usize;
        let col = col.min(self.cols as u64 - 1) as usize;
        if self.is_triangle() { (row.max(col), row.min(col)) } else { (row, col) }
    }

    /// The cells of a layer, borders included.
    pub(crate) fn cells(&self) -> usize {
        (BORDER + self.rows + GHOST_REACH) * self.stride
    }

    /// Where a square lies in a layer.
    #[inline(always)]
    pub(crate) fn cell(&self, row: usize, col: usize) -> usize {
        (row + BORDER) * self.stride + col + LINE
    }

    /// Makes each ghost in or of a block equal to its square again, after the block was written.
    /// `part` holds the cells of a layer from `offset` on.
    #[inline(always)]
    pub(crate) fn update_ghosts(
        &self,
        part: &mut [f64],
        offset: usize,
        rows: Range<usize>,
        cols: Range<usize>,
    ) {
        let cell = |row: usize, col: usize| self.cell(row, col) - offset;
        let mut beside = rows.clone();
        if self.is_triangle() {
            let first = rows.start.max(cols.start).saturating_sub(GHOST_REACH);
            for at in first..rows.end.min(cols.end) {
                let corner = &mut part[cell(at, at)..][..=GHOST_REACH * self.stride];
                for away in 1..=GHOST_REACH {
                    corner[away] = corner[away * self.stride];
                }
            }
            let corner = self.rows.saturating_sub(GHOST_REACH);
            beside = if rows.end > corner { corner..self.rows } else { 0..0 };
        }
        // Column `cols` mirrors the last one on an even side, and the one before it on an odd side.
        // Where that is off the board, it is a zero of the border, which is what the ghost needs.
        if cols.end + GHOST_REACH > self.cols {
            for row in beside {
                let (ghost, odd) = (cell(row, self.cols), self.sides.1 % 2);
                part[ghost] = part[ghost - 1 - odd];
                part[ghost + 1] = part[ghost - 2 - odd];
            }
        }
        if rows.end + GHOST_REACH > self.rows {
            let width = (cols.end + LINE).min(self.cols + BORDER) - cols.start;
            let (ghost, odd) = (cell(self.rows, cols.start), self.sides.0 % 2);
            for away in 0..BORDER {
                let source = ghost - (1 + odd + away) * self.stride;
                part.copy_within(source..source + width, ghost + away * self.stride);
            }
        }
    }
}
