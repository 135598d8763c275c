//! What somebody says the answer to a case is: numbers as they were written, and float types.
//!
//! This crate is a part of `knight-verify`. Its interface is not public, and changes without notice.

#![doc(hidden)]

mod answer;
mod number;
mod origin;
mod parse;
mod precision;

pub use answer::{Answer, Claim, Fault, FaultKind};
pub use number::{Number, float_text, wide_text};
pub use origin::{Origin, Place};
pub use parse::{LONGEST_NUMBER, NumberError, plain_whole, usual_spelling};
pub use precision::Precision;
