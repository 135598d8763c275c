//! Where rows and notes go, whatever the format.

use std::ops::ControlFlow;

use knight_board::Case;
use knight_judge::cases::Indexing;
use knight_judge::claim::{Number, NumberError};

use super::columns::{ColumnMap, Rivals, Wanted};
use super::error::{Error, excerpt};
use super::fields::Fields;
use super::notes::Notes;

/// A row whose case is read and whose claim is still text, empty if none is wanted.
pub(super) struct Entry<'a> {
    pub(super) case: Case,
    pub(super) text: &'a str,
    /// A second number for the same case, or nothing.
    pub(super) fraction: &'a str,
    pub(super) line: u64,
}

/// A row that cannot be read. The rows after it still can.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unreadable {
    pub line: u64,
    pub cause: String,
}

/// The caller's handler of rows.
pub(super) type Each<'a> = dyn FnMut(Result<Entry<'_>, Unreadable>) -> ControlFlow<()> + 'a;

/// Why reading ends before the input does.
pub(super) enum Stop {
    Asked,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) struct Sink<'a> {
    pub(super) wanted: Wanted,
    pub(super) indexing: Indexing,
    each: &'a mut Each<'a>,
    any_rows: bool,
    pub(super) notes: Notes,
    /// The table of the latest row.
    table: Option<Rivals>,
}

impl<'a> Sink<'a> {
    pub(super) fn new(wanted: Wanted, indexing: Indexing, each: &'a mut Each<'a>) -> Self {
        Self { wanted, indexing, each, any_rows: false, notes: Notes::default(), table: None }
    }

    /// Delivers the row that `map` reads from `fields`, or the reason why it cannot.
    pub(super) fn row(&mut self, line: u64, map: &ColumnMap, fields: &Fields) -> Result<(), Stop> {
        match map.read(fields, self.indexing) {
            Ok(row) => self.accept(line, map, fields, row),
            Err(cause) => self.unreadable(line, cause),
        }
    }

    /// Delivers the `row` that `map` has read from `fields`, unless they hold a second result.
    pub(super) fn accept(
        &mut self,
        line: u64,
        map: &ColumnMap,
        fields: &Fields,
        (case, text): (Case, &str),
    ) -> Result<(), Stop> {
        if self.table.as_ref().is_some_and(|table| !table.map.is_same(map)) {
            self.end_table()?;
        }
        let table = self.table.get_or_insert_with(|| Rivals::new(map, line));
        table.add(fields);
        let mut fraction = map.fraction.map_or("", |place| fields.get(place));
        match (!fraction.is_empty()).then(|| Number::check(fraction)) {
            None | Some(Ok(())) => {}
            // A spreadsheet turns 1/16 into a date.
            Some(Err(NumberError::NotANumber)) => {
                table.first_bad_fraction.get_or_insert(line);
                fraction = "";
            }
            Some(Err(error)) => {
                let cause = format!("the fraction {:?} {error}", excerpt(fraction));
                return self.unreadable(line, cause);
            }
        }
        self.deliver(Ok(Entry { case, text, fraction, line }))
    }

    fn end_table(&mut self) -> Result<(), Error> {
        for note in self.table.take().map_or(Ok(Vec::new()), Rivals::finish)? {
            self.notes.add(note);
        }
        Ok(())
    }

    pub(super) fn unreadable(&mut self, line: u64, cause: impl Into<String>) -> Result<(), Stop> {
        self.deliver(Err(Unreadable { line, cause: cause.into() }))
    }

    fn deliver(&mut self, entry: Result<Entry<'_>, Unreadable>) -> Result<(), Stop> {
        self.any_rows = true;
        (self.each)(entry).continue_value().ok_or(Stop::Asked)
    }

    /// The notes, provided that there was a row.
    pub(super) fn finish(mut self) -> Result<Vec<String>, Error> {
        if !self.any_rows {
            return Err(Error::NoCases);
        }
        self.end_table()?;
        Ok(self.notes.finish())
    }
}
