//! The rows of one file in one region, in 24 bytes each and the text of their numbers.
//!
//! They are kept in pieces, so that no long list is copied as it grows or is joined to another.

use std::sync::Arc;

use super::region::Region;
use super::row::{Numbers, Row};

/// Stands between a value and its fraction. No number holds it.
const BEFORE_FRACTION: char = '\0';
/// A piece takes no more rows once it has this many, or this many bytes of text.
const PIECE_ROWS: usize = 1024;
const PIECE_TEXT: usize = 1 << 20;
/// Fewer rows than this are not worth a piece of their own.
const FEW_ROWS: usize = 16;
/// The memory of a piece with no rows: itself, and its smallest lists.
const PIECE_BYTES: usize = 250;

pub(super) struct Bucket {
    pub(super) region: Region,
    /// A copy for this bucket alone, so that threads share no reference count.
    pub(super) file: Arc<str>,
    pieces: Vec<Piece>,
    /// The keys of all rows in order of their codes, as [`Self::sort`] last found them.
    pub(super) sorted: Vec<Key>,
}

#[derive(Default)]
struct Piece {
    rows: Vec<Packed>,
    text: String,
    floats: Vec<(f64, Option<f64>)>,
}

struct Packed {
    code: u64,
    /// The numbers are `length` bytes of the piece's text from `start` on. If `length` is 0, they
    /// are its floats at `start`.
    length: u32,
    start: u32,
    at: u64,
}

/// The code of a row in its region, and where the bucket keeps the row.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub(super) code: u64,
    piece: u32,
    row: u32,
}

impl Bucket {
    pub(super) fn new(region: Region, file: &str) -> Self {
        Self { region, file: file.into(), pieces: Vec::new(), sorted: Vec::new() }
    }

    /// Adds a row, and returns the bytes that it takes.
    #[inline]
    pub(super) fn push(&mut self, code: u64, at: u64, numbers: Numbers<'_>) -> usize {
        let mut bytes = size_of::<Packed>();
        let is_full =
            |piece: &Piece| piece.rows.len() == PIECE_ROWS || piece.text.len() > PIECE_TEXT;
        if self.pieces.last().is_none_or(is_full) {
            self.pieces.push(Piece::default());
            bytes += PIECE_BYTES;
        }
        let Piece { rows, text, floats } = self.pieces.last_mut().expect("there is a piece");
        let (start, length) = match numbers {
            Numbers::Written(value, fraction) => {
                let start = text.len();
                text.push_str(value);
                if let Some(fraction) = fraction {
                    text.push(BEFORE_FRACTION);
                    text.push_str(fraction);
                }
                (start, text.len() - start)
            }
            Numbers::Binary(value, fraction) => {
                floats.push((value, fraction));
                bytes += size_of_val(&floats[0]);
                (floats.len() - 1, 0)
            }
        };
        rows.push(Packed { code, length: length as u32, start: start as u32, at });
        bytes + length
    }

    /// Adds the rows of `other`, and returns the bytes that they take.
    pub(super) fn append(&mut self, other: Self) -> usize {
        let append = |mut piece: Piece| {
            if piece.rows.len() < FEW_ROWS {
                return piece
                    .rows
                    .iter()
                    .map(|row| self.push(row.code, row.at, piece.numbers(row)))
                    .sum();
            }
            piece.rows.shrink_to_fit();
            piece.text.shrink_to_fit();
            let bytes = size_of_val(&*piece.rows) + piece.text.len() + size_of_val(&*piece.floats);
            self.pieces.push(piece);
            PIECE_BYTES + bytes
        };
        other.pieces.into_iter().map(append).sum()
    }

    /// The keys of the rows, in the order in which they came.
    pub(super) fn keys(&self) -> impl Iterator<Item = Key> + Clone {
        (0..).zip(&self.pieces).flat_map(|(piece, Piece { rows, .. })| {
            (0..).zip(rows).map(move |(row, packed)| Key { code: packed.code, piece, row })
        })
    }

    pub(super) fn sort(&mut self) {
        let mut keys = Vec::with_capacity(self.pieces.iter().map(|piece| piece.rows.len()).sum());
        self.keys().for_each(|key| keys.push(key));
        keys.sort_unstable_by_key(|key| key.code);
        self.sorted = keys;
    }

    #[inline]
    fn find(&self, key: Key) -> (&Piece, &Packed) {
        let piece = &self.pieces[key.piece as usize];
        (piece, &piece.rows[key.row as usize])
    }

    /// The line or the index of a row.
    #[inline]
    pub(super) fn at(&self, key: Key) -> u64 {
        self.find(key).1.at
    }

    #[inline]
    pub(super) fn row(&self, key: Key) -> Row<'_> {
        let (piece, packed) = self.find(key);
        Row { case: self.region.case(key.code), at: packed.at, numbers: piece.numbers(packed) }
    }

    #[inline]
    pub(super) fn have_same_numbers(&self, one: Key, other: Key) -> bool {
        let numbers = |key: Key| match self.find(key) {
            (piece, &Packed { length: 0, start, .. }) => {
                let (value, fraction) = piece.floats[start as usize];
                Err((value.to_bits(), fraction.map(f64::to_bits)))
            }
            (piece, row) => Ok(&piece.text.as_bytes()[row.start as usize..][..row.length as usize]),
        };
        numbers(one) == numbers(other)
    }
}

impl Piece {
    #[inline]
    fn numbers(&self, packed: &Packed) -> Numbers<'_> {
        let start = packed.start as usize;
        if packed.length == 0 {
            return Numbers::Binary(self.floats[start].0, self.floats[start].1);
        }
        let text = &self.text[start..][..packed.length as usize];
        match memchr::memchr(BEFORE_FRACTION as u8, text.as_bytes()) {
            Some(end) => Numbers::Written(&text[..end], Some(&text[end + 1..])),
            None => Numbers::Written(text, None),
        }
    }
}
