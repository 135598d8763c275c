//! The report for a terminal or a log.

use super::{count, escape, phrases};
use crate::summary::{Outcome, Summary};

const BAR_WIDTH: u64 = 40;
/// The boards listed as differing from the baseline.
const MOST_CHANGES: usize = 100;

/// `PASS`, `FAIL` or `ERROR`.
pub(crate) fn stamp(outcome: Outcome, color: bool) -> String {
    let word = outcome.name().to_uppercase();
    let green_or_red = if outcome == Outcome::Pass { 32 } else { 31 };
    if color { format!("\u{1b}[1;{green_or_red}m{word}\u{1b}[0m") } else { word }
}

/// The last line of the report.
pub(crate) fn verdict(summary: &Summary, color: bool) -> String {
    format!("{}: {}\n", stamp(summary.outcome(), color), phrases::verdict(summary))
}

pub(crate) fn render(summary: &Summary, color: bool) -> String {
    let sections = [
        facts(summary),
        histogram(summary),
        failures(summary),
        changes(summary),
        phrases::remarks(summary),
    ];
    let mut report = String::new();
    for section in sections.iter().filter(|section| !section.is_empty()) {
        report.extend(section.iter().map(|line| escape::line(line) + "\n"));
        report.push('\n');
    }
    report + &verdict(summary, color)
}

fn facts(summary: &Summary) -> Vec<String> {
    let mut lines = Vec::new();
    for (label, fact) in phrases::facts(summary) {
        lines.push(format!("  {label:<19}{fact}"));
        if let Some(command) = summary
            .worst
            .as_ref()
            .and_then(|worst| worst.reproduce.as_ref())
            .filter(|_| label == "worst case")
        {
            lines.push(format!("  {:<19}{command}", "  reproduce it"));
        }
    }
    if !lines.is_empty() {
        lines.insert(0, format!("Judged {}", summary.subject));
    }
    lines
}

fn histogram(summary: &Summary) -> Vec<String> {
    let tallest = summary.histogram.iter().copied().max().unwrap_or(0);
    let bar =
        |cases: u64| "█".repeat((cases as f64 / tallest as f64 * BAR_WIDTH as f64).ceil() as usize);
    let rows = phrases::bins(summary).filter(|(_, cases)| *cases > 0);
    let rows =
        rows.map(|(label, cases)| format!("  {label:>7} {:>11} {}", count(cases), bar(cases)));
    (tallest > 0).then(|| "Cases by error in ULPs".to_owned()).into_iter().chain(rows).collect()
}

fn failures(summary: &Summary) -> Vec<String> {
    let Some(smallest) = summary.failures.first() else { return Vec::new() };
    let mut lines = vec!["Failures, smallest first".to_owned()];
    let mut last_stderr = "";
    for failure in &summary.failures {
        lines.push(format!("  {}", phrases::failure(summary, failure)));
        if let Some(fault) = failure.fault.as_ref().filter(|fault| fault.stderr != last_stderr) {
            lines.extend(
                fault.stderr.lines().map(|line| format!("    | {}", line.replace('\t', "    "))),
            );
            last_stderr = &fault.stderr;
        }
    }
    if summary.counts.failed > summary.failures.len() as u64 {
        lines.push("  ... and more; --max-failures lists them".to_owned());
    }
    lines.extend(
        smallest
            .reproduce
            .as_ref()
            .map(|command| format!("Reproduce the smallest with: {command}")),
    );
    lines
}

fn changes(summary: &Summary) -> Vec<String> {
    let mut lines: Vec<String> =
        phrases::changes(summary).map(|change| format!("  {change}")).collect();
    if lines.len() > MOST_CHANGES {
        let rest = format!(
            "  ... and {} more; the JSON report lists them all",
            lines.len() - MOST_CHANGES
        );
        lines.splice(MOST_CHANGES.., [rest]);
    }
    if !lines.is_empty() {
        lines.insert(0, "Against the baseline".to_owned());
    }
    lines
}
