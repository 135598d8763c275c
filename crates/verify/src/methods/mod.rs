//! Our own methods: their results for one case, one board or a whole range.

mod map;
mod method;
mod one_case;
mod solve;
mod sweep;

pub(crate) use map::map;
pub use method::Method;
pub(crate) use one_case::{Claimant, one_case};
pub use solve::{Form, Solver};
pub(crate) use sweep::Sweep;
