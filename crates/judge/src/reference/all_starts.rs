//! The truth of every start on a board, in one pass over the moves.

use core_exact::{EnclosedStarts, Heads, SummedBoard, cost, rational};
use knight_board::{Board, Square};
use knight_interval::Interval;
use knight_machine::Cost;

use super::plan::{CAPPED_BITS, Plan, Reference, first_bits};
use super::truth::{ReferenceKind, Truth};
use crate::Error;

/// Seconds to take one bit of a count out of the core.
const READ_BIT: f64 = 0.2e-9;

pub enum AllStarts {
    Exact(Box<core_exact::AllStarts>),
    Enclosed {
        starts: Box<EnclosedStarts>,
        is_capped: bool,
    },
    /// A pass that stops only after its last move.
    Summed {
        starts: Box<SummedBoard>,
        moves: u64,
        is_capped: bool,
    },
    Rational {
        starts: rational::AllStarts,
        moves: u64,
    },
}

impl Reference {
    /// The plan for a pass that stops at `stops` numbers of moves from `first` to `last`, and reads
    /// `reads` answers in all. The time allowed for exact answers is shared by `among` passes.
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
        let enclosed = |bits| cost::enclosed_starts_with_stops(board, [first, last], stops, bits);
        let summed = |bits| {
            let summed = if first == last { cost::summed_board(board, last, bits) } else { None };
            summed.filter(|summed| summed.seconds() < enclosed(bits).seconds())
        };
        let plan = self.choose(bits, cap, among, |kind, bits| match kind {
            ReferenceKind::Exact => cost::all_starts(board, last).then(reading(3.0 * last as f64)),
            ReferenceKind::Rational => cost::rational_all_starts(board, last),
            ReferenceKind::Enclosure => {
                summed(bits).unwrap_or_else(|| enclosed(bits)).then(reading(bits as f64))
            }
        });
        Plan {
            is_summed: plan.kind == ReferenceKind::Enclosure && summed(plan.bits).is_some(),
            ..plan
        }
    }
}

impl AllStarts {
    pub fn new(plan: &Plan, board: Board, last_move: u64) -> Result<Self, Error> {
        if plan.is_summed
            && let Some(starts) = SummedBoard::new(board, last_move, plan.bits)?
        {
            return Ok(Self::Summed {
                starts: Box::new(starts),
                moves: last_move,
                is_capped: plan.is_capped,
            });
        }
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
            Self::Summed { moves, .. } if *moves == target => {}
            Self::Summed { .. } => return Err(core_exact::Error::MoveOutOfRange(target).into()),
            Self::Rational { starts, moves } => {
                (*moves..target).for_each(|_| starts.advance());
                *moves = target;
            }
        }
        Ok(())
    }

    /// The index of `start` in [`Self::heads`].
    pub(crate) fn class(&self, start: Square) -> Option<u32> {
        let class = match self {
            Self::Exact(starts) => starts.class(start),
            Self::Enclosed { starts, .. } => starts.class(start),
            Self::Summed { .. } | Self::Rational { .. } => None,
        };
        class?.try_into().ok()
    }

    /// The leading bits of the truths, if the pass goes move by move. They are much quicker to read
    /// than a whole [`Self::truth`].
    pub(crate) fn heads(&self) -> Option<Heads<'_>> {
        match self {
            Self::Exact(starts) => starts.heads(),
            Self::Enclosed { starts, .. } => starts.heads(),
            Self::Summed { .. } | Self::Rational { .. } => None,
        }
    }

    pub fn truth(&self, start: Square) -> Result<Truth, Error> {
        let enclosed = |bounds: Option<Interval>, is_capped: bool| {
            bounds
                .map(Truth::from)
                .map(|truth| if is_capped { truth.or_nearly_one() } else { truth })
        };
        let truth = match self {
            Self::Exact(starts) => starts.get(start).map(Truth::from),
            Self::Enclosed { starts, is_capped } => enclosed(starts.get(start), *is_capped),
            Self::Summed { starts, is_capped, .. } => enclosed(starts.get(start), *is_capped),
            Self::Rational { starts, .. } => starts.get(start).map(Truth::from),
        };
        truth.ok_or_else(|| Error::Input(format!("{start:?} is off the board")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_board_is_summed_at_once_only_if_the_pass_stops_once() {
        let board = Board::square(1500).unwrap();
        let plan =
            |first, stops| Reference::default().plan_pass(board, [first, 400], stops, 5e5, 1);
        assert_eq!([plan(400, 1).is_summed, plan(399, 2).is_summed], [true, false]);
    }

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
