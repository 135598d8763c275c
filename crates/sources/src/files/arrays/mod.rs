//! NumPy arrays: a table of whole boards, one board, or rows of results.

mod judging;
mod npy;
mod rows;
mod table;

pub(super) use judging::Plan;
pub(super) use npy::{Array, Header, MAGIC, NpyError};
pub(super) use rows::read_rows;
pub(super) use table::BoardStack;
