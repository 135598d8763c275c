//! Every format of every report, as pure functions. None reads a clock, a file or the environment.
//!
//! A [`RunReport`] holds all that a run found. [`facts`], [`phrases`], [`gate`] and [`worked`] put it
//! into words, which [`text`], [`markdown`], [`json`] and the other formats lay out and escape.
//!
//! This crate is a part of `knight-verify`. Its interface is not public, and changes without notice.

#![doc(hidden)]
#![recursion_limit = "256"]

pub mod chart;
pub mod comparison;
pub mod csv;
mod error_map;
pub mod escape;
pub mod facts;
#[cfg(feature = "command")]
pub mod folder;
pub mod gate;
mod heat_map;
pub mod json;
#[cfg(feature = "command")]
pub mod junit;
pub mod map;
pub mod markdown;
pub mod one_case;
pub mod one_case_json;
pub mod phrases;
mod plot;
mod run_report;
mod svg;
pub mod text;
pub mod vectors;
pub mod worked;

pub use run_report::{Outcome, Rerun, RunReport, Saving, Subject};
