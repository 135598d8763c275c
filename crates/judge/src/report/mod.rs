//! All that a run found, and its text. No report reads a clock, a file or the environment.

pub mod csv;
pub mod escape;
pub mod facts;
pub mod gate;
pub mod phrases;
mod run_report;
pub mod text;
pub mod worked;

pub use run_report::{Outcome, Rerun, RunReport, Saving, Subject};
