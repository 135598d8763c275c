//! A record of how good the results were on each board, to which later runs are held.

mod allowance;
mod compare;
mod extent;
mod format;
mod gate;
mod growth;
mod loaded;
mod old_formats;
#[cfg(test)]
mod rate_tests;
mod record;
mod slack;
mod totals;

pub use compare::{Change, Trend};
pub use extent::Extent;
pub use format::FormatError;
pub use gate::{Gate, Unguarded};
pub use growth::Growth;
pub use loaded::LoadedBaseline;
pub use record::{Baseline, Build};
pub use slack::{Allowance, Slack};
pub use totals::Totals;
