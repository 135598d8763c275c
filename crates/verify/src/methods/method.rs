//! Our own float methods, as a source of claims.

use std::ops::Range;
use std::sync::Arc;

use core_f64::textbook::{Memo, Rolling, Table};
use core_f64::{Scaled, cost, fast};
use knight_board::{Board, Case, Square};
use knight_judge::Error;
use knight_judge::claim::{Claim, Number};
use knight_judge::counting::{Floats, Layers};
use knight_judge::verdict::BoundKind;
use knight_machine::Cost;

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
    pub(crate) const ALL: [Self; 4] = [Self::Fast, Self::Table, Self::Rolling, Self::Memo];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Table => "table",
            Self::Rolling => "rolling",
            Self::Memo => "memo",
        }
    }

    pub(crate) fn bound_kind(self) -> BoundKind {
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

    pub(crate) fn solve(self, case: Case) -> Result<Number, Error> {
        let float = match self {
            Self::Fast => return Ok(Number::Wide(fast::probability(case)?)),
            Self::Table => Table::new(case)?.probability(case.moves()),
            Self::Rolling => Some(Rolling::new(case)?.advance_to(case.moves())?),
            Self::Memo => Memo::new(case)?.probability(case.moves(), case.start()),
        };
        Ok(Number::Float(float.ok_or(core_f64::Error::MoveOutOfRange(case.moves()))?))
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

    /// Begins the method on the `starts` of `board`, which are numbered row by row.
    pub(crate) fn walk(
        self,
        board: Board,
        last_move: u64,
        starts: Range<u64>,
    ) -> Result<Walk, Error> {
        let cases = starts.clone().flat_map(|at| {
            Case::new(board, last_move, Square::new(at / board.cols(), at % board.cols()))
        });
        let state = match self {
            Self::Fast => State::Fast(Box::new(fast::AllStarts::new(board, last_move)?)),
            Self::Memo => State::Memo(Memo::for_all_starts(board, last_move)?),
            Self::Table => State::Table(cases.map(Table::new).collect::<Result<_, _>>()?),
            Self::Rolling => State::Rolling(cases.map(Rolling::new).collect::<Result<_, _>>()?),
        };
        Ok(Walk { state, board, first: starts.start, floats: Vec::new(), twos: None })
    }
}

/// A method under way on some starts of one board.
pub(crate) struct Walk {
    state: State,
    board: Board,
    /// The number of the first start.
    first: u64,
    /// The latest result from each start.
    floats: Vec<f64>,
    /// For the `fast` method, the power of two that multiplies `floats`.
    twos: Option<i64>,
}

enum State {
    Fast(Box<fast::AllStarts>),
    Memo(Memo),
    Table(Vec<Table>),
    Rolling(Vec<Rolling>),
}

impl Layers for Walk {
    type Value = Scaled;

    fn advance_to(&mut self, moves: u64) -> Result<(), Error> {
        let floats: Option<Vec<f64>> = match &mut self.state {
            State::Fast(starts) => {
                starts.advance_to(moves)?;
                self.twos = Some(on_one_scale(starts, self.board, &mut self.floats));
                return Ok(());
            }
            State::Memo(memo) => {
                self.board.squares().map(|start| memo.probability(moves, start)).collect()
            }
            State::Table(tables) => tables.iter().map(|table| table.probability(moves)).collect(),
            State::Rolling(runs) => runs.iter_mut().map(|run| run.advance_to(moves).ok()).collect(),
        };
        self.floats = floats.ok_or(core_f64::Error::MoveOutOfRange(moves))?;
        Ok(())
    }

    #[inline(always)]
    fn value(&self, start: Square) -> Option<Scaled> {
        let chance = match &self.state {
            State::Fast(starts) => starts.get(start),
            _ => {
                let at = (start.row() * self.board.cols() + start.col()).checked_sub(self.first)?;
                Scaled::from_f64(*self.floats.get(at as usize)?)
            }
        };
        Some(chance.expect("our methods give a finite chance for each start"))
    }

    fn floats(&self) -> Option<Floats<'_>> {
        let is_whole = self.floats.len() as u128 == self.board.area();
        is_whole.then_some(Floats { values: &self.floats, twos: self.twos })
    }

    /// Only the `fast` method has an exponent beyond that of f64.
    #[inline]
    fn claim(&self, case: Case, chance: Scaled, _: &Arc<str>) -> Claim {
        let is_wide = matches!(self.state, State::Fast(_));
        Claim::computed(
            case,
            if is_wide { Number::Wide(chance) } else { Number::Float(chance.to_f64()) },
        )
    }
}

/// Replaces `floats` by the chances of `starts` over a power of two, and returns its exponent. A
/// chance that is too far from that scale becomes NaN.
fn on_one_scale(starts: &fast::AllStarts, board: Board, floats: &mut Vec<f64>) -> i64 {
    let parts = |start| starts.get(start).map_or((f64::NAN, 0), Scaled::parts);
    let twos = parts(Square::new(0, 0)).1;
    floats.resize(board.area() as usize, 0.0);
    for (row, floats) in (0..).zip(floats.chunks_mut(board.cols() as usize)) {
        for (col, float) in (0..).zip(floats) {
            let (mantissa, own) = parts(Square::new(row, col));
            *float = match own - twos {
                shift @ -1022..=1023 => mantissa * f64::from_bits(((shift + 1023) as u64) << 52),
                _ => f64::NAN,
            };
        }
    }
    twos
}
