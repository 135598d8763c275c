//! The words that several reports share. Nothing here is escaped yet.

use knight_accuracy::baseline::Allowance;
use knight_accuracy::summary::Finding;
use knight_judge::claim::FaultKind;
use knight_judge::counting::{BIN_ENDS, BINS};
use knight_judge::verdict::figure;
use knight_judge::wording::{count, plural, vast_count};

use super::escape::shortened;
use super::run_report::{Outcome, RunReport, Saving};

const TOO_FEW_DRAWS: &str = " It has too few random cases that need rounding, so the RMS has no ±.";

pub const BOUNDED_ERROR: &str = "Some starts are so far from every edge that the answer is within 1e-34 \
    of 1. The error that is given for a result of 1 there is an upper bound.";

/// A share as a percentage. It is never rounded to 0% or to 100%.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        0.0 => "0%".to_owned(),
        ..0.1 => "under 0.1%".to_owned(),
        percent if percent > 99.9 && percent < 100.0 => "over 99.9%".to_owned(),
        percent @ ..1e4 => format!("{percent:.1}%"),
        _ => "over 10,000%".to_owned(),
    }
}

/// The upper end of a bin of the histogram, in ULPs.
pub fn bin_end(bin: usize) -> Option<f64> {
    bin.checked_sub(1).map_or(Some(0.0), |at| BIN_ENDS.get(at).map(|&end| 2f64.powi(end as i32)))
}

pub fn bin_label(bin: usize) -> String {
    match bin_end(bin) {
        Some(0.0) => "0".to_owned(),
        Some(end) if end < 1000.0 => format!("≤ {end}"),
        Some(end) => format!("≤ 2^{}", end.log2()),
        None => "more".to_owned(),
    }
}

/// The bins up to the last that holds a case.
pub fn bins(report: &RunReport) -> impl Iterator<Item = (String, u64)> {
    let used =
        report.summary.histogram.iter().rposition(|&cases| cases > 0).map_or(0, |last| last + 1);
    (0..BINS).take(used).map(|bin| (bin_label(bin), report.summary.histogram[bin]))
}

