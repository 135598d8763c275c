//! Is this floating-point knight probability right, and by exactly how much is it off?
//!
//! A [`Validator`] judges a function of your own against exact fractions. In a `#[test]`, a
//! failure prints the report of the `verify` command, with the smallest failing cases and their
//! likely cause.
//!
//! ```
//! # fn knight_probability(n: u64, k: u64, row: u64, col: u64) -> f64 {
//! #     use knight_verify::{Board, Case, Square};
//! #     let case = Case::new(Board::square(n).unwrap(), k, Square::new(row, col)).unwrap();
//! #     core_f64::textbook::Rolling::new(case).unwrap().advance_to(k).unwrap()
//! # }
//! use knight_verify::Validator;
//!
//! Validator::new("1-8", "0-40")?.assert(|case| {
//!     let (n, start) = (case.board().rows(), case.start());
//!     knight_probability(n, case.moves(), start.row(), start.col())
//! });
//! # Ok::<(), knight_verify::Error>(())
//! ```
//!
//! Turn off the default `cli` feature to leave out what only the command needs.

mod atomic_file;
mod baseline_file;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod compared;
mod comparison;
#[doc(hidden)]
pub mod functions;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod methods;
mod observers;
mod output_file;
mod output_kind;
mod report;
mod rerun;
#[doc(hidden)]
pub mod run;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod source;
mod validator;

pub use compared::Comparison;
pub use knight_board::{Board, Case, Square};
pub use knight_judge::Error;
pub use report::{ErrorsByMoves, Finding, Report};
pub use validator::Validator;
