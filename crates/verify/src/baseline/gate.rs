//! Compares a run with its baseline, board by board.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use knight_board::{Board, Case};

use super::{Baseline, Coverage, Record};
use crate::digest;
use crate::range::Range;
use crate::report::count;
use crate::summary::{Change, Summary, Trend};
use crate::tally::case_digest;
use crate::value::Value;

impl Baseline {
    /// Says before any work is done whether a run of `cases` can match the baseline. A shard passes
    /// all the cases of its range, so that no board can drop out unnoticed.
    pub(crate) fn expect_cases(&self, cases: impl IntoIterator<Item = Case>) -> Result<(), String> {
        let mut boards: BTreeMap<Board, (u64, u64)> = BTreeMap::new();
        for case in cases {
            let (count, digest) = boards.entry(case.board()).or_default();
            (*count, *digest) = (*count + 1, digest.wrapping_add(case_digest(case)));
        }
        let covers =
            |record: &Record| boards[&record.board] == (record.cases, record.digests.cases);
        self.expect(&boards.keys().copied().collect::<Vec<_>>(), covers)
    }

    /// The same for every case of `range`.
    pub(crate) fn expect_range(&self, range: &Range) -> Result<(), String> {
        let covers = |record: &Record| {
            let starts = record.board.squares().map(digest::of_start);
            let moves = range.moves.iter().map(|moves| digest::factor([moves]));
            record.board.area().checked_mul(range.moves.count().into()) == Some(record.cases.into())
                && starts.fold(0, u64::wrapping_add).wrapping_mul(moves.fold(0, u64::wrapping_add))
                    == record.digests.cases
        };
        self.expect(range.boards.as_slice(), covers)
    }

    fn expect(&self, boards: &[Board], covers: impl Fn(&Record) -> bool) -> Result<(), String> {
        if let Some(board) = boards.iter().find(|&&board| self.record(board).is_none()) {
            return Err(self.mismatch(&format!("it lacks board {board}")));
        }
        for record in &self.records {
            if boards.binary_search(&record.board).is_err() {
                return Err(self.mismatch(&format!("this run lacks board {}", record.board)));
            }
            if !covers(record) {
                return Err(self.mismatch(&format!("they differ on board {}", record.board)));
            }
        }
        Ok(())
    }

    /// How each board of `summary` differs, or why it cannot be compared.
    pub(crate) fn changes(&self, summary: &Summary) -> Result<Vec<Change>, String> {
        let mut changes = Vec::new();
        for now in Self::new(summary, Coverage::default()).records {
            let same_cases =
                |old: &&Record| (old.cases, old.digests.cases) == (now.cases, now.digests.cases);
            let old = self.record(now.board).filter(same_cases);
            changes.extend(compare(
                old.ok_or_else(|| self.mismatch(&format!("they differ on board {}", now.board)))?,
                &now,
            ));
        }
        Ok(changes)
    }

    fn record(&self, board: Board) -> Option<&Record> {
        self.records
            .binary_search_by_key(&board, |record| record.board)
            .ok()
            .map(|at| &self.records[at])
    }

    fn mismatch(&self, how: &str) -> String {
        let options = self.coverage.range.as_ref().map(|range| {
            let picked_by = self.coverage.picked_by.as_ref().map(|options| format!(" {options}"));
            format!(
                " (--boards {} --moves {}{})",
                range.boards,
                range.moves,
                picked_by.unwrap_or_default()
            )
        });
        format!(
            "covers other cases than this run: {how}; judge the cases that it was saved with{}, or record these with --save-baseline",
            options.unwrap_or_default()
        )
    }
}

fn compare(old: &Record, now: &Record) -> Option<Change> {
    let [old_worst, worst] =
        [old, now].map(|record| record.worst.as_ref().map_or("inf", |(_, ulps)| ulps));
    // Each is `Greater` where things got worse.
    let errors = order(worst, old_worst);
    let rounded = old.correctly_rounded.cmp(&now.correctly_rounded);
    let reference_changed = old.digests.reference != now.digests.reference;

    let mut details = Vec::new();
    if reference_changed {
        details.push("the reference values changed".to_owned());
    }
    if errors.is_ne() {
        details.push(format!("the worst error went from {old_worst} to {worst} ULP"));
    }
    if rounded.is_ne() {
        details.push(format!(
            "correctly rounded results went from {} to {}",
            count(old.correctly_rounded),
            count(now.correctly_rounded)
        ));
    }
    let trend = if reference_changed || errors.is_gt() || rounded.is_gt() {
        Trend::Regressed
    } else if !details.is_empty() {
        Trend::Improved
    } else if old.digests.results != now.digests.results {
        details.push("other bits, no better and no worse".to_owned());
        Trend::Changed
    } else {
        return None;
    };
    Some(Change {
        board: now.board,
        trend,
        detail: details.join(", "),
        worst: now.worst.as_ref().map(|(case, _)| *case),
    })
}

/// Orders two printed errors. Two that cannot be told apart are equal.
fn order(one: &str, other: &str) -> Ordering {
    const BITS: u64 = 256;
    let finite =
        |text| Value::parse(text).ok().filter(Value::is_finite).map(|value| value.written(BITS));
    match (finite(one), finite(other)) {
        (Some(one), Some(other)) => {
            (one.at_most(&other) == Some(false)).cmp(&(other.at_most(&one) == Some(false)))
        }
        (one, other) => one.is_none().cmp(&other.is_none()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tally::Digests;
    use knight_board::Square;

    fn record(worst: &str, correctly_rounded: u64, reference: u64, results: u64) -> Record {
        let case = Case::new(Board::square(8).unwrap(), 30, Square::new(6, 4)).unwrap();
        let digests = Digests { cases: 1, reference, results };
        Record {
            board: case.board(),
            cases: 64,
            correctly_rounded,
            worst: Some((case, worst.into())),
            digests,
        }
    }

    #[test]
    fn any_loss_is_a_regression_whatever_else_improves() {
        let old = record("2.00000000000", 30, 1, 1);
        for (now, trend) in [
            (record("2.00000000000", 30, 1, 1), None),
            (record("2", 30, 1, 2), Some(Trend::Changed)),
            (record("1.99999999999", 30, 1, 2), Some(Trend::Improved)),
            (record("2.00000000000", 31, 1, 2), Some(Trend::Improved)),
            (record("2.00000000001", 64, 1, 2), Some(Trend::Regressed)),
            (record("0", 29, 1, 2), Some(Trend::Regressed)),
            (record("inf", 30, 1, 2), Some(Trend::Regressed)),
            (record("2.00000000000", 30, 2, 1), Some(Trend::Regressed)),
            (Record { worst: None, ..old.clone() }, Some(Trend::Regressed)),
        ] {
            assert_eq!(compare(&old, &now).map(|change| change.trend), trend, "{now:?}");
        }
    }

    #[test]
    fn errors_of_any_size_are_ordered() {
        let ascending = ["0", "1e-500", "0.5", "9.9e999", "1.1e1000", "inf"];
        for (i, one) in ascending.iter().enumerate() {
            for (j, other) in ascending.iter().enumerate() {
                assert_eq!(order(one, other), i.cmp(&j), "{one} {other}");
            }
        }
    }
}
