//! Reads CSV, TSV and whitespace-separated text, line by line. Runs of plain rows go to `blocks`.

mod blocks;
mod decimal_comma;
mod header;
mod short_header;
mod start;

use knight_board::Case;

use crate::files::columns::{ColumnError, ColumnMap};
use crate::files::comments::{comment, is_decoration, note_commented_row};
use crate::files::decode;
use crate::files::fields::{Fields, Separator};
use crate::files::quotes::whole_row;
use crate::files::sink::{Sink, Stop};
use crate::files::source::Source;
use blocks::{Block, BlockParser, ROUND_BYTES};
use decimal_comma::DecimalCommas;
use header::Header;
pub(super) use header::declared_separator;
use knight_judge::cases::Indexing;
use start::{Dialect, Start, TableFinder};

pub(super) fn read(
    source: &mut Source<'_>,
    given: Option<ColumnMap>,
    sink: &mut Sink<'_>,
) -> Result<(), Stop> {
    let follows_headers = given.is_none();
    let mut finder = TableFinder::new(given);
    let mut bytes = Vec::new();
    let mut body = loop {
        let line = source.read_line(&mut bytes)?.ok_or_else(|| finder.failure())?;
        let text = decode::text(&bytes);
        let text = &*whole_row(&text, &finder.separators, source)?;
        match finder.feed(line, text, source, sink)? {
            Some(Start::Header(dialect)) => break Body::new(dialect, true, None),
            Some(Start::Row(dialect, replaced)) => {
                let mut body = Body::new(dialect, follows_headers, replaced);
                body.row(line, text, source, sink)?;
                break body;
            }
            None => {}
        }
    };
    while body.read_blocks(&mut bytes, source, sink)? || body.read_line(&mut bytes, source, sink)? {
    }
    Ok(body.commas.finish(sink)?)
}

/// The table from its first row on.
struct Body {
    dialect: Dialect,
    /// Whether a later header changes the columns. With `--columns` it does not.
    follows_headers: bool,
    /// The header that `--columns` replaces, which may come again.
    replaced: Option<String>,
    fields: Fields,
    commas: DecimalCommas,
}

impl Body {
    fn new(dialect: Dialect, follows_headers: bool, replaced: Option<String>) -> Self {
        Self {
            dialect,
            follows_headers,
            replaced,
            fields: Fields::default(),
            commas: DecimalCommas::default(),
        }
    }

    /// Reads the next blocks of lines, if there are any and the fast path may be tried on them.
    fn read_blocks(
        &mut self,
        bytes: &mut Vec<u8>,
        source: &mut Source<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<bool, Stop> {
        let Some(rule) = sink.rule.filter(|_| self.takes_blocks(sink)) else { return Ok(false) };
        let parser = BlockParser { dialect: self.dialect.clone(), indexing: sink.indexing, rule };
        let first_line = source.line();
        for Block { bytes: length, next_line, parsed } in
            parser.parse(source.whole_lines(ROUND_BYTES), first_line)
        {
            // An earlier block may have held a new header.
            match parsed.filter(|_| self.takes_blocks(sink) && self.dialect == parser.dialect) {
                Some((rows, counts)) => {
                    source.skip(length, next_line);
                    sink.batch(rows, counts)?;
                }
                None => while source.line() < next_line && self.read_line(bytes, source, sink)? {},
            }
        }
        Ok(source.line() > first_line)
    }

    /// Whether the table is far enough along that a plain row needs nothing but to be delivered.
    fn takes_blocks(&self, sink: &Sink<'_>) -> bool {
        let Dialect { separator, map } = &self.dialect;
        (*separator != Separator::COMMA || self.commas.is_settled(map)) && sink.is_in_table(map)
    }

    /// Reads the next row, with `bytes` for a buffer, and tells whether there was one.
    fn read_line(
        &mut self,
        bytes: &mut Vec<u8>,
        source: &mut Source<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<bool, Stop> {
        let Some(line) = source.read_line(bytes)? else { return Ok(false) };
        let text = decode::text(bytes);
        let text = whole_row(&text, &[self.dialect.separator], source)?;
        self.row(line, &text, source, sink).map(|()| true)
    }

    /// Reads `text` as a row if it can, so that no row is mistaken for a comment or a header.
    fn row(
        &mut self,
        line: u64,
        text: &str,
        source: &mut Source<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        let split = self.fields.split(text, self.dialect.separator);
        let row = split
            .map_err(|error| error.to_string())
            .and_then(|()| self.dialect.read(&self.fields, sink.indexing));
        let Dialect { separator, map } = &self.dialect;
        let cause = match row {
            Ok((case, value)) => {
                if *separator == Separator::COMMA
                    && let Err(cause) = self.commas.add(line, map, &self.fields)
                {
                    return sink.unreadable(line, cause);
                }
                return sink.accept(line, map, &self.fields, case, value);
            }
            Err(cause) => cause,
        };
        if self.skip_if_not_row(line, text, source, sink)? {
            return Ok(());
        }
        sink.unreadable(line, cause)
    }

    /// Skips `text` if it is a comment, a rule or a header, and tells whether it did. A header sets
    /// the columns for the rows below it.
    fn skip_if_not_row(
        &mut self,
        line: u64,
        text: &str,
        source: &mut Source<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<bool, Stop> {
        if is_decoration(text) || declared_separator(text).is_some() {
            return Ok(true);
        }
        let comment = comment(text);
        if let Some(comment) = comment {
            note_commented_row(line, comment, &mut sink.notes);
        }
        if !self.follows_headers {
            return Ok(comment.is_some() || self.replaced.as_deref() == Some(text));
        }
        let separators: Vec<_> =
            [self.dialect.separator].into_iter().chain(Separator::USUAL).collect();
        let Some(header) = Header::of(comment.unwrap_or(text), &separators, sink.wanted) else {
            return Ok(comment.is_some());
        };
        let (separator, map) = match comment {
            None => (header.separator, header.map_for_rows(source, sink)?),
            Some(_) if header.width == self.dialect.map.width() => {
                (self.dialect.separator, header.map)
            }
            // A comment with more words than there are columns is prose.
            Some(_) => return Ok(true),
        };
        let map = match map {
            Ok(map) => map,
            Err(error @ ColumnError::Results { .. }) => return Err(error.at(line).into()),
            Err(_) => return Ok(comment.is_some()),
        };
        if map != self.dialect.map {
            std::mem::take(&mut self.commas).finish(sink)?;
        }
        self.dialect = Dialect { separator, map };
        Ok(true)
    }
}

impl Dialect {
    /// The case in `fields` and the text of its value. Between spaces an empty field does not show,
    /// so such a row must have every column.
    fn read<'a>(&self, fields: &'a Fields, indexing: Indexing) -> Result<(Case, &'a str), String> {
        if self.separator == Separator::Blanks && !self.map.fits_exactly(fields) {
            return Err(self.map.misfit(fields));
        }
        self.map.read(fields, indexing)
    }
}
