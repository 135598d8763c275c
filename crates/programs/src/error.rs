//! Trouble that is no fault of the program.

use std::ffi::OsString;
use std::io;

use knight_board::Board;

/// Why a program could not be asked at all.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no program to run; name one after --, or use --solution FILE")]
    NoProgram,
    #[error("cannot start {program:?}: {reason}")]
    Start { program: OsString, reason: String },
    #[error("{{n}} cannot describe the {0} board; write {{rows}} and {{cols}} in its place")]
    Rectangle(Board),
    #[error(
        "--grid asks for all squares at once, so {{row}} and {{col}} stand for nothing; leave them \
         out, as in \"{{n}} {{k}}\", or leave out --grid"
    )]
    StartInGrid,
    #[error(
        "the program {detail} when {jobs} copies ran at once, but not when one ran; the copies may \
         share a file or run out of memory, or the fault may come by chance; use --jobs 1"
    )]
    OnlyWithJobs { detail: String, jobs: usize },
    #[error(
        "cannot judge the solution: our driver was given 1/3 and printed {0:?}, so its answers \
         cannot be trusted; leave out any flag or setting that changes how floats are passed or printed"
    )]
    Distorted(String),
    #[error(
        "{0} jobs need more memory than this machine grants; use fewer --jobs, or raise ulimit -v"
    )]
    NoRoomForJobs(usize),
    #[error(
        "cannot start a thread: {0}; use fewer --jobs, or raise the limits that ulimit -a shows"
    )]
    NoThread(io::Error),
    #[error("lost contact with the program: {0}")]
    Io(#[from] io::Error),
}

impl From<Error> for knight_judge::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(_) => Self::Io(error.to_string()),
            Error::NoRoomForJobs(_) | Error::NoThread(_) => Self::Limit(error.to_string()),
            _ => Self::Input(error.to_string()),
        }
    }
}
