//! Cuts the rows into batches, and hands each to another thread or judges it at once.
//!
//! Each batch needs its own passes of the reference, so a batch is judged early only if those are
//! cheap. Where batches end depends on the file alone, and never on the threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use knight_board::Case;
use knight_machine::Cost;

use super::batch::Batch;
use super::row::Row;
use crate::Error;
use crate::counting::Tally;
use crate::judge::Judge;
use crate::limits::{Budget, CLAIM_SECONDS};
use crate::parallel::Progress;

/// The size at which a batch is first offered for judging. The larger it is, the more rows share a truth.
const BATCH_BYTES: usize = 16 << 20;
/// A reference is cheap if it takes no more than this for each row.
const CHEAP_SECONDS: f64 = 0.5e-6;
/// The most batches that are left to other threads at a time. Reading cannot keep more of them busy.
const MOST_AWAY: usize = 3;

/// Takes the rows as they are read.
pub struct Rows<'a> {
    judge: &'a Judge<'a>,
    send: &'a dyn Fn(Batch) -> Result<(), Error>,
    batch: Batch,
    /// The size at which this batch is next offered for judging.
    due: usize,
    /// The size at which a new batch is first offered.
    batch_bytes: usize,
    budget: Budget,
    sent: usize,
}

/// The totals of the batches that were judged early, and the rows that are left.
pub struct Remainder {
    tally: Tally,
    batch: Batch,
}

/// Has `read` deliver its rows, and judges most of them meanwhile.
pub fn judge_rows<T>(
    judge: &Judge<'_>,
    read: impl FnOnce(&mut Rows<'_>) -> Result<T, Error>,
) -> Result<(T, Remainder), Error> {
    // A low limit on memory gets smaller batches. Judging one takes up to four times its size.
    let room = judge.reference.limits.max_bytes as usize / (4 * (MOST_AWAY + 1));
    in_batches(judge, BATCH_BYTES.min(room), read)
}

pub(super) fn in_batches<T>(
    judge: &Judge<'_>,
    batch_bytes: usize,
    read: impl FnOnce(&mut Rows<'_>) -> Result<T, Error>,
) -> Result<(T, Remainder), Error> {
    let (total, away) = (Mutex::new(Ok(Tally::default())), AtomicUsize::new(0));
    let lock = || total.lock().unwrap_or_else(PoisonError::into_inner);
    let count = |batch: Batch| match (batch.judge(judge, &Progress::default()), &mut *lock()) {
        (Ok(tally), Ok(total)) => total.merge(tally, judge.listed),
        (Err(error), total @ Ok(_)) => *total = Err(error),
        (_, Err(_)) => {}
    };
    let most_away = (rayon::current_num_threads() - 1).min(MOST_AWAY);
    let outcome = rayon::in_place_scope(|scope| {
        let send = |batch: Batch| {
            if away.load(Relaxed) < most_away {
                away.fetch_add(1, Relaxed);
                scope.spawn(|_| {
                    count(batch);
                    away.fetch_sub(1, Relaxed);
                });
            } else {
                count(batch);
            }
            lock().as_ref().map(|_| ()).map_err(Error::clone)
        };
        let (batch, budget) = (Batch::default(), Budget::default());
        let mut rows =
            Rows { judge, send: &send, batch, due: batch_bytes, batch_bytes, budget, sent: 0 };
        read(&mut rows).map(|found| (found, rows.batch))
    });
    let tally = total.into_inner().unwrap_or_else(PoisonError::into_inner)?;
    outcome.map(|(found, batch)| (found, Remainder { tally, batch }))
}

impl Rows<'_> {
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
        if self.batch.bytes() < self.due {
            return Ok(());
        }
        self.offer()
    }

    /// Sends the batch to be judged if that is cheap. Otherwise it may grow to twice its size.
    fn offer(&mut self) -> Result<(), Error> {
        let limits = self.judge.reference.limits;
        let (rows, cost) = (self.batch.len(), self.batch.cost(self.judge));
        let is_small = cost.bytes() <= self.batch.bytes() as f64;
        let all_fit = ((MOST_AWAY + 1) * self.batch.bytes()) as f64 <= limits.max_bytes;
        if cost.seconds() > rows as f64 * CHEAP_SECONDS || !is_small || !all_fit {
            self.due *= 2;
            return Ok(());
        }
        (self.due, self.budget, self.sent) =
            (self.batch_bytes, Budget::default(), self.sent + rows);
        let so_far = Cost::new(self.sent as f64 * CLAIM_SECONDS, 0.0);
        limits.admit("the rows read so far", so_far, "split the file")?;
        let next = self.batch.next();
        (self.send)(std::mem::replace(&mut self.batch, next))
    }
}

impl Remainder {
    /// Refuses a baseline unless it covers exactly the rows and these `other` cases.
    pub fn check_baseline(
        &self,
        judge: &Judge<'_>,
        other: impl Iterator<Item = Case>,
    ) -> Result<(), Error> {
        let cases = self.batch.cases().chain(other);
        judge.baseline.map_or(Ok(()), |baseline| baseline.expect_cases(&self.tally, cases))
    }

    /// The totals of all rows.
    pub fn judge(mut self, judge: &Judge<'_>) -> Result<Tally, Error> {
        self.tally.merge(self.batch.judge(judge, judge.progress)?, judge.listed);
        Ok(self.tally)
    }
}
