//! Turns a tally into figures, and holds them to a baseline.
//!
//! [`summary`] works out the figures that reports print. [`yardstick`] finds how large the errors of
//! plain loops are on the same cases. [`baseline`] records a run, and has the gate.
//!
//! This crate is a part of `knight-verify`. Its interface is not public, and changes without notice.

#![doc(hidden)]

pub mod baseline;
pub mod summary;
pub mod yardstick;
