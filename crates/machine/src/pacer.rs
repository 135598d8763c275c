//! Gives up threads while they do not pay.
//!
//! On a busy machine, work that has to meet every millisecond spends its time waiting for whichever
//! thread is not running. That shows as tasks whose times add up to less than the time that passed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Shared work is weighed over at least this long: several of the scheduler's time slices.
const WINDOW: Duration = Duration::from_millis(10);
/// One bad window may be chance. After n in a row, work goes on alone for 4ⁿ⁻¹ windows, up to this n.
const MOST_MISSES: u32 = 4;

/// Decides, round by round, whether work is shared among threads.
#[derive(Debug, Default)]
pub struct Pacer {
    passed: Duration,
    worked: Duration,
    /// How much longer to work alone.
    alone: Duration,
    /// The latest windows in a row in which threads did not pay.
    misses: u32,
}

/// Adds up the times of a round's tasks.
#[derive(Debug, Default)]
pub struct Clock(AtomicU64);

impl Clock {
    /// Does one task, on any thread.
    pub fn time(&self, task: impl FnOnce()) {
        let began = Instant::now();
        task();
        self.0.fetch_add(began.elapsed().as_nanos() as u64, Relaxed);
    }
}

impl Pacer {
    /// Does one round. Given a clock, it may use threads, and times each of its tasks.
    pub fn round(&mut self, work: impl FnOnce(Option<&Clock>)) {
        let (clock, began) = (Clock::default(), Instant::now());
        work(self.alone.is_zero().then_some(&clock));
        self.weigh(began.elapsed(), Duration::from_nanos(clock.0.into_inner()));
    }

    fn weigh(&mut self, passed: Duration, worked: Duration) {
        if worked.is_zero() {
            self.alone = self.alone.saturating_sub(passed);
            return;
        }
        self.passed += passed;
        self.worked += worked;
        if self.passed >= WINDOW {
            let misses =
                if self.worked < self.passed { MOST_MISSES.min(self.misses + 1) } else { 0 };
            *self = Self { alone: WINDOW * (4u32.pow(misses) / 4), misses, ..Self::default() };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_are_dropped_while_they_do_not_pay_and_then_tried_again() {
        let mut pacer = Pacer::default();
        let mut shares_after = |passed: u64, worked: u64| {
            pacer.weigh(Duration::from_millis(passed), Duration::from_millis(worked));
            pacer.alone.is_zero()
        };
        let rounds = [(6, 1), (6, 12), (10, 9), (10, 0), (10, 9), (39, 0), (1, 0)];
        assert_eq!(
            rounds.map(|(passed, worked)| shares_after(passed, worked)),
            [true, true, false, true, false, false, true]
        );
    }
}
