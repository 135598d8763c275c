//! Tells whether two runs are about the same cases, without listing them.

use std::collections::{BTreeMap, BTreeSet};

use knight_board::{Board, Case};

use super::range::Range;
use crate::digest;

/// A board with more squares and moves than this is only counted, since its fingerprint takes long.
const MOST_FINGERPRINTED: u128 = 1 << 26;

/// The number of cases on each board, and their fingerprint if that is known.
#[derive(Clone, Debug, Default)]
pub struct CaseSet(pub BTreeMap<Board, (u64, Option<u64>)>);

impl CaseSet {
    pub fn with_cases(mut self, cases: impl IntoIterator<Item = Case>) -> Self {
        cases.into_iter().for_each(|case| self.add(case.board(), 1, Some(digest::of_case(case))));
        self
    }

    pub fn with_range(mut self, Range { boards, moves }: &Range) -> Self {
        for &board in boards.as_slice() {
            let count = board.area().saturating_mul(moves.count().into());
            let is_quick = board.area() + u128::from(moves.count()) <= MOST_FINGERPRINTED;
            let digest = is_quick.then(|| digest::of_layers(board, moves.iter()));
            self.add(board, count.try_into().unwrap_or(u64::MAX), digest);
        }
        self
    }

    fn add(&mut self, board: Board, more: u64, of_more: Option<u64>) {
        let (count, digest) = self.0.entry(board).or_insert((0, Some(0)));
        *count = count.saturating_add(more);
        *digest = digest.zip(of_more).map(|(held, more)| held.wrapping_add(more));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> u64 {
        self.0.values().fold(0, |sum, (count, _)| sum.saturating_add(*count))
    }

    pub fn has_fingerprints(&self) -> bool {
        self.0.values().all(|(_, digest)| digest.is_some())
    }

    /// Each board on which `other` has other cases, with our number of cases there and theirs.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = (Board, [u64; 2])> {
        let boards: BTreeSet<Board> = self.0.keys().chain(other.0.keys()).copied().collect();
        boards.into_iter().filter_map(move |board| {
            let [(ours, digest), (theirs, other_digest)] =
                [self, other].map(|set| set.0.get(&board).copied().unwrap_or_default());
            (ours != theirs || digest? != other_digest?).then_some((board, [ours, theirs]))
        })
    }
}
