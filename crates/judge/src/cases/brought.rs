//! The cases that a file or a sweep brings along, as opposed to those that we choose for a program.

use std::ops::RangeInclusive;

use knight_board::{Board, Case};

use super::range::{Boards, Moves, Range};

#[derive(Clone, Debug, Default)]
pub struct Brought {
    /// The cases of single rows, in any order and possibly with repeats.
    pub singles: Vec<Case>,
    /// Whether `singles` was cut down to the sample on which the gate measures rounding noise.
    pub is_thinned: bool,
    /// Tables and sweeps, whose cases need no memory.
    pub ranges: Vec<Range>,
}

impl Range {
    /// Every start of `board`, for each of `moves`.
    pub fn of_table(board: Board, moves: RangeInclusive<u64>) -> Self {
        let boards = Boards::new([board]).expect("one board is neither none nor too many");
        Self { boards, moves: Moves::between(*moves.start(), *moves.end()) }
    }
}

impl Brought {
    pub fn cases(&self) -> impl Iterator<Item = Case> {
        self.singles.iter().copied().chain(self.ranges.iter().flat_map(Range::cases))
    }

    /// All the cases, unless there are none or more than `most`.
    pub fn listed(&self, most: usize) -> Option<Vec<Case>> {
        let count = self.singles.len() as f64 + self.ranges.iter().map(Range::count).sum::<f64>();
        (!self.is_thinned && (1.0..=most as f64).contains(&count)).then(|| self.cases().collect())
    }
}
