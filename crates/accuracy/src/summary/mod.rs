//! Turns a tally into the figures that reports print.

mod average;
mod estimate;
mod failures;
mod finding;
mod totals;

pub use average::Average;
pub use estimate::{Estimate, SampleErrors};
pub use finding::{Finding, REFERENCE_DIGITS, Reproduce};
pub(crate) use totals::BASELINE_DIGITS;
pub use totals::{BoardSummary, Summary};
