//! The fast path for a long table: blocks of lines are parsed on all threads.
//!
//! A block is taken only if every line in it is a plain row, with no quotes and a valid cell in each
//! column. Any other block is left to the reader of single lines, which is the plain twin of this.

use knight_judge::cases::Indexing;
use knight_judge::claim::Number;
use knight_judge::rows::{Batch, Numbers, Row};
use knight_judge::verdict::Rule;
use memchr::{memchr, memchr_iter};
use rayon::prelude::*;

use super::decimal_comma::may_be_split;
use super::start::Dialect;
use crate::files::columns::{Counts, unambiguous_whole};
use crate::files::fields::{Separator, is_digits};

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
    pub(super) parsed: Option<(Batch, Vec<Counts>)>,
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

    fn rows(&self, block: &[u8], first_line: u64) -> Option<(Batch, Vec<Counts>)> {
        let Dialect { separator, map } = &self.dialect;
        let mark = if let Separator::Byte(mark) = *separator { mark } else { b' ' };
        let is_plain = |byte: u8| {
            (matches!(byte, b' '..=b'~') & (byte != b'"')) | (byte == b'\n') | (byte == mark)
        };
        // With no early exit, the compiler uses vectors.
        let all_plain = block.iter().fold(true, |all, &byte| all & is_plain(byte));
        let text = str::from_utf8(block).ok().filter(|_| all_plain)?;
        let has_spaces = memchr(b' ', block).is_some();
        let (mut batch, mut counts) = (Batch::default(), vec![Counts::default(); map.extras.len()]);
        let (mut fields, mut start) = (vec![""; map.names().len()], 0);
        for (at, end) in (first_line..).zip(memchr_iter(b'\n', block)) {
            split(&text[start..end], mark, has_spaces, &mut fields)?;
            batch.push(self.row(at, &fields)?);
            counts
                .iter_mut()
                .zip(&map.extras)
                .for_each(|(counts, &place)| counts.add(fields[place]));
            start = end + 1;
        }
        Some((batch, counts))
    }

    #[inline]
    fn row<'a>(&self, at: u64, fields: &[&'a str]) -> Option<Row<'a>> {
        let Dialect { separator, map } = &self.dialect;
        let whole = |_, place: usize| unambiguous_whole(fields[place]).ok_or_else(String::new);
        let rectangle = |place: usize| {
            let (rows, cols) =
                Some(fields[place]).filter(|text| text.len() > 2)?.split_once('x')?;
            (is_digits(rows) && is_digits(cols))
                .then(|| fields[place].parse().map_err(|_| String::new()))
        };
        let case = map.case(self.indexing, whole, rectangle).ok()?;
        let (place, fraction) = (map.value?, map.fraction.map(|place| fields[place]));
        let (value, fraction) = (fields[place], fraction.filter(|text| !text.is_empty()));
        let is_split = |next: &&str| *separator == Separator::COMMA && may_be_split(value, next);
        let is_plain = Number::check(value).is_ok()
            && fraction.is_none_or(|text| Number::check(text).is_ok())
            && !fields.get(place + 1).is_some_and(is_split)
            && !self.rule.is_too_loose(case);
        is_plain.then_some(Row { case, at, numbers: Numbers::Written(value, fraction) })
    }
}

/// Fills `fields` from `line`, unless it has more or fewer. Spaces around a field are dropped.
#[inline]
fn split<'a>(line: &'a str, mark: u8, has_spaces: bool, fields: &mut [&'a str]) -> Option<()> {
    let trimmed = |text: &'a str| if has_spaces { text.trim_matches(' ') } else { text };
    let (last, others) = fields.split_last_mut()?;
    let mut rest = trimmed(line);
    for field in others {
        let end = match *rest.as_bytes() {
            [a, b, c, d, ..] if [a, b, c, d].contains(&mark) => {
                let marks = u32::from_le_bytes([a, b, c, d].map(|byte| u8::from(byte == mark)));
                marks.trailing_zeros() as usize / 8
            }
            ref bytes => memchr(mark, bytes)?,
        };
        (*field, rest) = (trimmed(&rest[..end]), trimmed(&rest[end + 1..]));
    }
    *last = rest;
    memchr(mark, rest.as_bytes()).is_none().then_some(())
}
