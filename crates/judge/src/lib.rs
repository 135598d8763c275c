//! Judges claimed knight probabilities against the truth. It reads no file and starts no process.
//!
//! This crate is a part of `knight-verify`. Its interface is not public, and changes without notice.
//!
//! A source hands its claims to a [`judge::Judge`]. [`mod@reference`] finds each truth, [`verdict`]
//! decides each claim, and [`counting`] adds the verdicts up in a tally.

#![doc(hidden)]

pub mod case_list;
pub mod cases;
pub mod counting;
pub mod digest;
mod error;
pub mod judge;
pub mod limits;
pub mod parallel;
pub mod reference;
pub mod rows;
pub mod second_questions;
pub mod trivial;
pub mod verdict;
pub mod witnesses;
pub mod wording;

pub use error::Error;
pub use knight_claim as claim;
