//! Finds values that an unquoted decimal comma has cut in two, in a comma file.
//!
//! A row with `0,25` has one field too many, and is reported. But if the row also leaves out its last
//! column, the count is right. Then only the other rows can tell 0.25 from the two fields 0 and 25.

use crate::columns::ColumnMap;
use crate::error::{Error, excerpt};
use crate::fields::{Fields, is_digits, may_be_one_number};
use crate::notes::Notes;

/// What the rows of one table show about the field after the value.
#[derive(Default)]
pub(super) struct DecimalCommas {
    /// The first row with two readings: its line, its value and the next field.
    doubtful: Option<(u64, String, String)>,
    /// Whether the last column is known to be in use: the user listed it, or it has a name and two
    /// rows reach it. Otherwise every row might have left it out.
    is_filled: bool,
    any_full_row: bool,
    any_short_row: bool,
}

impl DecimalCommas {
    /// Looks at one row. `0,0625` is refused at once, since nobody writes a whole number as `0625`.
    pub(super) fn add(
        &mut self,
        line: u64,
        map: &ColumnMap,
        fields: &Fields,
    ) -> Result<(), String> {
        let Some(place) = map.value else { return Ok(()) };
        let (value, next) = (fields.get(place), fields.get(place + 1));
        if matches!(value, "0" | "1") && next.len() > 1 && next.starts_with('0') && is_digits(next)
        {
            return Err(
                "a decimal comma seems to split the value; write a point, or quote it".into()
            );
        }
        if !map.ends_with_extra() {
            return Ok(());
        }
        let is_full = fields.len() >= map.width() && map.width() > place + 1;
        self.is_filled |= is_full && (map.is_chosen || self.any_full_row);
        self.any_full_row |= is_full;
        self.any_short_row |= fields.len() < map.width();
        let is_same = next == "0" || (next == value && map.fraction == Some(place + 1));
        if self.doubtful.is_none() && !is_same && may_be_one_number(value, next) {
            self.doubtful = Some((line, excerpt(value), excerpt(next)));
        }
        Ok(())
    }

    /// Whether a further row that has every column changes nothing here, unless [`may_be_split`].
    pub(super) fn is_settled(&self, map: &ColumnMap) -> bool {
        self.is_filled || !map.ends_with_extra()
    }

    /// Ends the table. It is refused if a row still has two readings. If the other rows show that
    /// the comma separates two fields, a note says so.
    pub(super) fn finish(self, notes: &mut Notes) -> Result<(), Error> {
        let Some((line, whole, rest)) = self.doubtful else { return Ok(()) };
        if self.any_short_row || !self.is_filled {
            let cause = format!(
                "\"{whole},{rest}\" could be one value with a decimal comma, or two fields; write the \
                 value with a point, as {whole}.{rest} or {whole}.0, or list every column with --columns"
            );
            return Err(Error::at(line, cause));
        }
        notes.add(format!(
            "line {line}: \"{whole},{rest}\" is read as two fields, and not as a decimal comma"
        ));
        Ok(())
    }
}

/// Whether a value and the `next` field need a look from [`DecimalCommas::add`].
#[inline]
pub(super) fn may_be_split(value: &str, next: &str) -> bool {
    is_digits(value) && next != "0" && (is_digits(next) || may_be_one_number(value, next))
}
