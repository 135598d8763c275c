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

mod report;
mod validator;

pub use knight_board::{Board, Case, Square};
pub use knight_judge::Error;
pub use report::Report;
pub use validator::Validator;
