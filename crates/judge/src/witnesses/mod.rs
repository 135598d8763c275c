//! Chooses and judges the answers that explain a failure. They are never counted, and change no verdict.

mod knight;
pub mod questions;

use knight_board::Case;

use crate::claim::Claim;
use crate::counting::{Tally, Witness};
use crate::judge::Judge;
use crate::parallel::Progress;
use crate::reference::{Reference, Schedule};
pub use knight::{KNIGHT, Move, first_moves};

/// A run with up to this many results is searched for negative ones, which no tolerance can pass.
const MOST_SIGNS: u64 = 1 << 20;

impl Tally {
    /// Whether [`Judge::keep_witnesses`] has a use for the results after `moves`.
    pub fn wants_witnesses(&self, moves: u64) -> bool {
        let is_near =
            |&(case, _): &(Case, _)| matches!(case.moves().checked_sub(moves), Some(0 | 1));
        self.counts().cases() <= MOST_SIGNS
            || moves <= questions::SPREAD.1[1]
            || self.failures.keys().next().is_some_and(is_near)
    }
}

impl Judge<'_> {
    /// If `tally` has a failure, keeps the claims that help to explain it. `items` are all that the
    /// tally counts, and each has a case and makes some claims about it.
    pub fn keep_witnesses<Item, Claims: IntoIterator<Item = Claim>>(
        &self,
        tally: &mut Tally,
        items: impl Iterator<Item = Item> + Clone,
        case_of: impl Fn(&Item) -> Case,
        claims_of: impl Fn(Item) -> Claims,
    ) {
        let Some(&(smallest, _)) = tally.failures.keys().next() else { return };
        let is_nonnegative = |claim: Claim| claim.value().is_some_and(|value| !value.is_negative());
        // The signs tell something only if all of them are known.
        if tally.counts().cases() <= MOST_SIGNS {
            let signs = items.clone().map(|item| claims_of(item).into_iter().all(is_nonnegative));
            tally.witnesses.nonnegative = signs.take(MOST_SIGNS as usize).map(u64::from).sum();
        }
        let wanted = questions::at_hand(smallest, items.clone().map(|item| case_of(&item)));
        // Cases are ordered by their moves first, and most items have too many.
        let most_moves = wanted.last().map_or(0, |case| case.moves());
        let is_wanted = |case: Case| case.moves() <= most_moves && wanted.contains(&case);
        let mut claims: Vec<Claim> =
            items.filter(|item| is_wanted(case_of(item))).flat_map(&claims_of).collect();
        claims.dedup_by(|one, other| one.case == other.case && one.value() == other.value());
        tally.witnesses.extend(self.witnesses(claims));
    }

    /// Whether an answer to `case` could be judged at little cost, to explain another case.
    pub fn can_witness(&self, case: Case) -> bool {
        self.rule.admit(case).is_ok() && questions::is_cheap(case)
    }

    /// Judges claims that only serve to explain a failure, and so leaves out any that it cannot.
    pub fn witnesses(&self, mut claims: Vec<Claim>) -> Vec<Witness> {
        claims.retain(|claim| self.can_witness(claim.case));
        let reference = Reference { kind: None, ..self.reference };
        let schedule = Schedule::new(&reference, &mut claims, |claim| claim.case);
        let found = schedule.filter_map(&Progress::default(), |claim, truth| {
            let entry = self.measure(claim, truth)?;
            let (claim, truth, is_wrong) = (claim.clone(), entry.truth().clone(), entry.fails());
            Ok(entry.measurement.map(|_| Witness { claim, truth, is_wrong }))
        });
        found.unwrap_or_default()
    }
}
