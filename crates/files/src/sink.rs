//! The last step of reading a row in any format: it checks the numbers, and calls the handler.

use knight_board::Case;
use knight_judge::cases::Indexing;
use knight_judge::claim::{Number, NumberError};
use knight_judge::rows::{Batch, Numbers, Row};
use knight_judge::verdict::Rule;

use super::columns::{ColumnContents, ColumnMap, Rivals, Wanted};
use super::error::{Error, excerpt};
use super::fields::Fields;
use super::notes::Notes;

/// What a reader hands to its caller.
pub(crate) enum Item<'a> {
    /// Where only cases are wanted, its value is an empty text.
    Row(Row<'a>),
    /// A row that cannot be read. The rows after it still can.
    Unreadable { line: u64, cause: String },
    /// Many rows from the fast path. The rule admits them all.
    Batch(Box<Batch>),
}

/// The caller's handler of rows.
pub(super) type Each<'a> = dyn FnMut(Item<'_>) -> Result<(), knight_judge::Error> + 'a;

/// Takes the rows of one file, and holds what its reader needs to know of the caller's wishes.
pub(super) struct Sink<'a> {
    pub(super) wanted: Wanted,
    /// The columns that the user listed with `--columns`.
    pub(super) given: Option<ColumnMap>,
    pub(super) indexing: Indexing,
    /// The rule that the rows will be judged by. With none, the fast path is not taken.
    pub(super) rule: Option<&'a Rule>,
    pub(super) each: &'a mut Each<'a>,
    pub(super) notes: Notes,
    pub(super) any_rows: bool,
    /// The extra columns of the table that the latest row belongs to.
    pub(super) table: Option<Rivals>,
}

impl Sink<'_> {
    /// Delivers a row that has to have a field for every column, or the reason why it is unreadable.
    pub(super) fn row(&mut self, line: u64, map: &ColumnMap, fields: &Fields) -> Result<(), Error> {
        match map.read_full(fields, self.indexing) {
            Ok((case, text)) => self.accept(line, map, fields, case, text),
            Err(cause) => self.unreadable(line, cause),
        }
    }

    /// Delivers the case and the value that `map` has read from `fields`, unless `text` is no number.
    pub(super) fn accept(
        &mut self,
        line: u64,
        map: &ColumnMap,
        fields: &Fields,
        case: Case,
        text: &str,
    ) -> Result<(), Error> {
        if !self.is_in_table(map) {
            self.end_table()?;
        }
        let table = self.table.get_or_insert_with(|| Rivals::new(map, line));
        table.add(fields);
        let mut fraction =
            map.fraction.map(|place| fields.get(place)).filter(|text| !text.is_empty());
        // A spreadsheet turns 1/16 into a date, so a fraction that is no number gets only a note.
        if fraction.take_if(|text| Number::check(text) == Err(NumberError::NotANumber)).is_some() {
            table.first_bad_fraction.get_or_insert(line);
        }
        for (name, text) in [("fraction", fraction), ("value", map.value.and(Some(text)))] {
            let cause = match text.map(|text| (text, Number::check(text))) {
                None | Some((_, Ok(()))) => continue,
                Some(("", _)) => "the value is empty; fill it in or remove the row".to_owned(),
                Some((text, Err(error))) => format!("the {name} {:?} {error}", excerpt(text)),
            };
            return self.unreadable(line, cause);
        }
        self.deliver(Item::Row(Row { case, at: line, numbers: Numbers::Written(text, fraction) }))
    }

    /// Whether the latest row was read by `map`.
    pub(super) fn is_in_table(&self, map: &ColumnMap) -> bool {
        self.table.as_ref().is_some_and(|table| table.map.is_same(map))
    }

    /// Delivers more `rows` of the current table, which hold `counts` in its extra columns.
    pub(super) fn batch(&mut self, rows: Batch, counts: Vec<ColumnContents>) -> Result<(), Error> {
        self.table.as_mut().expect("a table has begun").append(counts);
        self.deliver(Item::Batch(Box::new(rows)))
    }

    fn end_table(&mut self) -> Result<(), Error> {
        for note in self.table.take().map_or(Ok(Vec::new()), Rivals::finish)? {
            self.notes.add(note);
        }
        Ok(())
    }

    pub(super) fn unreadable(&mut self, line: u64, cause: impl Into<String>) -> Result<(), Error> {
        self.deliver(Item::Unreadable { line, cause: cause.into() })
    }

    fn deliver(&mut self, item: Item<'_>) -> Result<(), Error> {
        self.any_rows = true;
        Ok((self.each)(item)?)
    }

    /// Ends the file and returns its notes. A file with no rows is an error.
    pub(super) fn finish(mut self) -> Result<Vec<String>, Error> {
        if !self.any_rows {
            return Err(Error::NoCases);
        }
        self.end_table()?;
        Ok(self.notes.finish())
    }
}
