//! The verdicts on a folder of solutions, one row for each file.

use std::time::Duration;

use super::run_report::{Outcome, RunReport, Subject};
use super::{escape, phrases, text};
use crate::wording::{count, plural};

/// The titles of the columns that [`Row::cells`] fills.
pub const COLUMNS: [&str; 5] = ["Failed", "Likely cause", "Smallest failure", "RMS ULP", "Time"];

/// The longest reason why a file was not judged that a line of text quotes.
const LONGEST_REASON: usize = 200;

#[derive(Debug, Default)]
pub struct Table {
    pub subject: Subject,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
    /// What went wrong for the folder as a whole.
    pub errors: Vec<String>,
}

/// One solution file.
#[derive(Debug)]
pub struct Row {
    /// The name of its subject is the path of the file. Each of its errors is one line.
    pub report: RunReport,
    /// The time that the cases took, without the build.
    pub elapsed: Option<Duration>,
    /// What else in the file could be taken for the function that was judged.
    pub note: Option<String>,
    /// Why the file could not be built, with every line of the compiler's message.
    pub build_error: Option<String>,
}

impl Table {
    /// The worst of the rows.
    pub fn outcome(&self) -> Outcome {
        let worst = self.rows.iter().map(|row| row.report.outcome()).max();
        worst.filter(|_| self.errors.is_empty()).unwrap_or(Outcome::Error)
    }

    /// The verdict in a sentence, without its first word.
    pub fn verdict(&self) -> String {
        let kinds =
            [(Outcome::Pass, "passed"), (Outcome::Fail, "failed"), (Outcome::Error, "not judged")];
        let parts = kinds.into_iter().filter_map(|(outcome, word)| {
            let rows = self.rows.iter().filter(|row| row.report.outcome() == outcome).count();
            (rows > 0).then(|| format!("{} {word}", count(rows as u64)))
        });
        let all = plural(self.rows.len() as u64, "solution");
        [all].into_iter().chain(parts).collect::<Vec<_>>().join(", ")
    }

    /// What qualifies the rows, in sentences that are not escaped.
    pub fn remarks(&self) -> Vec<String> {
        let of_rows = self.rows.iter().filter_map(|row| {
            Some(format!("Note on {}: {}", row.report.subject.name, row.note.as_ref()?))
        });
        let sample = self.rows.iter().find_map(|row| phrases::sample(&row.report));
        of_rows.chain(sample).chain(self.notes.iter().cloned()).collect()
    }
}

impl Row {
    /// One cell for each of [`COLUMNS`]. No cell holds the user's text, so none needs escaping.
    pub fn cells(&self) -> [String; 5] {
        let summary = &self.report.summary;
        let (failed, cases) = (summary.counts.failed, summary.counts.cases());
        // After a timeout or some crashes, the other cases are never asked.
        let or_more = if summary.counts.unjudged > 0 { "+" } else { "" };
        [
            (cases > 0).then(|| format!("{}{or_more} of {}", count(failed), count(cases))),
            summary.diagnosis.as_ref().map(|diagnosis| diagnosis.cause().name().to_owned()),
            summary.failures.first().map(|first| self.report.subject.indexing.describe(first.case)),
            summary
                .errors
                .rms()
                .filter(|_| !phrases::is_plainly_wrong(&self.report))
                .map(|rms| rms.to_string()),
            self.elapsed.map(|elapsed| format!("{:.2} s", elapsed.as_secs_f64())),
        ]
        .map(Option::unwrap_or_default)
    }

    /// Why it did not pass, on one line that is not escaped.
    pub fn problem(&self) -> Option<String> {
        let report = &self.report;
        let first = report.summary.failures.first();
        let first = first.map(|first| format!(", first {}", phrases::failure(report, first)));
        match report.outcome() {
            Outcome::Pass => None,
            _ if !report.errors.is_empty() => Some(report.errors.join("; ")),
            _ => Some(phrases::verdict(report) + &first.unwrap_or_default()),
        }
    }

    /// The diagnosis and the command that repeats the smallest failure. Nothing is escaped.
    pub fn diagnosis(&self) -> Vec<String> {
        let command =
            self.report.summary.failures.first().and_then(|first| first.reproduce.as_ref());
        let command = command.map(|command| format!("Reproduce the smallest with: {command}"));
        phrases::diagnosis(&self.report).into_iter().chain(command).collect()
    }

    /// Its line of the text table. The widths are fixed, so it can be printed before the next is judged.
    pub fn line(&self, color: bool) -> String {
        let (outcome, mut file) = (self.report.outcome(), self.report.subject.name.clone());
        if let Some(reason) = self.problem().filter(|_| outcome == Outcome::Error) {
            file += &format!(": {}", escape::shortened(&reason, LONGEST_REASON));
        }
        let padding = " ".repeat("Verdict".len() - outcome.name().len());
        line(&(text::stamp(outcome, color) + &padding), self.cells(), &escape::line(&file))
    }
}

/// The first line of the text table.
pub fn heading() -> String {
    line("Verdict", COLUMNS.map(str::to_owned), "File")
}

fn line(verdict: &str, [failed, cause, smallest, rms, time]: [String; 5], file: &str) -> String {
    format!("{verdict} {failed:>14}  {cause:<12}  {smallest:<29} {rms:>8} {time:>8}  {file}\n")
}
