//! NumPy arrays: a table of whole boards, one board, or rows of results.

mod axis;
mod errors;
mod judging;
mod npy;
mod rows;
mod table;

pub use errors::signed_errors;
pub(super) use judging::Plan;
pub use npy::Array;
pub(super) use npy::{Header, MAGIC};
pub(super) use rows::read_rows;
pub(super) use table::BoardStack;
