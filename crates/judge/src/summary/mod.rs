//! Turns a tally into the figures that reports print.

mod failures;
mod finding;
mod totals;

pub use finding::{Finding, REFERENCE_DIGITS, Reproduce};
pub use totals::{BoardSummary, Summary};
