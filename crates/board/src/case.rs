use std::fmt;

use crate::{Board, Error, LIMIT, Square};

/// One question: a board, a number of moves and a start on that board.
///
/// Cases are ordered by moves, then board, then start; "smallest" means first in that order.
/// A case is displayed as the command line takes it: `8 30 6 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Case {
    moves: u64,
    board: Board,
    start: Square,
}

impl Case {
    /// The case of a knight that makes `moves` moves from `start`.
    ///
    /// # Errors
    ///
    /// If the start is off the board or `moves` is above [`LIMIT`].
    #[inline]
    pub fn new(board: Board, moves: u64, start: Square) -> Result<Self, Error> {
        Self::counted_from(0, board, moves, start.row(), start.col())
    }

    /// The same for a `row` and `col` that count from 1.
    ///
    /// # Errors
    ///
    /// As for [`Case::new`].
    #[inline]
    pub fn one_based(board: Board, moves: u64, row: u64, col: u64) -> Result<Self, Error> {
        Self::counted_from(1, board, moves, row, col)
    }

    #[inline]
    fn counted_from(
        first: u64,
        board: Board,
        moves: u64,
        row: u64,
        col: u64,
    ) -> Result<Self, Error> {
        if moves > LIMIT {
            return Err(Error::TooLarge(moves.to_string()));
        }
        let start = Square::new(row.wrapping_sub(first), col.wrapping_sub(first));
        if !board.contains(start) {
            return Err(Error::OffBoard { board, row, col, first });
        }
        Ok(Self { moves, board, start })
    }

    /// The board.
    pub fn board(self) -> Board {
        self.board
    }

    /// The number of moves, k.
    pub fn moves(self) -> u64 {
        self.moves
    }

    /// The start, counted from 0.
    pub fn start(self) -> Square {
        self.start
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {}", self.board, self.moves, self.start.row(), self.start.col())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn case(board: &str, moves: u64, row: u64, col: u64) -> Case {
        Case::new(board.parse().unwrap(), moves, Square::new(row, col)).unwrap()
    }

    #[test]
    fn orders_by_moves_squares_rows_row_and_column() {
        let ordered = [
            case("25", 0, 9, 9),
            case("3", 1, 2, 2),
            case("2x6", 1, 1, 5),
            case("3x4", 1, 0, 3),
            case("3x4", 1, 1, 0),
            case("3x4", 1, 1, 1),
        ];
        assert!(ordered.windows(2).all(|pair| pair[0] < pair[1]));
    }

    #[test]
    fn keeps_the_start_on_the_board_in_both_bases() {
        let board = Board::new(5, 9).unwrap();
        assert_eq!(Case::one_based(board, 2, 5, 9), Ok(case("5x9", 2, 4, 8)));
        assert_eq!(
            Case::one_based(board, 2, 0, 9).unwrap_err().to_string(),
            "square (0, 9) is off the 5x9 board: rows run from 1 to 5, columns from 1 to 9"
        );
        assert!(Case::new(board, 2, Square::new(5, 0)).is_err());
        assert!(Case::new(board, LIMIT + 1, Square::new(0, 0)).is_err());
    }
}
