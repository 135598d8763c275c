//! Tells solutions, saved reports and result files apart.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use knight_board::Case;
use knight_files::{CheckOptions, Input, Layout, name};
use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::wording::shell;
use knight_report::RunReport;
use knight_solutions::Folder;
use serde_json::Value as Json;

use super::args::Args;
use crate::cli::context::Context;
use crate::cli::reporter::Reporter;
use crate::comparison::{Implementation, MOST_CASES};
use crate::source::Files;

/// Only this much of a file is tried as a JSON report. A report of 100,000 boards is a third of it.
const LARGEST_REPORT: u64 = 128 << 20;

#[derive(Default)]
pub(super) struct Inputs {
    pub(super) solutions: Vec<PathBuf>,
    /// Whether any of the solutions come from a folder.
    pub(super) has_folder: bool,
    pub(super) saved: Vec<Implementation>,
    pub(super) results: Vec<PathBuf>,
    /// Names what was passed over in folders of solutions.
    pub(super) notes: Vec<String>,
}

impl Inputs {
    pub(super) fn read(args: &Args, context: &Context) -> Result<Self, Error> {
        let mut inputs = Self::default();
        for path in &args.inputs {
            let folder = if path.is_dir() { Folder::read(path) } else { Folder::default() };
            if let Some((path, why)) = folder.unreadable.first() {
                return Err(Error::Io(format!("cannot read {}: {why}", name(path))));
            } else if !folder.solutions.is_empty() {
                inputs.has_folder = true;
                inputs.notes.extend(folder.note());
                inputs.solutions.extend(folder.solutions);
            } else if Folder::is_solution(path) {
                inputs.solutions.push(path.clone());
            } else if let Some(report) = saved_report(path) {
                if args.judging().tolerances.get().are_given() {
                    return Err(Error::Input(format!(
                        "{} is a saved report, so no tolerance can be applied to it; leave the tolerances out, and save a report with `--json` on run or check for each input that needs one",
                        name(path)
                    )));
                }
                let refusal = || {
                    Error::Input(format!(
                        "{} is no report on one implementation that this release reads; save one with `--json` on run, check or sweep",
                        name(path)
                    ))
                };
                let is_known = report["format"] == knight_report::json::FORMAT;
                inputs.saved.push(
                    Implementation::saved(name(path), report, context.indexing)
                        .filter(|_| is_known)
                        .ok_or_else(refusal)?,
                );
            } else if is_program(path) {
                return Err(Error::Input(format!(
                    "{} is a program; save its report with `verify run --json a.json -- {}`, and compare such reports",
                    name(path),
                    shell(&name(&Path::new(".").join(path).components().collect::<PathBuf>()))
                )));
            } else {
                inputs.results.push(path.clone());
            }
        }
        Ok(inputs)
    }
}

/// Judges a result file. With a `list` of its cases, they get the weights that they have there.
/// Without one, the file's own cases are given too, if they are few enough.
pub(super) fn check(
    path: &Path,
    list: Option<&Arc<CaseList>>,
    args: &Args,
    context: &Context,
) -> (RunReport, Option<Vec<Case>>) {
    let (judging, input) = (args.judging(), Input::open(path));
    let mut reporter = Reporter::new("check", name(path), &judging, context);
    reporter.settings.subject.rule.precision = args.float.float.unwrap_or(input.precision());
    let layout = Layout { columns: None, indexing: context.indexing };
    let options = CheckOptions { layout, ..CheckOptions::default() };
    let (inputs, list) = ([input].into_iter(), list.cloned().unwrap_or_default());
    match reporter.judge(&mut Files { inputs, options: &options, list }) {
        Ok(judged) => (judged.report, judged.cases.listed(MOST_CASES)),
        Err(error) => (reporter.report_of(&error), None),
    }
}

/// Whether a regular file begins as a script does, or as a program of Linux, macOS or Windows.
fn is_program(path: &Path) -> bool {
    let mut start = [0; 4];
    let marks: [&[u8]; 5] =
        [b"#!/", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90"];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && marks.iter().any(|mark| start.starts_with(mark))
}

/// The JSON in a regular file, if it has the two fields that all our reports have.
fn saved_report(path: &Path) -> Option<Json> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= LARGEST_REPORT)?;
    let text = knight_files::read_text(path, LARGEST_REPORT as usize).ok()?;
    let report: Json =
        serde_json::from_str(Some(&text).filter(|text| text.contains("\"verdict\""))?).ok()?;
    (report["format"].is_u64() && report["verdict"].is_string()).then_some(report)
}
