//! Which column of a table is which, whatever the format.

mod choices;
mod list;
mod map;
mod names;
mod rivals;

pub use list::Columns;
pub(crate) use map::{ColumnError, ColumnMap, Wanted, unambiguous_whole};
pub(super) use names::{Hint, Role, UNNAMED, are_counted};
pub(super) use rivals::{ColumnContents, Rivals};
