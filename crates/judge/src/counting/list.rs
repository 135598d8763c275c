//! Counts claims that come as a list, in any order.

use knight_board::Square;

use super::entry::Alike;
use super::tally::Tally;
use crate::Error;
use crate::claim::Claim;
use crate::judge::Judge;
use crate::reference::{Schedule, Truth};

impl Judge<'_> {
    /// Judges and counts `claims`, and leaves them in another order.
    pub fn judge_all(&self, claims: &mut [Claim]) -> Result<Tally, Error> {
        self.rule.admit_claims(claims)?;
        let visit = |tally: &mut Tally, claim: &Claim, truth: &mut Truth| {
            self.count(tally, claim, Alike::of([claim.case.start()]), &self.measure(claim, truth)?)
        };
        let mut total = Tally::default();
        let schedule = Schedule::new(&self.reference, claims, |claim| claim.case);
        schedule.run(self.progress, visit, |tally| total.merge(tally, self.listed))?;
        self.keep_witnesses(&mut total, claims.iter(), |claim| claim.case, |claim| [claim.clone()]);
        Ok(total)
    }

    /// Counts `rows` that have the same `truth` and the same numbers, and judges them only once.
    /// `place` gives the start of a row, and a number that grows with its line.
    ///
    /// A row with a value and a fraction makes two claims, and counts as one case. The first claim
    /// that fails is counted, or else the first.
    #[inline]
    pub(crate) fn count_alike<Row, Claims: Iterator<Item = Claim>>(
        &self,
        tally: &mut Tally,
        truth: &Truth,
        rows: &[Row],
        place: impl Fn(&Row) -> (Square, u64),
        claims_of: impl Fn(&Row) -> Claims,
    ) -> Result<(), Error> {
        let first = rows.iter().min_by_key(|row| place(row)).expect("there is a row");
        let mut claims = claims_of(first);
        let (mut claim, mut which) = (claims.next().expect("a row has a value"), 0);
        let mut entry = self.measure(&claim, truth)?;
        if !entry.fails()
            && let Some(fraction) = claims.next()
        {
            let of_fraction = self.measure(&fraction, truth)?;
            if of_fraction.fails() {
                (claim, entry, which) = (fraction, of_fraction, 1);
            }
        }
        if self.may_count_together(&entry) {
            let starts = Alike::of(rows.iter().map(|row| place(row).0));
            return self.count(tally, &claim, starts, &entry);
        }
        let mut claims = rows.iter().filter_map(|row| claims_of(row).nth(which));
        claims.try_for_each(|it| self.count(tally, &it, Alike::of([it.case.start()]), &entry))
    }
}
