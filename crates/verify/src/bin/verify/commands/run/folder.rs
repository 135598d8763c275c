//! `verify run --solution DIR`: every solution on the same cases, one after another.

use std::path::Path;

use knight_judge::Error;
use knight_judge::report::table::{self, Row, Table};
use knight_judge::report::{Outcome, RunReport, Subject, escape, text};
use knight_sources::case_list::CaseList;
use knight_sources::files::name;
use knight_sources::solution::{Folder, Solution};

use super::asking::Settings;
use crate::context::Context;
use crate::options::{Format, ReportArgs};
use crate::output::{self, annotations};
use crate::reporter::Reporter;
use crate::{output_file, terminal};

const DETAILS: &str = "For the whole report on one of them, give that file to --solution.";

pub(super) fn run(
    root: &Path,
    asking: &Settings<'_>,
    reporter: Reporter<'_>,
    context: &Context,
) -> Result<Outcome, Error> {
    let (folder, reports) = (Folder::read(root), &asking.args.judging.reports);
    let mut reporter = reporter;
    reporter.inputs.extend(folder.solutions.iter().map(Path::new));
    let notes = folder.note().into_iter().collect();
    let mut table = Table { subject: reporter.subject.clone(), notes, ..Table::default() };
    match check_options(reports).and_then(|()| reporter.check_paths()) {
        Ok(()) => {
            let filled = fill(&mut table, &folder, asking, &reporter, context);
            table.errors.extend(filled.err().map(|error| error.to_string()));
            write_reports(reports, &mut table);
        }
        Err(error) => table.errors.push(error.to_string()),
    }
    print(reports.format, &table, context)?;
    Ok(table.outcome())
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
    table: &mut Table,
    folder: &Folder,
    asking: &Settings<'_>,
    reporter: &Reporter<'_>,
    context: &Context,
) -> Result<(), Error> {
    let unreadable = folder.unreadable.iter();
    table.errors.extend(unreadable.map(|(path, why)| format!("cannot read {}: {why}", name(path))));
    if folder.solutions.is_empty() {
        return Err(Error::Input(format!(
            "the folder has no solution; --solution takes {} files",
            Solution::extensions()
        )));
    }
    let list = reporter.with_judge(|judge| asking.args.case_list(context.indexing, judge))?;
    table.notes.extend(list.notes.iter().cloned());
    let is_shown = asking.args.judging.reports.format == Format::Text && !context.terminal.quiet;
    let show = |line: String| if is_shown { terminal::print(&line) } else { Ok(()) };
    show(table::heading())?;
    for file in &folder.solutions {
        let row = judge_file(file, &list, asking, reporter);
        let line = row.line(context.terminal.color);
        table.rows.push(row);
        show(line)?;
    }
    Ok(())
}

fn judge_file(file: &Path, list: &CaseList, asking: &Settings<'_>, reporter: &Reporter<'_>) -> Row {
    let (mut elapsed, mut note, mut build_error) = (None, None, None);
    let report = reporter.judge(|judge| {
        let solution = Solution::build(file, &asking.args.entry())
            .inspect_err(|error| build_error = Some(error.to_string()))
            .map_err(|error| Error::Input(error.brief()))?;
        note = solution.note();
        let (judged, time) = asking.ask(Some(&solution), list, judge)?;
        elapsed = Some(time);
        Ok(judged)
    });
    let subject = Subject { name: name(file), ..report.subject };
    Row { report: RunReport { subject, ..report }, elapsed, note, build_error }
}

/// The JSON report comes last, so that it tells of any other that could not be written.
fn write_reports(paths: &ReportArgs, table: &mut Table) {
    type Render = fn(&Table) -> Result<String, Error>;
    let renderers: [(_, Render); 3] = [
        (&paths.markdown, |table| Ok(output::table::markdown(table))),
        (&paths.junit, output::table::junit),
        (&paths.json, |table| Ok(output::table::json(table))),
    ];
    for (path, render) in renderers {
        let written = path.as_ref().map(|path| output_file::write(path, &render(table)?));
        table.errors.extend(written.and_then(Result::err).map(|error| error.to_string()));
    }
}

/// Prints what follows the rows.
fn print(format: Format, table: &Table, context: &Context) -> Result<(), Error> {
    table.errors.iter().for_each(|error| terminal::complain(error));
    if terminal::is_github_actions() {
        terminal::print_aside(&annotations::table(table));
    }
    if format == Format::Json {
        return terminal::print(&output::table::json(table));
    }
    let (outcome, mut remarks) = (table.outcome(), table.remarks());
    if table.rows.is_empty() || context.terminal.quiet {
        // A note may qualify a pass, so it is no mere remark.
        remarks.iter().for_each(|remark| terminal::print_aside(&(escape::line(remark) + "\n")));
    } else {
        remarks.extend((outcome != Outcome::Pass).then(|| DETAILS.to_owned()));
        let lines: String = remarks.iter().map(|remark| escape::line(remark) + "\n").collect();
        terminal::print(&format!("\n{lines}{}", if lines.is_empty() { "" } else { "\n" }))?;
    }
    if table.rows.is_empty() {
        return Ok(());
    }
    let stamp = text::stamp(outcome, context.terminal.color);
    terminal::print(&format!("{stamp}: {}\n", table.verdict()))
}
