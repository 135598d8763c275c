//! Our own float methods, as a source of claims.

use core_f64::textbook::{Memo, Rolling, Table};
use core_f64::{cost, fast};
use knight_board::{Board, Case, Square};
use knight_machine::Cost;

use crate::Error;
use crate::judge::Evaluation;
use crate::value::Value;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Method {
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
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Table => "table",
            Self::Rolling => "rolling",
            Self::Memo => "memo",
        }
    }

    pub(crate) fn evaluation(self) -> Evaluation {
        if self == Self::Fast { Evaluation::Fast } else { Evaluation::Sound }
    }

    pub(crate) fn cost(self, case: Case) -> Cost {
        match self {
            Self::Fast => cost::fast(case),
            Self::Table => cost::table(case),
            Self::Rolling => cost::rolling(case),
            Self::Memo => cost::memo(case),
        }
    }

    pub(crate) fn solve(self, case: Case) -> Result<Value, Error> {
        let mut walk = match self {
            Self::Fast => return Ok(Value::Wide(fast::probability(case)?)),
            Self::Memo => Walk::Memo(Memo::new(case)?),
            Self::Table | Self::Rolling => {
                self.walk(case.board(), case.moves(), &[case.start()])?
            }
        };
        walk.advance_to(case.moves())?;
        walk.value(case, 0)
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
        Ok(match self {
            Self::Fast => Walk::Fast(fast::AllStarts::new(board, last_move)?),
            Self::Memo => Walk::Memo(Memo::for_all_starts(board, last_move)?),
            Self::Table => Walk::Table(cases.map(Table::new).collect::<Result<_, _>>()?),
            Self::Rolling => Walk::Rolling(cases.map(Rolling::new).collect::<Result<_, _>>()?),
        })
    }
}

/// A method under way on some starts of one board.
pub(crate) enum Walk {
    Fast(fast::AllStarts),
    Memo(Memo),
    Table(Vec<Table>),
    Rolling(Vec<Rolling>),
}

impl Walk {
    pub(crate) fn advance_to(&mut self, moves: u64) -> Result<(), Error> {
        if let Self::Fast(starts) = self {
            starts.advance_to(moves)?;
        }
        Ok(())
    }

    /// The result for `case`, whose start is at `index` among those that the walk was given.
    #[inline]
    pub(crate) fn value(&mut self, case: Case, index: usize) -> Result<Value, Error> {
        let value = match self {
            Self::Fast(starts) => starts.get(case.start()).map(Value::Wide),
            Self::Memo(memo) => memo.probability(case.moves(), case.start()).map(Value::Float),
            Self::Table(tables) => tables[index].probability(case.moves()).map(Value::Float),
            Self::Rolling(runs) => Some(Value::Float(runs[index].advance_to(case.moves())?)),
        };
        value.ok_or_else(|| core_f64::Error::MoveOutOfRange(case.moves()).into())
    }
}
