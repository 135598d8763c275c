//! Child processes that can neither block us nor outlive us.

mod cleanup;
#[cfg(target_os = "linux")]
mod orphans;
mod stderr;
mod surroundings;
mod watch;

pub use cleanup::{Scratch, end_children_on_interrupt, uninterrupted};
pub use surroundings::Surroundings;
pub use watch::{Control, Ending, Process, describe_exit};
