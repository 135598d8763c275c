//! The knight-probability question, with no way to answer it.
//!
//! A knight starts on a [`Square`] of a [`Board`] and makes a number of moves, each drawn
//! uniformly from all eight. A [`Case`] asks for the chance that it never leaves the board.
//!
//! ```
//! use knight_board::{Board, Case, Square};
//!
//! let case = Case::new("5x9".parse()?, 30, Square::new(4, 8))?;
//! assert_eq!(case.board(), Board::new(5, 9)?);
//! assert_eq!(case.to_string(), "5x9 30 4 8");
//! # Ok::<(), knight_board::Error>(())
//! ```

mod board;
mod case;
mod error;
mod whole;

pub use board::{Board, Square};
pub use case::Case;
pub use error::Error;
pub use whole::parse_whole;

/// The longest side of a board, and the largest number of moves: 10¹⁸.
pub const LIMIT: u64 = 1_000_000_000_000_000_000;
