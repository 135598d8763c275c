//! Tells solutions, saved reports and result files apart, and judges the result files.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use knight_board::Case;
use knight_judge::Error;
use knight_judge::claim::Claim;
use knight_judge::counting::{Observer, TallyEntry};
use knight_judge::judge::Judge;
use knight_sources::files::{self, CheckOptions, Input, Layout, name};
use knight_sources::solution::Folder;
use serde_json::Value as Json;

use super::args::Args;
use crate::cli::context::Context;
use crate::cli::reporter::Reporter;
use crate::comparison::{Implementation, MOST_CASES};

/// Only this much of a file is tried as a JSON report. A report of 100,000 boards is a third of it.
const LARGEST_REPORT: u64 = 128 << 20;

#[derive(Default)]
pub(super) struct Inputs {
    pub(super) solutions: Vec<PathBuf>,
    /// The saved reports and the result files.
    pub(super) judged: Vec<Implementation>,
    /// The cases of the first result file, unless there are too many to keep.
    pub(super) listed: Option<Vec<Case>>,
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
                let is_known = report["format"] == crate::output::json::FORMAT;
                inputs.judged.push(
                    Implementation::saved(name(path), report, context.indexing)
                        .filter(|_| is_known)
                        .ok_or_else(refusal)?,
                );
            } else {
                inputs.check(path, args, context);
            }
        }
        Ok(inputs)
    }

    fn check(&mut self, path: &Path, args: &Args, context: &Context) {
        let (judging, input) = (args.judging(), Input::open(path));
        let mut reporter = Reporter::new("check", name(path), &judging, context);
        reporter.settings.subject.rule.precision = args.float.float.unwrap_or(input.precision());
        let layout = Layout { columns: None, indexing: context.indexing };
        let (options, cases) =
            (CheckOptions { layout, ..CheckOptions::default() }, CaseKeeper::default());
        let observer = self.listed.is_none().then_some(&cases as &dyn Observer);
        let report = reporter.report(|run| {
            reporter.judge(run, None, |judge| {
                files::check([input].into_iter(), &options, &Judge { observer, ..judge.aside() })
            })
        });
        self.judged.push(Implementation::judged(name(path), &report, None));
        let cases = cases.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.listed =
            self.listed.take().or((1..=MOST_CASES).contains(&cases.len()).then_some(cases));
    }
}

/// The JSON in a regular file, if it has the two fields that all our reports have.
fn saved_report(path: &Path) -> Option<Json> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= LARGEST_REPORT)?;
    let text = files::read_text(path, LARGEST_REPORT as usize).ok()?;
    let report: Json =
        serde_json::from_str(Some(&text).filter(|text| text.contains("\"verdict\""))?).ok()?;
    (report["format"].is_u64() && report["verdict"].is_string()).then_some(report)
}

/// Keeps the cases of a run, up to one more than [`MOST_CASES`].
#[derive(Default)]
struct CaseKeeper(Mutex<Vec<Case>>);

impl Observer for CaseKeeper {
    fn observe(&self, _: &Judge<'_>, claim: &Claim, _: &TallyEntry) -> Result<(), Error> {
        let mut cases = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if cases.len() <= MOST_CASES {
            cases.push(claim.case);
        }
        Ok(())
    }
}
