//! What a baseline holds.

use knight_board::{Board, Case};

use crate::cases::Selection;
use crate::claim::Precision;
use crate::counting::{Digests, Distribution};
use crate::summary::{BoardSummary, Summary};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baseline {
    pub(super) precision: Precision,
    pub(super) build: Build,
    /// The RMS of the finite errors in ULPs, if it was recorded.
    pub(super) rms: Option<String>,
    pub(super) coverage: Coverage,
    /// In order of boards.
    pub(super) records: Vec<Record>,
}

/// What is known of how the results were built. Each part can change their rounding.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Build {
    /// The interpreter or compiler, with its version.
    pub toolchain: Option<String>,
    /// The compiler's flags that bear on results.
    pub flags: Option<String>,
    /// The CPU architecture, such as `x86_64`.
    pub architecture: Option<String>,
}

/// How the cases were chosen, as far as it takes to choose them again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coverage {
    /// The range that the cases come from, if any, and how they were picked from it.
    pub selection: Option<Selection>,
    /// The cases that were asked, unless they are the whole range.
    pub cases: Vec<Case>,
    /// Whether the cases were widened to whole boards.
    pub grid: bool,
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
    /// `None` if every case has a finite error, or if the file does not list those that have none.
    pub(super) unmeasured: Option<Unmeasured>,
}

/// The cases of a board that have no finite error.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Unmeasured {
    pub(super) count: u64,
    /// The smallest of these cases. The list is complete unless there are thousands.
    pub(super) cases: Vec<Case>,
    /// The worst error among the other cases.
    pub(super) others_worst: String,
}

impl Record {
    pub(super) fn new(board: &BoardSummary) -> Self {
        Self {
            board: board.board,
            cases: board.counts.cases(),
            correctly_rounded: board.counts.correctly_rounded,
            worst: board.worst.clone(),
            digests: board.digests,
            errors: Some(board.errors.clone()),
            unmeasured: (board.counts.unmeasured > 0).then(|| Unmeasured {
                count: board.counts.unmeasured,
                cases: board.unmeasured.clone(),
                others_worst: board.worst_finite.clone().unwrap_or("0".to_owned()),
            }),
        }
    }

    pub(super) fn worst_ulps(&self) -> &str {
        self.worst.as_ref().map_or("inf", |(_, ulps)| ulps)
    }
}

impl Baseline {
    pub(crate) fn new(
        summary: &Summary,
        coverage: Coverage,
        precision: Precision,
        build: &Build,
    ) -> Self {
        let one_line = |text: &Option<String>| {
            let words = text.as_ref()?.split(|c: char| c.is_whitespace() || c.is_control());
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            (!words.is_empty()).then(|| words.join(" "))
        };
        let [toolchain, flags, architecture] =
            [&build.toolchain, &build.flags, &build.architecture].map(one_line);
        Self {
            precision,
            build: Build { toolchain, flags, architecture },
            rms: summary.errors.rms().map(|rms| rms.to_string()),
            coverage,
            records: summary.boards.iter().map(Record::new).collect(),
        }
    }

    pub(super) fn is_format_1(&self) -> bool {
        self.records.first().is_some_and(|record| record.errors.is_none())
    }

    /// The index of the record of `board`.
    pub(super) fn place(&self, board: Board) -> Option<usize> {
        self.records.binary_search_by_key(&board, |record| record.board).ok()
    }

    pub(super) fn record(&self, board: Board) -> Option<&Record> {
        self.place(board).map(|at| &self.records[at])
    }
}
