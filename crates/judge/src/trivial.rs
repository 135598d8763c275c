//! The cases whose answer is plainly 0 or 1.

use knight_board::Case;

/// The squares between the start and the top, bottom, left and right edge.
fn margins(case: Case) -> [u64; 4] {
    let (board, start) = (case.board(), case.start());
    [start.row(), board.rows() - 1 - start.row(), start.col(), board.cols() - 1 - start.col()]
}

/// The number of squares between the start and the nearest edge.
pub fn distance_to_edge(case: Case) -> u64 {
    margins(case).into_iter().fold(u64::MAX, u64::min)
}

/// Whether no edge is in reach.
pub(crate) fn stays_for_certain(case: Case) -> bool {
    distance_to_edge(case) >= 2 * case.moves()
}

/// Whether the knight has to move, and has nowhere to go.
pub fn falls_for_certain(case: Case) -> bool {
    let [up, down, left, right] = margins(case);
    let room = [up.max(down), left.max(right)];
    case.moves() > 0 && (room.contains(&0) || room == [1, 1])
}
