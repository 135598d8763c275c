//! The cases that a sample of a given size picks to find faults. They are spread evenly over the
//! boards and moves of a range, and start in reach of an edge.

use std::collections::BTreeSet;

use knight_board::{Board, Case, Square};

use super::range::Range;
use crate::digest;
use crate::trivial::{falls_for_certain, stays_for_certain};

/// The fractional parts of the golden ratio and of √2, over 2⁶⁴. The multiples of either spread
/// evenly from 0 to 1, however many are taken.
const STRIDES: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0x6a09_e667_f3bc_c908];
/// At most one case in this many has an answer that is plainly 0 or 1, unless the range has too few
/// other cases.
pub(super) const TRIVIAL_ONE_IN: usize = 20;

/// Up to `count` different cases of `range`. Every prefix of the list is evenly spread too.
pub(super) fn choose(range: &Range, count: usize, seed: u64) -> Vec<Case> {
    let wanted = (count as f64).min(range.count()) as usize;
    let enough = 8 * range.boards.as_slice().len() + 4 * wanted;
    let drawn = || spread(range, seed).take(enough);
    let (mut chosen, mut seen, mut trivial) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    // Draws repeat once most cases are taken, and the rest are then taken in order.
    let leftovers = drawn().chain(range.cases()).map(|case| (case, false));
    for (case, is_choosy) in drawn().map(|case| (case, true)).chain(leftovers) {
        if chosen.len() == wanted {
            break;
        }
        if is_choosy && is_trivial(case) {
            let has_room = trivial.len() * TRIVIAL_ONE_IN <= chosen.len();
            if !has_room || !trivial.insert((case.board(), case.moves() == 0)) {
                continue;
            }
        }
        chosen.extend(seen.insert(case).then_some(case));
    }
    chosen
}

pub(super) fn is_trivial(case: Case) -> bool {
    stays_for_certain(case) || falls_for_certain(case)
}

/// An endless sequence of cases. The boards take turns, and the first case is the largest. k is
/// picked by a fraction of 2⁶⁴ that is spread evenly.
fn spread(range: &Range, seed: u64) -> impl Iterator<Item = Case> {
    let boards = interleaved(range.boards.as_slice());
    let offset = digest::of_words([seed]).wrapping_sub(digest::of_words([0]));
    (0u64..).map(move |draw| {
        let (round, place) = (draw / boards.len() as u64, draw % boards.len() as u64);
        let share = place.wrapping_mul(STRIDES[0]).wrapping_add(round.wrapping_mul(STRIDES[1]));
        let share = !share.wrapping_add(offset);
        let index = (u128::from(share) * u128::from(range.moves.count())) >> u64::BITS;
        case_on(boards[place as usize], range.moves.nth(index as u64), place + round, seed)
    })
}

/// The boards, largest first, in an order of which every prefix is spread evenly over the sizes.
pub(super) fn interleaved(boards: &[Board]) -> Vec<Board> {
    let mut numbered: Vec<(usize, Board)> = boards.iter().rev().copied().enumerate().collect();
    numbered.sort_by_key(|(index, _)| index.reverse_bits());
    numbered.into_iter().map(|(_, board)| board).collect()
}

/// A case whose start is in reach of an edge. `turn` selects the kind of start: a corner, a square
/// off the diagonals, a square on an edge, or any square. A start off the diagonals shows whether a
/// program swaps rows and columns.
pub(super) fn case_on(board: Board, moves: u64, turn: u64, seed: u64) -> Case {
    let (rows, cols) = (board.rows(), board.cols());
    let random = |purpose: u64, below: u64| {
        digest::of_words([seed, rows, cols, moves, turn, purpose]) % below
    };
    let (row, col) = match turn % 5 {
        0 => (0, 0),
        1 => (random(0, rows.div_ceil(4)), cols / 3 + random(1, cols.div_ceil(3))),
        2 => (random(0, rows), 0),
        _ => (random(0, rows), random(1, cols)),
    };
    let at = |row: u64| {
        let mirrored = |purpose, at, side| if random(purpose, 2) == 0 { at } else { side - 1 - at };
        let start = Square::new(mirrored(2, row, rows), mirrored(3, col, cols));
        Case::new(board, moves, start).expect("the start is on the board")
    };
    if moves > 0 && stays_for_certain(at(row)) { at(row % (2 * moves)) } else { at(row) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range(boards: &str, moves: &str) -> Range {
        Range { boards: boards.parse().unwrap(), moves: moves.parse().unwrap() }
    }

    #[test]
    fn a_sample_of_any_size_is_spread_out_and_seldom_trivial() {
        for (count, seed) in [5, 10, 20, 50, 400, 3000].into_iter().flat_map(|n| [(n, 0), (n, 7)]) {
            let cases = choose(&Range::default(), count, seed);
            let kinds =
                |of: &dyn Fn(&Case) -> u64| cases.iter().map(of).collect::<BTreeSet<_>>().len();
            assert_eq!(cases.iter().collect::<BTreeSet<_>>().len(), count);
            assert!(kinds(&|case| case.board().rows()) >= count.min(23), "{count}");
            assert!(kinds(&|case| case.moves()) >= count.min(100) * 4 / 5, "{count}");
            assert!(kinds(&|case| case.moves() / 26) >= 3, "{count}");
            let trivial = cases.iter().filter(|&&case| is_trivial(case));
            assert!(trivial.count() <= 1 + count / TRIVIAL_ONE_IN, "{count}");
        }
        assert_ne!(choose(&Range::default(), 20, 0), choose(&Range::default(), 20, 1));
    }

    #[test]
    fn the_first_case_is_the_largest() {
        let first = choose(&Range::default(), 1, 0)[0];
        assert_eq!((first.board().rows(), first.moves()), (25, 100));
    }

    #[test]
    fn a_small_range_is_taken_whole_and_a_vast_one_is_no_trouble() {
        assert_eq!(choose(&range("1-3", "0-9"), 400, 0).len(), 140);
        assert_eq!(choose(&range("1e18", "0-1e18"), 400, 0).len(), 400);
        assert!(!choose(&range("1e18", "1-9"), 400, 0).into_iter().any(stays_for_certain));
    }
}
