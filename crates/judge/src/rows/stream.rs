//! Cuts the rows into batches, and judges each before the next is read.
//!
//! Each batch needs its own passes of the reference, so a batch is judged early only if those are
//! cheap. Where batches end depends on the file alone, and never on the threads.

use std::sync::Arc;

use knight_board::Case;
use knight_machine::Cost;

use super::batch::Batch;
use super::row::Row;
use crate::Error;
use crate::cases::{Brought, CaseSet, Range};
use crate::counting::Tally;
use crate::judge::Judge;
use crate::limits::{Budget, CLAIM_SECONDS};
use crate::parallel::Progress;

/// The size at which a batch is first offered for judging. The larger it is, the more rows share a truth.
const BATCH_BYTES: usize = 48 << 20;
/// A reference is cheap if it takes no more than this for each row.
const CHEAP_SECONDS: f64 = 0.5e-6;

/// Takes the rows as they are read.
pub struct Rows<'a> {
    judge: &'a Judge<'a>,
    /// The totals of the batches that were judged early.
    tally: Tally,
    batch: Batch,
    /// The size at which this batch is next offered for judging.
    due: usize,
    /// The size at which a new batch is first offered.
    batch_bytes: usize,
    budget: Budget,
    /// The number of rows that were judged early.
    judged: usize,
    /// Those of their cases that the gate may need.
    kept: Vec<Case>,
}

impl<'a> Rows<'a> {
    pub fn new(judge: &'a Judge<'a>) -> Self {
        // A low limit on memory gets smaller batches. Judging one takes up to four times its size.
        let room = judge.reference.limits.max_bytes as usize / 8;
        Self::in_batches(judge, BATCH_BYTES.min(room))
    }

    pub(super) fn in_batches(judge: &'a Judge<'a>, batch_bytes: usize) -> Self {
        let (tally, batch, budget, kept) = Default::default();
        Self { judge, tally, batch, due: batch_bytes, batch_bytes, budget, judged: 0, kept }
    }

    /// Says which file the next rows come from.
    pub fn begin_file(&mut self, file: &Arc<str>) {
        self.batch.begin_file(file);
    }

    /// Takes a row that the rule admits.
    #[inline]
    pub fn push(&mut self, row: Row<'_>) -> Result<(), Error> {
        self.grow(|batch| batch.push(row))
    }

    /// Takes rows that the rule admits, which were parsed on another thread.
    pub fn append(&mut self, rows: Batch) -> Result<(), Error> {
        self.grow(|batch| batch.append(rows))
    }

    #[inline]
    fn grow(&mut self, add: impl FnOnce(&mut Batch)) -> Result<(), Error> {
        let before = self.batch.peak_bytes();
        add(&mut self.batch);
        self.budget
            .spend((self.batch.peak_bytes() - before) as f64, self.judge.reference.limits)?;
        if self.batch.bytes < self.due {
            return Ok(());
        }
        self.offer()
    }

    /// Judges the batch if that is cheap. Otherwise it may grow to twice its size.
    fn offer(&mut self) -> Result<(), Error> {
        let limits = self.judge.reference.limits;
        let (rows, cost) = (self.batch.len, self.batch.cost(self.judge));
        let is_small = cost.bytes() <= self.batch.bytes as f64;
        if cost.seconds() > rows as f64 * CHEAP_SECONDS || !is_small {
            self.due *= 2;
            return Ok(());
        }
        (self.due, self.budget, self.judged) =
            (self.batch_bytes, Budget::default(), self.judged + rows);
        let so_far = Cost::new(self.judged as f64 * CLAIM_SECONDS, 0.0);
        limits.admit("the rows read so far", so_far, "split the file")?;
        self.keep_cases();
        let next = self.batch.next();
        let full = std::mem::replace(&mut self.batch, next);
        self.tally.merge(full.judge(self.judge, &Progress::default())?, self.judge.listed);
        Ok(())
    }

    /// Refuses a baseline unless it covers exactly the rows and `tables`.
    pub fn check_baseline(&self, tables: &[Range]) -> Result<(), Error> {
        let Some(recorded) = self.judge.recorded else { return Ok(()) };
        let judged = self.tally.boards.iter();
        let judged =
            judged.map(|(&board, it)| (board, (it.counts.cases(), Some(it.digests.cases))));
        let rows = CaseSet(judged.collect()).with_cases(self.batch.cases());
        recorded.expect(&tables.iter().fold(rows, CaseSet::with_range), false)
    }

    /// The cases of the rows, and those of `tables`.
    pub fn cases(&mut self, tables: Vec<Range>) -> Brought {
        let is_thinned = self.judged > 0 || self.batch.len > self.judge.most_named;
        match is_thinned {
            true => self.keep_cases(),
            false => self.kept.extend(self.batch.cases()),
        }
        Brought { singles: std::mem::take(&mut self.kept), is_thinned, ranges: tables }
    }

    fn keep_cases(&mut self) {
        if let Some(recorded) = self.judge.recorded.filter(|it| it.may_run_loops) {
            self.kept
                .extend(self.batch.cases().filter(|&it| recorded.weight_in_loops(it).is_some()));
        }
    }

    /// Judges the last batch, and returns the totals of all rows.
    pub fn finish(mut self) -> Result<Tally, Error> {
        self.tally.merge(self.batch.judge(self.judge, self.judge.progress)?, self.judge.listed);
        Ok(self.tally)
    }
}
