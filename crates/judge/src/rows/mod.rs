//! Judges the rows of files in batches, so that memory does not grow with the files.
//!
//! The plain twin of this is [`Judge::judge_all`](crate::judge::Judge::judge_all) on a list of claims.

mod batch;
mod bucket;
mod radix;
mod region;
mod row;
mod stream;
#[cfg(test)]
mod tests;

pub use batch::Batch;
pub use row::{Numbers, Row};
pub use stream::Rows;
