//! Judges claimed knight probabilities against the truth. It reads no file and starts no process.
//!
//! This crate is a part of `knight-verify`. Its interface is not public, and changes without notice.
//!
//! [`pipeline`] runs a source of claims and makes its report. On the way, [`mod@reference`] finds each
//! truth, [`verdict`] decides each claim, [`counting`] adds the verdicts up, [`diagnosis`] explains
//! the failures, [`summary`] works out the printed figures, and [`baseline`] holds them to a record.

#![doc(hidden)]

pub mod baseline;
pub mod case_list;
pub mod cases;
pub mod claim;
pub mod counting;
pub mod diagnosis;
pub mod digest;
mod error;
pub mod judge;
pub mod limits;
pub mod parallel;
pub mod pipeline;
pub mod reference;
pub mod report;
pub mod rows;
pub mod second_questions;
pub mod summary;
pub mod trivial;
pub mod verdict;
pub mod wording;
pub mod yardstick;

pub use error::Error;
