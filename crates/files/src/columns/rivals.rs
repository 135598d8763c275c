//! Tells whether a column that is not judged holds results too.
//!
//! Judging the right answers in place of the results beside them would be a false pass.

use knight_judge::claim::plain_whole;

use super::map::ColumnMap;
use super::names::{is_label, is_unnamed};
use crate::error::Error;
use crate::fields::{Fields, NumberKind};

/// What the rows so far hold in the extra columns of one table.
pub(crate) struct Rivals {
    pub map: ColumnMap,
    first_line: u64,
    counts: Vec<ColumnContents>,
    /// The line of the first fraction that is no number.
    pub(crate) first_bad_fraction: Option<u64>,
}

/// What some rows hold in one extra column.
#[derive(Clone, Copy, Default)]
pub(crate) struct ColumnContents {
    any_text: bool,
    numbers: u64,
    from_0_to_1: u64,
    any_chance: bool,
    /// The first and the latest number, if they were whole.
    first: Option<u64>,
    last: Option<u64>,
    /// False as long as the numbers are whole and rising, as row numbers are.
    is_out_of_order: bool,
}

impl ColumnContents {
    pub(crate) fn add(&mut self, cell: &str) {
        let whole = plain_whole(cell);
        let kind = match whole {
            Some(0 | 1) => Some(NumberKind::ZeroOrOne),
            Some(_) => Some(NumberKind::Whole),
            None => NumberKind::inside(cell),
        };
        self.append(Self {
            any_text: !cell.is_empty(),
            numbers: kind.is_some().into(),
            from_0_to_1: matches!(kind, Some(NumberKind::ZeroOrOne | NumberKind::Chance)).into(),
            any_chance: kind == Some(NumberKind::Chance),
            first: whole,
            last: whole,
            is_out_of_order: kind.is_some() && whole.is_none(),
        });
    }

    /// Adds the counts of the rows that come next.
    fn append(&mut self, next: Self) {
        self.any_text |= next.any_text;
        if next.numbers > 0 {
            self.is_out_of_order |= next.is_out_of_order || next.first <= self.last;
            self.first = if self.numbers == 0 { next.first } else { self.first };
            self.last = next.last;
            self.numbers += next.numbers;
            self.from_0_to_1 += next.from_0_to_1;
            self.any_chance |= next.any_chance;
        }
    }

    /// Whether the column holds chances. Half of them will do, since wrong ones may be NaN or above 1.
    fn are_chances(self) -> bool {
        self.any_chance && 2 * self.from_0_to_1 >= self.numbers
    }

    /// Whether the column numbers the rows. Just 0 and 1 could be two answers, so any column but the
    /// first needs three rising numbers.
    fn is_index(self, place: usize) -> bool {
        !self.is_out_of_order && self.numbers > if place == 0 { 0 } else { 2 }
    }
}

impl Rivals {
    pub(crate) fn new(map: &ColumnMap, first_line: u64) -> Self {
        Self {
            map: map.clone(),
            first_line,
            counts: vec![ColumnContents::default(); map.extras.len()],
            first_bad_fraction: None,
        }
    }

    /// Counts the extra cells of one row.
    pub(crate) fn add(&mut self, fields: &Fields) {
        for (&place, counts) in self.map.extras.iter().zip(&mut self.counts) {
            counts.add(fields.get(place));
        }
    }

    /// Adds the `counts` of the next rows, one for each extra column.
    pub(crate) fn append(&mut self, counts: Vec<ColumnContents>) {
        self.counts.iter_mut().zip(counts).for_each(|(ours, next)| ours.append(next));
    }

    /// Ends the table. It is refused if a second column may hold results. Otherwise the notes name
    /// the columns that were not judged.
    pub(crate) fn finish(self) -> Result<Vec<String>, Error> {
        let columns = || self.map.extras.iter().copied().zip(&self.counts);
        let is_name = |place: usize| !is_label(&self.map.names()[place]);
        // In a file from `verify cases`, an added column is likely to be the user's results, even if
        // its cells are empty or cannot be read.
        let is_rival = |&(place, counts): &(usize, &ColumnContents)| {
            let is_added = is_name(place)
                || (place > 0 && counts.any_text && is_unnamed(&self.map.names()[place]));
            counts.are_chances()
                || (self.map.fraction.is_some() && is_added && !counts.is_index(place))
        };
        let rivals: Vec<usize> = columns().filter(is_rival).map(|(place, _)| place).collect();
        if !rivals.is_empty() {
            return Err(self.map.ambiguity(rivals).at(self.first_line));
        }
        let is_unjudged = |&(place, counts): &(usize, &ColumnContents)| {
            is_name(place) || (counts.numbers > 0 && !(place == 0 && counts.is_index(place)))
        };
        let unjudged: Vec<usize> = columns().filter(is_unjudged).map(|(place, _)| place).collect();
        let bad_fraction = self.first_bad_fraction.map(|line| {
            format!("fractions that are not numbers are not judged; the first is on line {line}")
        });
        Ok(self.map.note(&unjudged).into_iter().chain(bad_fraction).collect())
    }
}
