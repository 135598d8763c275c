//! What a baseline holds.

use knight_board::{Board, Case};

use crate::cases::Selection;
use crate::claim::Precision;
use crate::counting::{Digests, Distribution};
use crate::summary::BoardSummary;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baseline {
    pub(super) precision: Precision,
    /// The interpreter or compiler that the results came from, if that is known.
    pub(super) toolchain: Option<String>,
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
    /// `None` in format 1.
    pub(super) errors: Option<Distribution>,
}

impl Record {
    pub(super) fn worst_ulps(&self) -> &str {
        self.worst.as_ref().map_or("inf", |(_, ulps)| ulps)
    }
}

impl Baseline {
    pub(crate) fn new(
        boards: &[BoardSummary],
        coverage: Coverage,
        precision: Precision,
        toolchain: Option<&str>,
    ) -> Self {
        let records = boards.iter().map(|board| Record {
            board: board.board,
            cases: board.counts.cases(),
            correctly_rounded: board.counts.correctly_rounded,
            worst: board.worst.clone(),
            digests: board.digests,
            errors: Some(board.errors.clone()),
        });
        let toolchain = toolchain.and_then(|text| {
            let words = text.split(|c: char| c.is_whitespace() || c.is_control());
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            (!words.is_empty()).then(|| words.join(" "))
        });
        Self { precision, toolchain, coverage, records: records.collect() }
    }

    pub(super) fn is_format_1(&self) -> bool {
        self.records.first().is_some_and(|record| record.errors.is_none())
    }

    pub(super) fn record(&self, board: Board) -> Option<&Record> {
        let at = self.records.binary_search_by_key(&board, |record| record.board);
        at.ok().map(|at| &self.records[at])
    }
}
