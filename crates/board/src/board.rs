use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::error::excerpt;
use crate::{Error, LIMIT, parse_whole};

/// A board whose sides are between 1 and [`LIMIT`]. It is written `8` or `5x9`.
///
/// Boards are ordered by their number of squares, then by their number of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: u64,
    cols: u64,
}

impl Board {
    /// A board of `rows` by `cols` squares.
    ///
    /// # Errors
    ///
    /// If a side is 0 or above [`LIMIT`].
    #[inline]
    pub fn new(rows: u64, cols: u64) -> Result<Self, Error> {
        if rows.min(cols) == 0 {
            return Err(Error::EmptyBoard);
        }
        if rows.max(cols) > LIMIT {
            return Err(Error::TooLarge(rows.max(cols).to_string()));
        }
        Ok(Self { rows, cols })
    }

    /// A board of `side` by `side` squares.
    ///
    /// # Errors
    ///
    /// As for [`Board::new`].
    #[inline]
    pub fn square(side: u64) -> Result<Self, Error> {
        Self::new(side, side)
    }

    /// The number of rows.
    pub fn rows(self) -> u64 {
        self.rows
    }

    /// The number of columns.
    pub fn cols(self) -> u64 {
        self.cols
    }

    /// Whether both sides are equal.
    pub fn is_square(self) -> bool {
        self.rows == self.cols
    }

    /// The number of squares.
    pub fn area(self) -> u128 {
        u128::from(self.rows) * u128::from(self.cols)
    }

    /// Whether `square` is on the board.
    pub fn contains(self, square: Square) -> bool {
        square.row < self.rows && square.col < self.cols
    }

    /// Every square, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Square { row, col }))
    }
}

impl Ord for Board {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.area(), self.rows).cmp(&(other.area(), other.rows))
    }
}

impl PartialOrd for Board {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_square() {
            f.pad(&self.rows.to_string())
        } else {
            f.pad(&format!("{}x{}", self.rows, self.cols))
        }
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let side = |part: &str| match parse_whole(part) {
            Err(Error::NotANumber(_)) => Err(Error::NotABoard(excerpt(text))),
            other => other,
        };
        match text.split_once(['x', 'X', '×']) {
            Some((rows, cols)) => Self::new(side(rows)?, side(cols)?),
            None => Self::square(side(text)?),
        }
    }
}

/// A row and a column, both counted from 0. Squares are ordered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: u64,
    col: u64,
}

impl Square {
    /// The square in `row` and `col`.
    pub const fn new(row: u64, col: u64) -> Self {
        Self { row, col }
    }

    /// The row.
    pub fn row(self) -> u64 {
        self.row
    }

    /// The column.
    pub fn col(self) -> u64 {
        self.col
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_writes_both_shapes() {
        for (text, shown) in [("8", "8"), ("8x8", "8"), ("5X9", "5x9"), ("1e3×2", "1000x2")] {
            assert_eq!(text.parse::<Board>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn refuses_what_is_no_board() {
        assert_eq!("0".parse::<Board>(), Err(Error::EmptyBoard));
        assert_eq!("3x0".parse::<Board>(), Err(Error::EmptyBoard));
        for text in ["", "x", "3x", "3x4x5", "big"] {
            assert_eq!(text.parse::<Board>(), Err(Error::NotABoard(text.into())));
        }
        assert!(matches!(Board::new(1, LIMIT + 1), Err(Error::TooLarge(_))));
    }
}
