//! Why a solution cannot be judged.

use std::io;
use std::path::PathBuf;

const OWN_BUILD: &str = "\nIf it needs the rest of its project, build that yourself and use \
                         verify run -- PROGRAM. See \"A project with its own build\" in docs/ci.md.";

/// Why a source file did not become a program, or that program could not be asked a case.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The extension is none of those in `known`.
    #[error(
        "cannot tell the language of {path:?}; --solution takes {known} files, and any other \
         program goes after --"
    )]
    Language { path: PathBuf, known: String },
    /// The file is missing, too long or not text.
    #[error("cannot read {path:?}: {source}")]
    Read { path: PathBuf, source: io::Error },
    /// `problem` is one line. `advice` lists the file's functions, and `hint` sums the advice up.
    #[error("{path:?} {problem}{advice}")]
    NoFunction { path: PathBuf, problem: String, advice: String, hint: Option<String> },
    /// The file was to run as a program, but has no main.
    #[error(
        "{0:?} has no main that reads input; to judge a function, leave out --input and \
         --count-first"
    )]
    NoMain(PathBuf),
    /// A compiler or an interpreter is missing, or does not work.
    #[error("cannot build {path:?}: {problem}; install {install}")]
    NoToolchain { path: PathBuf, problem: String, install: String },
    /// `message` is the toolchain's own, on several lines and not escaped.
    /// `headline` is its main line. `lacks_files` says that a header, module or symbol is missing.
    #[error("{path:?} does not compile or load:\n{message}{}", if *lacks_files { OWN_BUILD } else { "" })]
    Rejected { path: PathBuf, message: String, headline: String, lacks_files: bool },
    /// A step of the build ran out of time.
    #[error(
        "{path:?} did not compile or load within {seconds} s; look for a loop at its top level"
    )]
    Slow { path: PathBuf, seconds: u64 },
    /// The solution cannot be asked, for example because a number does not fit its parameter.
    #[error("cannot judge the solution: {0}")]
    Refused(String),
    /// The fault is in a driver, a template or a manifest of ours.
    #[error(
        "verify's own driver failed, and your solution is not to blame; please report this:\n{0}"
    )]
    Driver(String),
    /// The temporary folder or a tool could not be used.
    #[error("cannot build the solution: {0}")]
    Io(#[from] io::Error),
}

impl From<Error> for knight_judge::Error {
    fn from(error: Error) -> Self {
        Self::Input(error.to_string())
    }
}

impl Error {
    /// The reason on one line, for a table that names the file already.
    pub fn brief(&self) -> String {
        match self {
            Self::Read { source, .. } => format!("cannot be read: {source}"),
            Self::NoFunction { problem, hint: None, .. } => problem.clone(),
            Self::NoFunction { problem, hint: Some(hint), .. } => format!("{problem}; {hint}"),
            Self::NoMain(_) => "has no main that reads input".to_owned(),
            Self::NoToolchain { install, .. } => format!("needs {install}"),
            Self::Rejected { headline, .. } => format!("does not compile or load: {headline}"),
            Self::Slow { seconds, .. } => format!("did not compile or load within {seconds} s"),
            Self::Refused(reason) => reason.clone(),
            Self::Language { .. } | Self::Driver(_) | Self::Io(_) => {
                self.to_string().replace('\n', " ")
            }
        }
    }

    /// The error that a driver reports on `stderr` when it exits though the solution did not crash.
    pub(super) fn from_driver(stderr: &str) -> Option<Self> {
        let said = |marker| marked(stderr, marker).map(str::to_owned);
        said("verify-driver-fault").map(Self::Driver).or(said("verify-refusal").map(Self::Refused))
    }
}

/// The rest of the line that starts with `marker` and a colon.
pub(super) fn marked<'a>(stderr: &'a str, marker: &str) -> Option<&'a str> {
    stderr.lines().find_map(|line| line.strip_prefix(marker)?.strip_prefix(": "))
}
