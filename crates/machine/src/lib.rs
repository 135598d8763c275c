//! What the two knight-probability cores need to know about the machine: which vector
//! instructions it has, and how to state what a computation will cost on it.

mod backend;
mod cost;

pub use backend::{Backend, BackendError, Kernel};
pub use cost::Cost;
