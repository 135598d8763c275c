//! A few cases of a range, chosen to expose faults, and the same on every run.

use std::collections::BTreeSet;

use knight_board::{Board, Case, Square};

use super::range::Range;
use crate::digest;

/// Up to `count` different cases of `range`, the most telling first.
///
/// The boards take turns. Each gets a corner at the most moves, where errors have grown and answers
/// are smallest; its centre at the fewest; lopsided starts, which tell rows from columns; and then
/// starts of every kind, half of them at few moves, where a wrong move is easiest to read.
pub(super) fn choose(range: &Range, count: usize, seed: u64) -> Vec<Case> {
    let boards = spread(range.boards.as_slice());
    let wanted = (count as f64).min(range.count()) as usize;
    let (mut chosen, mut seen) = (Vec::new(), BTreeSet::new());
    // Draws repeat once most cases are taken, and the rest are then taken in order.
    let turns = 0..8 + 4 * wanted.div_ceil(boards.len()) as u64;
    let drawn =
        turns.flat_map(|turn| boards.iter().flat_map(move |&board| draw(range, board, turn, seed)));
    for case in drawn.chain(range.cases()) {
        if chosen.len() == wanted {
            break;
        }
        if seen.insert(case) {
            chosen.push(case);
        }
    }
    chosen
}

/// The boards in an order of which every beginning covers them evenly, the largest first.
fn spread(boards: &[Board]) -> Vec<Board> {
    let mut numbered: Vec<(usize, Board)> = boards.iter().rev().copied().enumerate().collect();
    numbered.sort_by_key(|(index, _)| index.reverse_bits());
    numbered.into_iter().map(|(_, board)| board).collect()
}

fn draw(range: &Range, board: Board, turn: u64, seed: u64) -> Option<Case> {
    let (rows, cols, choices) = (board.rows(), board.cols(), range.moves.count());
    let random =
        |purpose: u64, below: u64| digest::of_words([seed, rows, cols, turn, purpose]) % below;
    let index = match turn {
        0 | 2 => choices - 1,
        1 => 0,
        3 => 1,
        _ if random(0, 2) == 0 => random(1, choices.min(16)),
        _ => random(1, choices),
    };
    let (row, col) = match turn % 8 {
        0 => (random(2, 2) * (rows - 1), random(3, 2) * (cols - 1)),
        1 => (rows / 2, cols / 2),
        2 | 3 => (random(2, rows.div_ceil(4)), cols / 3 + random(3, cols.div_ceil(3))),
        4 => (rows - 1, random(2, cols)),
        5 => (0, 0),
        _ => (random(2, rows), random(3, cols)),
    };
    Case::new(board, range.moves.nth(index), Square::new(row, col)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_is_met_at_both_ends_and_at_every_kind_of_start() {
        let cases = choose(&Range::default(), 400, 0);
        assert_eq!(cases.iter().collect::<BTreeSet<_>>().len(), 400);
        for &board in Range::default().boards.as_slice() {
            let has = |test: &dyn Fn(&Case) -> bool| {
                cases.iter().any(|case| case.board() == board && test(case))
            };
            assert!(has(&|case| case.moves() == 0) && has(&|case| case.moves() == 100), "{board}");
            let (middle, last) = (board.rows() / 2, board.rows() - 1);
            assert!(
                has(&|case| case.start() == Square::new(middle, middle))
                    && has(&|case| case.start().row() == last)
            );
            assert!(last < 2 || has(&|case| case.start().row() != case.start().col()));
        }
        assert_ne!(cases, choose(&Range::default(), 400, 1));
    }

    #[test]
    fn a_small_range_is_taken_whole_and_a_vast_one_is_no_trouble() {
        let range = |boards: &str, moves: &str| Range {
            boards: boards.parse().unwrap(),
            moves: moves.parse().unwrap(),
        };
        assert_eq!(choose(&range("1-3", "0-9"), 400, 0).len(), 140);
        assert_eq!(choose(&range("1e18", "0-1e18"), 400, 0).len(), 400);
    }
}
