//! The labelled facts and figures of a report. Nothing here is escaped yet.

use knight_accuracy::summary::{Finding, Summary};
use knight_accuracy::yardstick::Yardstick;
use knight_judge::reference::ReferenceKind;
use knight_judge::verdict::Magnitude;
use knight_judge::verdict::{estimate, figure};
use knight_judge::wording::{count, plural};

use super::phrases::percent;
use super::run_report::RunReport;

/// What was judged, each fact with its label.
pub fn subject(report: &RunReport) -> Vec<(&'static str, String)> {
    let (build, summary) = (&report.build, &report.summary);
    let built =
        [&build.toolchain, &build.flags, &build.architecture].into_iter().flatten().cloned();
    let kinds = summary.kinds.iter().map(|kind| match kind {
        ReferenceKind::Exact => "exact fractions",
        ReferenceKind::Rational => "exact fractions, by the literal recurrence",
        ReferenceKind::Enclosure => "proven enclosures",
    });
    let cases = format!(
        "{} on {}, judged as {} against {}",
        count(summary.counts.cases()),
        plural(summary.boards.len() as u64, "board"),
        report.subject.rule.precision.name(),
        kinds.collect::<Vec<_>>().join(" and ")
    );
    labelled([
        ("function", report.function.clone()),
        ("built with", built.reduce(|all, part| all + ", " + &part)),
        ("cases", summary.worst.as_ref().map(|_| cases)),
    ])
}

/// The worst result, unless the errors are so large that no figure about them means anything.
fn telling_worst(summary: &Summary) -> Option<&Finding> {
    summary.worst.as_ref().filter(|_| !summary.is_plainly_wrong())
}

/// How large the errors are, unless they are so large that it means nothing.
pub fn figures(report: &RunReport) -> Vec<(&'static str, String)> {
    let summary = &report.summary;
    let Some(worst) = telling_worst(summary) else {
        return Vec::new();
    };
    let place = report.subject.indexing.describe(worst.case);
    let mean =
        summary.average.map(|it| format!("; the mean signed error is {:.2}", figure(it.mean)));
    labelled([
        ("RMS error", Some(rms(report) + &mean.unwrap_or_default())),
        ("for scale", beside_plain_loops(report)),
        ("worst case", Some(format!("{} ULP at {place}", worst.errors.ulps))),
    ])
}

/// The figures that follow those of [`figures`], where there is room for them.
pub fn details(report: &RunReport) -> Vec<(&'static str, String)> {
    let (summary, counts) = (&report.summary, report.summary.counts);
    let Some(worst) = telling_worst(summary) else {
        return Vec::new();
    };
    let [abs, rel] =
        [&summary.max_abs, &summary.max_rel].map(|error| error.as_deref().unwrap_or("0"));
    let rounded = percent(counts.correctly_rounded as f64 / (counts.passed + counts.failed) as f64);
    let first = summary.first_inexact.map(|case| {
        format!("; the first inexact one is at {}", report.subject.indexing.describe(case))
    });
    labelled([
        // Beside a baseline, a command that passes would be taken for one that shows the regression.
        ("  reproduce it", worst.reproduce.clone().filter(|_| report.gate.is_none())),
        (
            "largest errors",
            Some(format!(
                "{abs} absolute, {rel} relative, {} of the proven bound",
                percent(summary.bound_used)
            )),
        ),
        (
            "correctly rounded",
            Some(format!(
                "{} ({rounded}){}",
                count(counts.correctly_rounded),
                first.unwrap_or_default()
            )),
        ),
    ])
}

fn labelled<const N: usize>(
    facts: [(&'static str, Option<String>); N],
) -> Vec<(&'static str, String)> {
    facts.into_iter().filter_map(|(label, fact)| Some((label, fact?))).collect()
}

/// By which rule the results were judged, if any were.
pub fn tolerance(report: &RunReport) -> Option<(&'static str, String)> {
    report.summary.worst.as_ref().map(|_| ("tolerance", report.subject.rule.to_string()))
}

/// The RMS error in a sentence, where [`figures`] has it.
pub fn rms_sentence(report: &RunReport) -> Option<String> {
    telling_worst(&report.summary).map(|_| format!("The RMS error is {}.", rms(report)))
}

/// The RMS error and the worst one in a sentence.
pub fn errors_sentence(report: &RunReport) -> Option<String> {
    let worst = telling_worst(&report.summary)?;
    let (ulps, place) = (&worst.errors.ulps, report.subject.indexing.describe(worst.case));
    Some(format!(
        "The typical error (RMS) is {}. The worst is {ulps} ULP, at {place}.",
        rms(report)
    ))
}

/// The RMS error, and the number of cases that it leaves out.
fn rms(report: &RunReport) -> String {
    let (summary, Some(average)) = (&report.summary, report.summary.average) else {
        return "unknown".to_owned();
    };
    let rms = estimate(average.rms.saturated(), summary.uncertainty.map(Magnitude::saturated));
    let is_unweighted = report.coverage.is_unweighted_sample();
    let rms = rms + if is_unweighted { " ULP on these cases alone" } else { " ULP" };
    match report.summary.counts.unmeasured {
        0 => rms,
        cases => format!("{rms}, without {} that had no finite error", plural(cases, "case")),
    }
}

/// The least and the largest RMS of the plain loops: `0.801 to 0.943`.
pub fn range(yardstick: &Yardstick) -> String {
    let [least, most] = yardstick.range().map(|rms| figure(rms).to_string());
    if least == most { most } else { format!("{least} to {most}") }
}

/// Whether the errors are ordinary, in a sentence.
pub fn ordinary(report: &RunReport) -> Option<String> {
    let counts = report.summary.counts;
    if counts.correctly_rounded == counts.cases() {
        return Some("Every result is correctly rounded, so no float could be closer.".to_owned());
    }
    let unknown = "Finding out whether that is ordinary would take too long on these cases.";
    report.summary.average?;
    Some(beside_plain_loops(report).unwrap_or(unknown.to_owned()))
}

/// How the RMS of the run compares with that of plain loops on the same cases.
fn beside_plain_loops(report: &RunReport) -> Option<String> {
    let (yardstick, rms) = (report.yardstick.as_ref()?, report.summary.average?.rms.saturated());
    let [least, most] = yardstick.range();
    let verdict = match rms / most {
        _ if rms < least / 1.05 => "better than ordinary".to_owned(),
        1e5.. => "far more error than is ordinary".to_owned(),
        times @ 10.0.. => format!("{times:.0} times as much error as is ordinary"),
        times @ 1.05.. => format!("{:.2} times as much error as is ordinary", figure(times)),
        _ => "ordinary".to_owned(),
    };
    let range = range(yardstick);
    Some(format!(
        "That is {verdict}: the textbook loop has an RMS error of {range} ULP on these cases."
    ))
}
