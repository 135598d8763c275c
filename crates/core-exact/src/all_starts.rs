//! Answers for every start on a board at once.

use knight_board::{Board, Square};
use knight_interval::Interval;
use knight_machine::Backend;

use crate::cost;
use crate::counts::{Counts, Walks, limbs_to_keep};
use crate::error::{Error, check_memory};
use crate::exact::Exact;
use crate::folded_board::FoldedBoard;
use crate::graph::Graph;

/// The exact survival chance of every start on a board, move by move.
///
/// ```
/// use core_exact::{AllStarts, Board, Square};
///
/// let mut starts = AllStarts::new(Board::square(8)?, 100)?;
/// starts.advance_to(3)?;
/// assert_eq!(starts.get(Square::new(0, 0)).unwrap().to_string(), "1/8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct AllStarts {
    graph: Graph,
    counts: Counts,
    last_move: u64,
}

impl AllStarts {
    /// Every start before its first move, ready to go as far as `last_move`.
    ///
    /// # Errors
    ///
    /// If the work is too large for the machine, or `VERIFY_SIMD` cannot be honoured.
    pub fn new(board: Board, last_move: u64) -> Result<Self, Error> {
        check_memory(cost::all_starts(board, last_move))?;
        Self::keeping(None, board, last_move)
    }

    fn keeping(keep: Option<u64>, board: Board, last_move: u64) -> Result<Self, Error> {
        let graph = Graph::whole(FoldedBoard::new(board, last_move))?;
        let walks = Walks::Surviving { until: last_move };
        let counts = Counts::new(&graph, walks, keep, Backend::selected()?);
        Ok(Self { graph, counts, last_move })
    }

    /// Moves on until `moves` are made.
    ///
    /// # Errors
    ///
    /// If `moves` is already past, or beyond the last move.
    pub fn advance_to(&mut self, moves: u64) -> Result<(), Error> {
        if moves < self.counts.moves() || moves > self.last_move {
            return Err(Error::MoveOutOfRange(moves));
        }
        self.counts.advance_to(&self.graph, moves);
        Ok(())
    }

    /// The chance of having survived from `start`, if that is on the board.
    pub fn get(&self, start: Square) -> Option<Exact> {
        Some(Exact::new(self.counts.count(self.class(start)?), self.counts.moves()))
    }

    /// A small number that starts share only if they have the same chance at every move.
    #[inline]
    pub fn class(&self, start: Square) -> Option<usize> {
        self.graph.node(start)
    }
}

/// [`AllStarts`] with proven bounds in place of exact counts, so that a move costs the same however
/// many came before.
#[derive(Debug)]
pub struct EnclosedStarts(AllStarts);

impl EnclosedStarts {
    /// Every start before its first move. Up to `last_move`, its bounds differ by at most a
    /// fraction 2^−`bits`.
    ///
    /// # Errors
    ///
    /// As for [`AllStarts::new`].
    pub fn new(board: Board, last_move: u64, bits: u64) -> Result<Self, Error> {
        check_memory(cost::enclosed_starts(board, last_move, bits))?;
        AllStarts::keeping(Some(limbs_to_keep(bits, last_move)), board, last_move).map(Self)
    }

    /// See [`AllStarts::advance_to`].
    ///
    /// # Errors
    ///
    /// The same.
    pub fn advance_to(&mut self, moves: u64) -> Result<(), Error> {
        self.0.advance_to(moves)
    }

    /// Bounds on the chance of having survived from `start`, if that is on the board.
    pub fn get(&self, start: Square) -> Option<Interval> {
        Some(self.0.counts.chance(self.class(start)?))
    }

    /// See [`AllStarts::class`].
    #[inline]
    pub fn class(&self, start: Square) -> Option<usize> {
        self.0.class(start)
    }
}
