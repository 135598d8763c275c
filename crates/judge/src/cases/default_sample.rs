//! The cases that the default sample picks to find faults. It draws others to measure the errors.
//!
//! A solution's time grows with the area of the board times k. Small cases cost almost nothing and
//! find most faults, so there are many of those and few large ones.

use std::collections::BTreeSet;

use knight_board::{Board, Case, Square};

use super::range::Range;
use super::sample::{case_on, interleaved};

/// The side, k, row and column of the examples that come with the problem.
const PUBLISHED: [[u64; 4]; 3] = [[3, 2, 0, 0], [1, 0, 0, 0], [8, 30, 6, 4]];
/// The most boards, and the most values of k, that the sample covers. In a larger range they are
/// evenly spaced.
const MOST_COVERED: usize = 1000;
/// The smallest side on which a knight gets everywhere, so that answers are seldom exact floats.
const OPEN_SIDE: u64 = 4;
/// The number of boards that share every k between them.
const CHEAP_BOARDS: usize = 5;
/// Each board is asked this many of the smallest k.
const FEWEST_MOVES: usize = 4;
/// The centre of the largest board is asked this many of the smallest k, and the largest.
const CENTRE_MOVES: usize = 128;

/// Every start is taken on the boards up to this side, with up to this many moves.
pub(super) struct EveryStart {
    side: u64,
    moves: u64,
}

impl EveryStart {
    pub(super) const USUAL: Self = Self { side: 8, moves: 3 };
    /// The sample for when each case costs a process or a file.
    pub(super) const SHORT: Self = Self { side: 4, moves: 2 };
}

pub(super) fn choose(range: &Range, every_start: &EveryStart, seed: u64) -> Vec<Case> {
    let (boards, moves) = (range.boards.as_slice(), &range.moves);
    let mut cases = BTreeSet::new();

    let published = PUBLISHED.into_iter().flat_map(|[side, moves, row, col]| {
        Case::new(Board::square(side)?, moves, Square::new(row, col))
    });
    cases.extend(
        published.filter(|case| boards.contains(&case.board()) && moves.contains(case.moves())),
    );

    for &board in boards.iter().filter(|board| board.rows().max(board.cols()) <= every_start.side) {
        for k in moves.iter().take_while(|&k| k <= every_start.moves) {
            cases.extend(board.squares().flat_map(|start| Case::new(board, k, start)));
        }
    }

    for (turn, board) in (0..).zip(interleaved(boards).into_iter().take(MOST_COVERED)) {
        let fewest = moves.iter().take(FEWEST_MOVES);
        cases.extend((turn + 1..).zip(fewest).map(|(turn, k)| case_on(board, k, turn, seed)));
    }

    let (cheap, covered) = (cheap_boards(boards), moves.count().min(MOST_COVERED as u64));
    for (step, &board) in (0..covered).zip(cheap.iter().cycle()) {
        let index = u128::from(step) * u128::from(moves.count()) / u128::from(covered);
        cases.insert(case_on(board, moves.nth(index as u64), step / cheap.len() as u64, seed));
    }

    // The most walks survive from the centre of the largest board, so counts overflow there first.
    let largest = boards[boards.len() - 1];
    let centre = Square::new(largest.rows() / 2, largest.cols() / 2);
    let at_centre = moves.iter().take(CENTRE_MOVES).chain([moves.ends()[1]]);
    cases.extend(at_centre.flat_map(|k| Case::new(largest, k, centre)));
    cases.into_iter().collect()
}

/// The smallest boards on which the knight can reach every square, because their answers need
/// rounding. If the range has none, the boards that come closest.
fn cheap_boards(boards: &[Board]) -> Vec<Board> {
    let openness = |board: &Board| board.rows().min(board.cols()).min(OPEN_SIDE);
    let best = boards.iter().map(openness).max();
    let mut open: Vec<Board> =
        boards.iter().copied().filter(|board| Some(openness(board)) == best).collect();
    open.sort_by_key(|board| board.area());
    let limit = open[0].area().saturating_mul(4);
    open.into_iter().take(CHEAP_BOARDS).take_while(|board| board.area() <= limit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_covers_what_the_manual_promises() {
        let range = Range::default();
        for (every_start, side, moves) in [(EveryStart::USUAL, 8, 3), (EveryStart::SHORT, 4, 2)] {
            let cases = choose(&range, &every_start, 0);
            let has = |test: &dyn Fn(&Case) -> bool| cases.iter().any(test);
            assert!(
                (0..=100).all(|k| has(
                    &|case| case.moves() == k && (4..=8).contains(&case.board().rows())
                ))
            );
            assert!((1..=25).all(|n| has(&|case| (case.board().rows(), case.moves()) == (n, 3))));
            assert!((0..=100).all(|k| has(&|case| case.to_string() == format!("25 {k} 12 12"))));
            let small = (0..=moves).flat_map(|k| range.cases_at(k));
            assert!(
                small.filter(|case| case.board().rows() <= side).all(|case| cases.contains(&case))
            );
            assert!(has(&|case| case.to_string() == "8 30 6 4"));
        }
    }

    #[test]
    fn it_stays_in_any_range_and_of_a_size_that_can_be_asked() {
        for (boards, moves) in [("1", "0"), ("2x9,3", "7,9"), ("1-100000", "5-1e18"), ("1e18", "1")]
        {
            let range = Range { boards: boards.parse().unwrap(), moves: moves.parse().unwrap() };
            let cases = choose(&range, &EveryStart::USUAL, 3);
            assert!((1..7000).contains(&cases.len()));
            assert!(cases.iter().all(|case| {
                range.boards.as_slice().contains(&case.board())
                    && range.moves.contains(case.moves())
            }));
        }
    }
}
