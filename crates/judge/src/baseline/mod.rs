//! A record of how good the results were on each board, to which later runs are held.

mod compare;
mod format;
mod loaded;
mod record;

pub use compare::{Change, Trend};
pub use loaded::LoadedBaseline;
pub use record::{Baseline, Coverage};
