//! Turning a source file into a program that answers cases.
//!
//! Everything that is particular to a language is data, in a folder of `languages/`. The user's
//! file is never written to. Each driver first prints a known value. It then reads the arguments of
//! one call from each line, and flushes one answer for it. It sends whatever the solution prints to
//! standard error.
//!
//! This crate is a part of `knight-verify`. Its interface is not public, and changes without notice.

#![doc(hidden)]

mod build_dir;
mod builder;
mod built;
mod entry;
mod environment;
mod error;
mod find_function;
mod flags;
mod folder;
mod function;
mod language;
mod pattern;
mod signature;
mod source;
mod suggestion;
mod templates;
#[cfg(test)]
mod tests;
mod tools;

pub use built::{Solution, check_driver};
pub use entry::{Entry, EntryPoint};
pub use error::Error;
pub use flags::CompilerFlags;
pub use folder::Folder;
pub use signature::Signature;
