//! The cases whose answer is plainly 0 or 1.

use core_exact::is_sure_to_survive;
use knight_board::Case;

/// The number of squares between the start and the nearest edge.
pub fn distance_to_edge(case: Case) -> u64 {
    let (board, row, col) = (case.board(), case.start().row(), case.start().col());
    row.min(board.rows() - 1 - row).min(col).min(board.cols() - 1 - col)
}

/// Whether no edge is in reach.
pub(crate) fn stays_for_certain(case: Case) -> bool {
    is_sure_to_survive(case) == Some(true)
}

/// Whether the knight has to move, and has nowhere to go.
pub fn falls_for_certain(case: Case) -> bool {
    is_sure_to_survive(case) == Some(false)
}
