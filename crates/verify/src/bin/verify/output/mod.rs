//! Pure functions from results to text. None of them reads a clock, a file or the environment.

pub(crate) mod annotations;
pub(crate) mod chart;
pub(crate) mod heat_map;
pub(crate) mod json;
pub(crate) mod junit;
pub(crate) mod markdown;
pub(crate) mod one_case;
mod plot;
mod svg;
pub(crate) mod table;
pub(crate) mod vectors;
