//! Getting answers out of somebody's program.
//!
//! From the bottom up:
//!
//! - `process` runs a command, `output` reads what it prints, and `attempt` names any fault.
//! - `isolate` repeats parts of a failed run to find the case at fault. `jobs` runs several copies.
//! - `runner` asks some cases and judges the answers, with `grid` for answers that are whole boards.
//! - `judging` is the entry point. After a failure it asks more: `shrink` looks for a smaller
//!   failure, `variants` and `limit` try other options, and `probe` asks what the diagnosis needs.
//!
//! This crate is a part of `knight-verify`. Its interface is not public, and changes without notice.

#![doc(hidden)]

mod attempt;
mod batching;
mod command;
mod error;
mod greeting;
mod grid;
mod isolate;
mod jobs;
mod judging;
mod limit;
mod order;
mod output;
mod probe;
pub mod process;
mod reply;
mod runner;
mod sentence;
mod shrink;
mod template;
#[cfg(all(test, unix))]
mod tests;
mod variants;

pub use command::{Program, ProgramKind};
use error::Error;
pub use grid::has_passes;
pub use jobs::in_order;
pub use judging::{Answered, judge_program};
pub use reply::Reply;
pub use template::{InputFormat, Template};
