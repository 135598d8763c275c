//! Plain twins for the tests: whole boards, big integers, and no folding, windows or limbs.

use knight_board::{Board, Case, Square};
use knight_interval::{Dyadic, Interval};
use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::chebyshev::Accuracy;
use crate::exact::Exact;
use crate::snapshot::SnapshotMethod;

/// For each square, row by row, the squares that are one move away.
pub(crate) fn neighbours(board: Board) -> Vec<Vec<usize>> {
    let near = |at: u64, side: u64| at.saturating_sub(2)..side.min(at + 3);
    let around = |from: Square| {
        near(from.row(), board.rows())
            .flat_map(|row| near(from.col(), board.cols()).map(move |col| (row, col)))
            .filter(|&(row, col)| from.row().abs_diff(row) * from.col().abs_diff(col) == 2)
            .map(|(row, col)| (row * board.cols() + col) as usize)
            .collect()
    };
    board.squares().map(around).collect()
}

/// The count of every start, row by row.
pub(crate) fn counts(board: Board, moves: u64) -> Vec<BigUint> {
    let neighbours = neighbours(board);
    (0..moves).fold(vec![BigUint::from(1u8); neighbours.len()], |counts, _| {
        neighbours.iter().map(|around| around.iter().map(|&at| &counts[at]).sum()).collect()
    })
}

/// Every case of `board` and `moves`, row by row, with its exact chance.
pub(crate) fn chances(board: Board, moves: u64) -> Vec<(Case, Interval)> {
    let cases = board.squares().map(|start| Case::new(board, moves, start).unwrap());
    let chances = counts(board, moves).into_iter().map(|walks| Exact::new(walks, moves).into());
    cases.zip(chances).collect()
}

/// Clenshaw's recurrence, rounded down. It shows each b_j to `inspect`, and returns b_0 − b_2.
pub(crate) fn clenshaw(
    board: Board,
    coefficients: &[BigUint],
    mut inspect: impl FnMut(&[BigInt]),
) -> Vec<BigInt> {
    let neighbours = neighbours(board);
    let mut b = [(); 3].map(|()| vec![BigInt::ZERO; neighbours.len()]);
    for coefficient in coefficients.iter().rev() {
        b.rotate_right(1);
        let entry = |(around, older): (&Vec<usize>, &BigInt)| {
            let sum: BigInt = around.iter().map(|&at| &b[1][at]).sum();
            BigInt::from(coefficient.clone()) + (sum >> 2) - older
        };
        b[0] = neighbours.iter().zip(&b[2]).map(entry).collect();
        inspect(&b[0]);
    }
    b[0].iter().zip(&b[2]).map(|(b_0, b_2)| b_0 - b_2).collect()
}

#[track_caller]
pub(crate) fn assert_contains(bounds: &Interval, exact: &Interval) {
    let contains = bounds.lower() <= exact.lower() && exact.upper() <= bounds.upper();
    assert!(contains, "{bounds:?} misses {exact:?}");
}

#[track_caller]
pub(crate) fn assert_encloses(bounds: &Interval, exact: &Interval, bits: u64) {
    assert_contains(bounds, exact);
    let lower = bounds.lower();
    let widest = (lower.mantissa() << bits) + lower.mantissa();
    let widest = Dyadic::new(widest, lower.exponent() - i128::from(bits));
    assert!(*bounds.upper() <= widest, "{bounds:?} is loose");
}

/// Square, oblong, thin and disconnected boards, either way up.
pub(crate) fn boards() -> impl Strategy<Value = Board> {
    let sides = prop_oneof![
        (1..22u64).prop_map(|side| (side, side)),
        (1..18u64, 1..18u64),
        (1..5u64, 1..45u64),
        (1..45u64, 1..5u64),
    ];
    sides.prop_map(|(rows, cols)| Board::new(rows, cols).unwrap())
}

/// From far too coarse to ample.
pub(crate) fn sources() -> impl Strategy<Value = SnapshotMethod> {
    let series =
        |(degree, fraction_bits)| SnapshotMethod::Series(Accuracy { degree, fraction_bits });
    prop_oneof![
        (1..4u64).prop_map(|keep| SnapshotMethod::Stepping { keep }),
        (5..40u64, 10..70u64).prop_map(series),
        (20..150u64, 10..300u64).prop_map(series),
    ]
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), cases, ..ProptestConfig::default() }
}
