//! Tells whether a column that is not judged holds results too.
//!
//! Judging the right answers in place of the results beside them would be a false pass.

use super::columns::Hint;
use super::error::Error;
use super::fields::{Fields, Number};
use super::plan::Plan;

/// What the rows so far hold in the extra columns of one table.
pub(super) struct Rivals {
    pub(super) plan: Plan,
    first_line: u64,
    counts: Vec<Counts>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    numbers: u64,
    from_0_to_1: u64,
    any_chance: bool,
}

impl Counts {
    /// Half is enough, since wrong results may be NaN or above 1.
    fn are_chances(self) -> bool {
        self.any_chance && 2 * self.from_0_to_1 >= self.numbers
    }
}

impl Rivals {
    pub(super) fn new(plan: &Plan, first_line: u64) -> Self {
        Self { plan: plan.clone(), first_line, counts: vec![Counts::default(); plan.extras.len()] }
    }

    /// Takes a row. Where the name of a column speaks of results, one number in it is too many.
    pub(super) fn add(&mut self, line: u64, fields: &Fields) -> Result<(), Error> {
        for (&(place, hint), counts) in self.plan.extras.iter().zip(&mut self.counts) {
            let Some(number) = Number::of(fields.get(place)) else { continue };
            if hint == Hint::Results {
                return Err(self.plan.ambiguity([place]).at(line));
            }
            counts.numbers += 1;
            counts.from_0_to_1 += u64::from(matches!(number, Number::ZeroOrOne | Number::Chance));
            counts.any_chance |= number == Number::Chance;
        }
        Ok(())
    }

    /// Refuses the table, now that it has ended, if it has a second column of chances.
    pub(super) fn finish(self) -> Result<(), Error> {
        let columns = self.plan.extras.iter().zip(&self.counts);
        let rivals: Vec<usize> =
            columns.filter(|(_, counts)| counts.are_chances()).map(|(extra, _)| extra.0).collect();
        if rivals.is_empty() {
            Ok(())
        } else {
            Err(self.plan.ambiguity(rivals).at(self.first_line))
        }
    }
}
