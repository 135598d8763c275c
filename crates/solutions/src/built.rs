//! A solution that is ready to be asked.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use knight_programs::process::Scratch;
use knight_programs::{InputFormat, Program, ProgramKind, Reply};

use super::builder::SolutionBuilder;
use super::language::Language;
use super::{Entry, Error, tools};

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
    /// Builds `entry` of the file at `path`, in the language that its extension names.
    pub fn build(path: &Path, entry: &Entry) -> Result<Self, Error> {
        // Checked first, so that a misspelt folder is reported as missing, not as an unknown language.
        path.metadata().map_err(|source| Error::Read { path: path.to_owned(), source })?;
        SolutionBuilder::open(Language::of(path)?, path, entry.is_foreign)?.build(entry)
    }

    /// The solution that `builder` has just built. `program` calls `function`.
    pub(super) fn new(
        builder: &SolutionBuilder,
        program: Program,
        function: String,
        mut notes: Vec<String>,
    ) -> Self {
        let dir = &builder.dir;
        notes.extend(builder.no_return.as_ref().map(|place| {
            format!("The compiler warns that a function can end without a return, at {place}.")
        }));
        Self {
            path: dir.path.clone(),
            function,
            note: (!notes.is_empty()).then(|| notes.join(" ")),
            toolchain: dir.toolchain.version.clone(),
            flags: dir.all_flags().map(|flags| flags.to_string()),
            chosen_by: dir.language.tools.values().find_map(|names| tools::variable(names)),
            program: Program {
                surroundings: dir.surroundings.clone(),
                grid: builder.grid,
                ..program
            },
            _folder: Arc::clone(&dir.folder),
        }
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
        let usual = Language::all().iter().map(|language| format!(".{}", language.extensions[0]));
        usual.collect::<Vec<_>>().join(", ")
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
