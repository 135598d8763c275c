//! The baseline that a run is held to, and the refusal of one that is about other cases.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use knight_board::{Board, Case};

use super::allowance::Allowances;
use super::format::FormatError;
use super::gate::Gate;
use super::record::{Baseline, Coverage, Record};
use super::slack::Allowance;
use crate::cases::Range;
use crate::counting::{Tally, case_digest};
use crate::judge::Judge;
use crate::summary::BoardSummary;
use crate::verdict::Rule;
use crate::wording::Interface;
use crate::yardstick::Yardstick;
use crate::{Error, digest};

/// The gate's plain loops measure about this many cases, in equal parts for the boards.
const LOOP_CASES: usize = 200_000;
/// However many boards there are, a part is at least this large.
const LOOP_CASES_ON_A_BOARD: usize = 256;

#[derive(Debug)]
pub struct LoadedBaseline {
    /// The name of its file.
    name: String,
    baseline: Baseline,
    /// The cases that the baseline names as having no finite error.
    pub(crate) unmeasured: BTreeSet<Case>,
    allowance: Allowance,
    interface: Interface,
}

impl LoadedBaseline {
    /// Parses the `text` of the file `name`, or explains why that could not be read.
    pub fn new(
        name: String,
        text: std::io::Result<String>,
        allowance: Allowance,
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
                unmeasured: baseline
                    .records
                    .iter()
                    .flat_map(|it| &it.unmeasured)
                    .copied()
                    .collect(),
                baseline,
                allowance,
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
        self.baseline.format == 1
    }

    /// Whether the gate may have to run plain loops on the cases.
    pub(crate) fn may_run_loops(&self) -> bool {
        self.allowance == Allowance::Unmeasured
    }

    /// How many cases `case` stands for in the gate's plain loops, if they measure it. On a board with
    /// many cases they measure a share, which a hash picks so that it is the same in any order.
    #[inline]
    pub(crate) fn weight_in_loops(&self, case: Case) -> Option<f64> {
        let record = self.baseline.record(case.board()).filter(|record| record.is_guarded)?;
        let most = (LOOP_CASES / self.baseline.records.len()).max(LOOP_CASES_ON_A_BOARD);
        let weight = (record.cases as f64 / most as f64).max(1.0);
        let lot = digest::of_words([case.moves(), case.start().row(), case.start().col()]);
        let is_drawn = lot as f64 * weight <= u64::MAX as f64;
        (is_drawn && !self.unmeasured.contains(&case)).then_some(weight)
    }

    /// Whether a run has to be counted a second time to be compared with this baseline.
    #[inline]
    pub(crate) fn needs_second_count(&self) -> bool {
        self.is_format_1() || !self.unmeasured.is_empty()
    }

    /// Refuses the baseline if it could not guard results that are judged by `rule`.
    pub fn expect_rule(&self, rule: &Rule) -> Result<(), Error> {
        let (name, save) = (&self.name, self.interface.option("save-baseline", "FILE"));
        let [old, now] = [self.baseline.precision, rule.precision].map(|it| it.name());
        if old != now {
            return Err(Error::Input(format!(
                "the baseline {name} is of {old} results, and this run judges {now}; judge the same type, or record a new baseline with {save}"
            )));
        }
        // The proven bound passes no result that has lost half of its digits.
        let half = 2f64.powi(rule.precision.bits() as i32 / 2 + 1);
        if self.baseline.guards_no_rounding(if rule.tolerances.are_given() {
            f64::INFINITY
        } else {
            half
        }) {
            return Err(Error::Input(format!(
                "the baseline {name} was saved from a run that failed, and guards no case that rounds; restore a good one from version control, or record a new one with {save}"
            )));
        }
        Ok(())
    }

    /// Refuses the baseline unless it covers exactly what is `judged` already, `cases`, and every
    /// start of each board of `tables` at its moves.
    pub(crate) fn expect_cases(
        &self,
        judged: &Tally,
        cases: impl IntoIterator<Item = Case>,
        tables: &[(Board, RangeInclusive<u64>)],
    ) -> Result<(), Error> {
        let judged = judged.boards.iter();
        let mut boards: BTreeMap<Board, (u64, u64)> = judged
            .map(|(&board, kept)| (board, (kept.counts.cases(), kept.digests.cases)))
            .collect();
        let singles = cases.into_iter().map(|case| (case.board(), 1, case_digest(case)));
        let tables = tables.iter().map(|(board, moves)| {
            let cells = board.area() as u64 * (moves.end() - moves.start() + 1);
            (*board, cells, digest::of_layers(*board, moves.clone()))
        });
        for (board, more, of_more) in singles.chain(tables) {
            let (count, digest) = boards.entry(board).or_default();
            (*count, *digest) = (*count + more, digest.wrapping_add(of_more));
        }
        let covers =
            |record: &Record| boards[&record.board] == (record.cases, record.digests.cases);
        self.expect(&boards.keys().copied().collect::<Vec<_>>(), covers)
    }

    /// Refuses the baseline unless it covers exactly the cases of `range`, without listing them.
    pub fn expect_range(&self, range: &Range) -> Result<(), Error> {
        let covers = |record: &Record| {
            record.board.area().checked_mul(range.moves.count().into()) == Some(record.cases.into())
                && digest::of_layers(record.board, range.moves.iter()) == record.digests.cases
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

    /// `second_count` has the same `boards` without the unmeasured cases, if that is needed.
    /// `cases` are those of the run. They are looked at only if a figure has grown.
    pub(crate) fn gate(
        &self,
        judge: &Judge<'_>,
        cases: impl Iterator<Item = Case>,
        boards: &[BoardSummary],
        second_count: &[BoardSummary],
        yardstick: Option<&Yardstick>,
    ) -> Result<Gate, Error> {
        for now in boards {
            let covers = |old: &Record| {
                (old.cases, old.digests.cases) == (now.counts.cases(), now.digests.cases)
            };
            if !self.baseline.record(now.board).is_some_and(covers) {
                return Err(self.mismatch(&format!("they differ on board {}", now.board)));
            }
        }
        let counted = if self.needs_second_count() { second_count } else { boards };
        let run = Vec::from_iter(counted.iter().map(Record::of_run));
        let measure = |floor| {
            let weigh =
                |case| Some((case, self.weight_in_loops(case)? * self.coverage().weight(case)));
            let cases = cases.filter_map(weigh).collect();
            Allowances::measure(cases, floor, &judge.rule, judge.reference.limits)
        };
        Gate::new(&self.baseline, &run, self.allowance, measure, yardstick)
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
