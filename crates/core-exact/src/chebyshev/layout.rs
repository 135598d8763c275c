//! Which cells a series is computed on, and where each lies in memory.

use std::ops::Range;

use knight_board::{Board, Square};

use super::kernel::BLOCK;
use crate::folded_board::{Cell, FoldedBoard};

/// A ghost is a copy of a cell across a fold. That cell is in its row, or at most this many above.
pub(super) const GHOST_REACH: i64 = 3;

/// The starts whose chances are wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Starts {
    One(Square),
    /// Every start of the colour of this one.
    ColourOf(Square),
    All,
}

/// A folded board with its longer side along the rows, which is the direction of the vectors.
///
/// A move changes the colour of the square. So the result on one colour needs only that colour in
/// the even steps, and only the other in the odd ones. Unless folding mixes the colours, a row then
/// holds every second cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    folded: FoldedBoard,
    is_transposed: bool,
    /// The parity of row + column in the even steps, if only one colour is kept.
    colour: Option<i64>,
    /// The only start, if there is only one.
    start: Option<Cell>,
}

impl Layout {
    /// A polynomial of this `degree` sees no further than as many moves do.
    pub(crate) fn new(board: Board, degree: u64, starts: Starts) -> Self {
        let is_transposed = board.rows() > board.cols();
        let wide = Board::new(board.rows().min(board.cols()), board.rows().max(board.cols()));
        let folded = FoldedBoard::new(wide.expect("the sides are those of a board"), degree);
        let whole = Self { folded, is_transposed, colour: None, start: None };
        let colour_of = |square: Square| {
            let (row, col) = whole.cell(square);
            folded.alternates().then_some((row + col) % 2)
        };
        match starts {
            Starts::One(start) => {
                Self { colour: colour_of(start), start: Some(whole.cell(start)), ..whole }
            }
            // Shortening a side moves its middle squares to cells of either colour.
            Starts::ColourOf(start) if !folded.is_shortened() => {
                Self { colour: colour_of(start), ..whole }
            }
            Starts::ColourOf(_) | Starts::All => whole,
        }
    }

    pub(super) fn cell(&self, square: Square) -> Cell {
        let turned = Square::new(square.col(), square.row());
        let square = if self.is_transposed { turned } else { square };
        self.folded.cell(square).expect("a start is on its board")
    }

    pub(crate) fn rows(&self) -> i64 {
        self.folded.extent().0
    }

    /// The place of a column among the cells that its row holds.
    #[inline]
    pub(super) fn position(&self, col: i64) -> i64 {
        col >> u32::from(self.colour.is_some())
    }

    /// The words for one limb of a row: its cells, two ghosts, and a block of margin on each side.
    /// An odd number of cache lines keeps the rows from competing for the same sets of the cache.
    pub(crate) fn stride(&self) -> usize {
        let cells = self.position(self.folded.extent().1 + 1) as usize + 1;
        ((cells.div_ceil(BLOCK) + 2) | 1) * BLOCK
    }

    /// The parity of the columns that `row` holds in `step`, unless it holds all.
    #[inline]
    pub(super) fn held_cols(&self, step: u64, row: i64) -> Option<i64> {
        self.colour.map(|colour| (colour + row + (step % 2) as i64) % 2)
    }

    pub(super) fn holds(&self, step: u64, (row, col): Cell) -> bool {
        self.held_cols(step, row).is_none_or(|parity| col % 2 == parity)
    }

    /// The row that stands for `row`, or `None` off the board.
    #[inline]
    pub(super) fn canonical_row(&self, row: i64) -> Option<i64> {
        Some(row.min(self.folded.sides().0 - 1 - row)).filter(|&row| row >= 0)
    }

    /// The cells of `row` beyond a fold that a move can reach, each with the cell that it copies.
    pub(super) fn ghosts(&self, row: i64) -> impl Iterator<Item = (Cell, Option<Cell>)> {
        let cols = self.folded.extent().1;
        let past_diagonal =
            if self.folded.has_diagonal_fold() { (row - GHOST_REACH).max(0)..row } else { 0..0 };
        let ghost = move |col: i64| ((row, col), self.folded.canonical((row, col)));
        past_diagonal.chain(cols..cols + 2).map(ghost)
    }

    /// The rows that matter in `step`. Steps count down to 0, so what this one computes can still
    /// travel `step` moves.
    pub(crate) fn active_rows(&self, step: u64) -> Range<i64> {
        let Some((row, _)) = self.start else { return 0..self.rows() };
        let reach = 2 * step as i64;
        (row - reach).max(0)..(row + reach + 1).min(self.rows())
    }

    /// The positions that matter in one of those rows, in whole blocks. A move goes at most two
    /// squares along one side, and three along both together. Folding brings no two squares
    /// further apart.
    #[inline]
    pub(crate) fn active_blocks(&self, step: u64, row: i64) -> Range<usize> {
        let mut first = if self.folded.has_diagonal_fold() { row } else { 0 };
        let mut last = self.folded.extent().1 - 1;
        if let Some((start_row, start_col)) = self.start {
            let reach = (2 * step as i64).min(3 * step as i64 - (row - start_row).abs());
            (first, last) = (first.max(start_col - reach), last.min(start_col + reach));
        }
        self.position(first) as usize / BLOCK..self.position(last) as usize / BLOCK + 1
    }
}
