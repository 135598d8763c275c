//! The cases whose answers help to explain a failure.

use std::collections::BTreeSet;

use knight_board::{Board, Case, Square};

use super::first_moves;
use crate::reference::Reference;
use crate::trivial::falls_for_certain;

/// The most that a mistyped move is taken to change the row or the column.
pub const REACH: i64 = 3;
/// The longest side of a board on which every start is asked, so that it can be drawn.
const DRAWN_SIDE: u64 = 8;
/// The shortest side on which the answers for k = 1 tell all the moves within [`REACH`] apart.
const SURVEYED_SIDE: u64 = 2 * REACH as u64 + 1;
/// No more than this is spent on the truth of a case that only serves to explain another.
const TRUTH_SECONDS: f64 = 0.1;
/// Up to 100 evenly spread claims with k ≤ 2 are kept too, and up to 100 with k ≤ 20.
pub(super) const SPREAD: (usize, [u64; 2]) = (100, [2, 20]);

/// Whether the truth of `case` is cheap enough to work out for an explanation.
pub fn is_cheap(case: Case) -> bool {
    Reference::default().plan(case, (DRAWN_SIDE * DRAWN_SIDE) as usize).cost.seconds()
        <= TRUTH_SECONDS
}

/// The cases that are left after the first move of `failure`.
pub fn smaller(failure: Case) -> Vec<Case> {
    first_moves(failure).map(|(_, rest)| rest).collect()
}

/// `failure` from every start, row by row, if its board is small enough to draw.
pub fn drawn(failure: Case) -> Vec<Case> {
    let board = failure.board();
    let is_drawn = board.rows().max(board.cols()) <= DRAWN_SIDE && board.area() > 1;
    let starts = board.squares().take_while(|_| is_drawn);
    starts.flat_map(|start| Case::new(board, failure.moves(), start)).collect()
}

/// Cases on `boards` that show which moves a program makes and where it takes the edges to be.
pub fn survey(boards: &[Board]) -> Vec<Case> {
    let shorter_side = |board: &Board| board.rows().min(board.cols());
    let large = boards.iter().copied().filter(|board| shorter_side(board) >= SURVEYED_SIDE).min();
    let Some(board) = large.or_else(|| boards.iter().copied().max_by_key(shorter_side)) else {
        return Vec::new();
    };
    let centre = |board: Board| Square::new(board.rows() / 2, board.cols() / 2);
    // Dividing by the number of legal moves gives 1, except from a square that has none.
    let centres = boards.iter().flat_map(|&board| Case::new(board, 1, centre(board)));
    let stuck = centres.filter(|&case| falls_for_certain(case)).max();
    // One move cannot tell a shifted edge from moves that are too long. More moves can.
    let (bottom, right) = (board.rows() - 1, board.cols() - 1);
    let starts = [(0, 1), (1, right), (bottom, 0), (bottom.min(2), right / 2)];
    let further = (2..=4).flat_map(|moves| {
        starts
            .into_iter()
            .flat_map(move |(row, col)| Case::new(board, moves, Square::new(row, col)))
    });
    stuck.into_iter().chain(further).chain(one_move(board).into_iter().flatten()).collect()
}

/// One move from the squares within [`REACH`] of a corner and from one line between, row by row.
/// Any other square has the same moves as one of these.
pub fn one_move(board: Board) -> Vec<Vec<Case>> {
    let reach = REACH as u64;
    let lines = |side: u64| -> BTreeSet<u64> {
        (0..side.min(reach + 1)).chain(side.saturating_sub(reach)..side).collect()
    };
    let row = |row: u64| {
        let cols = lines(board.cols()).into_iter();
        cols.flat_map(|col| Case::new(board, 1, Square::new(row, col))).collect()
    };
    lines(board.rows()).into_iter().map(row).collect()
}

/// The cases worth keeping to explain `failure`, for a source that cannot be asked more than it has
/// `answered`.
pub(crate) fn at_hand(
    failure: Case,
    answered: impl Iterator<Item = Case> + Clone,
) -> BTreeSet<Case> {
    let up_to = |moves: u64| answered.clone().filter(move |case| case.moves() <= moves);
    let mut boards = BTreeSet::new();
    boards.extend(answered.clone().filter(|case| case.moves() == 1).map(Case::board));
    let lists = [smaller(failure), drawn(failure), survey(&Vec::from_iter(boards))];
    let spread = SPREAD.1.map(|moves| up_to(moves).step_by(up_to(moves).count() / SPREAD.0 + 1));
    lists.into_iter().flatten().chain(spread.into_iter().flatten()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boards(text: &str) -> Vec<Board> {
        text.split(' ').map(|board| board.parse().unwrap()).collect()
    }

    #[test]
    fn a_survey_is_short_and_stays_on_the_boards_given() {
        for (given, surveyed) in
            [("1 3 6 7 25", "3 7"), ("8", "8"), ("2x9 5x6", "5x6"), ("1e18", "1e18"), ("1", "1")]
        {
            let cases = survey(&boards(given));
            let asked: BTreeSet<Board> = cases.iter().map(|case| case.board()).collect();
            assert_eq!(Vec::from_iter(asked), boards(surveyed), "{given}");
            assert!(cases.len() <= 62 && cases.iter().all(|&case| is_cheap(case)), "{given}");
        }
    }
}
