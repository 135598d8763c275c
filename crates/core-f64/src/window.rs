//! The part of a board that a knight can reach.

use knight_board::{Board, Case, Square};

use crate::trivial;

/// The squares within two per move of a start. Nothing outside it ever holds anything but 0, and
/// adding 0 rounds nothing, so a method run on the window has the bits of one run on the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) rows: u64,
    pub(crate) cols: u64,
    /// Where on the board the window's first square is.
    corner: Square,
}

impl Window {
    pub(crate) fn around(case: Case) -> Self {
        let reach = 2 * case.moves();
        let span = |at: u64, side: u64| (at.saturating_sub(reach), side.min(at + reach + 1));
        let (top, bottom) = span(case.start().row(), case.board().rows());
        let (left, right) = span(case.start().col(), case.board().cols());
        Self { rows: bottom - top, cols: right - left, corner: Square::new(top, left) }
    }

    /// The window for a method that goes forward, which never leaves a start that has no move.
    pub(crate) fn visited(case: Case) -> Self {
        let start_alone = Self { rows: 1, cols: 1, corner: case.start() };
        if trivial::is_stuck(case) { start_alone } else { Self::around(case) }
    }

    pub(crate) fn whole(board: Board) -> Self {
        Self { rows: board.rows(), cols: board.cols(), corner: Square::new(0, 0) }
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        let last =
            Square::new(other.corner.row() + other.rows - 1, other.corner.col() + other.cols - 1);
        self.locate(other.corner).and(self.locate(last)).is_some()
    }

    /// The row and column of `square` inside the window, if it is there.
    pub(crate) fn locate(self, square: Square) -> Option<(usize, usize)> {
        let row = square.row().checked_sub(self.corner.row()).filter(|&row| row < self.rows)?;
        let col = square.col().checked_sub(self.corner.col()).filter(|&col| col < self.cols)?;
        Some((row as usize, col as usize))
    }

    pub(crate) fn area(self) -> f64 {
        self.rows as f64 * self.cols as f64
    }
}

/// The square that `step` leads to from (`row`, `col`), if it is among `rows` × `cols`.
pub(crate) fn neighbour(
    (row, col): (usize, usize),
    step: (isize, isize),
    rows: usize,
    cols: usize,
) -> Option<(usize, usize)> {
    let (row, col) = (row.wrapping_add_signed(step.0), col.wrapping_add_signed(step.1));
    (row < rows && col < cols).then_some((row, col))
}
