//! The truth of every start on a board, in one pass over the moves.

use core_exact::{EnclosedStarts, cost, rational};
use knight_board::{Board, Square};
use knight_machine::Cost;

use super::plan::{CAPPED_BITS, Plan, Reference, first_bits};
use super::truth::{ReferenceKind, Truth};
use crate::Error;

/// Seconds to take one bit of a count out of the core.
const READ_BIT: f64 = 0.2e-9;

pub enum AllStarts {
    Exact(Box<core_exact::AllStarts>),
    Enclosed { starts: Box<EnclosedStarts>, is_capped: bool },
    Rational { starts: rational::AllStarts, moves: u64 },
}

impl Reference {
    /// The plan for a pass that stops at `stops` numbers of moves from `first` to `last`, and reads
    /// `reads` answers in all.
    pub fn plan_pass(
        &self,
        board: Board,
        moves: [u64; 2],
        stops: u64,
        reads: f64,
        among: usize,
    ) -> Plan {
        self.plan_pass_within(CAPPED_BITS, board, moves, stops, reads, among)
    }

    /// The plan for one whole board, with the bits to measure even the smallest error.
    pub fn plan_map(&self, board: Board, moves: u64) -> Plan {
        self.plan_pass_within(u64::MAX, board, [moves; 2], 1, board.area() as f64, 1)
    }

    fn plan_pass_within(
        &self,
        cap: u64,
        board: Board,
        [first, last]: [u64; 2],
        stops: u64,
        reads: f64,
        among: usize,
    ) -> Plan {
        let middle = (board.rows().min(board.cols()) / 2).min(2 * last);
        let bits = first_bits(middle, first.max(middle / 2));
        let reading = |bits: f64| Cost::new(reads * bits * READ_BIT, 0.0);
        self.choose(bits, cap, among, |kind, bits| match kind {
            ReferenceKind::Exact => cost::all_starts(board, last).then(reading(3.0 * last as f64)),
            ReferenceKind::Rational => cost::rational_all_starts(board, last),
            ReferenceKind::Enclosure => {
                cost::enclosed_starts_with_stops(board, [first, last], stops, bits)
                    .then(reading(bits as f64))
            }
        })
    }
}

impl AllStarts {
    pub fn new(plan: &Plan, board: Board, last_move: u64) -> Result<Self, Error> {
        Ok(match plan.kind {
            ReferenceKind::Exact => {
                Self::Exact(Box::new(core_exact::AllStarts::new(board, last_move)?))
            }
            ReferenceKind::Enclosure => Self::Enclosed {
                starts: Box::new(EnclosedStarts::new(board, last_move, plan.bits)?),
                is_capped: plan.is_capped,
            },
            ReferenceKind::Rational => {
                Self::Rational { starts: rational::AllStarts::new(board)?, moves: 0 }
            }
        })
    }

    pub fn advance_to(&mut self, target: u64) -> Result<(), Error> {
        match self {
            Self::Exact(starts) => starts.advance_to(target)?,
            Self::Enclosed { starts, .. } => starts.advance_to(target)?,
            Self::Rational { starts, moves } => {
                (*moves..target).for_each(|_| starts.advance());
                *moves = target;
            }
        }
        Ok(())
    }

    pub fn truth(&self, start: Square) -> Result<Truth, Error> {
        let truth = match self {
            Self::Exact(starts) => starts.get(start).map(Truth::from),
            Self::Enclosed { starts, is_capped } => starts
                .get(start)
                .map(Truth::from)
                .map(|truth| if *is_capped { truth.or_nearly_one() } else { truth }),
            Self::Rational { starts, .. } => starts.get(start).map(Truth::from),
        };
        truth.ok_or_else(|| Error::Input(format!("{start:?} is off the board")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_pass_is_cheap_only_if_it_seldom_stops() {
        let (reference, last) = (Reference::default(), 10u64.pow(9));
        let is_allowed = |stops: u64| {
            let plan = reference.plan_pass(Board::square(100).unwrap(), [1, last], stops, 1.0, 1);
            reference.limits.allow(plan.cost)
        };
        assert_eq!([2, 1000, last].map(is_allowed), [true, true, false]);
    }
}
