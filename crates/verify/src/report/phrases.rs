//! The words that several reports share. Nothing here is escaped yet.

use super::escape::shortened;
use crate::base::sides;
use crate::summary::{Change, Finding, Outcome, Summary, Trend};
use crate::tally::{BIN_ENDS, BINS};
use crate::truth::Kind;

/// `558,025`.
pub(crate) fn count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// `1 case`, `2 cases`.
pub(crate) fn plural(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// A share that reads 0% or 100% only if it is.
pub(super) fn percent(share: f64) -> String {
    match share * 100.0 {
        0.0 => "0%".to_owned(),
        ..0.1 => "under 0.1%".to_owned(),
        percent if percent > 99.9 && percent < 100.0 => "over 99.9%".to_owned(),
        percent @ ..1e4 => format!("{percent:.1}%"),
        _ => "over 10,000%".to_owned(),
    }
}

/// The upper end of a bin of the histogram, in ULPs.
pub(super) fn bin_end(bin: usize) -> Option<f64> {
    bin.checked_sub(1).map_or(Some(0.0), |at| BIN_ENDS.get(at).map(|&end| 2f64.powi(end as i32)))
}

pub(super) fn bin_label(bin: usize) -> String {
    match bin_end(bin) {
        Some(0.0) => "0".to_owned(),
        Some(end) if end < 1000.0 => format!("≤ {end}"),
        Some(end) => format!("≤ 2^{}", end.log2()),
        None => "more".to_owned(),
    }
}

/// The bins up to the last that holds a case.
pub(super) fn bins(summary: &Summary) -> impl Iterator<Item = (String, u64)> {
    let used = summary.histogram.iter().rposition(|&cases| cases > 0).map_or(0, |last| last + 1);
    (0..BINS).take(used).map(|bin| (bin_label(bin), summary.histogram[bin]))
}

/// The verdict in a sentence, without its first word.
pub(super) fn verdict(summary: &Summary) -> String {
    let counts = summary.counts;
    let mut parts = Vec::new();
    if summary.outcome() == Outcome::Error {
        parts.push("not everything could be judged".to_owned());
    }
    if counts.failed > 0 {
        parts.push(format!(
            "{} of {} failed",
            count(counts.failed),
            plural(counts.cases(), "case")
        ));
    } else if counts.passed > 0 {
        parts.push(format!("{} passed", plural(counts.passed, "case")));
    }
    if counts.unjudged > 0 {
        parts.push(format!("{} not judged", count(counts.unjudged)));
    }
    match summary.regressions().count() {
        0 => {}
        boards => parts.push(format!("{} worse than the baseline", plural(boards as u64, "board"))),
    }
    parts.join("; ")
}

/// The headline figures, each with its label.
pub(super) fn facts(summary: &Summary) -> Vec<(&'static str, String)> {
    let Some(worst) = &summary.worst else { return Vec::new() };
    let (counts, base) = (summary.counts, summary.base);
    let kinds = summary.kinds.iter().map(|kind| match kind {
        Kind::Exact => "exact fractions",
        Kind::Rational => "exact fractions, by the literal recurrence",
        Kind::Enclosure => "proven enclosures",
    });
    let rounded = counts.correctly_rounded as f64 / (counts.passed + counts.failed) as f64;
    let [abs, rel] =
        [&summary.max_abs, &summary.max_rel].map(|error| error.as_deref().unwrap_or("0"));
    vec![
        (
            "cases",
            format!(
                "{} on {}",
                count(counts.cases()),
                plural(summary.boards.len() as u64, "board")
            ),
        ),
        ("reference", kinds.collect::<Vec<_>>().join(" and ")),
        ("accepted", format!("within {}", summary.rule)),
        (
            "correctly rounded",
            format!("{} ({})", count(counts.correctly_rounded), percent(rounded)),
        ),
        ("worst case", format!("{} ULP at {}", worst.errors.ulps, base.describe(worst.case))),
        ("largest errors", format!("{abs} absolute, {rel} relative")),
        (
            "first inexact",
            summary.first_inexact.map_or("none".to_owned(), |case| base.describe(case)),
        ),
        ("proven bound used", percent(summary.bound_used)),
    ]
}

/// Where the claim was made: its case, after its file and line if it has them.
pub(super) fn place(summary: &Summary, finding: &Finding) -> String {
    let origin = finding.origin.as_ref().map(|origin| format!("{}:{}: ", origin.file, origin.line));
    origin.unwrap_or_default() + &summary.base.describe(finding.case)
}

/// What is wrong with it.
pub(super) fn complaint(finding: &Finding) -> String {
    match &finding.fault {
        Some(fault) => format!("the program {}", fault.detail),
        None => format!(
            "got {}, expected {} ({} ULP off)",
            shortened(&finding.claim, 60),
            finding.expected,
            finding.errors.ulps
        ),
    }
}

pub(super) fn failure(summary: &Summary, finding: &Finding) -> String {
    let cause = finding.cause.map(|cause| format!(" [{}]", cause.name()));
    format!("{}: {}{}", place(summary, finding), complaint(finding), cause.unwrap_or_default())
}

pub(super) fn change(summary: &Summary, change: &Change) -> String {
    let trend = match change.trend {
        Trend::Regressed => "regressed",
        Trend::Improved => "improved",
        Trend::Changed => "changed",
    };
    let worst =
        change.worst.map(|case| format!("; its worst case is {}", summary.base.describe(case)));
    format!("board {} {trend}: {}{}", sides(change.board), change.detail, worst.unwrap_or_default())
}

/// The changes against the baseline, regressions first.
pub(super) fn changes(summary: &Summary) -> impl Iterator<Item = String> {
    let others = summary.changes.iter().flatten().filter(|change| change.trend != Trend::Regressed);
    summary.regressions().chain(others).map(|one| change(summary, one))
}

/// The diagnosis, and whatever else a reader should know, in sentences.
pub(super) fn remarks(summary: &Summary) -> Vec<String> {
    let counts = summary.counts;
    let mut remarks = Vec::new();
    if let Some(diagnosis) = &summary.diagnosis {
        let examined = plural(diagnosis.examined as u64, "failure");
        remarks.push(match diagnosis.explanation() {
            Some(explanation) => format!(
                "Likely cause: {}. Of {examined} examined, {} consistent with {explanation}.",
                diagnosis.cause().name(),
                match diagnosis.fitting {
                    1 => "1 is".to_owned(),
                    fitting => format!("{fitting} are"),
                }
            ),
            None => {
                format!("Cause unknown: none of the usual faults explains the {examined} examined.")
            }
        });
        let accepted = match (counts.accepted_online, counts.failed) {
            (0, _) => "no failure".to_owned(),
            (accepted, failed) if accepted == failed => "every failure".to_owned(),
            (accepted, failed) => format!("{} of the {} failures", count(accepted), count(failed)),
        };
        remarks.push(format!("An online judge's 1e-5 would have accepted {accepted}."));
    }
    if counts.vacuous > 0 {
        remarks.push(format!(
            "The check is vacuous for {}: 0 would pass there, though the answer is not 0.",
            plural(counts.vacuous, "case")
        ));
    }
    if counts.underflow > 0 {
        remarks.push(format!(
            "{} passed only because f64 underflows there.",
            plural(counts.underflow, "case")
        ));
    }
    if summary.changes.as_ref().is_some_and(Vec::is_empty) {
        remarks.push("Every board matches the baseline.".to_owned());
    }
    remarks.extend(summary.notes.iter().cloned());
    remarks
}
