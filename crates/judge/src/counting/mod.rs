//! Counts verdicts. Every command and the library count here, so a new figure is added here alone.
//!
//! A source hands over its claims as a `list` in any order, or as `layers`: one whole board for each
//! number of moves. Both fetch each truth once, and add each verdict to a [`Tally`] in `count`.
//! Layers of floats take a shorter way for the cells that plainly pass, in `passes`.

mod count;
mod distribution;
mod entry;
mod error_map;
mod error_sums;
mod images;
mod lanes;
mod layers;
mod list;
mod passes;
mod records;
mod second_count;
mod tally;
mod targets;
#[cfg(test)]
mod tests;

pub use count::Observer;
pub(crate) use distribution::{Bin, Distribution, LAST_FINITE_END, SMALLEST_END};
pub use entry::TallyEntry;
pub use error_map::{BoardErrors, ErrorMap};
pub use error_sums::ErrorSums;
pub use layers::{CASE_SECONDS, Layers};
pub use passes::Floats;
pub use tally::case_digest;
pub use tally::{BIN_ENDS, BINS, Counts, Digests, Example, Point, Tally};
pub(crate) use tally::{BoardTally, Largest};
