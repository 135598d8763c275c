//! One run, for the command and both libraries: choose the cases, judge the answers, write the files.
//!
//! The steps are apart, because the Python package calls the function and writes files on the user's
//! thread, and does the rest on a thread that it can stop waiting for.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use knight_judge::Error;
use knight_judge::baseline::{Allowance, Baseline, Extent, LoadedBaseline, Slack};
use knight_judge::case_list::{CaseList, Request};
use knight_judge::counting::Observer;
use knight_judge::judge::Judge;
use knight_judge::limits::Limits;
use knight_judge::parallel::Progress;
use knight_judge::pipeline::{Pipeline, SourceOutput};
use knight_judge::reference::Reference;
use knight_judge::report::csv::{self, CaseLog};
use knight_judge::report::{RunReport, Saving, Subject};
use knight_judge::verdict::Rule;
use knight_judge::wording::Interface;
use knight_judge::yardstick::Effort;

use crate::baseline_file;
use crate::output_file::{Stream, Writer, check_room, is_same_file};
use crate::output_kind::Kind;
use crate::report::Report;
use crate::rerun::Rerun;

const LISTED_FAILURES: usize = 20;

/// The options of a run. Each field means what the command's option of that name means.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub subject: Subject,
    pub reference: Reference,
    pub max_failures: Option<usize>,
    pub baseline: Option<PathBuf>,
    pub slack: Option<Slack>,
    pub strict: bool,
    pub save_baseline: Option<PathBuf>,
    pub csv: Option<PathBuf>,
    /// What the errors of plain loops may cost to find.
    pub effort: Effort,
    /// Whether the report may be asked for its plot.
    pub is_plotted: bool,
    pub writer: Writer,
    /// The command line, which advice repeats. A library has none.
    pub words: Vec<OsString>,
}

impl Settings {
    /// The defaults of a library.
    pub fn new(interface: Interface) -> Self {
        let rule = Rule { interface, ..Rule::default() };
        Self {
            subject: Subject { name: "the function".to_owned(), rule, ..Subject::default() },
            reference: Reference { kind: None, limits: Limits { interface, ..Limits::default() } },
            effort: Effort::Full,
            is_plotted: true,
            writer: Writer { interface, ..Writer::default() },
            ..Self::default()
        }
    }

    /// The files that the run itself writes.
    pub(crate) fn outputs(&self) -> impl Iterator<Item = (Kind, &Path)> {
        let own = [(Kind::Baseline, &self.save_baseline), (Kind::Cases, &self.csv)];
        own.into_iter().filter_map(|(kind, path)| Some((kind, path.as_deref()?)))
    }

    /// Whether the baseline is gated on and saved at once.
    fn is_ratchet(&self) -> bool {
        self.baseline
            .as_ref()
            .zip(self.save_baseline.as_ref())
            .is_some_and(|it| is_same_file(it.0, it.1))
    }

    /// The writer, which also knows the baseline as an input unless that is to be replaced.
    pub(crate) fn writer(&self) -> Writer {
        let mut writer = self.writer.clone();
        writer.inputs.extend(self.baseline.clone().filter(|_| !self.is_ratchet()));
        writer
    }
}

pub struct Run {
    settings: Settings,
    pub(crate) pipeline: Pipeline,
    /// In a library these paths are absolute, because its function may change the working folder.
    csv: Option<PathBuf>,
    new_baseline: Option<PathBuf>,
    is_ratchet: bool,
}

/// A report, and the files that have yet to be written for it.
pub struct Judged {
    pub(crate) report: RunReport,
    /// The text of the new baseline, if the run has passed and is to save one.
    baseline: Option<String>,
    csv: Option<Stream>,
}

