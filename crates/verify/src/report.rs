//! What the library tells of a run.

use std::fmt;

use knight_board::Case;
use knight_judge::report::{Outcome, RunReport, text};

/// What a [`Validator`](crate::Validator) found. It is displayed as the `verify` command prints it.
#[derive(Clone, Debug)]
pub struct Report(pub(crate) RunReport);

impl Report {
    /// Whether every case passed.
    pub fn passed(&self) -> bool {
        self.0.outcome() == Outcome::Pass
    }

    /// The number of cases.
    pub fn cases(&self) -> u64 {
        self.0.summary.counts.cases()
    }

    /// The number of cases that failed.
    pub fn failed(&self) -> u64 {
        self.0.summary.counts.failed
    }

    /// The smallest case that failed.
    pub fn first_failure(&self) -> Option<Case> {
        self.0.summary.failures.first().map(|failure| failure.case)
    }

    /// What best explains the failures, by its name in the JSON report, such as `"f32"`.
    pub fn cause(&self) -> Option<&'static str> {
        self.0.summary.diagnosis.as_ref().map(|diagnosis| diagnosis.cause().name())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::render(&self.0, false))
    }
}
