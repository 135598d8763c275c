//! What the two knight-probability cores need to know about the machine: which vector
//! instructions it has, which floating-point mode it is in, and how to state what a computation
//! will cost on it.
//!
//! The vector operations and the mode serve our own crates alone. They are hidden here, and may change.

mod backend;
mod cost;
mod float_mode;
#[cfg(unix)]
mod hangup;
#[doc(hidden)]
pub mod simd;

pub use backend::{Backend, BackendError};
pub use cost::Cost;
#[doc(hidden)]
pub use float_mode::{FloatMode, in_default_mode};
#[cfg(unix)]
#[doc(hidden)]
pub use hangup::ignores_hangup;
#[doc(hidden)]
pub use simd::Kernel;
