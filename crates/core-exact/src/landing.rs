//! Where the knight of one case ends up.

use knight_board::{Case, Square};
use knight_machine::Backend;

use crate::cost;
use crate::counts::{WalkCounts, Walks};
use crate::error::{Error, check_memory};
use crate::exact::Exact;
use crate::folded_board::FoldedBoard;
use crate::graph::Graph;
use crate::trivial::shortened;

/// The exact chance of standing on each square after the moves of a case.
#[derive(Debug)]
pub struct Landing {
    graph: Graph,
    counts: WalkCounts,
    moves: u64,
}

impl Landing {
    /// Makes the moves of `case`.
    ///
    /// # Errors
    ///
    /// As for [`AllStarts::new`](crate::AllStarts::new).
    pub fn new(case: Case) -> Result<Self, Error> {
        check_memory(cost::landing(case))?;
        let (moves, case) = (case.moves(), shortened(case));
        let graph = Graph::around(FoldedBoard::unfolded(case), case.start(), case.moves())?;
        let mut counts = WalkCounts::new(&graph, Walks::Arriving, None, Backend::selected()?);
        counts.advance_to(&graph, case.moves());
        Ok(Self { graph, counts, moves })
    }

    /// The chance of standing on `square`.
    pub fn get(&self, square: Square) -> Exact {
        let walks = self.graph.node(square).map(|node| self.counts.count(node));
        Exact::new(walks.unwrap_or_default(), self.moves)
    }
}
