//! Encloses the chances after m moves with about √m passes over the board, where counting takes m.
//! `docs/internals/enclosures.md` has the whole proof.
//!
//! Let A be the matrix that holds 1/8 where a knight can move from one square to another, and let 1
//! be the vector of ones. The chances after m moves are A^m 1. The power A^m equals the *series*
//! Σ p_j T_|j|(A), where the T_j are the Chebyshev polynomials. Its coefficients p_j are negligible
//! once j is a few times √m, so it is cut off there, and the highest j that is kept is its *degree*.
//! Clenshaw's recurrence sums the series:
//!
//! ```text
//! b_j = p_j 1 + 2A b_(j+1) − b_(j+2),   for j from the degree down to 0;   A^m 1 ≈ b_0 − b_2
//! ```
//!
//! *Step j* is the pass over the board that computes the vector b_j, so steps count down. All
//! numbers are integers, which count a small power of two called the *unit*.
//!
//! Every error bound here rests on one fact. On a board of S squares, if no entry of v is larger
//! than e, then no entry of T_j(A) v is larger than e√S. The reason is that A is symmetric with
//! eigenvalues in [−1, 1], so T_j(A) does not increase the Euclidean length of a vector.
//!
//! | Module | Job |
//! |---|---|
//! | `coefficients` | The p_j, and a bound on their errors |
//! | `layout` | Which squares are stored, and which of them each step has to compute |
//! | `shape` | Where each number lies in memory |
//! | `kernel` | The arithmetic of one step on one row |
//! | `batch` | The order in which rows and steps are computed, and by which thread |
//! | `grid` | Holds the vectors, and gives their numbers more bits as they grow |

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
mod whole_board;

use knight_board::{Board, Case, Square};
use knight_interval::{Dyadic, Interval};
use knight_machine::Backend;
use num_bigint::{BigInt, BigUint};

use crate::folded_board::FoldedBoard;
use batch::Batching;
pub(crate) use coefficients::Accuracy;
use coefficients::Coefficients;
use grid::SeriesGrid;
pub(crate) use kernel::{BLOCK, LIMB_BITS};
pub(crate) use layout::{SeriesLayout, StartSet};
use shape::Shape;
pub use whole_board::SummedBoard;

/// The series for some number of moves on a board. Its [`Accuracy`] sets the degree and the unit.
pub(crate) struct Series {
    board: Board,
    coefficients: Coefficients,
    /// √S, rounded up. Sides count only up to 4m + 1 for S, because m moves give the same chances
    /// on that side as on any longer one.
    root_of_squares: u128,
}

impl Series {
    pub(crate) fn new(board: Board, moves: u64, accuracy: Accuracy) -> Self {
        let (rows, cols) = FoldedBoard::new(board, moves).sides();
        let root_of_squares = (rows as u128 * cols as u128 - 1).isqrt() + 1;
        Self { board, coefficients: Coefficients::new(moves, accuracy), root_of_squares }
    }

    /// The most units by which a result of [`Self::sums`] can differ from the true chance.
    ///
    /// Step j rounds each entry of b_j down by less than a unit. That has the same effect as an
    /// error of that size in both p_j and p_−j, so each step counts as two more units of error in
    /// the coefficients. An error in p_j reaches the result multiplied by T_j(A), hence the √S.
    pub(crate) fn error(&self) -> BigUint {
        let rounding = 2 * self.coefficients.values.len();
        (&self.coefficients.error + rounding) * self.root_of_squares
    }

