//! The chance that a knight stays on the board, exactly or within proven bounds.
//!
//! Of the 8^k walks of k moves, some number W stay on the board, so the answer is W / 8^k.
//! [`probability`] finds it, [`enclose`] bounds it where W would be too long, and [`digits`] rounds
//! it. [`rational`] is the recurrence as written, which everything else is tested against.
//!
//! ```
//! use core_exact::{Board, Case, Square};
//!
//! let case = Case::new(Board::square(3)?, 2, Square::new(0, 0))?;
//! assert_eq!(core_exact::probability(case)?.to_string(), "1/16");
//!
//! let long = Case::new(Board::square(8)?, 10u64.pow(18), Square::new(0, 0))?;
//! assert_eq!(core_exact::digits(long, 5)?.to_string(), "6.0533e-124167782575974980");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Large computations use the current rayon thread pool. Floats serve only to choose a method, and
//! that choice does not depend on the floating-point mode of the caller.

mod all_starts;
mod chebyshev;
pub mod cost;
mod counts;
mod enclosed_starts;
mod error;
mod exact;
mod folded_board;
mod graph;
mod head;
mod landing;
mod limbs;
mod one_start;
#[cfg(test)]
mod plain;
pub mod rational;
mod ratios;
mod recurrence;
mod snapshot;
mod stepping;
#[cfg(test)]
mod tests;
mod trivial;

pub use all_starts::AllStarts;
#[doc(hidden)]
pub use chebyshev::SummedBoard;
pub use enclosed_starts::EnclosedStarts;
pub use error::Error;
pub use exact::Exact;
#[doc(hidden)]
pub use head::{HEAD_BITS, Head, Heads};
pub use knight_board::{Board, Case, Square};
pub use knight_interval::{Decimal, Dyadic, Interval};
pub use landing::Landing;
pub use one_start::{digits, enclose, probability};
pub use trivial::is_sure_to_survive;
