//! Whether the user counts squares from 0 or from 1.

use knight_board::{Board, Case, Error, Square};

/// The number of the first row and column in everything that the user reads and writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Indexing {
    #[default]
    Zero,
    One,
}

impl Indexing {
    /// The case with this start. If the start is off the board, but would be on it when counted the
    /// other way, the error says so.
    #[inline(always)]
    pub fn case(self, board: Board, moves: u64, row: u64, col: u64) -> Result<Case, String> {
        let from_zero = || Case::new(board, moves, Square::new(row, col));
        let from_one = || Case::one_based(board, moves, row, col);
        let case = if self == Self::Zero { from_zero() } else { from_one() };
        case.map_err(|error| match (self, &error) {
            (Self::Zero, Error::OffBoard { .. }) if row <= board.rows() && col <= board.cols() => {
                format!("{error}; if you count from 1, add --one-based")
            }
            (Self::One, Error::OffBoard { .. }) if from_zero().is_ok() => {
                format!("{error}; if you count from 0, leave out --one-based")
            }
            _ => error.to_string(),
        })
    }

    /// The number of the first row and column.
    pub fn first(self) -> u64 {
        u64::from(self == Self::One)
    }

    /// The row and column of `square` as the user counts them.
    pub fn show(self, square: Square) -> (u64, u64) {
        (square.row() + self.first(), square.col() + self.first())
    }

    /// The case as the command line takes it: `8 30 6 4`.
    pub fn arguments(self, case: Case) -> String {
        let (row, col) = self.show(case.start());
        format!("{} {} {row} {col}", case.board(), case.moves())
    }

    /// The case for a reader: `8x8, k = 30, from (6, 4)`.
    pub fn describe(self, case: Case) -> String {
        let (row, col) = self.show(case.start());
        format!("{}, k = {}, from ({row}, {col})", sides(case.board()), case.moves())
    }
}

/// A board for a reader, with both sides even where they are equal: `8x8`.
pub fn sides(board: Board) -> String {
    format!("{}x{}", board.rows(), board.cols())
}
