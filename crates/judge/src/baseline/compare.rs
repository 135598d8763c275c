//! Compares a run with its baseline, board by board.

use std::cmp::Ordering;

use approx::relative_eq;
use knight_board::{Board, Case};

use super::record::Record;
use crate::claim::{Number, float_text};
use crate::counting::Distribution;
use crate::reference::NEARLY_ONE_ULPS;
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
    /// Worse, in a run whose errors grew no more than the slack allows.
    WithinSlack,
    /// Other bits, no better and no worse.
    Changed,
}

/// How the board `now` differs from its record `old`, if it does. `is_mended` says that the
/// baseline has cases with no finite error on this board, and that the run has none.
pub(super) fn compare(old: &Record, now: &Record, is_mended: bool) -> Option<Change> {
    let [old_worst, worst] = [old, now].map(Record::worst_ulps);
    // An error that is only an upper bound may be as small as the one that the baseline recorded.
    let is_bound = relative_eq!(size(worst), NEARLY_ONE_ULPS, epsilon = 0.0, max_relative = 1e-11);
    // Both `errors` and `rounded` are `Greater` where the run is worse.
    let errors =
        order(worst, old_worst).min(if is_bound { Ordering::Equal } else { Ordering::Greater });
    let mut rounded = old.correctly_rounded.cmp(&now.correctly_rounded);
    if old.digests.results == now.digests.results {
        // Some baselines count only the nearest float as correctly rounded, and nothing nearer.
        rounded = rounded.max(Ordering::Equal);
    }
    let reference_changed = old.digests.reference != now.digests.reference;

    let mut details = Vec::new();
    if reference_changed {
        details.push("the reference values changed".to_owned());
    }
    if errors.is_ne() {
        let shown = (3..).map(|count| [old_worst, worst].map(|ulps| digits(ulps, count)));
        let differing = shown.take(12).find(|[old, now]| old != now);
        let [old, now] = differing.unwrap_or([old_worst, worst].map(str::to_owned));
        details.push(format!("the worst error went from {old} to {now} ULP"));
    }
    if rounded.is_ne() {
        details.push(format!(
            "correctly rounded results went from {} to {}",
            count(old.correctly_rounded),
            count(now.correctly_rounded)
        ));
    }
    let both = old.errors.as_ref().zip(now.errors.as_ref());
    let more = both.and_then(|(old, now)| largest_rise(old, now));
    let fewer = both.and_then(|(old, now)| largest_rise(now, old));
    if let Some((end, (old, now))) = more.or(fewer).zip(both) {
        let [old, now] = [old, now].map(|errors| count(errors.count_over(end)));
        details.push(format!("errors over {} ULP went from {old} to {now}", float_text(end)));
    }
    details.extend(is_mended.then(|| "every case now has a finite error".to_owned()));
    let trend = if reference_changed || errors.is_gt() || rounded.is_gt() || more.is_some() {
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

/// The error size, in ULPs, above which the count of errors has risen most. `None` if no count
/// rose.
fn largest_rise(old: &Distribution, now: &Distribution) -> Option<f64> {
    let ends = now.bins().map(|bin| bin.above);
    let rises = ends.map(|end| (now.count_over(end).saturating_sub(old.count_over(end)), end));
    rises.filter(|(rise, _)| *rise > 0).max_by_key(|(rise, _)| *rise).map(|(_, end)| end)
}

/// Whether `text` is a finite error.
pub(super) fn is_error(text: &str) -> bool {
    Number::parse(text).is_ok_and(|value| value.is_finite() && !value.is_negative())
}

/// A printed error as an f64, which is infinite for a vast one.
pub(super) fn size(ulps: &str) -> f64 {
    ulps.parse().unwrap_or(f64::INFINITY)
}

/// A printed error, rounded to `count` significant digits.
pub(super) fn digits(ulps: &str, count: usize) -> String {
    let value = Number::parse(ulps).ok().filter(Number::is_finite);
    let rounded = value.and_then(|value| value.meant(256).digits(count));
    rounded.map_or_else(|| ulps.to_owned(), |digits| format!("{digits:#}"))
}

/// Orders two printed errors. Two that cannot be told apart are equal.
pub(super) fn order(one: &str, other: &str) -> Ordering {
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
    use crate::counting::Digests;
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
            errors: None,
            unmeasured: None,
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
            assert_eq!(compare(&old, &now, false).map(|change| change.trend), trend, "{now:?}");
        }
    }

    #[test]
    fn a_bad_case_hides_no_other() {
        let with = |bins: &str| Record { errors: bins.parse().ok(), ..record("50", 0, 1, 1) };
        let change = |old, now| compare(&with(old), &with(now), false).map(|c| (c.trend, c.detail));
        let said = |trend, detail: &str| Some((trend, format!("errors over {detail}")));
        assert_eq!(change("1:63,56:1", "1:63,56:1"), None);
        assert_eq!(
            change("1:63,56:1", "48:63,56:1"),
            said(Trend::Regressed, "40 ULP went from 1 to 64")
        );
        assert_eq!(
            change("48:63,56:1", "1:63,56:1"),
            said(Trend::Improved, "40 ULP went from 64 to 1")
        );
        assert_eq!(
            change("2:63,56:1", "1:62,4:1,56:1"),
            said(Trend::Regressed, "3.5 ULP went from 1 to 2")
        );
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
