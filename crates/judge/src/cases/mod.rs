//! Which cases are asked, and how users write them.

mod brought;
mod case_set;
mod coverage;
mod draws;
mod indexing;
mod picks;
mod range;
mod recorded;
mod sampler;
mod selection;
mod shard;
mod vectors;
pub mod whole_boards;

pub use brought::Brought;
pub use case_set::CaseSet;
pub use coverage::Coverage;
pub use indexing::{Indexing, sides};
pub use range::{Boards, Moves, Range};
pub use recorded::Recorded;
pub use selection::{Sample, Selection, Size};
pub use shard::Shard;
pub use vectors::{Vector, vectors};
