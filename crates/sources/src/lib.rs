//! The sources of claims: our own methods, files of results, programs and solution files.
//!
//! This crate is a part of `knight-verify`. Its interface is not public, and changes without notice.

#![doc(hidden)]

pub mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
pub mod program;
pub mod solution;
