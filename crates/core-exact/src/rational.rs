//! The recurrence as written, over [`BigRational`]: slow, and easy to believe.
//!
//! Before any move, a knight on the board has survived with chance 1. With one more move to make,
//! its chance is the mean of the chances on the eight squares that it may jump to, counting 0 for
//! those off the board.

use knight_board::{Board, Case, Square};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::One;

use crate::cost;
use crate::error::{Error, check_memory};
use crate::trivial::is_sure_to_survive;

/// The chance that the knight of `case` is still on the board.
///
/// # Errors
///
/// If the machine does not grant the memory.
pub fn probability(case: Case) -> Result<BigRational, Error> {
    if let Some(survives) = is_sure_to_survive(case) {
        return Ok(BigInt::from(survives).into());
    }
    check_memory(cost::rational(case))?;
    // Squares more than two a move from the start play no part.
    let reach = 2 * case.moves();
    let crop = |at: u64, side: u64| (at.min(reach), at.min(reach) + (side - at).min(reach + 1));
    let (row, rows) = crop(case.start().row(), case.board().rows());
    let (col, cols) = crop(case.start().col(), case.board().cols());
    let mut starts = AllStarts::with_sides(rows, cols);
    (0..case.moves()).for_each(|_| starts.advance());
    Ok(starts.chances.swap_remove((row * cols + col) as usize))
}

/// The survival chance of every start on a board, move by move.
#[derive(Clone, Debug)]
pub struct AllStarts {
    rows: u64,
    cols: u64,
    chances: Vec<BigRational>,
}

impl AllStarts {
    /// Every start before its first move.
    ///
    /// # Errors
    ///
    /// If the machine does not grant the memory.
    pub fn new(board: Board) -> Result<Self, Error> {
        check_memory(cost::rational_all_starts(board, 0))?;
        Ok(Self::with_sides(board.rows(), board.cols()))
    }

    fn with_sides(rows: u64, cols: u64) -> Self {
        Self { rows, cols, chances: vec![BigRational::one(); (rows * cols) as usize] }
    }

    /// Makes one move.
    pub fn advance(&mut self) {
        let squares = (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col)));
        self.chances = squares.map(|(row, col)| self.mean_around(row, col)).collect();
    }

    fn mean_around(&self, row: u64, col: u64) -> BigRational {
        let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
        let chance_after = |(down, right)| {
            self.get(Square::new(row.checked_add_signed(down)?, col.checked_add_signed(right)?))
        };
        jumps.into_iter().filter_map(chance_after).sum::<BigRational>() / BigInt::from(8)
    }

    /// The chance of having survived from `start`, if that is on the board.
    pub fn get(&self, start: Square) -> Option<&BigRational> {
        (start.row() < self.rows && start.col() < self.cols)
            .then(|| &self.chances[(start.row() * self.cols + start.col()) as usize])
    }
}
