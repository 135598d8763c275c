//! Reads files of results and of cases, in the forms that people save them.
//!
//! `decode` turns bytes into text, and `text` or `json` cuts the text into `fields`. `columns` finds
//! the case in them, `sink` checks the value, and `checking` hands the rows of all files to the judge.
//! Anything that might be a row is judged, reported as unreadable, or named in a note.
//! `arrays` and `grid` read whole boards.
//!
//! This crate is a part of `knight-verify`. Its interface is not public, and changes without notice.

#![doc(hidden)]

mod arrays;
mod checking;
mod columns;
mod comments;
mod decode;
mod error;
mod fields;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod grid;
mod input;
mod json;
mod notes;
mod open;
mod quotes;
mod rows;
mod sink;
mod source;
pub mod test_folder;
#[cfg(test)]
mod tests;
mod text;

pub use arrays::{Array, signed_errors};
pub use checking::{CheckOptions, Checked, check};
pub use columns::Columns;
pub use input::Input;
pub use open::{name, read_text};
pub use rows::{Layout, read_cases};
#[cfg(any(test, fuzzing))]
pub(crate) use {columns::Wanted, rows::read_rows, sink::Item};
