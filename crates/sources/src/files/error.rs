//! What can be wrong with a file as a whole.

use std::io;

use super::limits::{DEEPEST_NESTING, LARGEST_OBJECT, LONGEST_LINE, MOST_LINES_ABOVE};

/// Why a file cannot be read to its end. Each message is one line that names the fix.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Limit(#[from] knight_judge::Error),
    #[error("this is {kind}; {fix}")]
    NotText { kind: &'static str, fix: &'static str },
    #[error("there are no cases in it; check that it was written in full")]
    NoCases,
    #[error("line {line}: {cause}; name the columns in order with --columns, and _ to skip one")]
    Columns { line: u64, cause: String },
    #[error("line {line}: {cause}")]
    Ambiguous { line: u64, cause: String },
    #[error(
        "line {line}: \"{whole},{rest}\" could be one value with a decimal comma, or two fields; \
         write the value with a point, as {whole}.{rest} or {whole}.0, or list every column with --columns"
    )]
    DecimalComma { line: u64, whole: String, rest: String },
    #[error("line {line}: {cause}")]
    Grid { line: u64, cause: String },
    #[error("line {line} holds only chances; if the file is a board after K moves, add --grid K")]
    OnlyChances { line: u64 },
    #[error("the list of columns has no value column; add one, as in n,k,row,col,value")]
    NoValueColumn,
    #[error(
        "no header or row of numbers in the first {MOST_LINES_ABOVE} lines; \
         write rows like 8,30,6,4,0.00019, or name the columns with --columns"
    )]
    NoTable,
    #[error(
        "line {line} is longer than the limit of {} MiB; put each row on its own line",
        LONGEST_LINE >> 20
    )]
    LongLine { line: u64 },
    #[error("line {line}: {cause}")]
    Json { line: u64, cause: String },
    #[error(
        "line {line}: the JSON is nested deeper than the limit of {DEEPEST_NESTING} levels; \
         save a plain array of rows"
    )]
    DeepJson { line: u64 },
    #[error(
        "line {line}: a JSON value takes more than the limit of {} MiB; \
         save an array of rows or JSON Lines, which may have any length", LARGEST_OBJECT >> 20
    )]
    LargeJson { line: u64 },
}

/// The start of `text`, so that a message stays short whatever the file holds.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
