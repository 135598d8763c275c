//! Compares a run with its baseline, board by board.

use approx::relative_eq;
use knight_board::{Board, Case};
use knight_judge::claim::float_text;
use knight_judge::counting::Distribution;
use knight_judge::reference::NEARLY_ONE_ULPS;
use knight_judge::wording::count;

use super::growth::floored_rms;
use super::record::Record;
use crate::summary::BASELINE_DIGITS;

/// How one board differs from its baseline.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub board: Board,
    pub trend: Trend,
    /// What differs, in words.
    pub detail: String,
    pub worst: Option<Case>,
    /// By how much the weighted sum of its squared errors has grown.
    pub harm: f64,
    /// The factor by which its `floored_rms` has grown, and the one by which it may.
    pub growth: f64,
    pub allowance: Option<f64>,
    pub reference_changed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    /// So much worse that it fails the gate.
    Regressed,
    Improved,
    /// Worse in some way, but not past its allowance.
    WithinAllowance,
    /// Other bits, no better and no worse.
    Changed,
}

/// How the board `now` differs from its record `old`, if it does. The trend is that of a strict gate.
pub(super) fn compare(old: &Record, now: &Record) -> Option<Change> {
    if old.digests == now.digests {
        return None;
    }
    // An error that is only an upper bound may be as small as the one that the baseline recorded.
    let is_bound =
        relative_eq!(now.worst.to_f64(), NEARLY_ONE_ULPS, epsilon = 0.0, max_relative = 1e-11);
    // Both `errors` and `rounded` are `Greater` where the run is worse.
    let errors = (now.worst > old.worst && !is_bound).cmp(&(now.worst < old.worst));
    let rounded = old.correctly_rounded.cmp(&now.correctly_rounded);
    let reference_changed = old.digests.reference != now.digests.reference;

    let mut details = Vec::new();
    if reference_changed {
        details.push("the reference values changed".to_owned());
    }
    if errors.is_ne() {
        let shown = |count: usize| [old.worst, now.worst].map(|ulps| format!("{ulps:.count$}"));
        let differing = (3..BASELINE_DIGITS).map(shown).find(|[old, now]| old != now);
        let [old, now] = differing.unwrap_or_else(|| shown(BASELINE_DIGITS));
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
    let trend = if reference_changed || errors.is_gt() || rounded.is_gt() || more.is_some() {
        Trend::Regressed
    } else if !details.is_empty() {
        Trend::Improved
    } else {
        details.push("other bits, no better and no worse".to_owned());
        Trend::Changed
    };
    let square = |record: &Record| record.rms[1].to_f64().min(1e100).powi(2);
    Some(Change {
        board: now.board,
        trend,
        detail: details.join(", "),
        worst: now.worst_case,
        harm: now.weight * (square(now) - square(old)),
        growth: (floored_rms(&now.histogram()) / floored_rms(&old.histogram())).max(1.0),
        allowance: None,
        reference_changed,
    })
}

/// The error size, in ULPs, above which the count of errors has risen most. `None` if no count
/// rose.
fn largest_rise(old: &Distribution, now: &Distribution) -> Option<f64> {
    let ends = now.bins().map(|bin| bin.above);
    let rises = ends.map(|end| (now.count_over(end).saturating_sub(old.count_over(end)), end));
    rises.filter(|(rise, _)| *rise > 0).max_by_key(|(rise, _)| *rise).map(|(_, end)| end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use knight_board::Square;
    use knight_judge::counting::Digests;
    use knight_judge::verdict::Magnitude;

    fn record(worst: &str, correctly_rounded: u64, reference: u64, results: u64) -> Record {
        let case = Case::new(Board::square(8).unwrap(), 30, Square::new(6, 4)).unwrap();
        let digests = Digests { cases: 1, reference, results };
        Record {
            board: case.board(),
            cases: 64,
            correctly_rounded,
            worst: Magnitude::parse(worst).unwrap(),
            worst_case: Some(case),
            digests,
            errors: None,
            rms: [Magnitude::ZERO; 2],
            weight: 64.0,
            unmeasured: Vec::new(),
            is_guarded: true,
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
        ] {
            assert_eq!(compare(&old, &now).map(|change| change.trend), trend, "{now:?}");
        }
    }

    #[test]
    fn a_bad_case_hides_no_other() {
        let with = |bins: &str| Record {
            errors: bins.parse().ok(),
            ..record("50", 0, 1, bins.bytes().map(u64::from).sum())
        };
        let change = |old, now| compare(&with(old), &with(now)).map(|c| (c.trend, c.detail));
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
                assert_eq!(
                    Magnitude::parse(one).unwrap().partial_cmp(&Magnitude::parse(other).unwrap()),
                    Some(i.cmp(&j)),
                    "{one} {other}"
                );
            }
        }
    }
}
