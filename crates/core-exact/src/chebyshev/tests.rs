//! The series against its plain twin, and against exact numbers.

use knight_board::{Board, Case, Square};
use knight_machine::Backend;
use num_bigint::BigInt;
use proptest::prelude::*;

use super::{Accuracy, Batching, Series, StartSet, enclose};
use crate::plain::{self, assert_contains, boards, seeded};

pub(super) fn accuracies() -> impl Strategy<Value = Accuracy> {
    (prop_oneof![0..6u64, 0..90u64], prop_oneof![0..20u64, 0..260u64])
        .prop_map(|(degree, fraction_bits)| Accuracy { degree, fraction_bits })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_grid_has_the_bits_of_the_plain_twin_on_every_back_end(
        board in boards(), moves in 0..400u64, accuracy in accuracies(), at: prop::sample::Index
    ) {
        let series = Series::new(board, moves, accuracy);
        let mut bounds = series.size_bounds();
        let expected = plain::clenshaw(board, &series.coefficients.values, |b| {
            let bound = bounds.next().unwrap();
            assert!(b.iter().all(|entry| *entry.magnitude() <= bound));
        });
        let squares: Vec<Square> = board.squares().collect();
        let start = *at.get(&squares);
        let colour = |square: Square| (square.row() + square.col()) % 2;
        let (same_colour, their_sums): (Vec<Square>, Vec<BigInt>) = board
            .squares()
            .zip(expected.clone())
            .filter(|&(square, _)| colour(square) == colour(start))
            .unzip();
        for backend in Backend::available() {
            prop_assert_eq!(&series.sums(StartSet::All, &squares, backend), &expected);
            prop_assert_eq!(&series.sums(StartSet::ColourOf(start), &same_colour, backend), &their_sums);
            prop_assert_eq!(&series.sums(StartSet::One(start), &[start], backend)[0], at.get(&expected));
        }
    }

    #[test]
    fn batches_and_bands_have_the_bits_of_the_plain_twin(
        rows in 1..100u64, more_cols in prop_oneof![Just(0), 0..9u64], degree in 0..30u64,
        steps in 1..6usize, height in 1..9i64, bands in 1..7usize, at: prop::sample::Index
    ) {
        let board = Board::new(rows, rows + more_cols).unwrap();
        let series = Series::new(board, 40 + degree, Accuracy { degree, fraction_bits: 70 });
        let expected = plain::clenshaw(board, &series.coefficients.values, |_| {});
        let sums = |starts, squares: &[Square]| {
            let batching = Batching { steps, rows: height, bands, words_a_band: 1 };
            series.sums_in_batches(starts, squares, Backend::selected().unwrap(), |_| batching)
        };
        let squares: Vec<Square> = board.squares().collect();
        prop_assert!(sums(StartSet::All, &squares) == expected);
        let start = *at.get(&squares);
        prop_assert_eq!(&sums(StartSet::One(start), &[start])[0], at.get(&expected));
    }

    #[test]
    fn any_accuracy_contains_the_exact_chance(
        board in boards(), moves in 0..200u64, accuracy in accuracies(), at: prop::sample::Index
    ) {
        let (case, exact) = at.get(&plain::chances(board, moves)).clone();
        assert_contains(&enclose(case, accuracy, Backend::selected().unwrap()), &exact);
    }
}

/// These boards are wide enough that steps skip whole blocks of a row, and that sides are shortened.
/// The small boards of the other tests reach neither case.
#[test]
fn every_window_on_a_wide_board_has_the_bits_of_the_plain_twin() {
    let backend = Backend::selected().unwrap();
    for (board, degree) in [("61", 9), ("60", 15), ("47", 12), ("9x150", 30), ("75x41", 11)] {
        let board: Board = board.parse().unwrap();
        let series = Series::new(board, 100 + degree, Accuracy { degree, fraction_bits: 130 });
        let expected = plain::clenshaw(board, &series.coefficients.values, |_| {});
        for (start, expected) in board.squares().zip(expected) {
            assert_eq!(
                series.sums(StartSet::One(start), &[start], backend),
                [expected],
                "{start:?}"
            );
        }
    }
}

#[test]
fn threads_do_not_change_a_sum() {
    let board = Board::new(400, 390).unwrap();
    let series = Series::new(board, 60, Accuracy { degree: 50, fraction_bits: 300 });
    let squares: Vec<Square> = board.squares().step_by(97).collect();
    let [alone, shared] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| series.sums(StartSet::All, &squares, Backend::selected().unwrap()))
    });
    assert_eq!(alone, shared);

    let mut exact = crate::AllStarts::new(board, 60).unwrap();
    exact.advance_to(60).unwrap();
    for (&square, sum) in squares.iter().zip(shared) {
        let chance = BigInt::from(exact.get(square).unwrap().walks() << (300 - 3 * 60));
        assert!(*(sum - chance).magnitude() <= series.error());
    }
}

#[test]
fn a_vast_board_needs_only_a_window() {
    let accuracy = Accuracy { degree: 50, fraction_bits: 70 };
    let (far, backend) = (10u64.pow(18) - 1, Backend::selected().unwrap());
    for (board, row, col) in [("1e18", 3, far - 5), ("1e18", far / 2, 7), ("1e18x60", far, 2)] {
        let case = Case::new(board.parse().unwrap(), 75, Square::new(row, col)).unwrap();
        let exact = crate::probability(case).unwrap().into();
        plain::assert_encloses(&enclose(case, accuracy, backend), &exact, 8);
    }
}
