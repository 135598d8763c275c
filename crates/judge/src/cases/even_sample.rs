//! A sample in which every case of a range is equally likely, so that its RMS error estimates that
//! of the range. The other samples favour the cases that find faults.

use std::collections::BTreeSet;

use knight_board::{Case, Square};

use super::range::Range;
use crate::digest;

/// `count` different cases of `range`, or all if there are no more. They are in the order drawn.
pub(super) fn choose(range: &Range, count: usize, seed: u64) -> Vec<Case> {
    if count as f64 >= range.count() {
        return range.cases().collect();
    }
    let boards = range.boards.as_slice();
    let squares_so_far: Vec<f64> = boards
        .iter()
        .scan(0.0, |sum, board| {
            *sum += board.area() as f64;
            Some(*sum)
        })
        .collect();
    let draw = |turn: u64| {
        let random = |purpose: u64| digest::of_words([seed, turn, purpose]);
        let below =
            |purpose, end: u64| ((u128::from(random(purpose)) * u128::from(end)) >> 64) as u64;
        let square = random(0) as f64 / 2f64.powi(64) * squares_so_far[boards.len() - 1];
        let board =
            boards[squares_so_far.partition_point(|&sum| sum <= square).min(boards.len() - 1)];
        let start = Square::new(below(1, board.rows()), below(2, board.cols()));
        Case::new(board, range.moves.nth(below(3, range.moves.count())), start)
            .expect("the start is on the board")
    };
    let mut seen = BTreeSet::new();
    (0..).map(draw).filter(|&case| seen.insert(case)).take(count).collect()
}
