//! Counts claims that come as a list, in any order.

use knight_board::Case;

use super::count::Starts;
use super::tally::Tally;
use crate::Error;
use crate::claim::Claim;
use crate::judge::Judge;
use crate::reference::{Schedule, Truth};

impl Judge<'_> {
    /// Judges and counts `claims`, and leaves them in another order.
    pub fn judge_all(&self, claims: &mut [Claim]) -> Result<Tally, Error> {
        for claim in &*claims {
            claim.value().map_or(Ok(()), |value| self.rule.admit_claim(claim.case, value))?;
        }
        self.judge_list(claims, |claim| claim.case, |claim| [claim.clone()])
    }

    /// Counts each of `items` as one case. An item may make several claims about its case, as a row
    /// with a value and a fraction does. The first claim that fails is counted, or else the first.
    pub(crate) fn judge_list<Item: Send + Sync, Claims: IntoIterator<Item = Claim>>(
        &self,
        items: &mut [Item],
        case_of: impl Fn(&Item) -> Case + Copy + Sync,
        claims_of: impl Fn(&Item) -> Claims + Sync,
    ) -> Result<Tally, Error> {
        let visit = |tally: &mut Tally, item: &Item, truth: &mut Truth| {
            let mut claims = claims_of(item).into_iter();
            let mut claim = claims.next().expect("an item makes a claim");
            let mut entry = self.measure(&claim, truth.clone())?;
            for other in claims {
                let other_entry = self.measure(&other, truth.clone())?;
                if other_entry.fails() && !entry.fails() {
                    (claim, entry) = (other, other_entry);
                }
            }
            self.count(tally, &claim, Starts::of([claim.case.start()]), &entry)
        };
        let mut total = Tally::default();
        let schedule = Schedule::new(&self.reference, items, case_of);
        schedule.run(self.progress, visit, |tally| total.merge(tally, self.listed))?;
        self.keep_witnesses(&mut total, items.iter(), |item| case_of(item), &claims_of);
        Ok(total)
    }
}
