//! Our own float methods, as a source of claims.

use core_f64::textbook::{Memo, Rolling, Table};
use core_f64::{Scaled, cost, fast};
use knight_board::{Board, Case, Square};
use knight_machine::Cost;

use knight_judge::Error;
use knight_judge::claim::Number;
use knight_judge::verdict::BoundKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Folded and vectorised, and free of underflow
    #[default]
    Fast,
    /// Forward, keeping every layer
    Table,
    /// Forward, keeping two layers
    Rolling,
    /// Top-down, with a cache
    Memo,
}

impl Method {
    pub const ALL: [Self; 4] = [Self::Fast, Self::Table, Self::Rolling, Self::Memo];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Table => "table",
            Self::Rolling => "rolling",
            Self::Memo => "memo",
        }
    }

    pub fn bound_kind(self) -> BoundKind {
        if self == Self::Fast { BoundKind::Fast } else { BoundKind::Sound }
    }

    pub fn cost(self, case: Case) -> Cost {
        match self {
            Self::Fast => cost::fast(case),
            Self::Table => cost::table(case),
            Self::Rolling => cost::rolling(case),
            Self::Memo => cost::memo(case),
        }
    }

    pub fn solve(self, case: Case) -> Result<Number, Error> {
        let float = match self {
            Self::Fast => return Ok(Number::Wide(fast::probability(case)?)),
            Self::Table => Table::new(case)?.probability(case.moves()),
            Self::Rolling => Some(Rolling::new(case)?.advance_to(case.moves())?),
            Self::Memo => Memo::new(case)?.probability(case.moves(), case.start()),
        };
        Ok(Number::Float(float.ok_or(core_f64::Error::MoveOutOfRange(case.moves()))?))
    }

    /// A result of a [`Walk`] as a claim: only `fast` has an exponent of its own.
    pub fn value(self, chance: Scaled) -> Number {
        if self == Self::Fast { Number::Wide(chance) } else { Number::Float(chance.to_f64()) }
    }

    /// Whether each start needs a run of its own.
    pub(crate) fn goes_forward(self) -> bool {
        matches!(self, Self::Table | Self::Rolling)
    }

    /// The cost of a [`Walk`] over all starts, or over one for a method that goes forward.
    pub(crate) fn walk_cost(self, board: Board, last_move: u64) -> Result<Cost, Error> {
        Ok(match self {
            Self::Fast => cost::all_starts(board, last_move),
            Self::Memo => cost::memo_all_starts(board, last_move),
            // The centre has the most squares in reach, but on 2×3 and 3×3 it has no move.
            _ if board.area() <= 9 => self.cost(Case::new(board, last_move, Square::new(0, 0))?),
            _ => self.cost(Case::new(
                board,
                last_move,
                Square::new(board.rows() / 2, board.cols() / 2),
            )?),
        })
    }

    pub(crate) fn walk(
        self,
        board: Board,
        last_move: u64,
        starts: &[Square],
    ) -> Result<Walk, Error> {
        let cases = starts.iter().flat_map(|&start| Case::new(board, last_move, start));
        let state = match self {
            Self::Fast => State::Fast(Box::new(fast::AllStarts::new(board, last_move)?)),
            Self::Memo => State::Memo(Memo::for_all_starts(board, last_move)?),
            Self::Table => State::Table(cases.map(Table::new).collect::<Result<_, _>>()?),
            Self::Rolling => State::Rolling(cases.map(Rolling::new).collect::<Result<_, _>>()?),
        };
        Ok(Walk { state, moves: 0 })
    }
}

/// A method under way on some starts of one board.
pub(crate) struct Walk {
    state: State,
    moves: u64,
}

enum State {
    Fast(Box<fast::AllStarts>),
    Memo(Memo),
    Table(Vec<Table>),
    Rolling(Vec<Rolling>),
}

impl Walk {
    pub(crate) fn advance_to(&mut self, moves: u64) -> Result<(), Error> {
        if let State::Fast(starts) = &mut self.state {
            starts.advance_to(moves)?;
        }
        self.moves = moves;
        Ok(())
    }

    /// The result from `start`, which is at `index` among the starts that the walk was given.
    #[inline]
    pub(crate) fn chance(&mut self, start: Square, index: usize) -> Option<Scaled> {
        Scaled::from_f64(match &mut self.state {
            State::Fast(starts) => return starts.get(start),
            State::Memo(memo) => memo.probability(self.moves, start)?,
            State::Table(tables) => tables[index].probability(self.moves)?,
            State::Rolling(runs) => runs[index].advance_to(self.moves).ok()?,
        })
    }
}
