//! Which squares the vectors store, and which of them each step has to compute.
//!
//! Squares that are mirror images of each other always hold the same number. So the board is
//! *folded* along its middle row, its middle column and, if it is square, its diagonal. One *cell*
//! of the folded board stands for all the mirror images of a square.
//!
//! A move from a cell next to a fold may cross it. So that the kernel needs no special case for
//! that, each row has a few *ghosts*: extra cells beyond the fold, which hold copies of their mirror
//! images. The fold along the middle row needs no ghosts, as whole rows stand in for each other.

use std::ops::Range;

use knight_board::{Board, Square};

use super::kernel::BLOCK;
use crate::folded_board::{Cell, FoldedBoard};

/// The cell that a ghost copies is in the ghost's own row, or at most this many rows above it.
pub(super) const GHOST_REACH: i64 = 3;

/// The starts whose chances are wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StartSet {
    One(Square),
    /// Every start that has the same colour on a chessboard as this square.
    ColourOf(Square),
    All,
}

/// A folded board, turned so that its rows are the longer side. SIMD instructions work along a row.
///
/// A move always changes the colour of the square. So if only the chances on white squares are
/// wanted, the even steps need only the white cells and the odd steps only the black ones, and a
/// row stores every second cell. That works only if both sides are odd, because folding an even
/// side lays white squares on black ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeriesLayout {
    folded: FoldedBoard,
    is_transposed: bool,
    /// If only one colour is stored: (row + column) mod 2 for the cells that even steps store.
    colour: Option<i64>,
    /// If only one start is wanted, its cell. Steps then skip the cells that are too far from it.
    start: Option<Cell>,
}

impl SeriesLayout {
    /// A series of this `degree` combines only squares within `degree` moves of each other. So a
    /// side that is longer than 4 × `degree` + 1 is *shortened* to that, which changes no result.
    pub(crate) fn new(board: Board, degree: u64, starts: StartSet) -> Self {
        let is_transposed = board.rows() > board.cols();
        let wide = Board::new(board.rows().min(board.cols()), board.rows().max(board.cols()));
        let folded = FoldedBoard::new(wide.expect("the sides are those of a board"), degree);
        let whole = Self { folded, is_transposed, colour: None, start: None };
        let colour_of = |square: Square| {
            let (row, col) = whole.cell(square);
            folded.alternates().then_some((row + col) % 2)
        };
        match starts {
            StartSet::One(start) => {
                Self { colour: colour_of(start), start: Some(whole.cell(start)), ..whole }
            }
            // On a shortened side, one cell stands for all the middle squares, which have both
            // colours. Both colours are then stored.
            StartSet::ColourOf(start) if !folded.is_shortened() => {
                Self { colour: colour_of(start), ..whole }
            }
            StartSet::ColourOf(_) | StartSet::All => whole,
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

    /// The index of column `col` among the stored cells of a row: `col`, or half of it if only one
    /// colour is stored.
    #[inline]
    pub(super) fn position(&self, col: i64) -> i64 {
        col >> u32::from(self.colour.is_some())
    }

    /// The words that a row needs for each limb: one for each cell and for two ghosts, and a
    /// [`BLOCK`] of zeros at each end. The number of blocks is made odd, because rows whose
    /// distance is a multiple of a large power of two would evict each other from the cache.
    pub(crate) fn stride(&self) -> usize {
        let cells = self.position(self.folded.extent().1 + 1) as usize + 1;
        ((cells.div_ceil(BLOCK) + 2) | 1) * BLOCK
    }

    /// Which columns `row` stores in `step`: 0 for the even ones, 1 for the odd, or `None` for all.
    #[inline]
    pub(super) fn held_cols(&self, step: u64, row: i64) -> Option<i64> {
        self.colour.map(|colour| (colour + row + (step % 2) as i64) % 2)
    }

    pub(super) fn holds(&self, step: u64, (row, col): Cell) -> bool {
        self.held_cols(step, row).is_none_or(|parity| col % 2 == parity)
    }

    /// `row` itself, or its mirror image if it lies past the middle. It is `None` off the board.
    #[inline]
    pub(super) fn canonical_row(&self, row: i64) -> Option<i64> {
        Some(row.min(self.folded.sides().0 - 1 - row)).filter(|&row| row >= 0)
    }

    /// The ghosts of `row`, each with the cell that it copies, or `None` if it is off the board.
    pub(super) fn ghosts(&self, row: i64) -> impl Iterator<Item = (Cell, Option<Cell>)> {
        let cols = self.folded.extent().1;
        let past_diagonal =
            if self.folded.has_diagonal_fold() { (row - GHOST_REACH).max(0)..row } else { 0..0 };
        let ghost = move |col: i64| ((row, col), self.folded.canonical((row, col)));
        past_diagonal.chain(cols..cols + 2).map(ghost)
    }

    /// The rows that `step` has to compute. Each of the `step` later steps carries a number one
    /// move further, so a cell that is more than `step` moves from the start cannot affect it.
    pub(crate) fn active_rows(&self, step: u64) -> Range<i64> {
        let Some((row, _)) = self.start else { return 0..self.rows() };
        let reach = 2 * step as i64;
        (row - reach).max(0)..(row + reach + 1).min(self.rows())
    }

    /// The blocks that `step` has to compute in `row`, which is one of its [`Self::active_rows`].
    ///
    /// A move changes the column by at most 2, and the row and the column together by at most 3.
    /// These limits also hold on the folded board, as folding never increases a distance.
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
