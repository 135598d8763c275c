//! Where rows and notes go, whatever the format.

use std::ops::ControlFlow;

use knight_board::Case;

use super::columns::{ColumnMap, Rivals, Wanted};
use super::error::Error;
use super::fields::Fields;
use knight_judge::cases::Indexing;

/// Notes past this many are only counted.
const MOST_NOTES: usize = 20;

/// A row whose case is read and whose claim is still text, empty if none is wanted.
pub(super) struct Entry<'a> {
    pub(super) case: Case,
    pub(super) text: &'a str,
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
    notes: Vec<String>,
    more_notes: u64,
    /// The table of the latest row.
    table: Option<Rivals>,
}

impl<'a> Sink<'a> {
    pub(super) fn new(wanted: Wanted, indexing: Indexing, each: &'a mut Each<'a>) -> Self {
        Self {
            wanted,
            indexing,
            each,
            any_rows: false,
            notes: Vec::new(),
            more_notes: 0,
            table: None,
        }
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
        row: (Case, &str),
    ) -> Result<(), Stop> {
        if let Some(ended) = self.table.take_if(|table| table.map != *map) {
            ended.finish()?;
        }
        if self.table.is_none()
            && let Some(note) = &map.note
            && !self.notes.contains(note)
        {
            self.note(note.clone());
        }
        let table = self.table.get_or_insert_with(|| Rivals::new(map, line));
        table.add(line, fields)?;
        if let Some(note) = table.compare_fraction(line, fields)? {
            self.note(note);
        }
        self.deliver(line, Ok(row))
    }

    pub(super) fn unreadable(&mut self, line: u64, cause: impl Into<String>) -> Result<(), Stop> {
        self.deliver(line, Err(cause.into()))
    }

    fn deliver(&mut self, line: u64, row: Result<(Case, &str), String>) -> Result<(), Stop> {
        self.any_rows = true;
        let entry = match row {
            Ok((case, text)) => Ok(Entry { case, text, line }),
            Err(cause) => Err(Unreadable { line, cause }),
        };
        (self.each)(entry).continue_value().ok_or(Stop::Asked)
    }

    pub(super) fn note(&mut self, note: String) {
        if self.notes.len() < MOST_NOTES {
            self.notes.push(note);
        } else {
            self.more_notes += 1;
        }
    }

    /// The notes, provided that there was a row.
    pub(super) fn finish(mut self) -> Result<Vec<String>, Error> {
        if !self.any_rows {
            return Err(Error::NoCases);
        }
        self.table.map_or(Ok(()), Rivals::finish)?;
        if self.more_notes > 0 {
            self.notes.push(format!("{} more notes are not shown", self.more_notes));
        }
        Ok(self.notes)
    }
}
