//! Counts verdicts, and works out the figures and the diagnosis that reports print.

mod diagnosis;
mod distribution;
mod findings;
mod tally;
mod witness;

pub use diagnosis::{Branch, Cause, Diagnosis, Given, Move, Worked, questions};
pub(crate) use distribution::{Distribution, SMALLEST_END};
pub use findings::{BoardSummary, Finding, REFERENCE_DIGITS, Reproduce, Summary};
pub use tally::{BIN_ENDS, BINS, Counts, Digests, Example, JudgedClaim, Point, Tally, case_digest};
pub use witness::{Witness, Witnesses};
