//! Reads files of results and of cases, in the forms that people save them.
//!
//! `decode` turns bytes into text. `text` or `json` cuts that into `fields`, `columns` makes a case
//! of them, `rows` hands it on, and `claims` gathers the rows of all files. Whatever might be a row
//! is delivered, reported as unreadable, or named in a note. `arrays` and `grid` read whole boards.

mod arrays;
mod claims;
mod columns;
mod comments;
mod decode;
mod error;
mod fields;
mod grid;
mod input;
mod json;
mod limits;
mod notes;
mod open;
mod rows;
mod sink;
mod source;
pub mod test_folder;
#[cfg(test)]
mod tests;
mod text;

pub use claims::{CheckOptions, check};
pub use columns::Columns;
pub use input::Input;
pub use open::{name, open, read_text};
pub use rows::Layout;
pub(crate) use rows::read_cases;
#[cfg(any(test, fuzzing))]
pub(crate) use rows::read_results;
