//! Cuts the rows into batches, and hands each to another thread or judges it at once.
//!
//! Each batch needs its own passes of the reference, so a batch is let go only while those are
//! cheap. Where batches end depends on the rows alone, and never on the threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use knight_board::Case;
use knight_machine::Cost;

use super::batch::Batch;
use super::row::Row;
use crate::Error;
use crate::counting::Tally;
use crate::judge::Judge;
use crate::limits::{Budget, CLAIM_SECONDS};
use crate::parallel::Progress;

/// The size at which a batch is first offered for judging.
const BATCH_BYTES: usize = 6 << 20;
/// A reference is cheap if it takes no more than this for each row.
const CHEAP_SECONDS: f64 = 0.5e-6;
/// The most batches that are left to other threads at a time. Reading cannot keep more of them busy.
const MOST_AWAY: usize = 4;

/// Takes the rows as they are read.
pub struct Rows<'a> {
    judge: &'a Judge<'a>,
    send: &'a dyn Fn(Batch) -> Result<(), Error>,
    batch: Batch,
    /// The size at which the batch is offered next, and at which a new one is.
    due: usize,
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
    in_batches(judge, BATCH_BYTES, read)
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
    // One batch more than there are other threads, so that none of them waits for the reading.
    let threads = rayon::current_num_threads();
    let most_away = if threads > 1 { threads.min(MOST_AWAY) } else { 0 };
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
    /// Takes a row that the rule admits.
    #[inline]
    pub fn push(&mut self, file: &str, row: Row<'_>) -> Result<(), Error> {
        let (before, limits) = (self.batch.bytes(), self.judge.reference.limits);
        self.batch.push(file, row);
        // A list that grows may take twice what it holds.
        self.budget.spend(2.0 * (self.batch.bytes() - before) as f64, limits)?;
        if self.batch.bytes() < self.due {
            return Ok(());
        }
        self.offer()
    }

    /// Lets the batch go if it is cheap to judge, and else lets it grow to twice its size.
    fn offer(&mut self) -> Result<(), Error> {
        let limits = self.judge.reference.limits;
        let (rows, cost) = (self.batch.len(), self.batch.cost(self.judge));
        let is_small = cost.bytes() <= self.batch.bytes() as f64;
        let all_fit = ((MOST_AWAY + 2) * self.batch.bytes()) as f64 <= limits.max_bytes;
        if cost.seconds() > rows as f64 * CHEAP_SECONDS || !is_small || !all_fit {
            self.due *= 2;
            return Ok(());
        }
        (self.due, self.budget, self.sent) =
            (self.batch_bytes, Budget::default(), self.sent + rows);
        let so_far = Cost::new(self.sent as f64 * CLAIM_SECONDS, 0.0);
        limits.admit("the rows read so far", so_far, "split the file")?;
        let next = self.batch.with_room_for(self.batch_bytes);
        (self.send)(std::mem::replace(&mut self.batch, next))
    }
}

impl Remainder {
    /// Refuses a baseline that is not about the rows and these `other` cases.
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
