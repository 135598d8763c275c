//! Answers that are kept to explain a failure. They are never counted, and change no verdict.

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

/// One answer for each case. Where a case has several, a wrong one is kept.
#[derive(Clone, Debug, Default)]
pub struct Witnesses(BTreeMap<Case, Witness>);

impl Witnesses {
    pub fn get(&self, case: Case) -> Option<&Witness> {
        self.0.get(&case)
    }

    /// Smallest case first.
    pub fn iter(&self) -> impl Iterator<Item = &Witness> {
        self.0.values()
    }
}

impl Extend<Witness> for Witnesses {
    fn extend<More: IntoIterator<Item = Witness>>(&mut self, more: More) {
        for witness in more {
            if self.get(witness.claim.case).is_none_or(|held| witness.is_wrong && !held.is_wrong) {
                self.0.insert(witness.claim.case, witness);
            }
        }
    }
}
