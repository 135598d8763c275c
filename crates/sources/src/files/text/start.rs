//! Finds where a table starts in delimited text, and tells what the lines above it are.

use super::header::{FEWEST_NAMES, Header, best_split, declared_separator};
use crate::files::columns::{ColumnError, ColumnMap, Wanted, are_counted};
use crate::files::comments::{comment, is_decoration, note_commented_row};
use crate::files::decode::trimmed;
use crate::files::error::{Error, excerpt};
use crate::files::fields::{Fields, NumberKind, Separator, is_mostly_numbers, is_number, words};
use crate::files::limits::{LONGEST_LINE, MOST_LINES_ABOVE};
use crate::files::sink::{Sink, Stop};
use crate::files::source::Source;

/// How the rows of a table are read.
#[derive(Clone, PartialEq)]
pub(super) struct Dialect {
    pub(super) separator: Separator,
    pub(super) map: ColumnMap,
}

/// The lines seen before the table is found.
pub(super) struct TableFinder {
    given: Option<ColumnMap>,
    pub(super) separators: Vec<Separator>,
    above: Vec<(u64, String)>,
    /// The comment that names the most columns. NumPy writes its header as one.
    commented: Option<(u64, Header)>,
    /// Why the last header cannot be used.
    bad_header: Option<Error>,
    /// Why the first row of numbers does not start the table.
    bad_row: Option<Error>,
}

/// Where the table starts.
pub(super) enum Start {
    /// Below this line, which is its header.
    Header(Dialect),
    /// At this line, which is a row. The text is the header that `--columns` replaces, if any.
    Row(Dialect, Option<String>),
}

impl TableFinder {
    pub(super) fn new(given: Option<ColumnMap>) -> Self {
        let separators = Separator::USUAL.to_vec();
        Self {
            given,
            separators,
            above: Vec::new(),
            commented: None,
            bad_header: None,
            bad_row: None,
        }
    }

