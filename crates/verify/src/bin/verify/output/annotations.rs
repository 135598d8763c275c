//! Workflow commands that make GitHub Actions show failures beside the commit.

use knight_judge::report::table::Table;
use knight_judge::report::{RunReport, escape, phrases};

/// GitHub shows no more errors, or notices, than this for one step.
const MOST: usize = 10;

pub(crate) fn render(report: &RunReport) -> String {
    let failures = report.summary.failures.iter().map(|failure| {
        let origin = failure.origin.as_ref().map(|origin| {
            let line = origin.line().map(|line| format!("line={line},"));
            format!("file={},{}", property(&origin.file), line.unwrap_or_default())
        });
        format!(
            "::error {}title=Wrong result::{}\n",
            origin.unwrap_or_default(),
            message(&phrases::failure(report, failure))
        )
    });
    let regressions = report.regressions().map(|change| {
        format!(
            "::error title=Worse than the baseline::{}\n",
            message(&phrases::change(report, change))
        )
    });
    let notes = report.notes.iter().map(|note| format!("::notice title=Note::{}\n", message(note)));
    failures.chain(regressions).take(MOST).chain(notes.take(MOST)).collect()
}

/// One error for each solution that did not pass.
pub(crate) fn table(table: &Table) -> String {
    let errors = table.rows.iter().filter_map(|row| {
        let (file, problem) = (property(&row.report.subject.name), message(&row.problem()?));
        Some(format!("::error file={file},title=Solution::{problem}\n"))
    });
    errors.take(MOST).collect()
}

fn message(text: &str) -> String {
    escape::line(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    message(text).replace(':', "%3A").replace(',', "%2C")
}
