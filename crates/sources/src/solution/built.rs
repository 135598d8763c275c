//! A solution that is ready to be asked.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::builder::{Builder, Launch};
use super::error::Error;
use super::language::Language;
use super::signature::Signature;
use crate::program::process::Scratch;
use crate::program::{InputFormat, Program, ProgramKind, Reply};

/// A built solution. Dropping it removes the files that its [`Program`] runs.
#[derive(Debug)]
pub struct Solution {
    path: PathBuf,
    program: Program,
    launch: Launch,
    toolchain: String,
    flags: Option<String>,
    _folder: Arc<Scratch>,
}

impl Solution {
    pub(super) fn new(builder: &Builder, launch: Launch) -> Result<Self, Error> {
        let kind = if launch.signature.is_some() { ProgramKind::Driver } else { ProgramKind::Main };
        let mut program = Program::new(launch.argv.clone());
        (program.kind, program.surroundings) = (kind, builder.dir.surroundings.clone());
        program.grid = builder.grid;
        if let Some(signature) = &launch.signature {
            // A driver is told the size of the board too, so that it can check the result's shape.
            let size: &[&str] = if builder.grid { &["rows", "cols"] } else { &[] };
            let fields: Vec<_> = size
                .iter()
                .chain(&signature.parameters)
                .map(|name| format!("{{{name}}}"))
                .collect();
            program.input.template = fields.join(" ").parse().map_err(Error::Driver)?;
        }
        Ok(Self {
            path: builder.dir.path.clone(),
            program,
            launch,
            toolchain: builder.dir.toolchain.version.clone(),
            flags: builder.dir.flags.as_ref().map(ToString::to_string),
            _folder: Arc::clone(&builder.dir.folder),
        })
    }

    /// The program that answers cases. For a function, only the indexing of `input` is used.
    pub fn program(&self, input: InputFormat) -> Program {
        let own = InputFormat { indexing: input.indexing, ..self.program.input.clone() };
        let mut program = self.program.clone();
        program.input = if self.launch.signature.is_some() { own } else { input };
        program
    }

    /// The usual extension of each language, as a list in words.
    pub fn extensions() -> String {
        Language::extensions()
    }

    /// The file that it was built from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The function that is judged, as `--function` would name it, or `main`.
    pub fn function(&self) -> String {
        self.launch.signature.as_ref().map_or("main".to_owned(), Signature::to_string)
    }

    /// Says where an imported function came from, and names the functions that could be mistaken
    /// for the one that is judged.
    pub fn note(&self) -> Option<String> {
        let (judged, others) = (self.function(), self.launch.others.join("; "));
        let origin = self.launch.origin.as_ref().map(|file| format!("{judged} comes from {file}."));
        let others =
            (!others.is_empty()).then(|| format!("Only {judged} was judged, and not: {others}."));
        origin.into_iter().chain(others).reduce(|first, second| format!("{first} {second}"))
    }

    /// The interpreter or compiler and its version, such as `Python 3.12.4`.
    pub fn toolchain(&self) -> &str {
        &self.toolchain
    }

    /// The compiler flags that bear on results, ours or the user's. Most languages have none.
    pub fn flags(&self) -> Option<String> {
        self.flags.clone()
    }
}

/// Fails if a driver reported an error of its own, which must not count as the solution's crash.
pub fn check_driver(replies: &[Reply]) -> Result<(), Error> {
    let error = replies.iter().find_map(|reply| match reply {
        Reply::Fault(fault) => Error::from_driver(&fault.stderr),
        _ => None,
    });
    error.map_or(Ok(()), Err)
}
