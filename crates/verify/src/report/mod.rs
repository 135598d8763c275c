//! Pure functions from results to text. None of them reads a clock, a file or the environment.

pub(crate) mod escape;
mod phrases;
pub(crate) mod text;

#[cfg(feature = "cli")]
pub(crate) mod annotations;
#[cfg(feature = "cli")]
pub(crate) mod chart;
#[cfg(feature = "cli")]
pub(crate) mod heat_map;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod junit;
#[cfg(feature = "cli")]
pub(crate) mod markdown;
#[cfg(feature = "cli")]
pub(crate) mod one_case;
#[cfg(feature = "cli")]
mod svg;

pub(crate) use phrases::{count, plural};
