//! The fast path for a long table: blocks of lines are parsed on all threads.
//!
//! A block is taken only if every line in it is a plain row, with no quotes and a valid cell in each
//! column. Any other block is left to the reader of single lines, which is the plain twin of this.

use knight_board::{Board, Case, Square};
use knight_judge::cases::Indexing;
use knight_judge::claim::{Number, plain_whole};
use knight_judge::rows::{Batch, Numbers, Row};
use knight_judge::verdict::Rule;
use memchr::{memchr, memchr_iter};
use rayon::prelude::*;

use super::Dialect;
use super::decimal_comma::may_be_split;
use crate::columns::{ColumnContents, unambiguous_whole};
use crate::comments::is_total;
use crate::fields::{Separator, is_digits};

/// Blocks are tiny in tests, so that their small files have several.
const BLOCK_BYTES: usize = if cfg!(any(test, fuzzing)) { 24 } else { 256 << 10 };
/// The text that is cut into blocks at a time.
pub(super) const ROUND_BYTES: usize = 8 * BLOCK_BYTES;

/// Some whole lines.
pub(super) struct Block {
    pub(super) bytes: usize,
    /// The number of the line that follows them.
    pub(super) next_line: u64,
    /// Their rows and the counts of each extra column, if all are plain rows.
    pub(super) parsed: Option<(Batch, Vec<ColumnContents>)>,
}

pub(super) struct BlockParser<'a> {
    pub(super) dialect: Dialect,
    pub(super) indexing: Indexing,
    pub(super) rule: &'a Rule,
}

impl BlockParser<'_> {
    /// Cuts whole lines into blocks and parses them. The first of the lines has the number `line`.
    pub(super) fn parse(&self, mut text: &[u8], mut line: u64) -> Vec<Block> {
        let mut blocks = Vec::new();
        while !text.is_empty() {
            let least = BLOCK_BYTES.min(text.len()) - 1;
            let (block, rest) = text
                .split_at(memchr(b'\n', &text[least..]).map_or(text.len(), |end| least + end + 1));
            let next_line = line + memchr_iter(b'\n', block).count() as u64;
            blocks.push((block, line, next_line));
            (text, line) = (rest, next_line);
        }
        let parse = |(block, line, next_line): (&[u8], u64, u64)| Block {
            bytes: block.len(),
            next_line,
            parsed: self.rows(block, line),
        };
        blocks.into_par_iter().map(parse).collect()
    }

    fn rows(&self, block: &[u8], first_line: u64) -> Option<(Batch, Vec<ColumnContents>)> {
        let Dialect { separator, map } = &self.dialect;
        let mark = if let Separator::Byte(mark) = *separator { mark } else { b' ' };
        let is_plain = |byte: u8| {
            (matches!(byte, b' '..=b'~') & (byte != b'"')) | (byte == b'\n') | (byte == mark)
        };
        // With no early exit, the compiler uses vectors.
        let all_plain = block.iter().fold(true, |all, &byte| all & is_plain(byte));
        let text = str::from_utf8(block).ok().filter(|_| all_plain)?;
        let has_spaces = memchr(b' ', block).is_some();
        let (mut batch, mut counts) =
            (Batch::default(), vec![ColumnContents::default(); map.extras.len()]);
        let (mut fields, mut largest) = (vec![""; map.names().len()], [1; 3]);
        let (mut at, mut start, mut found) = (first_line, 0, 0);
        for (offset, chunk) in (0..).step_by(64).zip(block.chunks(64)) {
            let mut ends = field_ends(chunk, mark);
            while ends != 0 {
                let end = offset + ends.trailing_zeros() as usize;
                let field = &text[start..end];
                (start, ends) = (end + 1, ends & (ends - 1));
                // Between blanks there are no empty fields.
                if mark != b' ' || !field.is_empty() {
                    *fields.get_mut(found)? =
                        if has_spaces { field.trim_matches(' ') } else { field };
                    found += 1;
                }
                if block[end] == b'\n' {
                    if found < fields.len() {
                        return None;
                    }
                    let row = self.row(at, &fields)?;
                    let (board, [rows, cols, moves]) = (row.case.board(), largest);
                    largest = [
                        rows.max(board.rows()),
                        cols.max(board.cols()),
                        moves.max(row.case.moves()),
                    ];
                    batch.push(row);
                    for (counts, &place) in counts.iter_mut().zip(&map.extras) {
                        counts.add(fields[place]);
                    }
                    (at, found) = (at + 1, 0);
                }
            }
        }
        // The proven bound grows with the sides and with k, so one case mostly vouches for all.
        let [rows, cols, moves] = largest;
        let largest = Case::new(Board::new(rows, cols).ok()?, moves, Square::new(0, 0)).ok()?;
        let is_too_loose = |case| self.rule.is_too_loose(case);
        let is_refused = is_too_loose(largest) && batch.rows().any(|row| is_too_loose(row.case));
        (!is_refused).then_some((batch, counts))
    }

    #[inline(always)]
    fn row<'a>(&self, at: u64, fields: &[&'a str]) -> Option<Row<'a>> {
        let Dialect { separator, map } = &self.dialect;
        let rectangle = |place: usize| {
            let text = Some(fields[place]).filter(|text| text.len() > 2)?;
            let cross = text.bytes().position(|byte| byte == b'x')?;
            let side = |text| plain_whole(text).filter(|_| is_digits(text));
            let board = Board::new(side(&text[..cross])?, side(&text[cross + 1..])?);
            Some(board.map_err(|_| String::new()))
        };
        let case = map.case(
            self.indexing,
            #[inline(always)]
            |_, place| unambiguous_whole(fields[place]).ok_or_else(String::new),
            rectangle,
        );
        let case = case.ok()?;
        let (place, fraction) = (map.value?, map.fraction.map(|place| fields[place]));
        let (value, fraction) = (fields[place], fraction.filter(|text| !text.is_empty()));
        let is_split = |next: &&str| *separator == Separator::COMMA && may_be_split(value, next);
        let is_plain = Number::check(value).is_ok()
            && fraction.is_none_or(|text| Number::check(text).is_ok())
            && !fields.iter().find(|field| !field.is_empty()).is_some_and(|first| is_total(first))
            && !fields.get(place + 1).is_some_and(is_split);
        is_plain.then_some(Row { case, at, numbers: Numbers::Written(value, fraction) })
    }
}

/// A bit for each of up to 64 `bytes`, the lowest first, which is set at a `mark` or a line end.
#[inline]
fn field_ends(bytes: &[u8], mark: u8) -> u64 {
    let mut is_end = [0; 64];
    for (is_end, &byte) in is_end.iter_mut().zip(bytes) {
        *is_end = u8::from((byte == mark) | (byte == b'\n'));
    }
    // The product gathers the lowest bits of eight bytes in its top byte.
    let gather =
        |eight: [u8; 8]| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    is_end.as_chunks().0.iter().rfold(0, |ends, &eight| ends << 8 | gather(eight))
}
