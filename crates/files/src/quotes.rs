//! Rows whose quoted fields go on over several lines.

use super::comments::comment;
use super::error::Error;
use super::fields::{Fields, Separator, SplitError};
use super::source::ByteReader;

/// The most lines that one row may span.
const TALLEST_ROW: usize = 100;

/// The line `text`, with the next lines of `source` if they close a quote that it leaves open.
///
/// Two stray quotes must not swallow the rows between them. So nothing is joined if the text in the
/// quotes may be a row, and the line is then unreadable.
pub(super) fn whole_row(
    text: String,
    separators: &[Separator],
    source: &mut ByteReader<'_>,
) -> Result<String, Error> {
    if !text.contains('"') || comment(&text).is_some() {
        return Ok(text);
    }
    let mut fields = Fields::default();
    let is_open = |&&it: &&Separator| fields.split(&text, it) == Err(SplitError::OpenQuote);
    let Some(&separator) = separators.iter().find(is_open) else { return Ok(text) };
    let (mut row, mut split, mut joined) = (text.clone(), Err(SplitError::OpenQuote), 0);
    for line in source.preview()?.take(TALLEST_ROW - 1) {
        row.extend(["\n", &line]);
        joined += 1;
        if line.contains('"') {
            split = fields.split(&row, separator);
        }
        if split != Err(SplitError::OpenQuote) {
            break;
        }
    }
    let may_be_row = |line: &str| {
        separators.iter().any(|&it| Fields::of(&line.replace('"', ""), it).may_be_row())
    };
    if split.is_err() || fields.iter().flat_map(str::lines).any(may_be_row) {
        return Ok(text);
    }
    for _ in 0..joined {
        source.read_line()?;
    }
    Ok(row)
}
