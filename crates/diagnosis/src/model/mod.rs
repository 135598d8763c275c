//! Models of programs that have the moves, the edges or the divisor wrong.
//!
//! `walk` says what a model answers, `candidates` lists the models to try, and `words` describes one.

mod candidates;
mod walk;
mod words;

pub(super) use candidates::{read_from, with_faults};
pub(super) use walk::{Divisor, Model};
