//! The truth of every start on a board, in one pass over the moves.

use core_exact::{EnclosedStarts, Heads, SummedBoard, cost, rational};
use knight_board::{Board, Square};
use knight_machine::Cost;

use super::plan::{CAPPED_BITS, Plan, Reference, first_bits};
use super::truth::{ReferenceKind, Truth};
use crate::Error;
use PassMethod::{Enclosed, Exact, Rational, Summed};

/// Seconds to take one bit of a count out of the core.
const READ_BIT: f64 = 0.2e-9;

pub struct AllStarts {
    method: PassMethod,
    moves: u64,
    /// As [`Plan::is_capped`].
    is_capped: bool,
}

enum PassMethod {
    Exact(Box<core_exact::AllStarts>),
    Enclosed(Box<EnclosedStarts>),
    /// It begins at its last move, and so has no other stop.
    Summed(Box<SummedBoard>),
    Rational(rational::AllStarts),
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
        let is_summed = plan.kind == ReferenceKind::Enclosure && summed(plan.bits).is_some();
        Plan { is_summed, ..plan }
    }
}

impl AllStarts {
    pub fn new(plan: &Plan, board: Board, last_move: u64) -> Result<Self, Error> {
        let summed =
            if plan.is_summed { SummedBoard::new(board, last_move, plan.bits)? } else { None };
        let moves = if summed.is_some() { last_move } else { 0 };
        let method = match (summed, plan.kind) {
            (Some(starts), _) => Summed(starts.into()),
            (_, ReferenceKind::Exact) => {
                Exact(core_exact::AllStarts::new(board, last_move)?.into())
            }
            (_, ReferenceKind::Enclosure) => {
                Enclosed(EnclosedStarts::new(board, last_move, plan.bits)?.into())
            }
            (_, ReferenceKind::Rational) => Rational(rational::AllStarts::new(board)?),
        };
        Ok(Self { method, moves, is_capped: plan.is_capped })
    }

    pub fn advance_to(&mut self, target: u64) -> Result<(), Error> {
        match &mut self.method {
            Exact(starts) => starts.advance_to(target)?,
            Enclosed(starts) => starts.advance_to(target)?,
            Summed(_) if self.moves == target => {}
            Summed(_) => return Err(core_exact::Error::MoveOutOfRange(target).into()),
            Rational(starts) => (self.moves..target).for_each(|_| starts.advance()),
        }
        self.moves = target;
        Ok(())
    }

    /// The index of `start` in [`Self::heads`].
    pub(crate) fn class(&self, start: Square) -> Option<u32> {
        let class = match &self.method {
            Exact(starts) => starts.class(start),
            Enclosed(starts) => starts.class(start),
            Summed(_) | Rational(_) => None,
        };
        class?.try_into().ok()
    }

    /// The leading bits of the truths, if the pass goes move by move. They are much quicker to read
    /// than a whole [`Self::truth`].
    pub(crate) fn heads(&self) -> Option<Heads<'_>> {
        match &self.method {
            Exact(starts) => starts.heads(),
            Enclosed(starts) => starts.heads(),
            Summed(_) | Rational(_) => None,
        }
    }

    pub fn truth(&self, start: Square) -> Result<Truth, Error> {
        let truth = match &self.method {
            Exact(starts) => starts.get(start).map(Truth::from),
            Enclosed(starts) => starts.get(start).map(Truth::from),
            Summed(starts) => starts.get(start).map(Truth::from),
            Rational(starts) => starts.get(start).map(Truth::from),
        };
        let truth = truth.ok_or_else(|| Error::Input(format!("{start:?} is off the board")))?;
        Ok(if self.is_capped { truth.or_nearly_one() } else { truth })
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
