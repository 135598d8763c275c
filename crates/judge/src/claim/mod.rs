//! What somebody says the answer to a case is.

mod answer;
mod number;
mod parse;
mod precision;

pub use answer::{Answer, Claim, Fault, FaultKind, Origin};
pub use number::{Number, float_text, wide_text};
pub use parse::{LONGEST_NUMBER, NumberError, usual_spelling};
pub use precision::Precision;
