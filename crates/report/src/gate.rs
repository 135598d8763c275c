//! What decided the gate, in words. Nothing here is escaped yet.

use knight_accuracy::baseline::{Allowance, Build, Change, Gate};
use knight_judge::cases::sides;
use knight_judge::claim::float_text;
use knight_judge::verdict::figure;
use knight_judge::wording::count;

use super::escape::shortened;
use super::run_report::{Rerun, RunReport};

/// Sentences for the top of a report. The first has the errors before and after. There are none
/// if results are so wrong that those figures would mean nothing.
pub fn remarks(report: &RunReport) -> Vec<String> {
    let gate = report.gate.as_ref().filter(|_| !report.summary.is_plainly_wrong());
    let Some(gate) = gate else { return Vec::new() };
    let uncertainty = report.summary.uncertainty.filter(|_| gate.unguarded.cases == 0);
    let mut remarks = vec![gate.before.beside(&gate.after, uncertainty)];
    remarks.extend(gate.is_shard.then(|| {
        "The old worst error is that of the whole baseline, and the old RMS that of this shard."
            .to_owned()
    }));
    let is_same = gate.changes.is_empty() && gate.unguarded.boards.is_empty();
    remarks.extend(is_same.then(|| "Every board matches the baseline.".to_owned()));
    remarks.extend(growth(report, gate));
    remarks.extend(build_differences(&gate.build, &report.build).filter(|_| !gate.passes));
    remarks.extend(advice(report, gate));
    remarks
}

/// Tells how to accept a change that only the gate fails, or to keep a clear improvement.
fn advice(report: &RunReport, gate: &Gate) -> Option<String> {
    let counts = report.summary.counts;
    let Rerun { accept, ratchet } =
        report.rerun.as_ref().filter(|_| counts.passed == counts.cases())?;
    match report.saving {
        _ if !gate.passes => Some(format!("To accept this change: {accept}")),
        Some(_) => None,
        None if gate.is_clear_improvement => Some(format!(
            "This run is clearly more accurate than the baseline. To hold later runs to it: {}",
            if gate.may_ratchet() { ratchet } else { accept }
        )),
        None => gate.is_outdated.then(|| format!("This baseline lacks the RMS error of its whole range. To save one that has it: {accept}")),
    }
}

/// The growth that decided the gate, beside its allowance.
fn growth(report: &RunReport, gate: &Gate) -> Option<String> {
    let (interface, factor) = (report.subject.rule.interface, gate.growth.counted());
    let Some(allowance) = gate.allowance.factor() else {
        let strict = format!("With {}, no board may get worse.", interface.flag("strict"));
        return (gate.allowance == Allowance::Strict).then_some(strict);
    };
    let what = match factor {
        _ if gate.reference_changed => return None,
        _ if !gate.passes && factor <= allowance => {
            return Some("On some boards, the errors grew by more than another order of the eight moves explains.".to_owned());
        }
        1.0 => return None,
        f64::INFINITY => return Some("Some errors grew beyond measure.".to_owned()),
        _ if factor == gate.growth.rms => "The RMS error",
        _ if factor == gate.growth.worst => "The worst error",
        _ => "The RMS without the largest errors",
    };
    Some(format!("{what} {}.", grew(report, factor, allowance)))
}

/// `grew 2.52 times, but adding the eight moves in another order explains only 1.37 times`.
fn grew(report: &RunReport, growth: f64, allowance: f64) -> String {
    let (shown, limit) = (growth_beside(growth, Some(allowance)), float_text(allowance));
    let [and, up_to] = if growth > allowance { ["but", "only"] } else { ["and", "up to"] };
    let reason = match report.gate.as_ref().map(|gate| gate.allowance) {
        Some(Allowance::Given(_)) => {
            report.subject.rule.interface.option("slack", &limit) + " allows"
        }
        _ => "adding the eight moves in another order explains".to_owned(),
    };
    format!("grew {shown} times, {and} {reason} {up_to} {limit} times")
}

/// A growth to three digits, or to as many as show on which side of its allowance it is.
pub fn growth_beside(growth: f64, allowance: Option<f64>) -> String {
    let side = |factor: f64| allowance.map(|allowance| factor.total_cmp(&allowance));
    let mut texts = (3..=17).map(|digits| match digits {
        3 => figure(growth).to_string(),
        _ => format!("{:.digits$}", figure(growth)),
    });
    let tells = |text: &String| text.parse().map_or(true, |shown| side(shown) == side(growth));
    texts.find(tells).unwrap_or_else(|| float_text(growth))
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
    let past = change
        .allowance
        .filter(|&allowance| change.growth > allowance && change.growth.is_finite());
    let how = past.map_or(change.detail.clone(), |allowance| {
        format!("its errors {}", grew(report, change.growth, allowance))
    });
    format!("board {} regressed: {how}{}", sides(change.board), worst.unwrap_or_default())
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
