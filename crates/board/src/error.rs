use crate::Board;

/// Why some numbers do not make a question. Each message is one line that names the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is no number.
    #[error("{0:?} is not a whole number; write it like 1000, 1_000 or 1e3")]
    NotANumber(String),
    /// The number is below zero.
    #[error("{0:?} is negative; use a whole number from 0 up")]
    Negative(String),
    /// The number has a fractional part.
    #[error("{0:?} has a fractional part; use a whole number")]
    Fractional(String),
    /// The number is above [`LIMIT`](crate::LIMIT).
    #[error("{0:?} is too large; the limit is 1e18")]
    TooLarge(String),
    /// The text is neither one side nor two.
    #[error("{0:?} is not a board; write one side (8) or ROWSxCOLS (5x9)")]
    NotABoard(String),
    /// A side is 0.
    #[error("the board is empty; each side must be at least 1")]
    EmptyBoard,
    /// The start is not on the board.
    #[error(
        "square ({row}, {col}) is off the {}x{} board: rows run from {first} to {}, columns from {first} to {}",
        board.rows(), board.cols(), board.rows() - 1 + first, board.cols() - 1 + first
    )]
    #[non_exhaustive]
    OffBoard {
        /// The board.
        board: Board,
        /// The row, as given.
        row: u64,
        /// The column, as given.
        col: u64,
        /// The number of the first row and column: 0 or 1.
        first: u64,
    },
}

/// The start of `text`, so that a message stays short whatever was typed.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
