//! What the two knight-probability cores need to know about the machine: which vector
//! instructions it has, and how to state what a computation will cost on it.
//!
//! The vector operations serve the cores alone. They are hidden here, and may change.

mod backend;
mod cost;
#[doc(hidden)]
pub mod simd;

pub use backend::{Backend, BackendError};
pub use cost::Cost;
#[doc(hidden)]
pub use simd::Kernel;
