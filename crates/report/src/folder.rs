//! The verdicts on a folder of solutions, one row for each file, in every format.

use knight_judge::Error;
use knight_judge::verdict::figure;
use knight_judge::wording::{count, plural};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::junit::{document, problem};
use crate::comparison::Implementation;
use crate::comparison::table::{Column, Columns, NAME, RMS, TIME, VERDICT};
use crate::csv::GRADES;
use crate::json::FORMAT;
use crate::markdown::{code, error, text};
use crate::{Outcome, RunReport, Subject, escape, phrases, text as plain, worked};

/// The most bytes in each of the Markdown's three parts, so that it fits a job summary's 1 MiB.
const MOST_BYTES: usize = 300 << 10;
/// The longest reason why a file was not judged that a line of text quotes.
const LONGEST_REASON: usize = 200;

const FILE: Column = Column { title: "File", ..NAME };
const FAILED: Column = Column::number("Failed", |one| {
    // After a timeout or some crashes, the other cases are never asked.
    let (or_more, all) = (if one.unjudged > 0 { "+" } else { "" }, one.cases.count());
    (all > 0).then(|| format!("{}{or_more} of {}", count(one.failed), count(all)))
});
const CAUSE: Column = Column::text("Likely cause", |one| one.cause.clone());
const SMALLEST: Column =
    Column::text("Smallest failure", |one| Some(one.indexing.describe(one.smallest_failure?)));
const RMS_ULP: Column =
    Column::text("RMS ULP", |one| (RMS.cell)(one).filter(|_| one.outcome == Outcome::Pass));

const TEXT: Columns = Columns(&[VERDICT, FAILED, CAUSE, SMALLEST, RMS_ULP, TIME, FILE]);
/// The widths are fixed, so that a row can be printed before the next is judged.
const WIDTHS: [usize; 7] = [7, 13, 12, 29, 13, 7, 0];
const MARKDOWN: Columns = Columns(&[FILE, VERDICT, FAILED, CAUSE, SMALLEST, RMS_ULP, TIME]);

#[derive(Debug, Default)]
pub struct FolderReport {
    pub subject: Subject,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
    /// What went wrong for the folder as a whole.
    pub errors: Vec<String>,
}

/// One solution file.
#[derive(Debug)]
pub struct Row {
    pub figures: Implementation,
    /// The name of its subject is the path of the file. Each of its errors is one line.
    pub report: RunReport,
    /// What else in the file could be taken for the function that was judged.
    pub note: Option<String>,
    /// Why the file could not be built, with every line of the compiler's message.
    pub build_error: Option<String>,
}

impl FolderReport {
    /// The worst of the rows.
    pub fn outcome(&self) -> Outcome {
        let worst = self.rows.iter().map(|row| row.figures.outcome).max();
        worst.filter(|_| self.errors.is_empty()).unwrap_or(Outcome::Error)
    }

    /// The verdict in a sentence, without its first word.
    pub fn verdict(&self) -> String {
        let kinds =
            [(Outcome::Pass, "passed"), (Outcome::Fail, "failed"), (Outcome::Error, "not judged")];
        let parts = kinds.into_iter().filter_map(|(outcome, word)| {
            let rows = self.rows.iter().filter(|row| row.figures.outcome == outcome).count();
            (rows > 0).then(|| format!("{} {word}", count(rows as u64)))
        });
        let all = plural(self.rows.len() as u64, "solution");
        [all].into_iter().chain(parts).collect::<Vec<_>>().join(", ")
    }

    /// What qualifies the rows, in sentences that are not escaped.
    pub fn remarks(&self) -> Vec<String> {
        let of_rows = self.rows.iter().flat_map(|row| {
            let of_pass = phrases::weak_passes(&row.report)
                .into_iter()
                .filter(|_| row.figures.outcome == Outcome::Pass);
            row.note
                .clone()
                .into_iter()
                .chain(of_pass)
                .map(|note| format!("Note on {}: {note}", row.figures.name))
        });
        let sample = self.rows.iter().find_map(|row| phrases::sample(&row.report));
        of_rows.chain(sample).chain(self.notes.iter().cloned()).collect()
    }
}

