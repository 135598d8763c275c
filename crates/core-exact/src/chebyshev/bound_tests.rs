//! Tests each term of the error bound by itself.
//!
//! In a whole enclosure, a generous term can hide that another is too small. So each test here
//! removes all sources of error but one, and makes that one as large as it can.

use knight_board::{Board, Square};
use knight_machine::Backend;
use num_bigint::{BigInt, BigUint};
use num_traits::Signed;
use proptest::prelude::*;

use super::coefficients::Coefficients;
use super::tests::accuracies;
use super::{Accuracy, Series, StartSet};
use crate::plain::{self, seeded};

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

/// A series on `board` with just these coefficients, and this bound on their errors.
fn series_of(board: Board, values: Vec<BigUint>, error: BigUint) -> Series {
    let degree = values.len() as u64 - 1;
    let series = Series::new(board, degree, Accuracy { degree, fraction_bits: 0 });
    Series { coefficients: Coefficients { values, error }, ..series }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_coefficients_are_within_their_bound(
        moves in prop_oneof![0..30u64, 0..3000u64], accuracy in accuracies(), weight_bits in 0..30u64
    ) {
        let coarse = Coefficients::from_weights(moves, accuracy, weight_bits);
        for Coefficients { values, error } in [Coefficients::new(moves, accuracy), coarse] {
            prop_assert!(true_error(moves, accuracy, &values) <= BigInt::from(error << moves));
        }
    }
}

/// Step j rounds each square down by up to 3/4 of a unit. That error reaches the start multiplied by
/// twice the entry of T_j(A) for the two squares. The worst case rounds only where that is positive.
#[test]
fn the_bound_covers_the_worst_rounding_of_the_steps() {
    for (board, start, degree) in [("1", 0, 0), ("3x4", 0, 9), ("20", 210, 60), ("5x40", 99, 80)] {
        let board: Board = board.parse().unwrap();
        let neighbours = plain::neighbours(board);
        let mut row: Vec<f64> = (0..neighbours.len()).map(|at| f64::from(at == start)).collect();
        let (mut before, mut worst) = (vec![0.0; row.len()], 0.75);
        for j in 1..=degree {
            let times = if j == 1 { 1.0 / 8.0 } else { 2.0 / 8.0 };
            for (older, around) in before.iter_mut().zip(&neighbours) {
                *older = times * around.iter().map(|&at| row[at]).sum::<f64>() - *older;
            }
            std::mem::swap(&mut row, &mut before);
            worst += 1.5 * row.iter().map(|entry| entry.max(0.0)).sum::<f64>();
        }
        let series = series_of(board, vec![BigUint::ZERO; degree + 1], BigUint::ZERO);
        assert!(series.error() >= BigUint::from(worst.ceil() as u64), "{board}: {worst}");
    }
}

/// Suppose that every coefficient should be 0, and one is not. Then the whole sum is an error. Some
/// entries of T_j(A) 1 exceed 1, so this fails for a bound that lacks the factor √S.
#[test]
fn the_bound_covers_an_error_that_is_all_in_one_coefficient() {
    let (board, wrong) = (Board::square(21).unwrap(), BigUint::from(1u64 << 40));
    let squares: Vec<Square> = board.squares().collect();
    let mut largest = BigUint::ZERO;
    for degree in 1..40 {
        let mut values = vec![BigUint::ZERO; degree];
        values.push(wrong.clone());
        let series = series_of(board, values, &wrong * 2u8);
        for sum in series.sums(StartSet::All, &squares, Backend::selected().unwrap()) {
            assert!(*sum.magnitude() <= series.error(), "degree {degree}");
            largest = largest.max(sum.into_parts().1);
        }
    }
    assert!(largest > wrong * 3u8);
}

/// No known input comes near three terms of the proof: the two for the rounding of the weights, and
/// the √S in `size_bounds`. So this test works a small example through the proof's formulas.
#[test]
fn the_bounds_have_every_term_of_their_proof() {
    // The first weight is 2⁴. The next is 16 × 4/6, or 10, and the first one left out is 10/4, or 2.
    let coefficients = Coefficients::from_weights(4, Accuracy { degree: 2, fraction_bits: 8 }, 4);
    assert_eq!(coefficients.values, [113u8, 0, 71].map(BigUint::from));
    let (total, rounded_off, cut_off) = (16 + 2 * 10, 2 * 2, 2 * ((2 + 2) + 1));
    let error: u32 = 2 * (rounded_off + cut_off) * 256 / total + 1 + 3;
    assert_eq!(coefficients.error, error.into());

    // √35 rounds up to 6.
    let series = series_of("5x7".parse().unwrap(), coefficients.values, coefficients.error);
    assert_eq!(series.error(), BigUint::from((error + 2 * 3) * 6));
    let sizes: [u32; 3] = [72, 2 * 72 + 1, 3 * 72 + 2 + 114];
    assert!(series.size_bounds().eq(sizes.map(|size| BigUint::from(size * 6))));
}
