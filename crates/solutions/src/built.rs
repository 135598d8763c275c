//! A solution that is ready to be asked.

use std::path::PathBuf;
use std::sync::Arc;

use super::builder::{Builder, Launch};
use super::error::Error;
use super::language::Language;
use super::signature::Signature;
use super::tools;
use knight_programs::process::Scratch;
use knight_programs::{InputFormat, Program, ProgramKind, Reply};

/// A built solution. Dropping it removes the files that its [`Program`] runs.
#[derive(Debug)]
pub struct Solution {
    /// The file that it was built from.
    pub path: PathBuf,
    /// The function that is judged, as `--function` would name it, or `main`.
    pub function: String,
    /// What the report has to say about that function, and about others that could be mistaken for it.
    pub note: Option<String>,
    /// The interpreter or compiler and its version, such as `Python 3.12.4`.
    pub toolchain: String,
    /// The compiler flags that bear on results, ours or the user's. Most languages have none.
    pub flags: Option<String>,
    /// The name and the value of the variable that chose the compiler, such as `CC`.
    pub chosen_by: Option<(&'static str, String)>,
    program: Program,
    _folder: Arc<Scratch>,
}

impl Solution {
    pub(super) fn new(builder: &Builder, launch: Launch) -> Result<Self, Error> {
        let dir = &builder.dir;
        let kind = if launch.signature.is_some() { ProgramKind::Driver } else { ProgramKind::Main };
        let mut program = Program::new(launch.argv);
        (program.kind, program.surroundings) = (kind, dir.surroundings.clone());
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
        let function = launch.signature.as_ref().map_or("main".to_owned(), Signature::to_string);
        let others = launch.others.join("; ");
        let notes = [
            launch.origin.map(|file| format!("{function} comes from {file}.")),
            (!others.is_empty()).then(|| format!("Only {function} was judged, and not: {others}.")),
            builder.no_return.as_ref().map(|place| {
                format!("The compiler warns that a function can end without a return, at {place}.")
            }),
        ];
        Ok(Self {
            path: dir.path.clone(),
            function,
            note: notes.into_iter().flatten().reduce(|first, second| format!("{first} {second}")),
            toolchain: dir.toolchain.version.clone(),
            flags: dir.all_flags().map(|flags| flags.to_string()),
            chosen_by: dir.language.tools.values().find_map(|names| tools::variable(names)),
            program,
            _folder: Arc::clone(&dir.folder),
        })
    }

    /// The program that answers cases. For a function, only the indexing of `input` is used.
    pub fn program(&self, input: InputFormat) -> Program {
        let mut program = self.program.clone();
        match program.kind {
            ProgramKind::Driver => program.input.indexing = input.indexing,
            _ => program.input = input,
        }
        program
    }

    /// The usual extension of each language, as a list in words.
    pub fn extensions() -> String {
        Language::extensions()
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
