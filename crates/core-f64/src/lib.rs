//! The chance that a knight stays on the board, in floating point.
//!
//! [`fast`] is the method to use: it gives the same bits on every machine and never underflows.
//! [`textbook`] holds the three methods that people usually write, and [`bounds`] says how far off
//! each can be. No result depends on the floating-point mode of the caller or of a thread pool.
//!
//! ```
//! use core_f64::{Board, Case, Square, fast};
//!
//! let case = Case::new(Board::square(8)?, 30, Square::new(6, 4))?;
//! assert_eq!(fast::probability(case)?.to_f64(), 0.0001905256629833365);
//!
//! let long = Case::new(Board::square(8)?, 10_000, Square::new(0, 0))?;
//! assert_eq!(format!("{:.9}", fast::probability(long)?), "6.367296323e-1243");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bounds;
pub mod cost;
mod error;
pub mod fast;
mod fold;
mod scaled;
pub mod textbook;
mod trivial;
mod window;

pub use error::Error;
pub use knight_board::{Board, Case, Square};
pub use knight_interval::Dyadic;
pub use scaled::Scaled;
