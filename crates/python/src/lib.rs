//! The compiled part of the Python package `knight_verify`. The functions that users call are in
//! `python/knight_verify`, and the types of this module are in `_native.pyi` there.
#![cfg(feature = "python")]

mod answers;
mod arrays;
mod asking;
mod float_mode;
mod judging;
mod options;
mod worker;

use std::ffi::OsString;
use std::io::{self, Write};

use knight_judge::Error;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::answers::{digits, exact, exact_board, probability};
    #[pymodule_export]
    use super::arrays::{Errors, errors, judge_array};
    #[pymodule_export]
    use super::asking::{Answers, Questions};
    #[pymodule_export]
    use super::command;
    #[pymodule_export]
    use super::float_mode::DefaultMode;
    #[pymodule_export]
    use super::judging::{Renderer, compare, judge};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Runs the `verify` command, and returns its exit code.
#[pyfunction]
fn command(py: Python<'_>, args: Vec<OsString>) -> u8 {
    let code = py.detach(|| knight_verify::cli::main(args));
    // A Rust program flushes as it exits, and the interpreter knows nothing of this buffer.
    let _ = io::stdout().flush();
    code
}

fn exception(error: Error) -> PyErr {
    match error {
        Error::Io(message) => PyOSError::new_err(message),
        other => PyValueError::new_err(other.to_string()),
    }
}
