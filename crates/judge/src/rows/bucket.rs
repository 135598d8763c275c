//! The rows of one file in one region, in 48 bytes each and the text of any long number.
//!
//! They are kept in pieces, so that no long list is copied as it grows or is joined to another.

use std::sync::Arc;

use super::radix;
use super::region::{FOLD_BITS, RowRegion};
use super::row::{Numbers, Row};

/// This many sorted rows are brought into the cache at a time.
pub(super) const FETCHED_ROWS: usize = 128;
/// The longest text that is kept inside its row. Any f64 with up to 22 digits fits.
const SHORT_TEXT: usize = 30;
/// A piece takes no more rows once it has this many, or this many bytes of text.
const PIECE_ROWS: usize = 1024;
const PIECE_TEXT: usize = 1 << 20;
/// Fewer rows than this are not worth a piece of their own.
const FEW_ROWS: usize = 16;
/// The memory of a piece with no rows: itself, and its smallest lists.
const PIECE_BYTES: usize = 250;

pub(super) struct Bucket {
    pub(super) region: RowRegion,
    /// A copy for this bucket alone, so that threads seldom share a reference count.
    pub(super) file: Arc<str>,
    pieces: Vec<RowPiece>,
    /// The keys of all rows in order of their codes, as [`Self::sort`] last found them.
    pub(super) sorted: Vec<Key>,
}

#[derive(Default)]
struct RowPiece {
    rows: Vec<Packed>,
    text: String,
}

struct Packed {
    code: u64,
    at: u64,
    numbers: Stored,
}

/// The [`Numbers`] of a row. Rows are compared in sorted order, which is no order in memory, so a
/// usual number lies in the row itself and costs no second cache miss.
#[derive(PartialEq)]
enum Stored {
    /// A value with no fraction beside it: its length, and its text filled up with zeros.
    Short(u8, [u8; SHORT_TEXT]),
    /// In the piece's text, the value runs from the first index to the second, and any fraction on
    /// to the third.
    Long([u32; 3]),
    /// The bits of the floats.
    Binary(u64, Option<u64>),
}

/// The code of a row in its region, and where the bucket keeps the row.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub(super) code: u64,
    piece: u32,
    row: u16,
    /// Whether the row has the numbers of the one before it in sorted order, and the same case or
    /// a mirror image of it.
    pub(super) is_repeat: bool,
}

impl Key {
    /// A number that is larger for a row that came later.
    pub(super) fn arrival(self) -> u64 {
        u64::from(self.piece) << u16::BITS | u64::from(self.row)
    }
}

impl Bucket {
    pub(super) fn new(region: RowRegion, file: &str) -> Self {
        Self { region, file: file.into(), pieces: Vec::new(), sorted: Vec::new() }
    }

    /// Adds a row, and returns the bytes that it takes.
    #[inline(always)]
    pub(super) fn push(&mut self, code: u64, at: u64, numbers: Numbers<'_>) -> usize {
        let mut bytes = size_of::<Packed>();
        let is_full =
            |piece: &RowPiece| piece.rows.len() == PIECE_ROWS || piece.text.len() > PIECE_TEXT;
        if self.pieces.last().is_none_or(is_full) {
            self.pieces.push(RowPiece::default());
            bytes += PIECE_BYTES;
        }
        let RowPiece { rows, text } = self.pieces.last_mut().expect("there is a piece");
        let before = text.len();
        let stored = match numbers {
            Numbers::Written(value, None) if value.len() <= SHORT_TEXT => {
                Stored::Short(value.len() as u8, [0; SHORT_TEXT])
            }
            Numbers::Written(value, fraction) => {
                text.extend([value, fraction.unwrap_or_default()]);
                Stored::Long([before, before + value.len(), text.len()].map(|at| at as u32))
            }
            Numbers::Binary(value, fraction) => {
                Stored::Binary(value.to_bits(), fraction.map(f64::to_bits))
            }
        };
        rows.push(Packed { code, at, numbers: stored });
        // The text is written after the push, straight into the list, so that it is copied only once.
        if let Some(Packed { numbers: Stored::Short(_, short), .. }) = rows.last_mut()
            && let Numbers::Written(value, _) = numbers
        {
            short[..value.len()].copy_from_slice(value.as_bytes());
        }
        bytes + text.len() - before
    }

