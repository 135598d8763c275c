//! Finds values that an unquoted decimal comma has cut in two, in a comma file.
//!
//! Such a row has one field too many, which shows unless it also leaves out a column at its end.
//! Then `0,25` is either one value, or 0 and the next column, and only the other rows can tell.

use crate::files::columns::ColumnMap;
use crate::files::error::{Error, excerpt};
use crate::files::fields::{Fields, is_digits, is_number, may_be_one_number};

/// What the rows of one table show about the field after the value.
#[derive(Default)]
pub(super) struct DecimalCommas {
    /// The first row with two readings: its line, its value and the next field.
    doubtful: Option<(u64, String, String)>,
    /// Whether some row has a number there that cannot be part of its value.
    numbers_follow: bool,
    any_short_row: bool,
}

impl DecimalCommas {
    /// Takes a row. One like `0,0625` is refused at once, since no whole number starts with 0.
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
        self.any_short_row |= fields.len() < map.width();
        if next == "0" || (next == value && map.fraction == Some(place + 1)) {
            return Ok(());
        }
        if may_be_one_number(value, next) {
            self.doubtful.get_or_insert_with(|| (line, excerpt(value), excerpt(next)));
        } else if !self.numbers_follow {
            self.numbers_follow = is_number(next);
        }
        Ok(())
    }

    /// Refuses the table, now that it has ended, if a row still has two readings.
    pub(super) fn finish(self) -> Result<(), Error> {
        match self.doubtful {
            Some((line, whole, rest)) if self.any_short_row || !self.numbers_follow => {
                Err(Error::DecimalComma { line, whole, rest })
            }
            _ => Ok(()),
        }
    }
}
