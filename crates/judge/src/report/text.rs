//! The report for a terminal or a log.

use anstyle::AnsiColor;

use super::run_report::{Outcome, RunReport};
use super::{escape, gate, phrases, worked};
use crate::wording::count;

const BAR_WIDTH: u64 = 40;
/// The boards listed as worse than the baseline.
const MOST_CHANGES: usize = 30;

/// `PASS`, `FAIL` or `ERROR`.
pub fn stamp(outcome: Outcome, color: bool) -> String {
    let word = outcome.name().to_uppercase();
    let style = if outcome == Outcome::Pass { AnsiColor::Green } else { AnsiColor::Red };
    let style = style.on_default().bold();
    if color { format!("{style}{word}{style:#}") } else { word }
}

/// The last line of the report.
pub fn verdict(report: &RunReport, color: bool) -> String {
    format!("{}: {}\n", stamp(report.outcome(), color), phrases::verdict(report))
}

pub fn render(report: &RunReport, color: bool) -> String {
    let title = format!("Judged {}", report.subject.name);
    let sections = if report.summary.failures.is_empty() {
        let facts = facts(report);
        let title = (!facts.is_empty()).then_some(title);
        vec![title.into_iter().chain(facts).collect(), histogram(report)]
    } else {
        vec![
            phrases::diagnosis(report),
            failures(report),
            worked::section(report),
            [vec![title], facts(report)].concat(),
            histogram(report),
        ]
    };
    let sections =
        [vec![gate::remarks(report)], sections, vec![changes(report), phrases::caveats(report)]]
            .concat();
    let mut text = String::new();
    for section in sections.iter().filter(|section| !section.is_empty()) {
        text.extend(section.iter().map(|line| escape::line(line) + "\n"));
        text.push('\n');
    }
    text + &verdict(report, color)
}

fn facts(report: &RunReport) -> Vec<String> {
    phrases::facts(report).iter().map(|(label, fact)| format!("  {label:<19}{fact}")).collect()
}

fn histogram(report: &RunReport) -> Vec<String> {
    if report.summary.is_plainly_wrong() {
        return Vec::new();
    }
    let tallest = report.summary.histogram.iter().copied().max().unwrap_or(0);
    let bar =
        |cases: u64| "█".repeat((cases as f64 / tallest as f64 * BAR_WIDTH as f64).ceil() as usize);
    let rows = phrases::bins(report).filter(|(_, cases)| *cases > 0);
    let rows =
        rows.map(|(label, cases)| format!("  {label:>7} {:>11} {}", count(cases), bar(cases)));
    (tallest > 0).then(|| "Cases by error in ULPs".to_owned()).into_iter().chain(rows).collect()
}

fn failures(report: &RunReport) -> Vec<String> {
    let Some(smallest) = report.summary.failures.first() else { return Vec::new() };
    let mut lines = vec!["Failures, smallest first".to_owned()];
    let mut last_stderr = "";
    for failure in &report.summary.failures {
        lines.push(format!("  {}", phrases::failure(report, failure)));
        if let Some(fault) = failure.fault.as_ref().filter(|fault| fault.stderr != last_stderr) {
            lines.extend(
                fault.stderr.lines().map(|line| format!("    | {}", line.replace('\t', "    "))),
            );
            last_stderr = &fault.stderr;
        }
    }
    if report.summary.counts.failed > report.summary.failures.len() as u64 {
        let interface = report.subject.rule.interface;
        let option =
            interface.offers("max-failures").then(|| interface.option("max-failures", "N"));
        let advice = option.map(|option| format!("; {option} lists them")).unwrap_or_default();
        lines.push(format!("  ... and more{advice}"));
    }
    lines.extend(
        smallest
            .reproduce
            .as_ref()
            .map(|command| format!("Reproduce the smallest with: {command}")),
    );
    lines
}

fn changes(report: &RunReport) -> Vec<String> {
    let mut lines: Vec<String> =
        gate::changes(report).map(|change| format!("  {change}")).collect();
    if lines.len() > MOST_CHANGES {
        let rest = format!(
            "  ... and {} more; the JSON report lists them all",
            lines.len() - MOST_CHANGES
        );
        lines.splice(MOST_CHANGES.., [rest]);
    }
    if !lines.is_empty() {
        lines.insert(0, "Boards that are worse than the baseline".to_owned());
    }
    lines
}
