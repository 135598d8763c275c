//! Pure functions from a report to text. None of them reads a clock, a file or the environment.

pub(crate) mod chart;
mod error_map;
pub(crate) mod heat_map;
pub(crate) mod json;
pub(crate) mod markdown;
pub(crate) mod plot;
pub(crate) mod svg;
