//! `verify run --solution DIR`: every solution on the same cases.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use knight_files::name;
use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::judge::Judge;
use knight_programs::in_order;
use knight_report::folder::{self, FolderReport, Row};
use knight_report::{Outcome, RunReport, Subject, escape, text};
use knight_solutions::{Entry, Folder, Solution};

use super::args::Args;
use super::asker::Asker;
use crate::cli::annotations;
use crate::cli::options::{Format, ReportArgs};
use crate::cli::publish::{Document, publish};
use crate::cli::reporter::Reporter;
use crate::cli::terminal;
use crate::comparison::Implementation;
use crate::output_kind::Topic;
use crate::run::Run;
use crate::source::{Source, Tallied};

const DETAILS: &str = "For the whole report on one of them, give that file to --solution.";

const ERASE_LINE: &str = "\r\x1b[K";

pub(crate) fn run(
    root: &Path,
    args: &Args,
    asker: &Asker<'_>,
    mut reporter: Reporter<'_>,
) -> Result<Outcome, Error> {
    let folder = Folder::read(root);
    reporter.reads(&folder.solutions);
    reporter.settings.csv = None;
    let notes = folder.note().into_iter().collect();
    let mut table = FolderReport {
        subject: reporter.settings.subject.clone(),
        notes,
        ..FolderReport::default()
    };
    let checked = check_options(reporter.reports).and_then(|()| reporter.check_paths(Topic::Run));
    let filled = checked.clone().and_then(|()| fill(&mut table, &folder, args, asker, &reporter));
    table.errors.extend(filled.err().map(|error| error.to_string()));
    publish(&mut table, &reporter, checked.is_ok())
}

fn check_options(reports: &ReportArgs) -> Result<(), Error> {
    let problem = if reports.baseline.is_some() || reports.save_baseline.is_some() {
        "a baseline belongs to one solution"
    } else if reports.svg.is_some() {
        "--svg draws the errors of one solution"
    } else {
        return Ok(());
    };
    Err(Error::Input(format!("{problem}; give --solution a file, not a folder")))
}

/// Adds a row for each solution, and prints it as soon as it is known.
fn fill(
    table: &mut FolderReport,
    folder: &Folder,
    args: &Args,
    asker: &Asker<'_>,
    reporter: &Reporter<'_>,
) -> Result<(), Error> {
    let unreadable = folder.unreadable.iter();
    table.errors.extend(unreadable.map(|(path, why)| format!("cannot read {}: {why}", name(path))));
    if folder.solutions.is_empty() {
        return Err(Error::Input(format!(
            "the folder has no solution; --solution takes {} files",
            Solution::extensions()
        )));
    }
    let context = reporter.context;
    let list = context.work(|_| {
        args.case_list(&Run::new(reporter.settings.clone())?.judge(), context.indexing)
    })?;
    table.notes.extend(list.notes.iter().cloned());
    let is_shown = args.judging.reports.format == Format::Text && !context.terminal.quiet;
    let show = |line: String| if is_shown { terminal::print(&line) } else { Ok(()) };
    show(folder::heading())?;
    let files: Vec<_> = folder.solutions.iter().map(|file| (file.as_path(), asker)).collect();
    judge_files(&files, &list, reporter, &mut |row| {
        let line = row.line(context.terminal.color);
        table.rows.push(row);
        show(line)
    })
}

/// Judges each file on `list`, and hands the rows to `each` in the order of the files. As many
/// programs run at once as the first asker allows. They are copies of one if there are few files.
pub(crate) fn judge_files(
    files: &[(&Path, &Asker<'_>)],
    list: &Arc<CaseList>,
    reporter: &Reporter<'_>,
    each: &mut dyn FnMut(Row) -> Result<(), Error>,
) -> Result<(), Error> {
    let jobs = files.first().map_or(Ok(1), |(_, asker)| asker.args.jobs())?;
    in_order(
        files,
        jobs,
        |(file, asker)| Ok(judge_file(file, (jobs / files.len()).max(1), list, asker, reporter)),
        |row| {
            // The files that are still being judged may have left a line of progress.
            if jobs > 1 && io::stderr().is_terminal() {
                terminal::print_aside(ERASE_LINE);
            }
            each(row)
        },
    )
}

fn judge_file(
    file: &Path,
    copies: usize,
    list: &Arc<CaseList>,
    asker: &Asker<'_>,
    reporter: &Reporter<'_>,
) -> Row {
    let mut source =
        OneFile { file, copies, list, asker, elapsed: None, note: None, build_error: None };
    let report =
        reporter.judge(&mut source).map_or_else(|it| reporter.report_of(&it), |it| it.report);
    let OneFile { elapsed, note, build_error, .. } = source;
    let report = RunReport { subject: Subject { name: name(file), ..report.subject }, ..report };
    let figures = Implementation::judged(name(file), &report, elapsed);
    Row { figures, report, note, build_error }
}

/// One file of a folder. It keeps what the row of that file shows beside its report.
struct OneFile<'a> {
    file: &'a Path,
    copies: usize,
    list: &'a Arc<CaseList>,
    asker: &'a Asker<'a>,
    elapsed: Option<Duration>,
    note: Option<String>,
    build_error: Option<String>,
}

impl Source for OneFile<'_> {
    fn choose_cases(&self, _: &Judge<'_>) -> Result<Arc<CaseList>, Error> {
        Ok(Arc::clone(self.list))
    }

    fn answer(&mut self, list: &CaseList, judge: &Judge<'_>) -> Result<Tallied, Error> {
        let entry = Entry { is_foreign: self.asker.are_foreign, ..self.asker.args.entry() };
        let solution = Solution::build(self.file, &entry)
            .inspect_err(|error| self.build_error = Some(error.to_string()))
            .map_err(|error| Error::Input(error.brief()))?;
        self.note.clone_from(&solution.note);
        let (tallied, elapsed) = self.asker.ask(Some(&solution), self.copies, list, judge)?;
        self.elapsed = Some(elapsed);
        Ok(tallied)
    }
}

impl Document for FolderReport {
    fn outcome(&self) -> Outcome {
        self.outcome()
    }

    fn errors(&mut self) -> &mut Vec<String> {
        &mut self.errors
    }

    fn json(&self) -> String {
        folder::json(self)
    }

    fn markdown(&self) -> String {
        folder::markdown(self)
    }

    fn junit(&self) -> Option<Result<String, Error>> {
        Some(folder::junit(self))
    }

    fn grades(&self) -> Option<String> {
        // A run that judged nothing leaves the grades of an earlier run as they are.
        let is_any_judged = self.rows.iter().any(|row| row.report.summary.worst.is_some());
        is_any_judged.then(|| folder::grades(self))
    }

    fn annotations(&self) -> String {
        annotations::table(self)
    }

    /// What follows the rows, which are printed as they become known.
    fn text(&self, terminal: &terminal::Terminal) -> (String, Vec<String>) {
        let (outcome, mut remarks) = (self.outcome(), self.remarks());
        let verdict = format!("{}: {}\n", text::stamp(outcome, terminal.color), self.verdict());
        if self.rows.is_empty() || terminal.quiet {
            // A note may qualify a pass, so --quiet keeps it.
            return (if self.rows.is_empty() { String::new() } else { verdict }, remarks);
        }
        remarks.extend((outcome != Outcome::Pass).then(|| DETAILS.to_owned()));
        let lines: String = remarks.iter().map(|remark| escape::line(remark) + "\n").collect();
        (format!("\n{lines}{}{verdict}", if lines.is_empty() { "" } else { "\n" }), Vec::new())
    }
}
