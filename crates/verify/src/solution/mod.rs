//! Turning a source file that only defines `knightProbability` into a program.
//!
//! The user's file is never written to. Each driver in `drivers/` reads `n k row col` lines,
//! flushes one answer for each, and sends whatever the solution prints to standard error.

mod build_dir;
mod c;
mod find_function;
mod java;
mod rust;
mod script;
#[cfg(all(test, unix))]
mod tests;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use crate::program::{Program, Scratch};
use build_dir::BuildDir;

/// The names that the function may have.
const NAMES: [&str; 2] = ["knightProbability", "knight_probability"];

/// A built solution. Its [`Program`] works for as long as this lives.
#[derive(Debug)]
pub(crate) struct Solution {
    argv: Vec<OsString>,
    _folder: Scratch,
}

/// Why a source file did not become a program.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(
        "cannot tell the language of {0:?}; --solution takes .py, .js, .c, .cpp, .java and .rs \
         files, and any other program goes after --"
    )]
    Language(PathBuf),
    #[error("cannot read {path:?}: {source}")]
    Read { path: PathBuf, source: io::Error },
    #[error("{0:?} defines no knightProbability or knight_probability, bare or in class Solution")]
    NoFunction(PathBuf),
    #[error("cannot build {path:?}: found no {} on the PATH; install it", tools.join(" or "))]
    NoToolchain { path: PathBuf, tools: &'static [&'static str] },
    /// `message` is the toolchain's own, on several lines and not escaped.
    #[error("{path:?} does not compile or load:\n{message}")]
    Rejected { path: PathBuf, message: String },
    #[error(
        "{path:?} did not compile or load within {seconds} s; look for a loop at its top level"
    )]
    Slow { path: PathBuf, seconds: u64 },
    #[error("cannot build the solution: {0}")]
    Io(#[from] io::Error),
}

impl Solution {
    /// Wraps the file in the driver for its extension, and compiles or loads it once.
    pub(crate) fn build(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().and_then(|text| text.to_str()).unwrap_or_default();
        let build = match extension.to_ascii_lowercase().as_str() {
            "py" => script::build_python,
            "js" | "mjs" | "cjs" => script::build_javascript,
            "c" if extension == "c" => c::build_c,
            "c" | "cc" | "cpp" | "cxx" | "c++" => c::build_cpp,
            "java" => java::build,
            "rs" => rust::build,
            _ => return Err(Error::Language(path.to_owned())),
        };
        let dir = BuildDir::open(path)?;
        Ok(Self { argv: build(&dir)?, _folder: dir.folder })
    }

    /// The program that answers cases on square boards with this solution.
    pub(crate) fn program(&self) -> Program {
        Program::driver(self.argv.clone())
    }
}
