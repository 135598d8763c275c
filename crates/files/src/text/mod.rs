//! Reads CSV, TSV and whitespace-separated text, line by line. Runs of plain rows go to `blocks`.

mod blocks;
mod decimal_comma;
mod header;
mod short_header;
mod start;

use crate::columns::{ColumnError, ColumnMap};
use crate::comments::{COMMENT_IT_OUT, comment, is_decoration, is_total, note_commented_row};
use crate::error::{Error, excerpt};
use crate::fields::{Fields, Separator, is_number};
use crate::quotes::whole_row;
use crate::sink::Sink;
use crate::source::ByteReader;
use blocks::{Block, BlockParser, ROUND_BYTES};
use decimal_comma::DecimalCommas;
use header::Header;
pub(super) use header::declared_separator;
use start::Start;
pub(super) use start::has_room;

/// Reads all the rows, and returns notes on what was passed over.
pub(super) fn read(mut source: ByteReader<'_>, mut sink: Sink<'_>) -> Result<Vec<String>, Error> {
    let Start { dialect, first_row, replaced } = start::find(&mut source, &mut sink)?;
    let (fields, commas) = Default::default();
    let mut body = Body { source, sink, dialect, replaced, fields, commas };
    if let Some((line, text)) = first_row {
        body.row(line, &text)?;
    }
    while body.read_blocks()? || body.read_line()? {}
    body.commas.finish(&mut body.sink.notes)?;
    body.sink.finish()
}

/// How the rows of a table are read.
#[derive(Clone, PartialEq)]
struct Dialect {
    separator: Separator,
    map: ColumnMap,
}

/// The table from its first row on.
struct Body<'a, 'b> {
    source: ByteReader<'a>,
    sink: Sink<'b>,
    dialect: Dialect,
    /// The header that `--columns` replaces, which may come again.
    replaced: Option<String>,
    /// The fields of the latest row.
    fields: Fields,
    commas: DecimalCommas,
}

impl Body<'_, '_> {
    /// Reads the next blocks of lines, if there are any and the fast path may be tried on them.
    fn read_blocks(&mut self) -> Result<bool, Error> {
        let Some(rule) = self.sink.rule.filter(|_| self.takes_blocks()) else { return Ok(false) };
        let (indexing, first_line) = (self.sink.indexing, self.source.line());
        let parser = BlockParser { dialect: self.dialect.clone(), indexing, rule };
        let blocks = parser.parse(self.source.whole_lines(ROUND_BYTES), first_line);
        for Block { bytes, next_line, parsed } in blocks {
            // An earlier block may have held a new header.
            match parsed.filter(|_| self.takes_blocks() && self.dialect == parser.dialect) {
                Some((rows, counts)) => {
                    self.source.skip(bytes, next_line);
                    self.sink.batch(rows, counts)?;
                }
                None => while self.source.line() < next_line && self.read_line()? {},
            }
        }
        Ok(self.source.line() > first_line)
    }

    /// Whether the table is far enough along that a plain row needs nothing but to be delivered.
    fn takes_blocks(&self) -> bool {
        let Dialect { separator, map } = &self.dialect;
        (*separator != Separator::COMMA || self.commas.is_settled(map))
            && self.sink.is_in_table(map)
    }

    /// Reads the next row, and tells whether there was one.
    fn read_line(&mut self) -> Result<bool, Error> {
        let Some((line, text)) = self.source.read_line()? else { return Ok(false) };
        let text = whole_row(text, &[self.dialect.separator], &mut self.source)?;
        self.row(line, &text).map(|()| true)
    }

    /// Reads `text` as a row if it can, so that no row is mistaken for a comment or a header.
    fn row(&mut self, line: u64, text: &str) -> Result<(), Error> {
        let Self { dialect: Dialect { separator, map }, fields, sink, commas, .. } = self;
        let row = match fields.split(text, *separator) {
            Err(error) => Err(error.to_string()),
            // The sums of a table with a column of labels would read as a case.
            Ok(()) if is_total(fields.get(fields.margin())) => {
                Err("it is labelled as a total".into())
            }
            // Between spaces an empty field does not show, so such a row must have every column.
            Ok(()) if *separator == Separator::Blanks => map.read_full(fields, sink.indexing),
            Ok(()) => map.read(fields, sink.indexing),
        };
        match row {
            Ok((case, value)) => {
                if *separator == Separator::COMMA
                    && let Err(cause) = commas.add(line, map, fields)
                {
                    return sink.unreadable(line, cause);
                }
                sink.accept(line, map, fields, case, value)
            }
            Err(cause) => {
                let cause = explain(cause, map, fields);
                if self.skip_if_not_row(line, text)? {
                    Ok(())
                } else {
                    self.sink.unreadable(line, cause)
                }
            }
        }
    }

    /// Skips `text` if it is a comment, a rule or a header, and tells whether it did. A header sets
    /// the columns for the rows below it, unless `--columns` has set them.
    fn skip_if_not_row(&mut self, line: u64, text: &str) -> Result<bool, Error> {
        if is_decoration(text) || declared_separator(text).is_some() {
            return Ok(true);
        }
        let (comment, sink) = (comment(text), &mut self.sink);
        if let Some(comment) = comment {
            note_commented_row(line, comment, &mut sink.notes);
        }
        if sink.given.is_some() {
            return Ok(comment.is_some() || self.replaced.as_deref() == Some(text));
        }
        let separators = [&[self.dialect.separator], &Separator::USUAL[..]].concat();
        let Some(header) = Header::of(comment.unwrap_or(text), &separators, sink.wanted) else {
            return Ok(comment.is_some());
        };
        let (separator, map) = match comment {
            None => (header.separator, header.map_for_rows(&mut self.source, sink)?),
            Some(_) if header.width == self.dialect.map.width() => {
                (self.dialect.separator, header.map)
            }
            // A comment with more words than there are columns is prose.
            Some(_) => return Ok(true),
        };
        let map = match map {
            Ok(map) => map,
            Err(error @ ColumnError::Results { .. }) => return Err(error.at(line)),
            Err(_) => return Ok(comment.is_some()),
        };
        if map != self.dialect.map {
            std::mem::take(&mut self.commas).finish(&mut sink.notes)?;
        }
        self.dialect = Dialect { separator, map };
        Ok(true)
    }
}

/// The `cause` for which `fields` are unreadable. If they do not even begin as a case does, they may
/// be totals or units, so the row is named, with the way to leave it out.
fn explain(cause: String, map: &ColumnMap, fields: &Fields) -> String {
    let name = fields.get(fields.margin());
    if is_number(fields.get(map.first_of_case())) && !is_total(name) {
        return cause;
    }
    format!("the row that starts with {:?} is no case ({cause}); {COMMENT_IT_OUT}", excerpt(name))
}
