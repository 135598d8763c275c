//! Cases that are drawn at random, so that their errors estimate those of the whole range.
//!
//! Each case gets a *weight*: the number of cases of the range that it stands for, which is one over
//! its chance of being drawn. A weighted sum over the sample is then an unbiased estimate of the sum
//! over the range (Horvitz and Thompson, 1952).

use knight_board::{Board, Case, Square};

use super::range::{Moves, Range};
use crate::digest;

/// A case and its weight.
pub(super) type Weighted = (Case, f64);

/// About `count` different cases of `range`, or all if there are no more. With `grid`, whole boards
/// are drawn, and each is given as the case that starts from (0, 0).
///
/// A board's share of the range grows with its area, and so does the time that a solution takes
/// for one of its cases. Drawing in proportion to the square root of the area gives the best estimate
/// for the time spent.
pub(super) fn choose(range: &Range, grid: bool, count: usize, seed: u64) -> Vec<Weighted> {
    let (boards, side) = (range.boards.as_slice(), |board: &Board| (board.area() as f64).sqrt());
    // For each board, the sum of its side and those of all later boards.
    let mut sides_left: Vec<f64> = boards.iter().map(side).collect();
    (1..boards.len()).rev().for_each(|at| sides_left[at - 1] += sides_left[at]);
    // A share such as 2.3 becomes 2 or 3 cases, and the fraction is carried to the next board.
    let mut carried = (digest::of_words([seed]) >> 11) as f64 / (1u64 << 53) as f64;
    let (mut left, mut drawn) = (count as f64, Vec::new());
    for (&board, sides_left) in boards.iter().zip(sides_left) {
        let starts = if grid { 1 } else { board.area() };
        let all = starts as f64 * range.moves.count() as f64;
        let share = all.min(left * (side(&board) / sides_left));
        let taken = if share == all { all } else { (carried + share).floor() };
        (left, carried) = (left - share, carried + share - taken);
        let on_board = draw_on(board, starts, &range.moves, taken as u128, seed);
        drawn.extend(on_board.map(|(case, weight)| (case, weight * (taken / share))));
    }
    drawn
}

/// Cuts the cases of `board` into `count` parts, by k and then by start, and draws one from each.
/// Only the first `starts` squares take part. A case weighs as much as its part has cases.
fn draw_on(
    board: Board,
    starts: u128,
    moves: &Moves,
    count: u128,
    seed: u64,
) -> impl Iterator<Item = Weighted> {
    let groups = count.min(moves.count().into());
    let groups = (0..).zip(parts(moves.count().into(), groups).zip(parts(count, groups)));
    groups.flat_map(move |(group, (ks, (_, draws)))| {
        (0..).zip(parts(starts, draws)).map(move |(index, squares)| {
            let among = |purpose: u64, (first, length): (u128, u128)| {
                let words = |half| [seed, board.rows(), board.cols(), group, index, purpose, half];
                let [high, low] = [0, 1].map(|half| u128::from(digest::of_words(words(half))));
                first + (high << 64 | low) % length
            };
            let (k, square, cols) = (among(0, ks), among(1, squares), u128::from(board.cols()));
            let start = Square::new((square / cols) as u64, (square % cols) as u64);
            let case = Case::new(board, moves.nth(k as u64), start);
            (case.expect("the start is on the board"), ks.1 as f64 * squares.1 as f64)
        })
    })
}

/// The start and the length of each of `count` nearly equal parts of `total`.
fn parts(total: u128, count: u128) -> impl Iterator<Item = (u128, u128)> {
    let start = move |part: u128| total / count * part + total % count * part / count;
    (0..count).map(move |part| (start(part), start(part + 1) - start(part)))
}

/// Keeps at most `most` of `drawn`, at random, and raises their weights to stand for the others too.
pub(super) fn thin(drawn: &mut Vec<Weighted>, most: usize, seed: u64) {
    if drawn.len() > most {
        let factor = drawn.len() as f64 / most as f64;
        drawn.sort_by_cached_key(|(case, _)| {
            let start = digest::of_start(case.start());
            digest::of_words([seed, case.board().rows(), case.moves(), start])
        });
        drawn.truncate(most);
        drawn.iter_mut().for_each(|(_, weight)| *weight *= factor);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use approx::assert_relative_eq;

    use super::*;

    fn range(boards: &str, moves: &str) -> Range {
        Range { boards: boards.parse().unwrap(), moves: moves.parse().unwrap() }
    }

    #[test]
    fn over_many_seeds_each_case_weighs_one() {
        let (range, seeds) = (range("1-4,2x5", "0-2,7"), 20_000);
        let all: Vec<Case> = range.cases().collect();
        for count in [4, 40] {
            let mut sums = vec![0.0; all.len()];
            for (case, weight) in (0..seeds).flat_map(|seed| choose(&range, false, count, seed)) {
                sums[all.binary_search(&case).unwrap()] += weight / seeds as f64;
            }
            // The heaviest weight is 52, so a mean has a standard deviation of at most 0.051.
            assert!(sums.iter().all(|sum| (sum - 1.0).abs() < 0.25), "{sums:?}");
        }
    }

    #[test]
    fn the_cases_differ_and_stand_for_a_range_of_any_size() {
        for (boards, moves, count) in
            [("1-3", "0-9", 400), ("8", "30", 50), ("1e18", "0-1e18", 9), ("1e18", "5", 9)]
        {
            let range = range(boards, moves);
            let drawn = choose(&range, false, count, 3);
            assert_eq!(
                BTreeSet::from_iter(drawn.iter().map(|one| one.0)).len() as f64,
                range.count().min(count as f64)
            );
            assert_relative_eq!(
                drawn.iter().map(|one| one.1).sum::<f64>(),
                range.count(),
                epsilon = 0.0,
                max_relative = 1e-12
            );
        }
    }
}
