//! The report for a terminal or a log.

use anstyle::AnsiColor;
use knight_accuracy::summary::Finding;
use knight_judge::wording::count;

use super::run_report::{Outcome, RunReport, Subject};
use super::{escape, facts, gate, phrases, worked};

/// Unless the user asks for more, this many failures of each kind are listed, and as many boards that
/// are worse than the baseline.
const FEW: usize = 3;
const ULP: &str = "A ULP is a unit in the last place: the gap between two neighbouring floats.";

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

/// The last line gives the verdict. A pass gets a few sentences, unless the subject asks for more.
pub fn render(report: &RunReport, color: bool) -> String {
    let is_brief = report.outcome() == Outcome::Pass && !report.subject.is_verbose;
    let body = if is_brief { lines(&brief(report)) } else { in_full(report) };
    body + &lines(&phrases::caveats(report)) + &verdict(report, color)
}

fn lines(lines: &[String]) -> String {
    lines.iter().map(|line| escape::line(line) + "\n").collect()
}

fn brief(report: &RunReport) -> Vec<String> {
    let function = report.function.as_ref().map(|name| format!("{name} in ")).unwrap_or_default();
    let Subject { name, rule, .. } = &report.subject;
    let mut lines = vec![format!("Judged {function}{name}. Every error is within {rule}.")];
    // A gate gives the RMS and the worst error itself, beside those of the baseline.
    let mut gate = gate::remarks(report).into_iter();
    lines.extend(gate.next().or_else(|| facts::errors_sentence(report)));
    lines.push(ULP.to_owned());
    lines.extend(facts::ordinary(report));
    lines.into_iter().chain(phrases::diagnosis(report)).chain(gate).collect()
}

/// The first line says what decided the verdict.
fn in_full(report: &RunReport) -> String {
    let (outcome, has_failures) = (report.outcome(), !report.summary.failures.is_empty());
    let (gate, diagnosis) = (gate::remarks(report), phrases::diagnosis(report));
    let is_plain_pass = outcome == Outcome::Pass && gate.is_empty();
    let lead = match has_failures {
        _ if is_plain_pass => {
            [vec![format!("Every error is within {}.", report.subject.rule)], diagnosis].concat()
        }
        // Beside wrong results, a baseline matters little.
        true => diagnosis.into_iter().chain(gate.into_iter().take(1)).collect(),
        false => [gate, diagnosis].concat(),
    };
    let mut facts = facts::subject(report);
    facts.extend(facts::tolerance(report).filter(|_| !is_plain_pass));
    facts.extend(facts::figures(report));
    if outcome != Outcome::Fail {
        facts.extend(facts::details(report).into_iter().chain(histogram(report)));
    }
    let title = (!facts.is_empty()).then(|| format!("Judged {}", report.subject.name));
    let facts = facts.iter().map(|(label, fact)| format!("  {label:<19}{fact}"));
    let listed = if has_failures { failures(report) } else { changes(report) };
    let sections =
        [lead, listed, worked::section(report), title.into_iter().chain(facts).collect()];
    sections.iter().filter(|it| !it.is_empty()).map(|section| lines(section) + "\n").collect()
}

fn histogram(report: &RunReport) -> Option<(&'static str, String)> {
    let bins = phrases::bins(report).filter(|(_, cases)| *cases > 0);
    let bins = bins.map(|(label, cases)| match label.strip_prefix("≤ ") {
        Some(end) => format!("{} up to {end} ULP", count(cases)),
        None => format!("{} {}", count(cases), if label == "0" { "exact" } else { "larger" }),
    });
    Some(("errors by size", bins.reduce(|all, bin| all + "; " + &bin)?))
}

/// Says how to list what is left out.
fn and_more(report: &RunReport, left_out: u64) -> Option<String> {
    let interface = report.subject.rule.interface;
    let option = interface.offers("max-failures").then(|| interface.option("max-failures", "N"));
    let advice = option.map(|option| format!("; {option} lists them")).unwrap_or_default();
    (left_out > 0).then(|| format!("  ... and more{advice}"))
}

fn failures(report: &RunReport) -> Vec<String> {
    let all = &report.summary.failures;
    let is_shown = |&(at, failure): &(usize, &Finding)| {
        report.subject.lists_all
            || all[..at].iter().filter(|earlier| earlier.cause == failure.cause).count() < FEW
    };
    let shown: Vec<&Finding> =
        all.iter().enumerate().filter(is_shown).map(|(_, failure)| failure).collect();
    let mut lines = vec!["Failures, smallest first".to_owned()];
    let mut last_stderr = "";
    for failure in &shown {
        lines.push(format!("  {}", phrases::failure(report, failure)));
        if let Some(fault) = failure.fault.as_ref().filter(|fault| fault.stderr != last_stderr) {
            lines.extend(
                fault.stderr.lines().map(|line| format!("    | {}", line.replace('\t', "    "))),
            );
            last_stderr = &fault.stderr;
        }
    }
    let failed = report.summary.counts.failed.max(all.len() as u64);
    lines.extend(and_more(report, failed - shown.len() as u64));
    let command = all[0].reproduce.as_ref();
    lines.extend(command.map(|command| format!("Reproduce the smallest with: {command}")));
    lines
}

fn changes(report: &RunReport) -> Vec<String> {
    let (all, most) =
        (report.regressions().count(), if report.subject.lists_all { usize::MAX } else { FEW });
    let title = (all > 0).then(|| "Boards that are worse than the baseline".to_owned());
    let lines = gate::changes(report).take(most).map(|change| format!("  {change}"));
    title
        .into_iter()
        .chain(lines)
        .chain(and_more(report, all.saturating_sub(most) as u64))
        .collect()
}
