//! Counts verdicts, and works out the figures and the diagnosis that reports print.

mod diagnosis;
mod distribution;
mod findings;
mod tally;

pub use diagnosis::{Cause, Diagnosis};
pub(crate) use distribution::{Distribution, SMALLEST_END};
pub use findings::{BoardSummary, Finding, REFERENCE_DIGITS, Reproduce, Summary};
pub use tally::{BIN_ENDS, BINS, Counts, Digests, Example, JudgedClaim, Point, Tally, case_digest};
