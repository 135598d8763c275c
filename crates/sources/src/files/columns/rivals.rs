//! Tells whether a column that is not judged holds results too.
//!
//! Judging the right answers in place of the results beside them would be a false pass.

use knight_judge::claim::plain_whole;

use super::map::ColumnMap;
use super::names::{Hint, is_label};
use crate::files::error::Error;
use crate::files::fields::{Fields, NumberKind};

/// What the rows so far hold in the extra columns of one table.
pub(crate) struct Rivals {
    pub map: ColumnMap,
    first_line: u64,
    counts: Vec<Counts>,
    /// The line of the first fraction that is no number.
    pub(crate) first_bad_fraction: Option<u64>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    numbers: u64,
    from_0_to_1: u64,
    any_chance: bool,
    /// The latest whole number, and whether any number was not a whole one above the last.
    last: Option<u64>,
    is_out_of_order: bool,
}

impl Counts {
    /// Half is enough, since wrong results may be NaN or above 1.
    fn are_chances(self) -> bool {
        self.any_chance && 2 * self.from_0_to_1 >= self.numbers
    }

    /// Whether the numbers count the rows. Two could be the answers 0 and 1, unless they come first.
    fn is_index(self, place: usize) -> bool {
        !self.is_out_of_order && (place == 0 || self.numbers > 2)
    }
}

impl Rivals {
    pub(crate) fn new(map: &ColumnMap, first_line: u64) -> Self {
        Self {
            map: map.clone(),
            first_line,
            counts: vec![Counts::default(); map.extras.len()],
            first_bad_fraction: None,
        }
    }

    /// Takes a row. Where the name of a column speaks of results, one number in it is too many.
    pub(crate) fn add(&mut self, line: u64, fields: &Fields) -> Result<(), Error> {
        for (&(place, hint), counts) in self.map.extras.iter().zip(&mut self.counts) {
            let Some(number) = NumberKind::of(fields.get(place)) else { continue };
            if hint == Hint::Results {
                return Err(self.map.ambiguity([place]).at(line));
            }
            let whole = plain_whole(fields.get(place));
            counts.is_out_of_order |= whole <= counts.last;
            counts.last = whole;
            counts.numbers += 1;
            counts.from_0_to_1 +=
                u64::from(matches!(number, NumberKind::ZeroOrOne | NumberKind::Chance));
            counts.any_chance |= number == NumberKind::Chance;
        }
        Ok(())
    }

    /// Refuses the table, now that it has ended, if it has a second column of chances. Otherwise it
    /// gives the notes on all that could be a result and was not judged.
    pub(crate) fn finish(self) -> Result<Vec<String>, Error> {
        let columns = || self.map.extras.iter().map(|extra| extra.0).zip(&self.counts);
        let is_name = |place: usize| !is_label(&self.map.names()[place]);
        // Beside right answers, any other numbers are likely to be the results.
        let is_rival = |&(place, counts): &(usize, &Counts)| {
            let has_answers = self.map.fraction.is_some() && is_name(place);
            counts.are_chances() || (has_answers && counts.numbers > 0 && !counts.is_index(place))
        };
        let rivals: Vec<usize> = columns().filter(is_rival).map(|(place, _)| place).collect();
        if !rivals.is_empty() {
            return Err(self.map.ambiguity(rivals).at(self.first_line));
        }
        let is_unjudged = |&(place, counts): &(usize, &Counts)| {
            is_name(place) || (counts.numbers > 0 && !(place == 0 && counts.is_index(place)))
        };
        let unjudged: Vec<usize> = columns().filter(is_unjudged).map(|(place, _)| place).collect();
        let bad_fraction = self.first_bad_fraction.map(|line| {
            format!("fractions that are no numbers are not judged; the first is on line {line}")
        });
        Ok(self.map.note(&unjudged).into_iter().chain(bad_fraction).collect())
    }
}
