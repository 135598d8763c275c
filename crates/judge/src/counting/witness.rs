//! The answers that a tally keeps to explain a failure.

use std::collections::BTreeMap;

use knight_board::Case;

use crate::claim::Claim;
use crate::reference::Truth;

/// An answer, right or wrong, beside the truth.
#[derive(Clone, Debug)]
pub struct Witness {
    pub claim: Claim,
    pub truth: Truth,
    pub is_wrong: bool,
}

/// What is known of a failing run besides its counts.
#[derive(Clone, Debug, Default)]
pub struct Witnesses {
    /// One answer for each case. Where a case has several, a wrong one is kept.
    answers: BTreeMap<Case, Witness>,
    /// How many results of the run are known not to be negative.
    pub nonnegative: u64,
}

impl Witnesses {
    pub fn get(&self, case: Case) -> Option<&Witness> {
        self.answers.get(&case)
    }

    /// Smallest case first.
    pub fn iter(&self) -> impl Iterator<Item = &Witness> {
        self.answers.values()
    }
}

impl Extend<Witness> for Witnesses {
    fn extend<More: IntoIterator<Item = Witness>>(&mut self, more: More) {
        for witness in more {
            if self.get(witness.claim.case).is_none_or(|held| witness.is_wrong && !held.is_wrong) {
                self.answers.insert(witness.claim.case, witness);
            }
        }
    }
}
