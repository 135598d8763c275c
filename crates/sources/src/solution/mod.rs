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

use crate::program::process::Scratch;
use crate::program::{Program, Reply};
use build_dir::BuildDir;

/// The names that the function may have.
const NAMES: [&str; 2] = ["knightProbability", "knight_probability"];

/// Starts the line of standard error in which a driver owns up to a fault.
const DRIVER_FAULT: &str = "verify-driver-fault: ";

const C_SAMPLE: &str = "double knightProbability(int n, int k, int r, int c) { return 1; }";
const JS_SAMPLE: &str = "function knightProbability(n, k, r, c) { return 1; }";
const PYTHON_SAMPLE: &str = "def knightProbability(n, k, r, c): return 1";
const RUST_SAMPLE: &str = "fn knight_probability(n: i32, k: i32, r: i32, c: i32) -> f64 { 1.0 }";

/// Builds a file, and gives the command line of its program.
type Build = fn(&BuildDir) -> Result<Vec<OsString>, Error>;

/// A built solution. Its [`Program`] works for as long as this lives.
#[derive(Debug)]
pub struct Solution {
    argv: Vec<OsString>,
    _folder: Scratch,
}

/// Why a source file did not become a program.
#[derive(Debug, thiserror::Error)]
pub enum Error {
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
    #[error(
        "verify's own driver failed, and your solution is not to blame; please report this:\n{0}"
    )]
    Driver(String),
    #[error("cannot build the solution: {0}")]
    Io(#[from] io::Error),
}

impl From<Error> for knight_judge::Error {
    fn from(error: Error) -> Self {
        Self::Input(error.to_string())
    }
}

impl Solution {
    /// Wraps the file in the driver for its extension, and compiles or loads it once.
    pub fn build(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().and_then(|text| text.to_str()).unwrap_or_default();
        let (build, sample): (Build, _) = match extension.to_ascii_lowercase().as_str() {
            "py" => (script::build_python, PYTHON_SAMPLE),
            "js" | "mjs" | "cjs" => (script::build_javascript, JS_SAMPLE),
            "c" if extension == "c" => (c::build_c, C_SAMPLE),
            "c" | "cc" | "cpp" | "cxx" | "c++" => (c::build_cpp, C_SAMPLE),
            "java" => (java::build, C_SAMPLE),
            "rs" => (rust::build, RUST_SAMPLE),
            _ => return Err(Error::Language(path.to_owned())),
        };
        Self::build_with(build, path, sample)
    }

    /// A file gets the blame for a failed build only if `sample`, which is sound, builds.
    fn build_with(build: Build, path: &Path, sample: &str) -> Result<Self, Error> {
        let dir = BuildDir::open(path)?;
        let error = match build(&dir) {
            Ok(argv) => return Ok(Self { argv, _folder: dir.folder }),
            Err(error) => error,
        };
        if let Error::Rejected { message, .. } = &error {
            owned_up(message)?;
            let folder = Scratch::new()?;
            let path = folder.path().join("sample");
            std::fs::write(&path, sample)?;
            if let Err(Error::Rejected { message, .. }) = build(&BuildDir::open(&path)?) {
                return Err(Error::Driver(message));
            }
        }
        Err(error)
    }

    /// The program that answers cases on square boards with this solution.
    pub fn program(&self) -> Program {
        Program::driver(self.argv.clone())
    }
}

/// Fails if one of the `outcomes` is a fault of our driver, which must not count as a crash.
pub fn check_driver(outcomes: &[Reply]) -> Result<(), Error> {
    outcomes.iter().try_for_each(|outcome| match outcome {
        Reply::Fault(fault) => owned_up(&fault.stderr),
        _ => Ok(()),
    })
}

fn owned_up(stderr: &str) -> Result<(), Error> {
    let reason = stderr.lines().find_map(|line| line.strip_prefix(DRIVER_FAULT));
    reason.map_or(Ok(()), |reason| Err(Error::Driver(reason.to_owned())))
}
