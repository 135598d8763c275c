//! How much a baseline covers, so that none is replaced with one that guards less.

use std::collections::BTreeSet;

use knight_board::Board;
use knight_judge::cases::{Coverage, Moves, sides};
use knight_judge::wording::{count, plural};

use super::record::Baseline;
use crate::summary::Summary;

pub struct Extent {
    boards: BTreeSet<Board>,
    moves: Moves,
    min_answer: f64,
    cases: u64,
}

impl Extent {
    /// Cases that come from a range count as that range. Others count as their `boards`, with every
    /// k from the least to the most of `moves`.
    fn new(
        coverage: &Coverage,
        boards: impl Iterator<Item = Board>,
        moves: impl Iterator<Item = u64> + Clone,
        cases: u64,
    ) -> Self {
        let Some(selection) = &coverage.selection else {
            let moves = Moves::between(moves.clone().min().unwrap_or(0), moves.max().unwrap_or(0));
            return Self { boards: boards.collect(), moves, min_answer: 0.0, cases };
        };
        Self {
            boards: selection.range.boards.as_slice().iter().copied().collect(),
            moves: selection.range.moves.clone(),
            min_answer: selection.min_answer.as_ref().map_or(0.0, |least| least.roughly),
            cases,
        }
    }

    /// That of `count` cases that are about to be asked.
    pub fn asked(coverage: &Coverage, count: usize) -> Self {
        let cases = || coverage.cases.iter();
        Self::new(
            coverage,
            cases().map(|it| it.board()),
            cases().map(|it| it.moves()),
            count as u64,
        )
    }

    pub fn judged(coverage: &Coverage, summary: &Summary) -> Self {
        let moves = summary.curve.iter().flat_map(|point| point.moves);
        Self::new(coverage, summary.boards.iter().map(|it| it.board), moves, summary.counts.cases())
    }

    /// What a baseline of this extent has and one of `new` lacks. It continues "the baseline FILE".
    pub fn loss(&self, new: &Self) -> Option<String> {
        if let Some(&board) = self.boards.difference(&new.boards).next() {
            Some(format!("covers board {}, and this run does not", sides(board)))
        } else if !new.moves.covers(&self.moves) {
            Some(format!("covers the moves {}, and this run only {}", self.moves, new.moves))
        } else if new.min_answer > self.min_answer {
            Some("covers small answers that this run leaves out".to_owned())
        } else if new.cases < self.cases / 2 {
            Some(format!(
                "has {}, and this run only {}",
                plural(self.cases, "case"),
                count(new.cases)
            ))
        } else {
            None
        }
    }
}

impl Baseline {
    pub fn extent(&self) -> Extent {
        let worst = self.records.iter().filter_map(|record| record.worst_case.as_ref());
        let moves = self.coverage.cases.iter().chain(worst).map(|case| case.moves());
        let moves = moves.chain(self.moves.into_iter().flatten());
        let cases = self.records.iter().fold(0, |sum, record| record.cases.saturating_add(sum));
        Extent::new(&self.coverage, self.records.iter().map(|record| record.board), moves, cases)
    }
}
