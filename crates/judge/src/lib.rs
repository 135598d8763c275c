//! Judges claimed knight probabilities against the truth. It reads no file and starts no process.
//!
//! This crate is a part of `knight-verify`. Its interface is not public, and changes without notice.
//!
//! Data flows one way: [`cases`], [`claim`], [`mod@reference`], [`verdict`], [`summary`], [`baseline`],
//! [`report`]. [`pipeline`] takes any source of claims along that path.

#![doc(hidden)]

pub mod baseline;
pub mod cases;
pub mod claim;
pub mod digest;
mod error;
pub mod judge;
pub mod limits;
pub mod parallel;
pub mod pipeline;
pub mod reference;
pub mod report;
pub mod rows;
pub mod summary;
mod trivial;
pub mod verdict;
pub mod wording;

pub use error::Error;
