//! Judges claimed knight probabilities against the truth. It reads no file and starts no process.
//!
//! This crate is a part of `knight-verify`. Its interface is not public, and changes without notice.
//!
//! A source hands its claims to a [`judge::Judge`]. [`mod@reference`] finds each truth, [`verdict`]
//! decides each claim, and [`counting`] adds the verdicts up in a tally.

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
pub mod reference;
pub mod report;
pub mod rows;
pub mod second_questions;
pub mod summary;
pub mod trivial;
pub mod verdict;
pub mod witnesses;
pub mod wording;
pub mod yardstick;

pub use error::Error;
