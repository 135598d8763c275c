//! m moves in about √m steps. `docs/enclosures.md` has the whole proof.
//!
//! Let A be the move matrix over 8. The chances after m moves are A^m 1, and A^m is the series
//! Σ p_j T_|j|(A), whose coefficients soon become negligible. Clenshaw's recurrence sums it:
//!
//! ```text
//! b_j = p_j 1 + 2A b_(j+1) − b_(j+2),   for j from the degree down to 0;   A^m 1 ≈ b_0 − b_2
//! ```
//!
//! A is symmetric, with eigenvalues in [−1, 1], so no T_j(A) lengthens a vector. A vector of S
//! entries that are at most e has a length of at most e√S, and no entry exceeds the length.

mod batch;
#[cfg(test)]
mod bound_tests;
mod coefficients;
mod grid;
mod kernel;
mod layout;
mod shape;
#[cfg(test)]
mod tests;

use knight_board::{Board, Case, Square};
use knight_interval::{Dyadic, Interval};
use knight_machine::Backend;
use num_bigint::{BigInt, BigUint};

use crate::folded_board::FoldedBoard;
use batch::Batching;
pub(crate) use coefficients::Accuracy;
use coefficients::Coefficients;
use grid::Grid;
pub(crate) use kernel::{BLOCK, LIMB_BITS};
pub(crate) use layout::{Layout, Starts};
use shape::Shape;

/// The series for some number of moves on a board. All numbers are in the unit of its [`Accuracy`].
pub(crate) struct Series {
    board: Board,
    coefficients: Coefficients,
    /// At least √S, where S counts the squares of the unfolded board that the moves can tell apart.
    root_of_squares: u128,
}

impl Series {
    pub(crate) fn new(board: Board, moves: u64, accuracy: Accuracy) -> Self {
        let (rows, cols) = FoldedBoard::new(board, moves).sides();
        let root_of_squares = (rows as u128 * cols as u128 - 1).isqrt() + 1;
        Self { board, coefficients: Coefficients::new(moves, accuracy), root_of_squares }
    }

    /// No sum differs from its chance by more than this.
    ///
    /// Rounding b_j down by less than a unit is the same as changing p_j and p_−j by that much,
    /// square by square. Each such change, and each error of a coefficient, is multiplied by one
    /// T_j(A).
    pub(crate) fn error(&self) -> BigUint {
        let rounding = 2 * self.coefficients.values.len();
        (&self.coefficients.error + rounding) * self.root_of_squares
    }

    /// For each step from the degree down to 0, a bound on the entries of b_j and of all before it.
    ///
    /// b_j is the sum over i ≥ j of U_(i−j)(A) times what step i added, which is at most p_i + 1 in
    /// each entry. U_n(A) lengthens a vector by a factor of at most n + 1.
    fn size_bounds(&self) -> impl Iterator<Item = BigUint> {
        let (mut added, mut weighted) = (BigUint::ZERO, BigUint::ZERO);
        self.coefficients.values.iter().rev().map(move |coefficient| {
            added += coefficient + 1u8;
            weighted += &added;
            &weighted * self.root_of_squares
        })
    }

    /// The sum of the series at each of `squares`, which are among `starts`.
    pub(crate) fn sums(&self, starts: Starts, squares: &[Square], backend: Backend) -> Vec<BigInt> {
        self.sums_in_batches(starts, squares, backend, Batching::suited_to)
    }

    fn sums_in_batches(
        &self,
        starts: Starts,
        squares: &[Square],
        backend: Backend,
        batching: impl FnOnce(&Shape) -> Batching,
    ) -> Vec<BigInt> {
        let coefficients = &self.coefficients.values;
        let layout = Layout::new(self.board, coefficients.len() as u64 - 1, starts);
        let largest = self.size_bounds().last().expect("a series has a term");
        let shape = Shape::new(layout, kernel::limbs_for(&largest));
        let batching = batching(&shape);
        let mut grid = Grid::new(shape, backend, batching);
        let mut sum = || {
            let (mut lowest, mut bounds) = (coefficients.len(), self.size_bounds());
            for batch in coefficients[1..].rchunks(batching.steps) {
                lowest -= batch.len();
                grid.widen(&bounds.nth(batch.len() - 1).expect("each step has a bound"));
                grid.steps(lowest, batch);
            }
            let b_2: Vec<BigInt> = squares.iter().map(|&square| grid.get(square)).collect();
            grid.widen(&largest);
            grid.steps(0, &coefficients[..1]);
            squares.iter().zip(b_2).map(|(&square, b_2)| grid.get(square) - b_2).collect()
        };
        // From inside the thread pool, each batch hands out its bands without going to sleep.
        if batching.bands > 1 { rayon::scope(|_| sum()) } else { sum() }
    }
}

/// Bounds on the chance of `case`. They are wide if the chance is too small for the `accuracy`.
pub(crate) fn enclose(case: Case, accuracy: Accuracy, backend: Backend) -> Interval {
    let series = Series::new(case.board(), case.moves(), accuracy);
    let sum = series.sums(Starts::One(case.start()), &[case.start()], backend).remove(0);
    let (error, exponent) = (BigInt::from(series.error()), -i128::from(accuracy.fraction_bits));
    let lower = (&sum - &error).max(BigInt::ZERO).into_parts().1;
    let upper = BigUint::try_from(sum + error).expect("an upper bound of a chance is not negative");
    Interval::new(
        Dyadic::new(lower, exponent),
        Dyadic::new(upper, exponent).min(Dyadic::new(1u8, 0)),
    )
}
