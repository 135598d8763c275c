//! The cases that a sample picks on purpose, because faults are likely to show there.

use std::collections::BTreeSet;

use knight_board::{Board, Case, Square};

use super::range::Range;
use super::selection::Size;
use crate::digest;
use crate::trivial::stays_for_certain;

/// The side, k, row and column of the examples that come with the problem.
const PUBLISHED: [[u64; 4]; 3] = [[3, 2, 0, 0], [1, 0, 0, 0], [8, 30, 6, 4]];
/// The default sample covers at most this many boards and this many values of k, evenly spaced.
const MOST_COVERED: usize = 1000;
/// The smallest side on which a knight can reach every square.
const OPEN_SIDE: u64 = 4;
/// The number of small boards on which every k is covered.
const CHEAP_BOARDS: usize = 5;
/// Each board is asked this many of the smallest k.
const FEWEST_MOVES: usize = 4;
/// The centre of the largest board is asked this many of the smallest k, and the largest.
const CENTRE_MOVES: usize = 128;
/// The fractional parts of the golden ratio and of √2, times 2⁶⁴. The multiples of either spread
/// evenly over the values of a `u64`, however many are taken.
const STRIDES: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0x6a09_e667_f3bc_c908];
/// In a sample of a given size, about one case in this many may have an answer that is plainly 0 or
/// 1. More do only if the range has too few other cases.
pub(super) const TRIVIAL_ONE_IN: usize = 20;

/// The picks of the default sample. A solution's time grows with the area of the board times k, and
/// small cases find most faults, so there are many small cases and few large ones.
pub(super) fn for_default(range: &Range, size: Size, seed: u64) -> Vec<Case> {
    let (boards, moves) = (range.boards.as_slice(), &range.moves);
    let mut cases = BTreeSet::new();

    let published = PUBLISHED.into_iter().flat_map(|[side, moves, row, col]| {
        Case::new(Board::square(side)?, moves, Square::new(row, col))
    });
    cases.extend(
        published.filter(|case| boards.contains(&case.board()) && moves.contains(case.moves())),
    );

    // Every start on the smallest boards, for the smallest k.
    let (most_side, most_moves) = if size == Size::Short { (4, 2) } else { (8, 3) };
    for &board in boards.iter().filter(|board| board.rows().max(board.cols()) <= most_side) {
        for k in moves.iter().take_while(|&k| k <= most_moves) {
            cases.extend(board.squares().flat_map(|start| Case::new(board, k, start)));
        }
    }

    // Every board, for the smallest k.
    for (turn, board) in (0..).zip(interleaved(boards).into_iter().take(MOST_COVERED)) {
        let fewest = moves.iter().take(FEWEST_MOVES);
        cases.extend((turn + 1..).zip(fewest).map(|(turn, k)| case_on(board, k, turn, seed)));
    }

    // Every k, on a few small boards that take turns.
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

/// Up to `count` different cases, spread evenly over the boards and moves of `range`. Every prefix
/// of the list is evenly spread too.
pub(super) fn spread(range: &Range, count: usize, seed: u64) -> Vec<Case> {
    let wanted = (count as f64).min(range.count()) as usize;
    let tries = 8 * range.boards.as_slice().len() + 4 * wanted;
    let candidates = || sequence(range, seed).take(tries);
    let (mut chosen, mut seen, mut trivial) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    // If too few cases are found, we take the trivial ones too, and then the range in order.
    let fallback = candidates().chain(range.cases()).map(|case| (case, false));
    for (case, limits_trivial) in candidates().map(|case| (case, true)).chain(fallback) {
        if chosen.len() == wanted {
            break;
        }
        if limits_trivial && is_trivial(case) {
            let has_room = trivial.len() * TRIVIAL_ONE_IN <= chosen.len();
            if !has_room || !trivial.insert((case.board(), case.moves() == 0)) {
                continue;
            }
        }
        chosen.extend(seen.insert(case).then_some(case));
    }
    chosen
}

/// Whether the answer is plainly 0 or 1.
pub(super) fn is_trivial(case: Case) -> bool {
    core_exact::is_sure_to_survive(case).is_some()
}

/// An endless sequence of cases, in which the boards take turns and k jumps about by [`STRIDES`].
/// With the seed 0, it begins with the largest board and the largest k.
fn sequence(range: &Range, seed: u64) -> impl Iterator<Item = Case> {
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
fn interleaved(boards: &[Board]) -> Vec<Board> {
    let mut numbered: Vec<(usize, Board)> = boards.iter().rev().copied().enumerate().collect();
    numbered.sort_by_key(|(index, _)| index.reverse_bits());
    numbered.into_iter().map(|(_, board)| board).collect()
}

/// A case whose start is in reach of an edge. `turn` selects the kind of start: a corner, a square
/// off the diagonals, a square on an edge, or any square. A start off the diagonals shows whether a
/// program swaps rows and columns.
fn case_on(board: Board, moves: u64, turn: u64, seed: u64) -> Case {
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
            let cases = spread(&Range::default(), count, seed);
            let kinds =
                |of: &dyn Fn(&Case) -> u64| cases.iter().map(of).collect::<BTreeSet<_>>().len();
            assert_eq!(cases.iter().collect::<BTreeSet<_>>().len(), count);
            assert!(kinds(&|case| case.board().rows()) >= count.min(23), "{count}");
            assert!(kinds(&|case| case.moves()) >= count.min(100) * 4 / 5, "{count}");
            assert!(kinds(&|case| case.moves() / 26) >= 3, "{count}");
            let trivial = cases.iter().filter(|&&case| is_trivial(case));
            assert!(trivial.count() <= 1 + count / TRIVIAL_ONE_IN, "{count}");
        }
        assert_ne!(spread(&Range::default(), 20, 0), spread(&Range::default(), 20, 1));
    }

    #[test]
    fn the_first_case_is_the_largest() {
        let first = spread(&Range::default(), 1, 0)[0];
        assert_eq!((first.board().rows(), first.moves()), (25, 100));
    }

    #[test]
    fn a_small_range_is_taken_whole_and_a_vast_one_is_no_trouble() {
        assert_eq!(spread(&range("1-3", "0-9"), 400, 0).len(), 140);
        assert_eq!(spread(&range("1e18", "0-1e18"), 400, 0).len(), 400);
        assert!(!spread(&range("1e18", "1-9"), 400, 0).into_iter().any(stays_for_certain));
    }

    #[test]
    fn the_default_covers_what_the_manual_promises() {
        let range = Range::default();
        for (size, side, moves) in [(Size::Default, 8, 3), (Size::Short, 4, 2)] {
            let cases = for_default(&range, size, 0);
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
    fn the_default_stays_in_any_range_and_of_a_size_that_can_be_asked() {
        for (boards, moves) in [("1", "0"), ("2x9,3", "7,9"), ("1-100000", "5-1e18"), ("1e18", "1")]
        {
            let range = Range { boards: boards.parse().unwrap(), moves: moves.parse().unwrap() };
            let cases = for_default(&range, Size::Default, 3);
            assert!((1..7000).contains(&cases.len()));
            assert!(cases.iter().all(|case| {
                range.boards.as_slice().contains(&case.board())
                    && range.moves.contains(case.moves())
            }));
        }
    }
}
