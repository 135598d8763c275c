//! A record of how good the results were on each board, to which later runs are held.

mod compare;
mod format;
mod gate;
mod growth;
mod loaded;
mod record;

pub use compare::{Change, Trend};
pub use gate::{Comparison, Slack};
pub use growth::Growth;
pub use loaded::LoadedBaseline;
pub use record::{Baseline, Coverage};
