//! Compares a run with its baseline, board by board.

use std::cmp::Ordering;

use knight_board::{Board, Case};

use super::record::Record;
use crate::claim::Number;
use crate::wording::count;

/// How one board differs from its baseline.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub board: Board,
    pub trend: Trend,
    /// What differs, in words.
    pub detail: String,
    pub worst: Option<Case>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Regressed,
    Improved,
    /// Other bits, no better and no worse.
    Changed,
}

pub(super) fn compare(old: &Record, now: &Record) -> Option<Change> {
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
        |text| Number::parse(text).ok().filter(Number::is_finite).map(|value| value.written(BITS));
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
    use crate::summary::Digests;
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
