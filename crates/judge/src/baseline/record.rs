//! What a baseline holds.

use knight_board::{Board, Case};

use crate::cases::Selection;
use crate::summary::{Digests, Summary};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baseline {
    pub(super) coverage: Coverage,
    /// In order of boards.
    pub(super) records: Vec<Record>,
}

/// How the cases were chosen, as far as it takes to choose them again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coverage {
    /// The range that the cases come from, if any, and how they were picked from it.
    pub selection: Option<Selection>,
    /// The cases that were asked, unless they are the whole range.
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Record {
    pub(super) board: Board,
    pub(super) cases: u64,
    pub(super) correctly_rounded: u64,
    /// The case with the largest ULP error, and that error; `None` if no case was judged.
    pub(super) worst: Option<(Case, String)>,
    pub(super) digests: Digests,
}

impl Baseline {
    pub(crate) fn new(summary: &Summary, coverage: Coverage) -> Self {
        let boards = summary.literal_boards.as_ref().unwrap_or(&summary.boards);
        let records = boards.iter().map(|board| Record {
            board: board.board,
            cases: board.counts.cases(),
            correctly_rounded: board.counts.correctly_rounded,
            worst: board.worst.clone(),
            digests: board.digests,
        });
        Self { coverage, records: records.collect() }
    }

    pub(super) fn record(&self, board: Board) -> Option<&Record> {
        let at = self.records.binary_search_by_key(&board, |record| record.board);
        at.ok().map(|at| &self.records[at])
    }
}
