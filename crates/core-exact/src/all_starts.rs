//! Exact answers for every start on a board at once.

use knight_board::{Board, Square};
use knight_machine::Backend;

use crate::cost;
use crate::counts::{WalkCounts, Walks};
use crate::error::{Error, check_memory};
use crate::exact::Exact;
use crate::folded_board::FoldedBoard;
use crate::graph::Graph;
use crate::trivial::moves_that_matter;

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
    board: Board,
    graph: Graph,
    counts: WalkCounts,
    moves: u64,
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
        let until = moves_that_matter(board, last_move);
        let graph = Graph::whole(FoldedBoard::new(board, until))?;
        let counts =
            WalkCounts::new(&graph, Walks::Surviving { until }, None, Backend::selected()?);
        Ok(Self { board, graph, counts, moves: 0, last_move })
    }

    /// Moves on until `moves` are made.
    ///
    /// # Errors
    ///
    /// If `moves` is already past, or beyond the last move.
    pub fn advance_to(&mut self, moves: u64) -> Result<(), Error> {
        if moves < self.moves || moves > self.last_move {
            return Err(Error::MoveOutOfRange(moves));
        }
        self.counts.advance_to(&self.graph, moves_that_matter(self.board, moves));
        self.moves = moves;
        Ok(())
    }

    /// The chance of having survived from `start`, if that is on the board.
    pub fn get(&self, start: Square) -> Option<Exact> {
        Some(Exact::new(self.counts.count(self.class(start)?), self.moves))
    }

    /// The leading bits of [`Self::get`] for each [`class`](Self::class).
    #[doc(hidden)]
    pub fn heads(&self) -> Option<crate::Heads<'_>> {
        self.counts.heads()
    }

    /// A small number that starts share only if they have the same chance at every move.
    #[inline]
    pub fn class(&self, start: Square) -> Option<usize> {
        self.graph.node(start)
    }
}
