//! Cases that need no counting.

use knight_board::{Board, Case, Square};
use knight_interval::{Dyadic, Interval};

/// The answer where it is plain from the case alone: `Some(true)` if no walk can reach an edge, so
/// that the chance is 1, and `Some(false)` if every first move leaves the board, so that it is 0.
///
/// Every other chance is strictly between 0 and 1, because a knight that has one move can repeat
/// it back and forth.
#[inline]
pub fn is_sure_to_survive(case: Case) -> Option<bool> {
    if edge_distance(case) >= 2 * case.moves() {
        Some(true)
    } else {
        is_isolated(case.board(), case.start()).then_some(false)
    }
}

/// The chance 0 or 1.
pub(crate) fn certainty(survives: bool) -> Interval {
    Dyadic::new(survives, 0).into()
}

/// How many squares lie between the start and the nearest edge.
#[inline]
fn edge_distance(case: Case) -> u64 {
    let (board, start) = (case.board(), case.start());
    let from_rows = start.row().min(board.rows() - 1 - start.row());
    from_rows.min(start.col()).min(board.cols() - 1 - start.col())
}

/// Whether every move from `square` leaves the board.
#[inline]
pub(crate) fn is_isolated(board: Board, square: Square) -> bool {
    let room_in_rows = square.row().max(board.rows() - 1 - square.row());
    let room_in_cols = square.col().max(board.cols() - 1 - square.col());
    room_in_rows.min(room_in_cols) < 1 || room_in_rows.max(room_in_cols) < 2
}

/// Whether the knight can only go back and forth between two squares, so that it has one walk.
///
/// That needs a board two squares wide, where each move goes two places along the board. Any other
/// knight that can move has at least 2^⌊k/2⌋ walks.
pub(crate) fn has_one_walk(case: Case) -> bool {
    let is_pair =
        |width: u64, length: u64, at: u64| width == 2 && (length - at % 2).div_ceil(2) == 2;
    let (board, start) = (case.board(), case.start());
    is_pair(board.rows(), board.cols(), start.col())
        || is_pair(board.cols(), board.rows(), start.row())
}

/// How many of `moves` change a count on `board`. Where no square has a move, only the first does.
pub(crate) fn moves_that_matter(board: Board, moves: u64) -> u64 {
    // No square has more room than a corner.
    if is_isolated(board, Square::new(0, 0)) { moves.min(1) } else { moves }
}

/// `case`, less any moves after the knight has certainly left the board.
pub(crate) fn shortened(case: Case) -> Case {
    if is_sure_to_survive(case) == Some(false) {
        Case::new(case.board(), 1, case.start()).expect("only the number of moves is new")
    } else {
        case
    }
}

/// Whether the chance is within 2^−(`bits` + 1) of 1, because every edge is so far away.
///
/// The knight gets D squares or more towards one edge with a chance of at most exp(−D² / 5k), as
/// `docs/internals/enclosures.md` shows. There are four edges, and 5 ln 2 is less than 7 / 2.
pub(crate) fn is_nearly_one(case: Case, bits: u64) -> bool {
    let to_fall = u128::from(edge_distance(case) + 1);
    2 * to_fall * to_fall >= (7 * u128::from(case.moves())).saturating_mul(u128::from(bits) + 3)
}

/// Bounds on a chance for which [`is_nearly_one`] holds.
pub(crate) fn nearly_one(bits: u64) -> Interval {
    let almost = (num_bigint::BigUint::from(2u8) << bits) - 1u8;
    Interval::new(Dyadic::new(almost, -1 - i128::from(bits)), Dyadic::new(1u8, 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_case_with_one_walk_is_recognised() {
        for (rows, cols) in (1..=8).flat_map(|rows| (1..=8).map(move |cols| (rows, cols))) {
            let board = Board::new(rows, cols).unwrap();
            for start in board.squares() {
                let case = Case::new(board, 4, start).unwrap();
                let walks =
                    crate::rational::probability(case).unwrap() * num_bigint::BigInt::from(4096);
                assert_eq!(has_one_walk(case), walks.to_integer() == 1.into(), "{case}");
            }
        }
    }
}
