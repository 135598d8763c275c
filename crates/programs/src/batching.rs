//! Batch sizes and waiting times for a program that has gone silent once.
//!
//! A program that prints only at exit looks the same whether it is slow or stuck. So its batches
//! are kept small enough to end well inside the timeout, and each gets only a little more time
//! than earlier ones predict. A slow program then loses little work, and the search for a hang
//! spends a fraction of the timeout on each step.

use std::time::Duration;

/// A batch first gets timeout / `FIRST_MARGIN` beyond its predicted time. The margin is small because
/// the search for a hang among half a million cases waits it out about ten times.
const FIRST_MARGIN: u32 = 16;

/// The margin grows to at most timeout / `LAST_MARGIN`.
const LAST_MARGIN: u32 = 4;

/// What the runs without a fault have shown of a program's speed.
pub(super) struct BatchSizer {
    timeout: Duration,
    margin: Duration,
    /// The quickest run, which stands for the cost of starting.
    startup: Duration,
    per_case: Duration,
    size: usize,
}

impl BatchSizer {
    pub(super) fn new(timeout: Duration) -> Self {
        let margin = timeout / FIRST_MARGIN;
        Self { timeout, margin, startup: timeout, per_case: Duration::ZERO, size: 1 }
    }

    /// The most cases that the next batch should hold.
    pub(super) fn size(&self) -> usize {
        self.size
    }

    pub(super) fn startup(&self) -> Duration {
        self.startup
    }

    /// How long a batch of `cases` may stay silent.
    pub(super) fn patience(&self, cases: usize) -> Duration {
        let predicted = self.per_case.saturating_mul(count(cases)).saturating_add(self.startup);
        predicted.saturating_mul(2).saturating_add(self.margin).min(self.timeout)
    }

    /// Learns from a sound run.
    pub(super) fn answered(&mut self, cases: usize, elapsed: Duration) {
        self.startup = self.startup.min(elapsed);
        let work = elapsed - self.startup;
        self.per_case = work / count(cases);
        let third_of_room = (self.timeout - self.startup) / 3;
        if work < third_of_room {
            self.size = self.size.max(2 * cases);
        } else if work / 2 > third_of_room {
            self.size = cases.div_ceil(2);
        }
    }

    /// Learns that a batch was given up although it was only slow.
    pub(super) fn misjudged(&mut self) {
        self.margin = self.margin.saturating_mul(2).min(self.timeout / LAST_MARGIN);
    }
}

fn count(cases: usize) -> u32 {
    u32::try_from(cases.max(1)).unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_steady_slow_program_is_never_given_up() {
        let mut sizer = BatchSizer::new(SECOND);
        for _ in 0..20 {
            let cases = sizer.size();
            let elapsed = SECOND / 50 + SECOND / 10 * count(cases);
            assert!(elapsed < sizer.patience(cases), "{cases} cases");
            sizer.answered(cases, elapsed);
        }
        assert_eq!(sizer.size(), 4);
    }

    #[test]
    fn a_quick_program_gets_large_batches_and_little_patience() {
        let mut sizer = BatchSizer::new(SECOND);
        for _ in 0..10 {
            sizer.answered(sizer.size(), SECOND / 1000);
        }
        assert_eq!(sizer.size(), 1024);
        assert!(sizer.patience(1024) < SECOND / 10);
    }

    #[test]
    fn an_endless_timeout_does_not_overflow() {
        let mut sizer = BatchSizer::new(Duration::MAX);
        sizer.misjudged();
        assert_eq!(sizer.patience(usize::MAX), Duration::MAX);
    }
}
