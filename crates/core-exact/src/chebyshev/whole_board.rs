//! Every start of a board after one number of moves, read straight from the grid of a series.

use knight_board::{Board, Case, Square};
use knight_interval::Interval;
use knight_machine::{Backend, in_default_mode};
use num_bigint::BigInt;

use super::batch::Batching;
use super::grid::SeriesGrid;
use super::{Accuracy, Series, StartSet, around};
use crate::cost::all_starts::summed;
use crate::error::{Error, check_memory};
use crate::trivial::{certainty, is_sure_to_survive};

/// Bounds on the chance of every start. Unlike [`EnclosedStarts`](crate::EnclosedStarts) it can make
/// no further move, and so needs neither a graph nor counts.
pub struct SummedBoard {
    board: Board,
    moves: u64,
    accuracy: Accuracy,
    error: BigInt,
    /// Holds b_0.
    grid: SeriesGrid,
    b_2: Vec<u64>,
}

impl SummedBoard {
    /// The board after `moves`. It is `None` if the bounds of a corner, where the chance is least,
    /// differ by more than 2^−`bits` of it.
    ///
    /// # Errors
    ///
    /// As for [`AllStarts::new`](crate::AllStarts::new).
    pub fn new(board: Board, moves: u64, bits: u64) -> Result<Option<Self>, Error> {
        in_default_mode(|| {
            let Some((accuracy, cost)) = summed(board, moves, bits) else { return Ok(None) };
            check_memory(cost)?;
            let sums = Self::to(accuracy, board, moves, Backend::selected()?);
            let is_tight = sums.get(Square::new(0, 0)).is_some_and(|corner| corner.is_tight(bits));
            Ok(is_tight.then_some(sums))
        })
    }

    fn to(accuracy: Accuracy, board: Board, moves: u64, backend: Backend) -> Self {
        let series = Series::new(board, moves, accuracy);
        let (grid, b_2) =
            series.run(StartSet::All, backend, Batching::suited_to, |grid| grid.even().to_vec());
        Self { board, moves, accuracy, error: series.error().into(), grid, b_2 }
    }

    /// Bounds on the chance of having survived from `start`, if that is on the board.
    pub fn get(&self, start: Square) -> Option<Interval> {
        if let Some(survives) = is_sure_to_survive(Case::new(self.board, self.moves, start).ok()?) {
            return Some(certainty(survives));
        }
        let sum = self.grid.get(self.grid.even(), start) - self.grid.get(&self.b_2, start);
        Some(around(sum, &self.error, self.accuracy))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::plain::{self, assert_contains, assert_encloses, boards, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn the_bounds_hold_at_any_accuracy(board in boards(), moves in 1..120u64, degree in 1..90u64, fraction_bits in 10..200u64) {
            let sums = SummedBoard::to(Accuracy { degree, fraction_bits }, board, moves, Backend::selected().unwrap());
            for (case, exact) in plain::chances(board, moves) {
                assert_contains(&sums.get(case.start()).unwrap(), &exact);
            }
        }
    }

    #[test]
    fn the_planned_accuracy_gives_every_start_its_bits() {
        for (board, moves) in [("4", 90), ("30", 700), ("9x150", 33), ("45x28", 300)] {
            let board = board.parse().unwrap();
            let sums = SummedBoard::new(board, moves, 100).unwrap().unwrap();
            for (case, exact) in plain::chances(board, moves) {
                assert_encloses(&sums.get(case.start()).unwrap(), &exact, 100);
            }
        }
    }
}
