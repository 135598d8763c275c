//! Which squares stand for the whole board, and where they lie in memory.
//!
//! The top left quarter stands for a rectangle, and the part of it on and under the diagonal for
//! a square. Zeros lie above it and to its left. Across each line of symmetry lie *ghosts*: copies
//! of the squares that they mirror, so that the kernel reads its neighbours without a branch.
//!
//! A knight changes colour with each move, so one start needs only one colour of each layer. Where
//! both sides are odd, the folds keep the colours apart, and a row holds that colour alone: column
//! c is in cell c / 2. On an even side, a square mirrors one of the other colour, so both are kept.

use std::ops::Range;

use knight_board::{Board, Case, Square};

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
    /// If only one colour is kept: the parity of row + column + moves made, for its squares.
    colour: Option<usize>,
}

impl Fold {
    /// Squares 2k or more from both ends of an axis are all alike for k moves, so a side is cut
    /// down to 4k + 1, and its middle square stands for them all.
    pub(crate) fn new(board: Board, last_move: u64) -> Self {
        let longest = last_move.saturating_mul(4).saturating_add(1);
        let cut = |side: u64| side.min(longest).min(isize::MAX as u64) as usize;
        let sides = (cut(board.rows().min(board.cols())), cut(board.rows().max(board.cols())));
        let (rows, cols) = (sides.0.div_ceil(2), sides.1.div_ceil(2));
        Self { board, sides, rows, cols, stride: stride(cols), colour: None }
    }

    /// The fold for one start, with only one colour if the board allows it.
    pub(crate) fn for_case(case: Case) -> Self {
        let fold = Self::new(case.board(), case.moves());
        if fold.sides.0.is_multiple_of(2) || fold.sides.1.is_multiple_of(2) {
            return fold;
        }
        let (row, col) = fold.locate(case.start());
        let colour = (row + col + (case.moves() % 2) as usize) % 2;
        Self { stride: stride(fold.cols.div_ceil(2)), colour: Some(colour), ..fold }
    }

    /// The columns from one cell of a row to the next: 2 if only one colour is kept, else 1.
    #[inline(always)]
    pub(crate) fn spacing(&self) -> usize {
        1 << u32::from(self.colour.is_some())
    }

    /// How many cells it takes to hold the first `cols` columns of any row.
    #[inline(always)]
    pub(crate) fn width(&self, cols: usize) -> usize {
        if self.colour.is_some() { cols.div_ceil(2) } else { cols }
    }

    /// If only one colour is kept, the first column of `row` that has it after `moves`: 0 or 1.
    #[inline(always)]
    pub(crate) fn first_column(&self, row: usize, moves: u64) -> Option<usize> {
        self.colour.map(|colour| (colour + row + (moves % 2) as usize) % 2)
    }

    /// Whether the layer after `moves` keeps a folded square.
    #[inline]
    pub(crate) fn keeps(&self, (row, col): (usize, usize), moves: u64) -> bool {
        self.first_column(row, moves).is_none_or(|first| col % 2 == first)
    }

    pub(crate) fn is_triangle(&self) -> bool {
        self.sides.0 == self.sides.1
    }

    pub(crate) fn unfolded(&self) -> (usize, usize) {
        self.sides
    }

    /// About how many squares a layer keeps.
    pub(crate) fn squares(&self) -> f64 {
        let (rows, cols) = (self.rows as f64, self.cols as f64);
        let both_colours = if self.is_triangle() { rows * (rows + 1.0) / 2.0 } else { rows * cols };
        if self.colour.is_some() { both_colours / 2.0 } else { both_colours }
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

    /// Where a square lies in a layer that keeps it.
    #[inline(always)]
    pub(crate) fn cell(&self, row: usize, col: usize) -> usize {
        (row + BORDER) * self.stride + (col >> u32::from(self.colour.is_some())) + LINE
    }

    /// Where the squares of `row` in `cols` lie, as far as they are kept after `moves`.
    pub(crate) fn cells_of(&self, row: usize, cols: Range<usize>, moves: u64) -> Range<usize> {
        let first = self.first_column(row, moves).unwrap_or(0);
        let cell = |col: usize| self.cell(row, col + self.spacing() - 1 - first);
        cell(cols.start)..cell(cols.end.max(cols.start))
    }

    /// Makes each ghost in or of a block equal to its square again, after the block was written.
    /// `part` holds the cells from `offset` on of the layer after `moves`.
    #[inline(always)]
    pub(crate) fn update_ghosts(
        &self,
        part: &mut [f64],
        offset: usize,
        moves: u64,
        rows: Range<usize>,
        cols: Range<usize>,
    ) {
        let cell = |row: usize, col: usize| self.cell(row, col) - offset;
        let mut beside = rows.clone();
        if self.is_triangle() {
            let first = rows.start.max(cols.start).saturating_sub(GHOST_REACH);
            let (down, colour) = (self.stride, self.first_column(0, moves));
            for at in first..rows.end.min(cols.end) {
                let corner = &mut part[cell(at, at)..][..=GHOST_REACH * down];
                // The diagonal's colour has the ghost two columns away, and the other colour the rest.
                match colour {
                    None => {
                        for away in 1..=GHOST_REACH {
                            corner[away] = corner[away * down];
                        }
                    }
                    Some(0) => corner[1] = corner[2 * down],
                    Some(_) => {
                        (corner[at % 2], corner[at % 2 + 1]) = (corner[down], corner[3 * down])
                    }
                }
            }
            let corner = self.rows.saturating_sub(GHOST_REACH);
            beside = if rows.end > corner { corner..self.rows } else { 0..0 };
        }
        // Column `cols` mirrors the last one on an even side, and the one before it on an odd side.
        // Where that is off the board, it is a zero of the border, which is what the ghost needs.
        if cols.end + GHOST_REACH > self.cols {
            for row in beside {
                if let Some(first) = self.first_column(row, moves) {
                    let away = (self.cols + first) % 2;
                    let ghost = cell(row, self.cols + away);
                    part[ghost] = part[ghost - 1 - away];
                } else {
                    let (ghost, odd) = (cell(row, self.cols), self.sides.1 % 2);
                    part[ghost] = part[ghost - 1 - odd];
                    part[ghost + 1] = part[ghost - 2 - odd];
                }
            }
        }
        if rows.end + GHOST_REACH > self.rows {
            let width = self.width((cols.end + LINE).min(self.cols + BORDER) - cols.start);
            let (ghost, odd) = (cell(self.rows, cols.start), self.sides.0 % 2);
            for away in 0..BORDER {
                let source = ghost - (1 + odd + away) * self.stride;
                part.copy_within(source..source + width, ghost + away * self.stride);
            }
        }
    }
}

/// The cells from one row to the next, for rows of `width` cells.
fn stride(width: usize) -> usize {
    // An odd number of cache lines spreads a column over all the sets of the cache.
    ((width.div_ceil(LINE) + 2) | 1) * LINE
}
