//! Cases that are drawn at random, so that their errors estimate those of the whole range.
//!
//! Each case gets a *weight*: the number of cases of the range that it stands for, which is one over
//! its chance of being drawn. A weighted sum over the sample is then an unbiased estimate of the sum
//! over the range (Horvitz and Thompson, 1952).

use knight_board::{Board, Case, Square};

use super::range::Range;
use crate::digest;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Weighted {
    pub(super) case: Case,
    pub(super) weight: f64,
}

impl Weighted {
    /// A case that is picked, and so stands only for itself.
    pub(super) fn picked(case: Case) -> Self {
        Self { case, weight: 1.0 }
    }
}

/// About `count` different cases of `range`, or all if there are no more.
///
/// A board's share of the range grows with its area, and so does the time that a solution takes
/// for one of its cases. Drawing in proportion to the square root of the area gives the best estimate
/// for the time spent.
pub(super) fn choose(range: &Range, count: usize, seed: u64) -> Vec<Weighted> {
    let (boards, side) = (range.boards.as_slice(), |board: &Board| (board.area() as f64).sqrt());
    let mut sides_left: Vec<f64> = boards
        .iter()
        .rev()
        .scan(0.0, |sum, board| Some(*sum + side(board)).inspect(|&all| *sum = all))
        .collect();
    // A share such as 2.3 becomes 2 or 3 cases, and the fraction is carried to the next board.
    let mut carried = (digest::of_words([seed]) >> 11) as f64 / (1u64 << 53) as f64;
    let (mut left, mut drawn) = (count as f64, Vec::new());
    for &board in boards {
        let all = board.area() as f64 * range.moves.count() as f64;
        let share =
            all.min(left * (side(&board) / sides_left.pop().expect("each board has a sum")));
        let taken = if share == all { all } else { (carried + share).floor() };
        (left, carried) = (left - share, carried + share - taken);
        let first = drawn.len();
        draw_on(board, range, taken as u128, seed, &mut drawn);
        drawn[first..].iter_mut().for_each(|one| one.weight *= taken / share);
    }
    drawn
}

/// Cuts the cases of `board` into `count` parts, by k and then by start, and draws one from each.
fn draw_on(board: Board, range: &Range, count: u128, seed: u64, drawn: &mut Vec<Weighted>) {
    let all_moves = u128::from(range.moves.count());
    let groups = count.min(all_moves);
    for (group, (moves, (_, in_group))) in
        parts(all_moves, groups).zip(parts(count, groups)).enumerate()
    {
        for (index, squares) in parts(board.area(), in_group).enumerate() {
            let among = |purpose: u64, (first, length): (u128, u128)| {
                let random = |half| {
                    u128::from(digest::of_words([
                        seed,
                        board.rows(),
                        board.cols(),
                        group as u64,
                        index as u64,
                        purpose,
                        half,
                    ]))
                };
                first + (random(0) << 64 | random(1)) % length
            };
            let (k, square, cols) = (among(0, moves), among(1, squares), u128::from(board.cols()));
            let start = Square::new((square / cols) as u64, (square % cols) as u64);
            let case = Case::new(board, range.moves.nth(k as u64), start)
                .expect("the start is on the board");
            drawn.push(Weighted { case, weight: moves.1 as f64 * squares.1 as f64 });
        }
    }
}

/// The start and the length of each of `count` nearly equal parts of `total`.
fn parts(total: u128, count: u128) -> impl Iterator<Item = (u128, u128)> {
    let start = move |part: u128| total / count * part + total % count * part / count;
    (0..count).map(move |part| (start(part), start(part + 1) - start(part)))
}

/// Keeps `most` of `drawn` at random, which then stand for all.
pub(super) fn thin(drawn: &mut Vec<Weighted>, most: usize, seed: u64) {
    if drawn.len() > most {
        let factor = drawn.len() as f64 / most as f64;
        drawn.sort_by_cached_key(|one| {
            digest::of_words([
                seed,
                one.case.board().rows(),
                one.case.moves(),
                digest::of_start(one.case.start()),
            ])
        });
        drawn.truncate(most);
        drawn.iter_mut().for_each(|one| one.weight *= factor);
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
            for one in (0..seeds).flat_map(|seed| choose(&range, count, seed)) {
                sums[all.binary_search(&one.case).unwrap()] += one.weight / seeds as f64;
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
            let drawn = choose(&range, count, 3);
            assert_eq!(
                BTreeSet::from_iter(drawn.iter().map(|one| one.case)).len() as f64,
                range.count().min(count as f64)
            );
            assert_relative_eq!(
                drawn.iter().map(|one| one.weight).sum::<f64>(),
                range.count(),
                epsilon = 0.0,
                max_relative = 1e-12
            );
        }
    }
}
