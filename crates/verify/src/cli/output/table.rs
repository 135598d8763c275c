//! The table of a folder of solutions, as JSON, JUnit XML and Markdown.

use knight_judge::Error;
use knight_judge::report::table::{COLUMNS, Row, Table};
use knight_judge::report::{Outcome, escape, phrases, worked};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::junit::problem;
use crate::output::json::{FORMAT, finding, six_digits, whole};
use crate::output::markdown::{code, error, text};

/// The most bytes in each of the Markdown's three parts, so that it fits a job summary's 1 MiB.
const MOST_BYTES: usize = 300 << 10;

pub(crate) fn json(table: &Table) -> String {
    let solutions = table.rows.iter().map(|Row { report, elapsed, .. }| {
        let (counts, diagnosis) = (report.summary.counts, report.summary.diagnosis.as_ref());
        json!({
            "file": report.subject.name,
            "verdict": report.outcome().name(),
            "function": report.function,
            "toolchain": report.build.toolchain,
            "compiler_flags": report.build.flags,
            "rms_ulps": report.summary.errors.rms().map(six_digits),
            "rms_left_out": whole(counts.unmeasured),
            "worst": report.summary.worst.as_ref().map(finding),
            "cases": whole(counts.cases()),
            "passed": whole(counts.passed),
            "failed": whole(counts.failed),
            "unjudged": whole(counts.unjudged),
            "cause": diagnosis.map(|diagnosis| diagnosis.cause().name()),
            "explanation": diagnosis.and_then(|diagnosis| diagnosis.explanation()),
            "advice": diagnosis.map_or(&[][..], |diagnosis| diagnosis.advice()),
            "smallest_failure": report.summary.failures.first().map(finding),
            "seconds": elapsed.map(|elapsed| format!("{:.3}", elapsed.as_secs_f64())),
            "notes": report.notes,
            "errors": report.errors,
        })
    });
    crate::output::json::text(&json!({
        "format": FORMAT,
        "verdict": table.outcome().name(),
        "solutions": solutions.collect::<Vec<_>>(),
        "notes": table.notes,
        "errors": table.errors,
    }))
}

/// One test case for each file.
pub(crate) fn junit(table: &Table) -> Result<String, Error> {
    let name = format!("verify.{}", table.subject.command);
    let input = (!table.errors.is_empty())
        .then(|| TestCase::new("input", problem(NonSuccessKind::Error, "error", &table.errors)));
    let mut suite = TestSuite::new(&name);
    for mut case in input.into_iter().chain(table.rows.iter().map(test_case)) {
        case.set_classname(&name);
        suite.add_test_case(case);
    }
    if !table.notes.is_empty() {
        suite.set_system_out(lines(&table.notes));
    }
    let mut xml = Report::new("verify");
    xml.add_test_suite(suite);
    xml.to_string().map_err(|error| Error::Io(format!("cannot write JUnit XML: {error}")))
}

fn test_case(row: &Row) -> TestCase {
    let report = &row.report;
    let details = row.problem().into_iter().chain(row.build_error.clone()).chain(row.diagnosis());
    let details: Vec<String> = details.chain(worked::section(report)).collect();
    let status = match report.outcome() {
        Outcome::Pass => TestCaseStatus::success(),
        Outcome::Fail => problem(NonSuccessKind::Failure, "wrong-result", &details),
        Outcome::Error => problem(NonSuccessKind::Error, "error", &details),
    };
    let mut case = TestCase::new(escape::line(&report.subject.name), status);
    case.time = row.elapsed;
    let remarks = phrases::caveats(report);
    if !remarks.is_empty() {
        case.set_system_out(lines(&remarks));
    }
    case
}

fn lines(remarks: &[String]) -> String {
    remarks.iter().map(|remark| escape::line(remark)).collect::<Vec<_>>().join("\n")
}

pub(crate) fn markdown(table: &Table) -> String {
    let stamp = |outcome: Outcome| outcome.name().to_uppercase();
    let mut page = format!(
        "## {}: {}\n\nJudged {}.\n\n| File | Verdict | {} |\n|---|---|--:|---|---|--:|--:|\n",
        stamp(table.outcome()),
        table.verdict(),
        text(&table.subject.name),
        COLUMNS.join(" | ")
    );
    page += &limited(table.rows.iter().map(|row| {
        let (outcome, mut cells) = (row.report.outcome(), row.cells());
        if let Some(reason) = row.problem().filter(|_| outcome == Outcome::Error) {
            cells[1] = text(&reason);
        }
        let file = text(&row.report.subject.name);
        format!("| {file} | {} | {} |\n", stamp(outcome), cells.join(" | "))
    }));
    let errors = table.errors.iter().map(|error| format!("Error: {error}"));
    let remarks: Vec<String> = errors.chain(table.remarks()).collect();
    if !remarks.is_empty() {
        page += "\n### Remarks\n\n";
        page += &limited(remarks.iter().map(|remark| format!("- {}\n", text(remark))));
    }
    page + &limited(table.rows.iter().filter_map(section))
}

/// What went wrong with one file, unless it passed.
fn section(row: &Row) -> Option<String> {
    let problem = row.problem()?;
    let mut section = format!("\n### {}\n\n", text(&row.report.subject.name));
    if row.report.outcome() == Outcome::Error {
        return Some(section + &error(row.build_error.as_ref().unwrap_or(&problem)));
    }
    let sentences = [problem].into_iter().chain(row.diagnosis());
    section.extend(sentences.map(|sentence| format!("- {}\n", text(&sentence))));
    if let [title, lines @ ..] = &worked::section(&row.report)[..] {
        section += &format!("\n{title}\n\n");
        section.extend(lines.iter().map(|line| code(line) + "\n"));
    }
    Some(section)
}

/// As many of `lines` as there is room for.
fn limited(mut lines: impl Iterator<Item = String>) -> String {
    let mut kept = String::new();
    while let Some(line) = lines.next() {
        if kept.len() > MOST_BYTES {
            return kept + &format!("\nAnd {} more, in the JSON report.\n", lines.count() + 1);
        }
        kept += &line;
    }
    kept
}