impl Row {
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
    fn diagnosis(&self) -> Vec<String> {
        let command =
            self.report.summary.failures.first().and_then(|first| first.reproduce.as_ref());
        let command = command.map(|command| format!("Reproduce the smallest with: {command}"));
        phrases::diagnosis(&self.report).into_iter().chain(command).collect()
    }

    /// Its line of the text table.
    pub fn line(&self, color: bool) -> String {
        let (outcome, mut cells) = (self.figures.outcome, TEXT.cells(&self.figures));
        if let Some(reason) = self.problem().filter(|_| outcome == Outcome::Error) {
            cells[6] += &format!(": {}", escape::shortened(&reason, LONGEST_REASON));
        }
        TEXT.line(&cells, &WIDTHS).replacen(&cells[0], &plain::stamp(outcome, color), 1) + "\n"
    }
}

/// The first line of the text table.
pub fn heading() -> String {
    TEXT.line(&TEXT.titles(), &WIDTHS) + "\n"
}

pub fn json(table: &FolderReport) -> String {
    let kept = "verdict function toolchain compiler_flags rms_ulps rms_uncertainty_ulps rms_left_out worst cases passed \
        failed unjudged cause explanation advice notes errors";
    let solutions = table.rows.iter().map(|Row { figures, .. }| {
        let seconds = figures.elapsed.map(|elapsed| format!("{:.3}", elapsed.as_secs_f64()));
        let mut entry = json!({"file": figures.name, "smallest_failure": figures.json["failures"][0], "seconds": seconds});
        kept.split(' ').for_each(|name| entry[name] = figures.json[name].clone());
        entry
    });
    crate::json::text(&json!({
        "format": FORMAT,
        "verdict": table.outcome().name(),
        "solutions": solutions.collect::<Vec<_>>(),
        "notes": table.notes,
        "errors": table.errors,
    }))
}

/// One line of CSV for each file, for a gradebook.
pub fn grades(table: &FolderReport) -> String {
    // A spreadsheet takes a cell for a formula unless it begins with a letter, a digit or `'`.
    let quoted = |text: String| {
        let guard = if text.starts_with(|c: char| !c.is_alphanumeric() && !"./".contains(c)) {
            "'"
        } else {
            ""
        };
        format!("\"{guard}{}\"", escape::line(&text).replace('"', "\"\""))
    };
    let line = |row @ Row { figures: one, .. }: &Row| {
        let cells = [
            Some(quoted(one.name.clone())),
            Some(one.outcome.name().to_owned()),
            Some(one.cases.count().to_string()),
            Some(one.failed.to_string()),
            one.cause.clone(),
            one.rms.map(|rms| format!("{:.6}", figure(rms))),
            one.elapsed.map(|elapsed| format!("{:.3}", elapsed.as_secs_f64())),
            row.problem().map(quoted),
        ];
        cells.map(Option::unwrap_or_default).join(",") + "\n"
    };
    format!("{GRADES}\n") + &table.rows.iter().map(line).collect::<String>()
}

/// One test case for each file.
pub fn junit(table: &FolderReport) -> Result<String, Error> {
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
    document(suite)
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
    case.time = row.figures.elapsed;
    let remarks = phrases::caveats(report);
    if !remarks.is_empty() {
        case.set_system_out(lines(&remarks));
    }
    case
}

fn lines(remarks: &[String]) -> String {
    remarks.iter().map(|remark| escape::line(remark)).collect::<Vec<_>>().join("\n")
}

pub fn markdown(table: &FolderReport) -> String {
    let stamp = table.outcome().name().to_uppercase();
    let mut page =
        format!("## {stamp}: {}\n\nJudged {}.\n\n", table.verdict(), text(&table.subject.name));
    page += &limited(MARKDOWN.markdown(table.rows.iter().map(|row| MARKDOWN.cells(&row.figures))));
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