impl Run {
    /// Loads the baseline, and refuses files that could not be written.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let interface = settings.subject.rule.interface;
        let allowance = match settings.slack {
            Some(slack) => Allowance::Given(slack),
            None if settings.strict => Allowance::Strict,
            None => Allowance::Unmeasured,
        };
        if allowance != Allowance::Unmeasured && settings.baseline.is_none() {
            let (name, baseline) = (
                if settings.strict { "strict" } else { "slack" },
                interface.option("baseline", "FILE"),
            );
            return Err(Error::Input(format!("{name} needs a baseline; add {baseline}")));
        }
        if settings.strict && settings.slack.is_some() {
            return Err(Error::Input(
                "a strict gate has no slack; leave out one of the two".to_owned(),
            ));
        }
        settings.writer().check(&Vec::from_iter(settings.outputs()))?;
        let load = |path: &Path| {
            let (name, text) = (path.display().to_string(), baseline_file::read(path));
            let baseline = LoadedBaseline::new(name, text, allowance, interface)?;
            baseline.expect_rule(&settings.subject.rule).map(|()| baseline)
        };
        let pipeline = Pipeline {
            subject: Subject {
                lists_all: settings.max_failures.is_some(),
                ..settings.subject.clone()
            },
            reference: settings.reference,
            listed: settings.max_failures.unwrap_or(LISTED_FAILURES),
            effort: settings.effort,
            maps_errors: settings.is_plotted,
            baseline: settings.baseline.as_deref().map(load).transpose()?,
            saves_baseline: settings.save_baseline.is_some(),
        };
        let fixed = |path: &PathBuf| match interface {
            Interface::Command => path.clone(),
            _ => std::path::absolute(path).unwrap_or(path.clone()),
        };
        let [csv, new_baseline] =
            [&settings.csv, &settings.save_baseline].map(|it| it.as_ref().map(fixed));
        Ok(Self { is_ratchet: settings.is_ratchet(), settings, pipeline, csv, new_baseline })
    }

    /// Does `work` that needs the judge and makes no report.
    pub fn with_judge<T>(&self, work: impl FnOnce(&Judge<'_>) -> T) -> T {
        work(&self.pipeline.judge(&Progress::default()))
    }

    /// The cases to ask. It refuses cases that could not be judged.
    pub fn cases(&self, request: Request) -> Result<CaseList, Error> {
        let list = self.with_judge(|judge| CaseList::choose(request, judge))?;
        if let Some(path) = &self.settings.save_baseline {
            baseline_file::replaced(path, || Extent::asked(&list.coverage, list.cases.len()))?;
        }
        Ok(list)
    }

    /// Judges the claims of any source. `list` has the cases that it is asked, if we chose them.
    pub fn judge<'a>(
        &self,
        list: Option<&CaseList>,
        progress: &Progress,
        source: impl FnOnce(&Judge<'_>) -> Result<SourceOutput<'a>, Error>,
    ) -> Result<Judged, Error> {
        self.judge_watched(list, None, progress, source)
    }

    pub(crate) fn judge_watched<'a>(
        &self,
        list: Option<&CaseList>,
        observer: Option<&dyn Observer>,
        progress: &Progress,
        source: impl FnOnce(&Judge<'_>) -> Result<SourceOutput<'a>, Error>,
    ) -> Result<Judged, Error> {
        let csv = self.csv.as_deref().map(Stream::open).transpose()?;
        let write = |line: &str| csv.iter().try_for_each(|stream| stream.write(line));
        write(csv::HEADER)?;
        let log = CaseLog { indexing: self.settings.subject.indexing, write: &write };
        let observers = [observer, csv.as_ref().map(|_| &log as _)].into_iter().flatten().collect();
        let (mut report, baseline) = self.pipeline.run_on(list, observers, progress, source)?;
        self.advise(&mut report);
        Ok(Judged { report, baseline, csv })
    }

    /// Writes the table of cases, and finds out whether the baseline could be saved.
    pub(crate) fn prepare(&self, judged: &mut Judged) -> Result<(), Error> {
        let Judged { report, baseline, csv } = judged;
        // A run that judged nothing leaves the table of an earlier run as it is.
        let table = csv.take().filter(|_| report.summary.worst.is_some());
        table.map_or(Ok(()), |stream| self.settings.writer.finish(Kind::Cases, stream))?;
        let Some((path, name)) =
            self.new_baseline.as_ref().zip(self.settings.save_baseline.as_ref())
        else {
            return Ok(());
        };
        let is_kept = self.is_ratchet && report.gate.iter().any(|gate| !gate.may_ratchet());
        baseline.take_if(|_| is_kept);
        let name = name.display().to_string();
        let saving = report.saving.insert(Saving { name, replaces: None, is_kept });
        let Some(text) = baseline else { return Ok(()) };
        let old =
            baseline_file::replaced(path, || Extent::judged(&report.coverage, &report.summary))?;
        saving.replaces = old.and_then(|old| Some(old.beside(&text.parse::<Baseline>().ok()?)));
        check_room(path, text)
    }

    /// Saves the baseline. This comes last, so that a run in which anything goes wrong saves none.
    pub(crate) fn save(&self, judged: &Judged) -> Result<(), Error> {
        let new = self.new_baseline.as_deref().zip(judged.baseline.as_deref());
        new.map_or(Ok(()), |(path, text)| self.settings.writer.write(Kind::Baseline, path, text))
    }

    /// Ends the run of a library.
    pub fn finish(&self, mut judged: Judged) -> Result<Report, Error> {
        self.prepare(&mut judged)?;
        self.save(&judged).map(|()| Report(judged.report))
    }

    /// Tells how to accept a change that only the gate fails, or to keep a clear improvement.
    fn advise(&self, report: &mut RunReport) {
        let (settings, counts) = (&self.settings, report.summary.counts);
        let is_within_tolerance = counts.passed == counts.cases() && report.errors.is_empty();
        let gate = report.gate.as_mut().filter(|_| is_within_tolerance);
        let Some((gate, path)) = gate.zip(settings.baseline.as_deref()) else { return };
        let rerun =
            Rerun { path, interface: settings.subject.rule.interface, words: &settings.words };
        let replayed =
            self.pipeline.baseline.as_ref().filter(|_| settings.subject.command == "run");
        let accept = rerun.accept(replayed.map(LoadedBaseline::coverage));
        gate.advice = match settings.save_baseline {
            _ if !gate.passes => Some(format!("To accept this change: {accept}")),
            Some(_) => None,
            None if gate.is_clear_improvement => Some(format!("This run is clearly more accurate than the baseline. To hold later runs to it: {}", rerun.ratchet())),
            None => gate.is_outdated.then(|| format!("This baseline lacks the RMS error of its whole range. To save one that has it: {accept}")),
        };
    }
}
