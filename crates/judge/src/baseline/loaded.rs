//! The baseline that a run is held to, and the refusal of one that is about other cases.

use std::collections::{BTreeMap, BTreeSet};

use knight_board::{Board, Case};

use super::format::FormatError;
use super::gate::Comparison;
use super::record::{Baseline, Coverage, Record};
use super::slack::Slack;
use crate::cases::{Indexing, Range};
use crate::claim::Precision;
use crate::counting::{Tally, case_digest};
use crate::summary::BoardSummary;
use crate::wording::Interface;
use crate::{Error, digest};

#[derive(Debug)]
pub struct LoadedBaseline {
    /// The name of its file.
    name: String,
    baseline: Baseline,
    /// The cases that the baseline names as having no finite error.
    pub(crate) unmeasured: BTreeSet<Case>,
    slack: Option<Slack>,
    interface: Interface,
}

impl LoadedBaseline {
    /// Parses the `text` of the file `name`, or explains why that could not be read.
    pub fn new(
        name: String,
        text: std::io::Result<String>,
        slack: Option<Slack>,
        interface: Interface,
    ) -> Result<Self, Error> {
        let save = interface.option("save-baseline", "FILE");
        let text = text.map_err(|error| {
            Error::Input(format!(
                "the baseline {name} cannot be read: {error}; record one with {save}"
            ))
        })?;
        match text.parse::<Baseline>() {
            Ok(baseline) => Ok(Self {
                name,
                unmeasured: baseline.named_unmeasured().collect(),
                baseline,
                slack,
                interface,
            }),
            Err(error @ FormatError::Newer(_)) => {
                Err(Error::Input(format!("the baseline {name} {error}; upgrade knight-verify")))
            }
            Err(error) => Err(Error::Input(format!(
                "the baseline {name} {error}; restore it from version control, or record a new one with {save}"
            ))),
        }
    }

    pub fn coverage(&self) -> &Coverage {
        &self.baseline.coverage
    }

    pub fn is_format_1(&self) -> bool {
        self.baseline.is_format_1()
    }

    /// Whether a run has to be counted a second time to be compared with this baseline.
    #[inline]
    pub(crate) fn needs_second_count(&self) -> bool {
        self.is_format_1() || !self.unmeasured.is_empty()
    }

    /// Refuses the baseline if its errors are in the ULPs of another type.
    pub fn expect_precision(&self, precision: Precision) -> Result<(), Error> {
        if self.baseline.precision == precision {
            return Ok(());
        }
        Err(Error::Input(format!(
            "the baseline {} is of {} results, and this run judges {}; judge the same type, or record a new baseline with {}",
            self.name,
            self.baseline.precision.name(),
            precision.name(),
            self.interface.option("save-baseline", "FILE")
        )))
    }

    /// Refuses the baseline unless it covers exactly what is `judged` already, and `cases`.
    pub(crate) fn expect_cases(
        &self,
        judged: &Tally,
        cases: impl IntoIterator<Item = Case>,
    ) -> Result<(), Error> {
        let judged = judged.boards.iter();
        let mut boards: BTreeMap<Board, (u64, u64)> = judged
            .map(|(&board, kept)| (board, (kept.counts.cases(), kept.digests.cases)))
            .collect();
        for case in cases {
            let (count, digest) = boards.entry(case.board()).or_default();
            (*count, *digest) = (*count + 1, digest.wrapping_add(case_digest(case)));
        }
        let covers =
            |record: &Record| boards[&record.board] == (record.cases, record.digests.cases);
        self.expect(&boards.keys().copied().collect::<Vec<_>>(), covers)
    }

    /// Refuses the baseline unless it covers exactly the cases of `range`, without listing them.
    pub fn expect_range(&self, range: &Range) -> Result<(), Error> {
        let covers = |record: &Record| {
            let starts = record.board.squares().map(digest::of_start);
            let moves = range.moves.iter().map(|moves| digest::factor([moves]));
            record.board.area().checked_mul(range.moves.count().into()) == Some(record.cases.into())
                && starts.fold(0, u64::wrapping_add).wrapping_mul(moves.fold(0, u64::wrapping_add))
                    == record.digests.cases
        };
        self.expect(range.boards.as_slice(), covers)
    }

    fn expect(&self, boards: &[Board], covers: impl Fn(&Record) -> bool) -> Result<(), Error> {
        if let Some(board) = boards.iter().find(|&&board| self.baseline.record(board).is_none()) {
            return Err(self.mismatch(&format!("it lacks board {board}")));
        }
        for record in &self.baseline.records {
            if boards.binary_search(&record.board).is_err() {
                return Err(self.mismatch(&format!("this run lacks board {}", record.board)));
            }
            if !covers(record) {
                return Err(self.mismatch(&format!("they differ on board {}", record.board)));
            }
        }
        Ok(())
    }

    pub(crate) fn compare(
        &self,
        run: &Baseline,
        second_count: &[BoardSummary],
        indexing: Indexing,
    ) -> Result<Comparison, Error> {
        for now in &run.records {
            let covers =
                |old: &Record| (old.cases, old.digests.cases) == (now.cases, now.digests.cases);
            if !self.baseline.record(now.board).is_some_and(covers) {
                return Err(self.mismatch(&format!("they differ on board {}", now.board)));
            }
        }
        let counted = match self.needs_second_count() {
            true => second_count.iter().map(Record::new).collect(),
            false => run.records.clone(),
        };
        let mut comparison =
            Comparison::new(&self.baseline, (run, counted), self.slack, (self.interface, indexing));
        let save = self.interface.option("save-baseline", "FILE");
        comparison.doubt = comparison.doubt.map(|doubt| format!("the baseline {} {doubt}; if that error is acceptable, record a new baseline with {save}", self.name));
        Ok(comparison)
    }

    fn mismatch(&self, how: &str) -> Error {
        let options = self.coverage().selection.as_ref().map(|it| it.options(self.interface));
        let saved_with = options.map(|options| format!(" ({})", self.interface.join(&options)));
        Error::Input(format!(
            "the baseline {} covers other cases than this run: {how}; judge the cases that it was saved with{}, or record these with {}",
            self.name,
            saved_with.unwrap_or_default(),
            self.interface.option("save-baseline", "FILE")
        ))
    }
}
