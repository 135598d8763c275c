//! Why results are wrong. The outcome is evidence, and never changes a verdict.
//!
//! `choice` tests each suspicion of `cause` against the failures as a whole, since almost any single
//! number fits something. Where none fits them all, `search` tries models of wrong moves and edges.
//! `questions` lists the further cases that help, and `worked` works the smallest failure through.

mod cause;
mod choice;
mod evidence;
mod knight;
mod model;
mod printing;
pub mod questions;
mod search;
mod witness;
mod worked;

pub use cause::Cause;
pub use choice::Diagnosis;
pub use knight::Move;
pub use witness::{Witness, Witnesses};
pub use worked::{Branch, Given, Worked};
