//! Our own methods: their results for one case, one board or a whole range.

mod map;
mod method;
mod one_case;
mod solve;
mod sweep;

pub use map::{Map, SquareError};
pub use method::Method;
pub use one_case::{Claimant, MethodResult, OneCase};
pub use solve::{Form, Solver};
pub use sweep::sweep;
