//! Workflow commands that make GitHub Actions show failures beside the commit.

use std::path::{Path, PathBuf};

use knight_report::folder::FolderReport;
use knight_report::{RunReport, escape, gate, phrases};

/// GitHub shows no more errors, or notices, than this for one step.
const MOST: usize = 10;

/// A file, and a line of it if one is known.
type Place<'a> = Option<(&'a str, Option<u64>)>;

pub(crate) fn render(report: &RunReport) -> String {
    let files = &report.subject.files;
    let errors =
        report.errors.iter().map(|text| error(locate(files, text), "Could not judge", text));
    let remarks = gate::remarks(report).join("\n");
    let failed_gate = report.gate.iter().filter(|gate| !gate.passes && !remarks.is_empty());
    let gate = failed_gate.map(|_| error(locate(files, ""), "Worse than the baseline", &remarks));
    let failures = report.summary.failures.iter().map(|failure| {
        let row = failure.origin.as_ref().map(|origin| (&*origin.file, origin.line()));
        let stderr = failure.fault.as_ref().map_or("", |fault| &fault.stderr);
        error(
            row.or_else(|| locate(files, stderr)),
            "Wrong result",
            &phrases::failure(report, failure),
        )
    });
    let notes = report.notes.iter().map(|note| format!("::notice title=Note::{}\n", message(note)));
    errors.chain(gate).chain(failures).take(MOST).chain(notes.take(MOST)).collect()
}

/// One error for each solution that did not pass.
pub(crate) fn table(table: &FolderReport) -> String {
    let rows = table.rows.iter().filter_map(|row| {
        let problem = row.build_error.clone().or(row.problem())?;
        let fault = row.report.summary.failures.first().and_then(|first| first.fault.as_ref());
        let file = std::slice::from_ref(&row.report.subject.name);
        Some(error(
            locate(file, fault.map_or(&problem, |fault| &fault.stderr)),
            "Solution",
            &problem,
        ))
    });
    table.errors.iter().map(|text| trouble(text)).chain(rows).take(MOST).collect()
}

/// The annotation of an error that belongs to no file.
pub(crate) fn trouble(text: &str) -> String {
    error(None, "Could not judge", text)
}

/// The one of `files` that `text` is about, with the line that a reader, a compiler or a stack
/// trace gives after the file's name.
fn locate<'a>(files: &'a [String], text: &str) -> Place<'a> {
    let file = match files {
        [only] => only,
        _ => files.iter().find(|file| text.starts_with(&format!("{file}:")))?,
    };
    let name = Path::new(file).file_name().and_then(|name| name.to_str()).unwrap_or(file);
    let number = |after: &str, mark: &str| {
        after.strip_prefix(mark)?.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    };
    let mentions = || text.split(name).skip(1);
    // Python lists the innermost call last, and the others list it first.
    let python = mentions().filter_map(|after| number(after, "\", line ")).last();
    Some((
        file,
        python.or_else(|| mentions().find_map(|after| number(after, ":").or(number(after, "(")))),
    ))
}

fn error(place: Place<'_>, title: &str, text: &str) -> String {
    let place = place.and_then(|(file, line)| Some((on_disk(file)?, line))).map(|(file, line)| {
        let line = line.map(|line| format!("line={line},")).unwrap_or_default();
        format!(
            "file={},{line}",
            escape::line(&file.to_string_lossy())
                .replace('%', "%25")
                .replace(':', "%3A")
                .replace(',', "%2C")
        )
    });
    format!("::error {}title={title}::{}\n", place.unwrap_or_default(), message(text))
}

/// The absolute path, which GitHub makes relative to the repository whatever the working folder is.
/// Standard input and pipes have none.
fn on_disk(file: &str) -> Option<PathBuf> {
    // Both remove `..`. On Windows, `canonicalize` would add a prefix that GitHub does not know.
    let path = if cfg!(windows) { std::path::absolute(file) } else { std::fs::canonicalize(file) };
    path.ok().filter(|path| file != "-" && path.is_file())
}

/// The text with its lines kept.
fn message(text: &str) -> String {
    let lines =
        text.lines().map(|line| escape::line(&line.replace('\t', "    ")).replace('%', "%25"));
    lines.collect::<Vec<_>>().join("%0A")
}
