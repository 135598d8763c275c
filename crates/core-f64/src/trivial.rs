//! Cases whose answer is 0 or 1 for a reason that takes no computing.
//!
//! There are no others with such an answer. A knight with a move can go back and forth for ever,
//! and one with an edge in reach can go straight over it.

use knight_board::{Board, Case};

use crate::scaled::Scaled;

/// The answer, if it is exactly 0 or exactly 1.
pub(crate) fn answer(case: Case) -> Option<Scaled> {
    if is_far_from_edges(case) { Some(Scaled::ONE) } else { is_stuck(case).then_some(Scaled::ZERO) }
}

/// Whether the knight has no move that stays on the board, as in the centre of 3×3.
pub(crate) fn is_stuck(case: Case) -> bool {
    let furthest = |at: u64, side: u64| at.max(side - 1 - at);
    let down = furthest(case.start().row(), case.board().rows());
    let across = furthest(case.start().col(), case.board().cols());
    down.min(across) < 1 || down.max(across) < 2
}

/// Whether the knight is stuck on every square: the board is 1×n or 2×2.
pub(crate) fn has_no_moves(board: Board) -> bool {
    board.rows().min(board.cols()) < 2 || board.rows().max(board.cols()) < 3
}

/// The moves of `case` that change anything. A stuck knight is gone after its first.
pub(crate) fn effective_moves(case: Case) -> u64 {
    if is_stuck(case) { case.moves().min(1) } else { case.moves() }
}

/// Whether every edge is out of the knight's reach.
fn is_far_from_edges(case: Case) -> bool {
    let nearest = |at: u64, side: u64| at.min(side - 1 - at);
    let down = nearest(case.start().row(), case.board().rows());
    let across = nearest(case.start().col(), case.board().cols());
    down.min(across) >= 2 * case.moves()
}
