//! The lines that say how to read a table: its column names, and `sep=`.

use super::short_header;
use crate::columns::{ColumnError, ColumnMap, Role, Wanted, are_counted};
use crate::comments::comment;
use crate::error::Error;
use crate::fields::{Fields, Separator, words};
use crate::sink::Sink;
use crate::source::ByteReader;

/// The lines below a header that are looked at to tell whether it leaves out a column.
const SAMPLE_LINES: usize = 200;

/// A line with this many known column names is meant as a header.
pub(super) const FEWEST_NAMES: usize = 2;

/// The columns of a case, in the order of a file with no header.
const USUAL_ORDER: [Role; 4] = [Role::Board, Role::Moves, Role::Row, Role::Col];

/// A line of column names.
pub(super) struct Header {
    pub(super) separator: Separator,
    pub(super) map: Result<ColumnMap, ColumnError>,
    pub(super) width: usize,
    names: Fields,
    /// How many of the names are known.
    pub(super) known: usize,
    /// Whether it names all columns of a case, and in another order than the usual one.
    pub(super) reorders: bool,
}

impl Header {
    pub(super) fn of(text: &str, separators: &[Separator], wanted: Wanted) -> Option<Self> {
        let names = |fields: &Fields| {
            if are_counted(fields.iter()) {
                fields.numbers()
            } else {
                fields.iter().filter_map(Role::named).count()
            }
        };
        // The score stops at four names. Otherwise a split at spaces would win, by making two known
        // names of "board size".
        let score = |fields: &Fields| names(fields).min(USUAL_ORDER.len());
        let (separator, fields) = best_split(text, separators, score)?;
        let known = names(&fields);
        let places = USUAL_ORDER.map(|role| words(text).position(|w| Role::named(w) == Some(role)));
        let is_row = fields.may_be_row() && !are_counted(fields.iter());
        (known >= FEWEST_NAMES && !is_row).then(|| Self {
            known,
            reorders: !places.contains(&None) && !places.is_sorted(),
            separator,
            map: ColumnMap::new(fields.iter(), wanted),
            width: fields.filled(),
            names: fields,
        })
    }

    /// The map for the rows that come next in `source`, which may have a column with no name.
    pub(super) fn map_for_rows(
        self,
        source: &mut ByteReader<'_>,
        sink: &Sink<'_>,
    ) -> Result<Result<ColumnMap, ColumnError>, Error> {
        let is_header = |fields: &Fields| {
            *fields == self.names || fields.iter().filter_map(Role::named).count() >= FEWEST_NAMES
        };
        let lines = source.preview()?.take(SAMPLE_LINES).filter(|text| comment(text).is_none());
        let rows: Vec<Fields> = lines
            .map(|text| Fields::of(&text, self.separator))
            .take_while(|fields| !is_header(fields))
            .filter(Fields::may_be_row)
            .collect();
        let names: Vec<&str> = self.names.iter().take(self.width).collect();
        let completed =
            short_header::complete(&names, &rows, self.separator, sink.wanted, sink.indexing);
        Ok(completed.map_or(self.map, |names| ColumnMap::new(names.into_iter(), sink.wanted)))
    }
}

/// The split of `text` with the highest `score`.
pub(super) fn best_split(
    text: &str,
    separators: &[Separator],
    score: impl Fn(&Fields) -> usize,
) -> Option<(Separator, Fields)> {
    let splits = separators.iter().map(|&separator| (separator, Fields::of(text, separator)));
    splits.rev().max_by_key(|(_, fields)| score(fields))
}

/// The separator that a line like `sep=;` names.
pub(crate) fn declared_separator(text: &str) -> Option<Separator> {
    let (key, rest) = text.trim_matches('"').split_at_checked(4)?;
    let separator = *rest.as_bytes().first()?;
    let declared = key.eq_ignore_ascii_case("sep=")
        && rest.trim_end_matches(' ').bytes().all(|byte| byte == separator)
        && separator.is_ascii();
    declared.then_some(if separator == b' ' {
        Separator::Blanks
    } else {
        Separator::Byte(separator)
    })
}