    /// Adds the rows of `other`, and returns the bytes that they take.
    pub(super) fn append(&mut self, other: Self) -> usize {
        let append = |mut piece: RowPiece| {
            if piece.rows.len() < FEW_ROWS {
                let push = |row: &Packed| self.push(row.code, row.at, piece.numbers(row));
                return piece.rows.iter().map(push).sum();
            }
            piece.rows.shrink_to_fit();
            piece.text.shrink_to_fit();
            let bytes = size_of_val(&*piece.rows) + piece.text.len();
            self.pieces.push(piece);
            PIECE_BYTES + bytes
        };
        other.pieces.into_iter().map(append).sum()
    }

    /// The keys of the rows, in the order in which they came.
    pub(super) fn keys(&self) -> impl Iterator<Item = Key> + Clone {
        (0..).zip(&self.pieces).flat_map(|(piece, RowPiece { rows, .. })| {
            let codes = rows.iter().map(|packed| packed.code);
            (0..).zip(codes).map(move |(row, code)| Key { code, piece, row, is_repeat: false })
        })
    }

    pub(super) fn sort(&mut self) {
        let mut keys = Vec::with_capacity(self.pieces.iter().map(|piece| piece.rows.len()).sum());
        self.keys().for_each(|key| keys.push(key));
        radix::sort_by_key(&mut keys, |key| key.code);
        // The rows are still in the cache from reading their codes, so this is the time to compare them.
        for at in 1..keys.len() {
            if at % FETCHED_ROWS == 1 {
                self.fetch(&keys[at..keys.len().min(at + FETCHED_ROWS)]);
            }
            let (before, key) = (keys[at - 1], keys[at]);
            keys[at].is_repeat = before.code >> FOLD_BITS == key.code >> FOLD_BITS
                && self.have_same_numbers(before, key);
        }
        self.sorted = keys;
    }

    #[inline]
    fn find(&self, key: Key) -> (&RowPiece, &Packed) {
        let piece = &self.pieces[key.piece as usize];
        (piece, &piece.rows[key.row as usize])
    }

    /// Brings those rows of `keys` into the cache that are no repeats. In a loop this short, the
    /// processor waits for many rows at once.
    #[inline]
    pub(super) fn fetch(&self, keys: &[Key]) {
        let touch = |&key: &Key| {
            // A row may lie across two cache lines.
            let row = self.find(key).1;
            row.at ^ u64::from(matches!(row.numbers, Stored::Binary(..)))
        };
        let touched = keys.iter().filter(|key| !key.is_repeat).map(touch);
        std::hint::black_box(touched.fold(0, u64::wrapping_add));
    }

    #[inline]
    pub(super) fn row(&self, key: Key) -> Row<'_> {
        let (piece, packed) = self.find(key);
        Row { case: self.region.case(key.code), at: packed.at, numbers: piece.numbers(packed) }
    }

    #[inline]
    fn have_same_numbers(&self, one: Key, other: Key) -> bool {
        let ((piece, one), (other_piece, other)) = (self.find(one), self.find(other));
        match (&one.numbers, &other.numbers) {
            (&Stored::Long(one), &Stored::Long(other)) => {
                piece.texts(one) == other_piece.texts(other)
            }
            (one, other) => one == other,
        }
    }
}

impl RowPiece {
    #[inline]
    fn texts(&self, ends: [u32; 3]) -> (&str, &str) {
        let [start, middle, end] = ends.map(|at| at as usize);
        (&self.text[start..middle], &self.text[middle..end])
    }

    #[inline]
    fn numbers<'a>(&'a self, packed: &'a Packed) -> Numbers<'a> {
        match &packed.numbers {
            Stored::Short(length, text) => {
                let text = str::from_utf8(&text[..usize::from(*length)]);
                Numbers::Written(text.expect("it was copied from a str"), None)
            }
            &Stored::Long(ends) => {
                let (value, fraction) = self.texts(ends);
                Numbers::Written(value, Some(fraction).filter(|text| !text.is_empty()))
            }
            &Stored::Binary(value, fraction) => {
                Numbers::Binary(f64::from_bits(value), fraction.map(f64::from_bits))
            }
        }
    }
}
