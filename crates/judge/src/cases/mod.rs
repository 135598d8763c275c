//! Which cases are asked, and how users write them.

mod brought;
mod draws;
mod indexing;
mod picks;
mod range;
mod sampler;
mod selection;
mod shard;
mod vectors;
pub mod whole_boards;

pub use brought::Brought;
pub use indexing::{Indexing, sides};
pub use range::{Boards, Moves, Range};
pub use selection::{Sample, Selection, Size};
pub use shard::Shard;
pub use vectors::{Vector, vectors};
