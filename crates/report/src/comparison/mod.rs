//! The figures of several implementations on the same cases, their ranking, and its reports.

mod chart;
mod implementation;
mod ranking;
mod reports;
mod saved;
pub(crate) mod table;

pub use implementation::Implementation;
pub use ranking::{Ranking, TEXTBOOK};