/// The verdict in a sentence, without its first word.
pub fn verdict(report: &RunReport) -> String {
    let counts = report.summary.counts;
    let worse = match report.regressions().count() as u64 {
        0 if report.fails_gate() => Some("the run is less accurate than the baseline".to_owned()),
        0 => None,
        1 => Some("1 board is less accurate than the baseline".to_owned()),
        boards => Some(format!("{} boards are less accurate than the baseline", count(boards))),
    };
    if let Some(worse) =
        worse.as_ref().filter(|_| counts.passed == counts.cases() && report.errors.is_empty())
    {
        let hint = report.gate.as_ref().and_then(|gate| {
            let interface = report.subject.rule.interface;
            let slack = interface.option("slack", &gate.least_slack?.to_string());
            Some(match gate.allowance {
                Allowance::Strict => {
                    format!("; {slack} in place of {} would pass", interface.flag("strict"))
                }
                _ => format!("; {slack} would pass"),
            })
        });
        let hint = hint.unwrap_or_default();
        return format!("{worse} (every case is within tolerance{hint})");
    }
    let mut parts = Vec::new();
    if report.outcome() == Outcome::Error {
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
    parts.extend(worse);
    parts.join("; ")
}

/// Says what a drift of `slope` ULPs for each move is, and what usually causes one.
pub fn drift(slope: f64) -> String {
    let (side, or_truncation) =
        if slope > 0.0 { ("high", "") } else { ("low", ", or truncation in place of rounding") };
    format!(
        "The results drift too {side}, by {:.2} ULP more with each move. A usual cause is a rounded constant that is used in every move, such as 0.1{or_truncation}.",
        figure(slope.abs())
    )
}

/// Where the claim was made: its case, after its file and line if it has them.
pub fn place(report: &RunReport, finding: &Finding) -> String {
    let origin = finding.origin.as_ref().map(|origin| format!("{origin}: "));
    origin.unwrap_or_default() + &report.subject.indexing.describe(finding.case)
}

/// What is wrong with a claim, on one line.
pub fn complaint(finding: &Finding) -> String {
    if let Some(fault) = &finding.fault {
        let message = crash_message(&fault.stderr).filter(|_| fault.kind == FaultKind::Crash);
        let message = message.map(|message| format!(": {}", shortened(&message, 200)));
        return format!("the program {}{}", fault.detail, message.unwrap_or_default());
    }
    let got =
        format!("got {}, expected {}", shortened(&finding.claim, 60), finding.expected_briefly);
    if finding.is_plainly_wrong { got } else { format!("{got} ({} ULP off)", finding.errors.ulps) }
}

/// The line of a dying program's standard error that says why it died. Runtimes indent their stack
/// traces, so it is the last unindented line that names an error, or else the last line.
fn crash_message(stderr: &str) -> Option<String> {
    let lines: Vec<&str> = stderr.lines().collect();
    let names_an_error = |line: &&str| {
        let is_in_line = |word: &&str| line.to_lowercase().contains(word);
        !line.starts_with(char::is_whitespace)
            && ["error", "exception", "panic"].iter().any(is_in_line)
    };
    let at = lines.iter().rposition(names_an_error).or(lines.len().checked_sub(1))?;
    // Rust puts the message on the line after "panicked at FILE:".
    let next = lines.get(at + 1).filter(|_| lines[at].ends_with(':'));
    Some(next.unwrap_or(&lines[at]).trim().to_owned())
}

pub fn failure(report: &RunReport, finding: &Finding) -> String {
    let cause = finding.cause.map(|cause| format!(" [{}]", cause.name()));
    format!("{}: {}{}", place(report, finding), complaint(finding), cause.unwrap_or_default())
}

/// The causes of the failures and the advice, or else a drift, in sentences.
pub fn diagnosis(report: &RunReport) -> Vec<String> {
    let Some(diagnosis) = &report.summary.diagnosis else {
        return Vec::from_iter(report.drift.map(drift));
    };
    let (counts, mut sentences) = (report.summary.counts, diagnosis.sentences());
    // Whoever calls a library is not submitting to an online judge.
    let is_command = !report.subject.command.is_empty();
    if is_command && diagnosis.is_of_precision() && counts.accepted_online > 0 {
        let accepted = match (counts.accepted_online, counts.failed) {
            (accepted, failed) if accepted == failed => "every failure".to_owned(),
            (accepted, failed) => format!("{} of the {} failures", count(accepted), count(failed)),
        };
        sentences.push(format!("An online judge's 1e-5 would have accepted {accepted}."));
    }
    sentences.extend(report.drift.map(drift));
    sentences
}

/// The diagnosis, and whatever else a reader should know, in sentences.
pub fn remarks(report: &RunReport) -> Vec<String> {
    [diagnosis(report), caveats(report)].concat()
}

/// What a reader should know besides the diagnosis and the gate, in sentences.
pub fn caveats(report: &RunReport) -> Vec<String> {
    sample(report).into_iter().chain(qualifications(report)).collect()
}

/// What qualifies a pass, and what became of a baseline. Even a quiet run tells these.
pub fn qualifications(report: &RunReport) -> Vec<String> {
    let of_baselines = super::gate::unguarded(report).into_iter().chain(saving(report));
    [weak_passes(report), report.notes.clone(), of_baselines.collect()].concat()
}

/// Counts the passes that say little.
pub fn weak_passes(report: &RunReport) -> Vec<String> {
    let counts = report.summary.counts;
    let mut remarks = Vec::new();
    if counts.vacuous > 0 {
        remarks.push(format!(
            "The check is vacuous for {}: 0 would pass there, though the answer is not 0.",
            plural(counts.vacuous, "case")
        ));
    }
    if counts.underflow > 0 {
        remarks.push(format!(
            "{} passed only because {} underflows there.",
            plural(counts.underflow, "case"),
            report.subject.rule.precision.name()
        ));
    }
    remarks
}

/// Says that only a sample of the range was judged, if that is so.
pub fn sample(report: &RunReport) -> Option<String> {
    let all = vast_count(report.sampled_from()?);
    let interface = report.subject.rule.interface;
    let advice =
        interface.offers("all").then(|| format!(" {} judges every one.", interface.flag("all")));
    let advice = advice.unwrap_or_default();
    let summary = &report.summary;
    let has_no_interval = summary.uncertainty.is_none() && !summary.is_plainly_wrong();
    let doubt = if has_no_interval { TOO_FEW_DRAWS } else { "" };
    Some(format!(
        "This is a sample: {} of {all} cases.{doubt}{advice}",
        count(summary.counts.cases())
    ))
}

/// What becomes of the file that a baseline is to be saved in, unless it is simply made.
pub fn saving(report: &RunReport) -> Option<String> {
    let Saving { name, replaces, is_kept } = report.saving.as_ref()?;
    if report.outcome() != Outcome::Pass {
        return Some(format!(
            "No baseline is saved, because this run did not pass. {name} is left as it was."
        ));
    }
    if *is_kept {
        return Some(format!("{name} is left as it was, because some errors have grown."));
    }
    Some(format!("This run has replaced the baseline {name}. {}", replaces.as_ref()?))
}
