//! Judges the claims of a run, and adds up the verdicts and the errors in a [`Tally`].
//!
//! A source hands over its claims as a `list` in any order, or as `layers`: one whole board for each
//! number of moves. Both fetch each truth once, and judge a claim in `count`. If the layers hold
//! binary floats, `vectors` counts most of their cells, several at a time.

mod count;
mod distribution;
mod entry;
mod error_map;
mod error_sums;
mod images;
mod lanes;
mod layers;
mod list;
mod records;
mod second_count;
mod tally;
mod targets;
#[cfg(test)]
pub(crate) mod tests;
mod vectors;
mod witness;

pub use count::Observer;
pub use distribution::{Bin, Distribution, LAST_FINITE_END, SMALLEST_END};
pub use entry::TallyEntry;
pub use error_map::{BoardErrors, ErrorMap};
pub use error_sums::ErrorSums;
pub use layers::{CASE_SECONDS, Layers};
pub use second_count::SecondCount;
pub use tally::{BIN_ENDS, BINS, BoardTally, Counts, Digests, Example, Largest, Point, Tally};
pub use targets::Floats;
pub use witness::{Witness, Witnesses};
