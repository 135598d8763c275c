//! The series against its plain twin, and each of its bounds against exact numbers.

use knight_board::{Board, Case, Square};
use knight_machine::Backend;
use num_bigint::{BigInt, BigUint};
use num_traits::Signed;
use proptest::prelude::*;

use super::coefficients::Coefficients;
use super::{Accuracy, Batching, Series, Starts, enclose};
use crate::plain::{self, assert_contains, boards, seeded};

fn accuracies() -> impl Strategy<Value = Accuracy> {
    (prop_oneof![0..6u64, 0..90u64], prop_oneof![0..20u64, 0..260u64])
        .prop_map(|(degree, fraction_bits)| Accuracy { degree, fraction_bits })
}

/// The sum of the errors of all coefficients, in units and times 2^`moves`.
fn true_error(moves: u64, accuracy: Accuracy, values: &[BigUint]) -> BigInt {
    let mut binomial = BigInt::from(1);
    let mut error = BigInt::ZERO;
    for forward in 0..=moves {
        let value = values.get(moves.abs_diff(2 * forward) as usize).cloned().unwrap_or_default();
        error += ((&binomial << accuracy.fraction_bits) - BigInt::from(value << moves)).abs();
        binomial = binomial * (moves - forward) / (forward + 1);
    }
    error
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
            prop_assert_eq!(&series.sums(Starts::All, &squares, backend), &expected);
            prop_assert_eq!(&series.sums(Starts::ColourOf(start), &same_colour, backend), &their_sums);
            prop_assert_eq!(&series.sums(Starts::One(start), &[start], backend)[0], at.get(&expected));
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
        prop_assert!(sums(Starts::All, &squares) == expected);
        let start = *at.get(&squares);
        prop_assert_eq!(&sums(Starts::One(start), &[start])[0], at.get(&expected));
    }

    #[test]
    fn any_accuracy_contains_the_exact_chance(
        board in boards(), moves in 0..200u64, accuracy in accuracies(), at: prop::sample::Index
    ) {
        let (case, exact) = at.get(&plain::chances(board, moves)).clone();
        assert_contains(&enclose(case, accuracy, Backend::selected().unwrap()), &exact);
    }

    #[test]
    fn the_coefficients_are_within_their_bound(moves in 0..600u64, accuracy in accuracies()) {
        let Coefficients { values, error } = Coefficients::new(moves, accuracy);
        prop_assert!(true_error(moves, accuracy, &values) <= BigInt::from(error << moves));
    }
}

/// Only here are windows narrower than the board in blocks, and sides shortened.
#[test]
fn every_window_on_a_wide_board_has_the_bits_of_the_plain_twin() {
    let backend = Backend::selected().unwrap();
    for (board, degree) in [("61", 9), ("60", 15), ("47", 12), ("9x150", 30), ("75x41", 11)] {
        let board: Board = board.parse().unwrap();
        let series = Series::new(board, 100 + degree, Accuracy { degree, fraction_bits: 130 });
        let expected = plain::clenshaw(board, &series.coefficients.values, |_| {});
        for (start, expected) in board.squares().zip(expected) {
            assert_eq!(series.sums(Starts::One(start), &[start], backend), [expected], "{start:?}");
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
        pool.install(|| series.sums(Starts::All, &squares, Backend::selected().unwrap()))
    });
    assert_eq!(alone, shared);

    let mut exact = crate::AllStarts::new(board, 60).unwrap();
    exact.advance_to(60).unwrap();
    for (&square, sum) in squares.iter().zip(shared) {
        let chance = BigInt::from(exact.get(square).unwrap().walks() << (300 - 3 * 60));
        assert!(*(sum - chance).magnitude() <= series.error());
    }
}

/// Real errors stay far below the worst case, so only these figures show every term of the bounds.
#[test]
fn the_bounds_have_every_term_of_their_proof() {
    // The weights are 2¹⁶ and 2¹⁶ × 4/6 = 43,690, and the first one left out is a quarter of that.
    let series = Series::new("5x7".parse().unwrap(), 4, Accuracy { degree: 2, fraction_bits: 8 });
    assert_eq!(series.coefficients.values, [109u8, 0, 73].map(BigUint::from));
    let (total, cut_off) = (65_536 + 2 * 43_690, 2 * ((10_922 + 2) * 10 / 10 + 1));
    let of_coefficients: u32 = 2 * (2 * 2 + cut_off) * 256 / total + 1 + 3;
    assert_eq!(series.error(), BigUint::from((of_coefficients + 2 * 3) * 6));
    let sizes: [u32; 3] = [74, 2 * 74 + 1, 3 * 74 + 2 + 110];
    assert!(series.size_bounds().eq(sizes.map(|size| BigUint::from(size * 6))));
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
