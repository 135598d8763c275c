//! What ends the reading of a file, and the limits that do so.

use std::io;

/// The longest line of text, in bytes.
pub(super) const LONGEST_LINE: usize = 16 << 20;

/// The most lines above a table or a board, not counting comments and empty ones.
pub(super) const MOST_LINES_ABOVE: usize = 100;

/// Why a file cannot be read to its end. Each message is one line that names the fix.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{0}")]
    Io(#[from] io::Error),
    /// An error that is already worded in full, such as a limit that the rows have passed.
    #[error(transparent)]
    Judge(#[from] knight_judge::Error),
    /// A fault of the file as a whole.
    #[error("{0}")]
    File(String),
    #[error("line {line}: {cause}")]
    Line { line: u64, cause: String },
    /// Faulty JSON. In JSON Lines, the reading can go on at the next line.
    #[error("line {line}: {cause}")]
    Syntax { line: u64, cause: String },
    #[error("there are no cases in it; check that it was written in full")]
    NoCases,
    #[error("line {0} is longer than the limit of {size} MiB; put each row on its own line", size = LONGEST_LINE >> 20)]
    LongLine(u64),
}

impl Error {
    pub(super) fn file(cause: impl Into<String>) -> Self {
        Self::File(cause.into())
    }

    pub(super) fn at(line: u64, cause: impl Into<String>) -> Self {
        Self::Line { line, cause: cause.into() }
    }

    /// A fault at `line` that `--columns` mends.
    pub(super) fn of_columns(line: u64, cause: impl std::fmt::Display) -> Self {
        let fix = "name the columns in order with --columns, and _ to skip one";
        Self::at(line, format!("{cause}; {fix}"))
    }

    /// The error as the user is told it.
    pub(super) fn in_file(self, file: &str) -> knight_judge::Error {
        match self {
            Self::Judge(error) => error,
            error => knight_judge::Error::Input(format!("{file}: {error}")),
        }
    }
}

/// The start of `text`, so that a message stays short whatever the file holds.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
