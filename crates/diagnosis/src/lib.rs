//! Why results are wrong. The outcome is evidence, and never changes a verdict.
//!
//! `groups` sorts the failures by their causes. `choice` tests each suspicion of `cause` against many
//! failures at once, since almost any single number fits something. Where none fits them all,
//! `search` tries models of wrong moves and edges. `options` finds a tolerance that would pass.
//! `worked` works the smallest failure through.
//! `inconsistency` explains a case that got two different answers.
//!
//! This crate is a part of `knight-verify`. Its interface is not public, and changes without notice.

#![doc(hidden)]

mod cause;
mod choice;
mod evidence;
mod explanation;
mod groups;
pub mod inconsistency;
mod model;
mod options;
mod printing;
mod search;
mod threshold;
mod worked;

pub use cause::Cause;
pub use evidence::{is_far_off, is_gross, is_plainly_wrong};
pub use groups::{Diagnosis, Shown};
pub use worked::{Branch, Given, Worked};