    /// For each j from the degree down to 0, a bound on the absolute values in b_j. The bounds
    /// never decrease, so each also holds for the earlier steps.
    ///
    /// Step i adds p_i and a rounding error to each entry, which is at most p_i + 1 units. By step
    /// j, the recurrence has multiplied that by U_(i−j)(A), where the U_n are the Chebyshev
    /// polynomials of the second kind. U_n(A) lengthens a vector by a factor of at most n + 1, so
    /// the bound is √S × Σ (i − j + 1)(p_i + 1) over all i ≥ j.
    fn size_bounds(&self) -> impl Iterator<Item = BigUint> {
        let (mut added, mut weighted) = (BigUint::ZERO, BigUint::ZERO);
        self.coefficients.values.iter().rev().map(move |coefficient| {
            added += coefficient + 1u8;
            weighted += &added;
            &weighted * self.root_of_squares
        })
    }

    /// The entry of b_0 − b_2 for each of `squares`, in units. `starts` must include them all.
    pub(crate) fn sums(
        &self,
        starts: StartSet,
        squares: &[Square],
        backend: Backend,
    ) -> Vec<BigInt> {
        self.sums_in_batches(starts, squares, backend, Batching::suited_to)
    }

    fn sums_in_batches(
        &self,
        starts: StartSet,
        squares: &[Square],
        backend: Backend,
        batching: impl FnOnce(&Shape) -> Batching,
    ) -> Vec<BigInt> {
        let entries = |grid: &SeriesGrid| {
            Vec::from_iter(squares.iter().map(|&square| grid.get(grid.even(), square)))
        };
        let (grid, b_2) = self.run(starts, backend, batching, entries);
        squares.iter().zip(b_2).map(|(&square, b_2)| grid.get(grid.even(), square) - b_2).collect()
    }

    /// Makes every step. It gives the grid that holds b_0, and what `keep` took from it while it held b_2.
    fn run<Kept: Send>(
        &self,
        starts: StartSet,
        backend: Backend,
        batching: impl FnOnce(&Shape) -> Batching,
        keep: impl Fn(&SeriesGrid) -> Kept + Sync,
    ) -> (SeriesGrid, Kept) {
        let coefficients = &self.coefficients.values;
        let layout = SeriesLayout::new(self.board, coefficients.len() as u64 - 1, starts);
        let largest = self.size_bounds().last().expect("a series has a term");
        let shape = Shape::new(layout, kernel::limbs_for(&largest));
        let batching = batching(&shape);
        let mut grid = SeriesGrid::new(shape, backend, batching);
        let mut sum = || {
            let (mut lowest, mut bounds) = (coefficients.len(), self.size_bounds());
            for batch in coefficients[1..].rchunks(batching.steps) {
                lowest -= batch.len();
                grid.widen(&bounds.nth(batch.len() - 1).expect("each step has a bound"));
                grid.steps(lowest, batch);
            }
            grid.widen(&largest);
            let b_2 = keep(&grid);
            grid.steps(0, &coefficients[..1]);
            b_2
        };
        // Entering the thread pool once spares each batch the sleep and waking of the calling thread.
        let b_2 = if batching.bands > 1 { rayon::scope(|_| sum()) } else { sum() };
        (grid, b_2)
    }
}

/// Bounds on the chance of `case`. Their width is absolute and set by `accuracy`, so they give few
/// digits of a chance that is not much larger than that width.
pub(crate) fn enclose(case: Case, accuracy: Accuracy, backend: Backend) -> Interval {
    let series = Series::new(case.board(), case.moves(), accuracy);
    let sum = series.sums(StartSet::One(case.start()), &[case.start()], backend).remove(0);
    around(sum, &series.error().into(), accuracy)
}

/// The chances that lie within `error` of `sum`, both in the units of `accuracy`.
fn around(sum: BigInt, error: &BigInt, accuracy: Accuracy) -> Interval {
    let exponent = -i128::from(accuracy.fraction_bits);
    let lower = (&sum - error).max(BigInt::ZERO).into_parts().1;
    let upper = BigUint::try_from(sum + error).expect("an upper bound of a chance is not negative");
    Interval::new(
        Dyadic::new(lower, exponent),
        Dyadic::new(upper, exponent).min(Dyadic::new(1u8, 0)),
    )
}
