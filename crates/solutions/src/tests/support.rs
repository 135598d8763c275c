//! Building and asking small solutions.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use knight_board::{Board, Case, Square};

use crate::{Entry, EntryPoint, Error, Solution, check_driver};
use knight_programs::process::Scratch;
use knight_programs::{InputFormat, Reply};

/// A source file with an awkward name and a byte order mark, in a folder of its own.
pub(super) struct File {
    pub(super) path: PathBuf,
    pub(super) folder: Scratch,
}

impl File {
    pub(super) fn new(extension: &str, source: &str) -> Self {
        let folder = Scratch::new().unwrap();
        let quote = if cfg!(windows) { '\'' } else { '"' };
        let name = format!("688. {quote}{{n}}{quote} {{{{é $1 mine.{extension}");
        let path = folder.path().join(name);
        fs::write(&path, format!("\u{feff}{source}")).unwrap();
        Self { path, folder }
    }

    pub(super) fn beside(self, name: &str, source: &str) -> Self {
        fs::write(self.folder.path().join(name), source).unwrap();
        self
    }

    /// Builds `entry`. Without the toolchain there is no result.
    pub(super) fn build(&self, entry: &Entry) -> Option<Result<Solution, Error>> {
        unless_missing(Solution::build(&self.path, entry))
    }
}

/// Skips a test aloud if its toolchain is missing, or fails where all are required.
pub(super) fn unless_missing<T>(result: Result<T, Error>) -> Option<Result<T, Error>> {
    let Err(error @ Error::NoToolchain { install, .. }) = &result else { return Some(result) };
    assert!(std::env::var_os("VERIFY_REQUIRE_TOOLCHAINS").is_none(), "{error}");
    // Unlike `eprintln!`, this is not captured by the test harness.
    let _ = writeln!(io::stderr(), "skipped a test of --solution that needs {install}");
    None
}

pub(super) fn function(signature: &str) -> Entry {
    EntryPoint::Function(signature.parse().unwrap()).into()
}

/// From (1, 2) on the chessboard.
pub(super) fn case(moves: u64) -> Case {
    Case::new(Board::square(8).unwrap(), moves, Square::new(1, 2)).unwrap()
}

/// The replies, with time enough for a busy machine.
pub(super) fn ask(solution: &Solution, cases: &[Case]) -> Result<Vec<Reply>, Error> {
    // The main of a sample reads a single case, in this order.
    let template = "{k} {n} {row} {col}".parse().unwrap();
    let mut program = solution.program(InputFormat { template, ..InputFormat::default() });
    program.timeout = Duration::from_secs(300);
    let replies = program.answer(cases, &[], &|| ()).unwrap().replies;
    check_driver(&replies).map(|()| replies)
}

pub(super) fn answers(solution: &Solution, cases: &[Case]) -> Vec<f64> {
    let number = |reply| match reply {
        Reply::Answer { value, .. } => value.as_f64().unwrap(),
        other => panic!("{other:?}"),
    };
    ask(solution, cases).unwrap().into_iter().map(number).collect()
}
