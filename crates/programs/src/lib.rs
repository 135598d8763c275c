//! Getting answers out of somebody's program.
//!
//! `process` runs it once, `output` reads what it prints, and `run` finds any fault in that run.
//! `answering` orders the cases, and `isolate` chooses the runs that pin each fault on its case.
//! These treat a whole board as one case, and `grid` judges it. `jobs` runs several copies.
//! `runner` adds the second questions, and judges the answers. After a failure, `judging` asks the
//! program more: `shrink` looks for a smaller failure, `variants` and `limit` try other options, and
//! `probe` asks what the diagnosis needs.
//!
//! This crate is a part of `knight-verify`. Its interface is not public, and changes without notice.

#![doc(hidden)]

mod answering;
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
mod run;
mod runner;
mod sentence;
mod shrink;
mod template;
#[cfg(all(test, unix))]
mod tests;
mod variants;

pub use command::Program;
pub use command::ProgramKind;
pub use grid::has_passes;
pub use jobs::in_order;
pub use judging::{Answered, judge_program};
pub use reply::Reply;
pub use template::{InputFormat, Template};
