//! Is this floating-point knight probability right, and by exactly how much is it off?
//!
//! A [`Validator`] judges a function of your own against exact fractions. In a `#[test]`, a
//! failure prints the report of the `verify` command, with the smallest failing cases and their
//! likely cause.
//!
//! ```
//! # fn my_solver(case: knight_verify::Case) -> f64 {
//! #     core_f64::textbook::Rolling::new(case).unwrap().advance_to(case.moves()).unwrap()
//! # }
//! use knight_verify::Validator;
//!
//! Validator::new("1-8,3x7", "0-40")?.assert(|case| my_solver(case));
//! # Ok::<(), knight_verify::Error>(())
//! ```
//!
//! Turn off the default `cli` feature to leave out what only the command needs.

// Data flows one way. A source (`sweep`, `table`, `program`, a closure) makes a `claim`. The `court`
// gets its `truth` from the `reference` and has the `judge` compare them. A `tally` counts the
// judgements, the `summary` turns that into figures, and each `report` prints those.

// The command line is the only user of some parts of the shared modules.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod base;
mod claim;
mod court;
mod diagnosis;
mod digest;
mod error;
mod judge;
mod limits;
mod range;
mod reference;
mod report;
mod sample;
mod summary;
mod tally;
mod truth;
mod validator;
mod value;
mod work;

#[cfg(feature = "cli")]
mod baseline;
#[cfg(feature = "cli")]
mod cli;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzz;
#[cfg(feature = "cli")]
mod method;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod search;
#[cfg(feature = "cli")]
mod selection;
#[cfg(feature = "cli")]
mod shard;
#[cfg(feature = "cli")]
mod solution;
#[cfg(feature = "cli")]
mod sweep;
#[cfg(feature = "cli")]
mod table;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as command_line;
pub use error::Error;
pub use knight_board::{Board, Case, Square};
pub use validator::{Report, Validator};
