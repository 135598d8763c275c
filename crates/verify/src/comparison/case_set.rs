//! Tells whether two reports are about the same cases.

use std::collections::{BTreeMap, BTreeSet};

use knight_board::Board;
use knight_judge::cases::sides;
use knight_judge::summary::BoardSummary;
use knight_judge::wording::plural;

/// The number of cases on each board, and their fingerprint. Old reports have no fingerprints.
#[derive(Clone, Debug, Default)]
pub(crate) struct CaseSet(pub(super) BTreeMap<Board, (u64, Option<u64>)>);

impl CaseSet {
    pub(super) fn judged(boards: &[BoardSummary]) -> Self {
        let covered = |it: &BoardSummary| (it.board, (it.counts.cases(), Some(it.digests.cases)));
        Self(boards.iter().map(covered).collect())
    }

    #[cfg(feature = "cli")]
    pub(crate) fn of(cases: &[knight_board::Case]) -> Self {
        use knight_judge::counting::case_digest;

        let mut set = Self::default();
        for &case in cases {
            let (count, digest) = set.0.entry(case.board()).or_default();
            *count += 1;
            *digest = Some(digest.unwrap_or(0).wrapping_add(case_digest(case)));
        }
        set
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn count(&self) -> u64 {
        self.0.values().fold(0, |sum, (count, _)| sum.saturating_add(*count))
    }

    pub(super) fn has_fingerprints(&self) -> bool {
        self.0.values().all(|(_, digest)| digest.is_some())
    }

    /// The error that names the first difference from `other`, if there is one.
    pub(crate) fn difference(&self, name: &str, other: &Self, other_name: &str) -> Option<String> {
        let boards: BTreeSet<Board> = self.0.keys().chain(other.0.keys()).copied().collect();
        let how = boards.into_iter().find_map(|board| {
            let [(ours, digest), (theirs, other_digest)] =
                [self, other].map(|set| set.0.get(&board).copied().unwrap_or_default());
            let (board, cases) = (sides(board), plural(ours, "case"));
            let counts =
                || format!("on board {board}, the first has {cases} and the second {theirs}");
            let starts =
                || format!("each has {cases} on board {board}, but with other starts or moves");
            if ours == theirs { (digest? != other_digest?).then(starts) } else { Some(counts()) }
        })?;
        Some(format!(
            "{name} and {other_name} are about different cases: {how}; judge all inputs on the same cases"
        ))
    }
}
