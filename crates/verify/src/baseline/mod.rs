//! A record of how good the results were on each board, and the gate that holds later runs to it.

mod gate;
mod stored;
#[cfg(test)]
mod tests;

use knight_board::{Board, Case};

use crate::range::Range;
use crate::summary::Summary;
use crate::tally::Digests;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Baseline {
    pub(crate) coverage: Coverage,
    /// In order of boards.
    records: Vec<Record>,
}

/// How the cases were chosen, as far as `run` needs it to choose them again.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Coverage {
    /// The range that the cases come from, if any.
    pub(crate) range: Option<Range>,
    /// The options that picked them from the range.
    pub(crate) picked_by: Option<String>,
    /// The cases of a `run`, unless they are the whole range.
    pub(crate) cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq)]
struct Record {
    board: Board,
    cases: u64,
    correctly_rounded: u64,
    /// The case with the largest ULP error, and that error; `None` if no case was judged.
    worst: Option<(Case, String)>,
    digests: Digests,
}

impl Baseline {
    pub(crate) fn new(summary: &Summary, coverage: Coverage) -> Self {
        let records =
            summary.literal_boards.as_ref().unwrap_or(&summary.boards).iter().map(|board| Record {
                board: board.board,
                cases: board.counts.cases(),
                correctly_rounded: board.counts.correctly_rounded,
                worst: board.worst.clone(),
                digests: board.digests,
            });
        Self { coverage, records: records.collect() }
    }
}