    /// Takes the next line, and tells whether the table starts with it.
    pub(super) fn feed(
        &mut self,
        line: u64,
        text: &str,
        source: &mut Source<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<Option<Start>, Stop> {
        if let Some(separator) = declared_separator(text) {
            self.separators = vec![separator];
            return Ok(None);
        }
        if is_decoration(text) {
            return Ok(None);
        }
        if let Some(comment) = comment(text).filter(|_| !self.reads_as_row(text, sink)) {
            if let Some(header) = Header::of(comment, &self.separators, sink.wanted)
                && header.known
                    > self.commented.as_ref().map_or(FEWEST_NAMES, |(_, best)| best.known)
            {
                self.commented = Some((line, header));
            }
            note_commented_row(line, comment, &mut sink.notes);
            return Ok(None);
        }
        let header = Header::of(text, &self.separators, sink.wanted);
        if let Some(header) = header.filter(|_| !self.reads_as_row(text, sink)) {
            let separator = header.separator;
            match header.map_for_rows(source, sink)? {
                _ if self.given.is_some() => {}
                Ok(map) => {
                    self.report_above_header(sink)?;
                    return Ok(Some(Start::Header(Dialect { separator, map })));
                }
                Err(error) => self.bad_header = Some(error.at(line)),
            }
        } else if let Some((separator, fields)) =
            best_split(text, &self.separators, Fields::numbers)
            && fields.may_be_row()
            && let Some(map) = self.map_for_row(line, &fields, sink.wanted)?
        {
            let dialect = Dialect { separator, map };
            let replaced = self.report_above_row(&dialect, fields.filled(), sink)?;
            return Ok(Some(Start::Row(dialect, replaced)));
        }
        self.above.push((line, text.to_owned()));
        let size: usize = self.above.iter().map(|(_, text)| text.len()).sum();
        if self.above.len() > MOST_LINES_ABOVE || size > LONGEST_LINE {
            return Err(self.failure().into());
        }
        Ok(None)
    }

    /// Why no table was found.
    pub(super) fn failure(&mut self) -> Error {
        let unexplained = if self.above.is_empty() { Error::NoCases } else { Error::NoTable };
        self.bad_header.take().or(self.bad_row.take()).unwrap_or(unexplained)
    }

    /// Whether `text` is a row under `--columns`. One with the label `#1` would look like a comment.
    fn reads_as_row(&self, text: &str, sink: &Sink<'_>) -> bool {
        let mut splits = self.separators.iter().map(|&separator| Fields::of(text, separator));
        self.given
            .as_ref()
            .is_some_and(|map| splits.any(|row| map.read(&row, sink.indexing).is_ok()))
    }

    /// The map of a table that starts with these `fields`, unless they cannot start one.
    fn map_for_row(
        &mut self,
        line: u64,
        fields: &Fields,
        wanted: Wanted,
    ) -> Result<Option<ColumnMap>, Error> {
        let width = fields.filled();
        let count = |kind| fields.iter().filter(|text| NumberKind::of(text) == Some(kind)).count();
        let chances = count(NumberKind::Chance);
        if self.given.is_none() && chances > 1 && chances + count(NumberKind::ZeroOrOne) == width {
            self.bad_row.get_or_insert(Error::OnlyChances { line });
            return Ok(None);
        }
        // The last cells of the row may be empty, and between spaces an empty cell does not show.
        let is_its_header = |header: &Header| {
            (width..=fields.len()).contains(&header.width)
                || (header.width == width + 1
                    && matches!(header.map, Err(ColumnError::Results { .. })))
        };
        let map = match (&self.given, &self.commented) {
            (Some(map), _) if map.fits_exactly(fields) => Ok(map.clone()),
            (Some(map), _) => {
                Err(format!("the row has {width} fields, but --columns lists {}", map.width()))
            }
            (None, Some((line, header))) if is_its_header(header) => {
                Ok(header.map.clone().map_err(|error| error.at(*line))?)
            }
            (None, Some((line, header))) if header.reorders => {
                Err(format!("the comment on line {line} suggests another order than n,k,row,col"))
            }
            (None, _) if 2 * fields.numbers() <= width => return Ok(None),
            (None, _) => ColumnMap::bare(width, wanted).map_err(|error| error.to_string()),
        };
        match map {
            Ok(map) => self.bad_header.take().map_or(Ok(Some(map)), Err),
            Err(cause) => {
                self.bad_row.get_or_insert(Error::Columns { line, cause });
                Ok(None)
            }
        }
    }

    /// Reports the lines above a header: each is a title, unless it is mostly numbers.
    fn report_above_header(&mut self, sink: &mut Sink<'_>) -> Result<(), Stop> {
        for (line, text) in self.above.drain(..) {
            if is_mostly_numbers(&text) {
                sink.unreadable(line, "a row stands above the header; move it down or remove it")?;
            } else {
                sink.notes.add(format!("line {line} is taken for a title"));
            }
        }
        Ok(())
    }

    /// Reports the lines above a first row. Any may be a damaged row, so only prose counts as a title.
    /// Returns the header that `--columns` replaces.
    fn report_above_row(
        &mut self,
        Dialect { separator, map }: &Dialect,
        width: usize,
        sink: &mut Sink<'_>,
    ) -> Result<Option<String>, Stop> {
        let mut replaced = None;
        for (line, text) in self.above.drain(..) {
            let fields = Fields::of(&text, *separator);
            let numbers = words(&text).filter(|word| is_number(word)).count();
            let one_text = *separator == Separator::Blanks || fields.filled() == 1;
            let has_names =
                fields.numbers() == 0 || Header::of(&text, &[*separator], sink.wanted).is_some();
            if self.given.is_some()
                && ((has_names && !is_mostly_numbers(&text)) || are_counted(fields.iter()))
            {
                sink.notes.add(format!("line {line} is taken for a title or header"));
                replaced = Some(text);
            } else if fields.numbers() == 0 && fields.filled() == width {
                let cause = format!("the names in {:?} are not known", excerpt(&text));
                return Err(Error::Columns { line, cause }.into());
            } else if one_text && numbers <= 1 && !trimmed(&text).starts_with(char::is_numeric) {
                sink.notes.add(format!("line {line} is taken for a title"));
            } else if map.fits_exactly(&fields) {
                sink.row(line, map, &fields)?;
            } else {
                let misfit = map.misfit(&fields);
                sink.unreadable(line, format!("{misfit}; if it is a title, start it with #"))?;
            }
        }
        Ok(replaced)
    }
}
