//! What decided the gate, in words. Nothing here is escaped yet.

use super::escape::shortened;
use super::run_report::RunReport;
use crate::baseline::{Allowance, Build, Change, Gate, Trend};
use crate::cases::sides;
use crate::wording::{count, figure};

/// Sentences for the top of a report. The first has the errors before and after. There are none
/// if results are so wrong that those figures would mean nothing.
pub fn remarks(report: &RunReport) -> Vec<String> {
    let gate = report.gate.as_ref().filter(|_| !report.summary.is_plainly_wrong());
    let Some(gate) = gate else { return Vec::new() };
    let interface = report.subject.rule.interface;
    let factor = gate.allowance.slack().map(|slack| slack.to_string()).unwrap_or_default();
    let allowance = match gate.allowance {
        Allowance::Strict => format!("With {}, no board may get worse.", interface.flag("strict")),
        Allowance::Given(_) => format!("The allowance is {}.", interface.option("slack", &factor)),
        Allowance::Reordering(_) => {
            format!("The allowance is {factor} times, for another order of the moves.")
        }
        Allowance::Fixed => format!(
            "The allowance is a fixed {factor} times, as it was not measured on these cases."
        ),
    };
    let uncertainty = report.summary.uncertainty.filter(|_| gate.unguarded.cases == 0);
    let mut remarks = vec![format!("{} {allowance}", gate.before.beside(&gate.after, uncertainty))];
    remarks.extend(gate.is_shard.then(|| {
        "The old worst error is that of the whole baseline, and the old RMS that of this shard."
            .to_owned()
    }));
    let is_same = gate.changes.is_empty() && gate.unguarded.boards.is_empty();
    remarks.extend(is_same.then(|| "Every board matches the baseline.".to_owned()));
    remarks.extend(growth(gate));
    remarks.extend(build_differences(&gate.build, &report.build).filter(|_| !gate.passes()));
    remarks.extend(gate.advice.clone());
    remarks
}

/// How the growth compares with the allowance, if some board is worse.
fn growth(gate: &Gate) -> Option<String> {
    let is_worse = |change: &Change| matches!(change.trend, Trend::Regressed | Trend::WithinSlack);
    let slack = gate
        .allowance
        .slack()
        .filter(|_| gate.changes.iter().any(is_worse) && !gate.reference_changed)?;
    let (factor, side) =
        (gate.growth.counted(), if slack.allows(gate.growth) { "within" } else { "more than" });
    let what = match factor {
        1.0 => return None,
        f64::INFINITY => return Some("Some errors grew beyond measure.".to_owned()),
        _ if factor == gate.growth.rms => "The RMS error",
        _ if factor == gate.growth.worst => "The worst error",
        _ => "The RMS without the largest errors",
    };
    Some(format!("{what} grew {} times, which is {side} the allowance.", figure(factor)))
}

/// Says how many cases the baseline guards, unless it guards all.
pub fn unguarded(report: &RunReport) -> Option<String> {
    let unguarded = report.gate.as_ref().map(|gate| &gate.unguarded).filter(|it| it.cases > 0)?;
    let (all, boards) =
        (report.summary.counts.cases(), unguarded.boards.iter().map(|&it| sides(it)));
    let boards = boards.reduce(|list, board| list + ", " + &board);
    let boards = boards
        .map(|list| format!(" It does not say enough about those on {}.", shortened(&list, 200)));
    Some(format!(
        "The baseline guards {} of the {} cases, because some had no finite error when it was saved.{}",
        count(all.saturating_sub(unguarded.cases)),
        count(all),
        boards.unwrap_or_default()
    ))
}

/// How one board has regressed.
pub fn change(report: &RunReport, change: &Change) -> String {
    let worst = change
        .worst
        .map(|case| format!("; its worst case is {}", report.subject.indexing.describe(case)));
    format!(
        "board {} regressed: {}{}",
        sides(change.board),
        change.detail,
        worst.unwrap_or_default()
    )
}

/// The boards that fail the gate, with those first that add the most to the RMS.
pub fn changes(report: &RunReport) -> impl Iterator<Item = String> {
    let mut changes: Vec<&Change> = report.regressions().collect();
    changes.sort_by(|one, other| other.harm.total_cmp(&one.harm));
    changes.into_iter().map(|one| change(report, one))
}

/// The differences in how the baseline and the run were built, among the parts that both record.
fn build_differences(old: &Build, now: &Build) -> impl Iterator<Item = String> {
    let now = now.on_one_line();
    let parts = [
        ("with", &old.toolchain, "used", now.toolchain),
        ("with the flags", &old.flags, "used", now.flags),
        ("on", &old.architecture, "is on", now.architecture),
    ];
    parts.into_iter().filter_map(|(with, old, used, now)| {
        let (old, now) = old.as_ref().zip(now).filter(|(old, now)| *old != now)?;
        Some(format!("The baseline was saved {with} {old}, and this run {used} {now}, which may round differently."))
    })
}
