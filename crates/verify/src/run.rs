//! One run, from its options to its report. `run` names the steps, and [`Run`] has each of them.
//!
//! The libraries call the steps themselves. They call the user's function and write files on the
//! user's thread, and Python does the rest on a thread that it can stop waiting for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use knight_accuracy::baseline::{Baseline, Extent, LoadedBaseline};
use knight_accuracy::summary::{BoardSummary, SampleErrors, Summary};
use knight_accuracy::yardstick::drift;
use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::cases::Brought;
use knight_judge::counting::ErrorMap;
use knight_judge::judge::Judge;
use knight_judge::parallel::Progress;
use knight_judge::wording::Interface;
use knight_report::{Outcome, RunReport, Saving, csv, phrases};

use crate::observers::Observers;
use crate::output_file::{Stream, Writer, check_room};
use crate::output_kind::Kind;
use crate::report::Report;
use crate::settings::Settings;
use crate::source::{Source, Tallied};
use crate::{baseline_file, rerun};

/// Judges `source`. The caller prints the report, and then calls [`Judged::save_baseline`].
pub(crate) fn run(
    settings: Settings,
    source: &mut impl Source,
    progress: &Progress,
) -> Result<Judged, Error> {
    // Load the baseline, and refuse outputs that could not be written.
    let run = Run::new(settings)?;

    // Choose the cases.
    let list = run.admit(source.choose_cases(&run.judge())?)?;

    // Get the answers, and judge each of them.
    let observers = run.observers(&list)?;
    let tallied = source.answer(&list, &observers.watching(run.judge(), progress))?;

    // Sum them up, and hold them to the baseline.
    let mut judged = run.sum_up(&list, tallied, observers)?;
    run.gate(&list, &mut judged);

    // Write the table of cases, and make the new baseline ready.
    if let Err(error) = run.write(&mut judged) {
        judged.report.errors.push(error.to_string());
    }
    Ok(judged)
}

pub struct Run {
    pub(crate) settings: Settings,
    baseline: Option<LoadedBaseline>,
    /// In a library these paths are absolute, because its function may change the working folder.
    csv: Option<PathBuf>,
    new_baseline: Option<PathBuf>,
    is_ratchet: bool,
}

/// A report, and what the later steps need beside it.
pub struct Judged {
    pub(crate) report: RunReport,
    /// The cases of a source that was not asked a list.
    pub(crate) cases: Brought,
    /// The boards as the baseline is compared with them, if that took a second count.
    second_count: Option<Vec<BoardSummary>>,
    table: Option<Stream>,
    /// The path and the text of the new baseline, once it is ready.
    baseline: Option<(PathBuf, String)>,
}

impl Run {
    pub fn new(mut settings: Settings) -> Result<Self, Error> {
        settings.subject.lists_all = settings.max_failures.is_some();
        let (rule, allowance) = (&settings.subject.rule, settings.allowance()?);
        settings.writer().check(&Vec::from_iter(settings.outputs()))?;
        let load = |path: &Path| {
            let (name, text) = (path.display().to_string(), baseline_file::read(path));
            LoadedBaseline::new(name, text, allowance, rule)
        };
        let fixed = |path: &PathBuf| match rule.interface {
            Interface::Command => path.clone(),
            _ => std::path::absolute(path).unwrap_or(path.clone()),
        };
        Ok(Self {
            baseline: settings.baseline.as_deref().map(load).transpose()?,
            csv: settings.csv.as_ref().map(fixed),
            new_baseline: settings.save_baseline.as_ref().map(fixed),
            is_ratchet: settings.is_ratchet(),
            settings,
        })
    }

    pub fn judge(&self) -> Judge<'_> {
        let Settings { subject, reference, max_failures, effort, .. } = &self.settings;
        let usual = Judge::new(subject.rule.clone(), *reference);
        Judge {
            listed: max_failures.unwrap_or(usual.listed),
            recorded: self.baseline.as_ref().map(|baseline| &baseline.recorded),
            needs_fingerprints: self.baseline.is_some() || self.new_baseline.is_some(),
            most_named: effort.most_cases(),
            ..usual
        }
    }

    /// Refuses a list that covers less than the baseline that it would replace, before it is asked.
    /// The same answers have the same RMS however they come, so the list gets the gate's weights.
    pub fn admit(&self, mut list: Arc<CaseList>) -> Result<Arc<CaseList>, Error> {
        if let Some(path) = self.settings.save_baseline.as_ref().filter(|_| !list.cases.is_empty())
        {
            baseline_file::replaced(path, || Extent::asked(&list.coverage, list.cases.len()))?;
        }
        match self.baseline.as_ref().map(|baseline| &baseline.recorded.coverage) {
            Some(recorded) if recorded.weights == list.coverage.weights => {}
            Some(recorded) if recorded.weights.is_empty() => {
                Arc::make_mut(&mut list).coverage.weights.clear()
            }
            Some(recorded) => Arc::make_mut(&mut list).coverage = recorded.clone(),
            None => {}
        }
        Ok(list)
    }

    fn observers<'a>(&'a self, list: &'a CaseList) -> Result<Observers<'a>, Error> {
        let table = self.csv.as_deref().map(Stream::open).transpose()?;
        table.iter().try_for_each(|table| table.write(csv::HEADER))?;
        Ok(Observers {
            table,
            indexing: self.settings.subject.indexing,
            sample: SampleErrors::new(&list.coverage),
            second_count: self.baseline.as_ref().and_then(LoadedBaseline::second_count),
            map: self.settings.is_plotted.then(ErrorMap::default),
        })
    }

    fn sum_up(
        &self,
        list: &CaseList,
        tallied: Tallied,
        observers: Observers<'_>,
    ) -> Result<Judged, Error> {
        let Tallied { tally, cases, notes, errors, shown, reproduce, build, function } = tallied;
        let (judge, estimate) = (self.judge(), observers.sample.map(SampleErrors::finish));
        let summary = Summary::new(&judge, &tally, &shown, estimate.as_ref(), reproduce.as_ref())?;
        let count_again = |count| BoardSummary::counted_again(&judge, count, estimate.as_ref());
        let second_count = observers.second_count.map(count_again).transpose()?;

        // Figures about rounding mean nothing beside results that are plainly wrong.
        let is_telling = !summary.is_plainly_wrong();
        let brought =
            cases.listed(judge.most_named).map(|cases| CaseList { cases, ..list.clone() });
        let listed = Some(list).filter(|it| !it.cases.is_empty()).or(brought.as_ref());
        let yardstick = listed
            .filter(|_| is_telling)
            .and_then(|it| self.settings.yardstick(it, judge.rule.precision));

        let bounded = tally.has_bounded_error().then(|| phrases::BOUNDED_ERROR.to_owned());
        let report = RunReport {
            subject: self.settings.subject.clone(),
            function,
            build,
            coverage: list.coverage.clone(),
            drift: drift(&summary, yardstick.as_deref()).filter(|_| is_telling),
            yardstick,
            board_errors: observers
                .map
                .and_then(|map| map.finish(summary.counts.cases()))
                .map(Arc::new),
            summary,
            notes: list.notes.iter().cloned().chain(notes).chain(bounded).collect(),
            errors,
            ..RunReport::default()
        };
        Ok(Judged { report, cases, second_count, table: observers.table, baseline: None })
    }

    fn gate(&self, list: &CaseList, judged: &mut Judged) {
        let Judged { report, cases, second_count, .. } = judged;
        let Some(baseline) = self.baseline.as_ref().filter(|_| report.errors.is_empty()) else {
            return;
        };
        let cases = list.cases.iter().copied().chain(cases.cases());
        let (boards, yardstick) = (&report.summary.boards, report.yardstick.as_deref());
        match baseline.gate(&self.judge(), cases, boards, second_count.as_deref(), yardstick) {
            Ok(gate) => report.gate = Some(gate),
            // Wrong results fail the run, whatever the gate would have said.
            Err(Error::Limit(_)) if report.summary.counts.failed > 0 => {}
            Err(error) => report.errors.push(error.to_string()),
        }
        report.rerun = Some(rerun::commands(&self.settings, &baseline.recorded));
    }

    fn write(&self, judged: &mut Judged) -> Result<(), Error> {
        let Judged { report, table, baseline, .. } = judged;
        // A run that judged nothing leaves the table of an earlier run as it is.
        let table = table.take().filter(|_| report.summary.worst.is_some());
        table.map_or(Ok(()), |stream| self.settings.writer.finish(Kind::Cases, stream))?;

        let paths = self.new_baseline.as_ref().zip(self.settings.save_baseline.as_ref());
        let Some((path, name)) = paths else { return Ok(()) };
        let is_kept = self.is_ratchet && report.gate.iter().any(|gate| !gate.may_ratchet());
        let is_saved = !is_kept && report.outcome() == Outcome::Pass;
        let name = name.display().to_string();
        let saving = report.saving.insert(Saving { name, replaces: None, is_kept });
        if is_saved {
            let (summary, coverage) = (&report.summary, &report.coverage);
            let new = Baseline::new(
                summary,
                coverage.clone(),
                report.subject.rule.precision,
                &report.build,
            );
            let old = baseline_file::replaced(path, || Extent::judged(coverage, summary))?;
            saving.replaces = old.map(|old| old.beside(&new));
            let text = new.to_string();
            check_room(path, &text)?;
            *baseline = Some((path.clone(), text));
        }
        Ok(())
    }

    /// The steps of `run` from the answers to the gate, for a library.
    pub fn judge_source(&self, list: &CaseList, source: &mut impl Source) -> Result<Judged, Error> {
        let (observers, progress) = (self.observers(list)?, Progress::default());
        let tallied = source.answer(list, &observers.watching(self.judge(), &progress))?;
        let mut judged = self.sum_up(list, tallied, observers)?;
        self.gate(list, &mut judged);
        Ok(judged)
    }

    /// The steps after those, for a library.
    pub fn finish(&self, mut judged: Judged) -> Result<Report, Error> {
        self.write(&mut judged)?;
        judged.save_baseline(&self.settings.writer).map(|()| Report(judged.report))
    }
}

impl Judged {
    /// This comes last of all, so that a run in which anything goes wrong saves no baseline.
    pub(crate) fn save_baseline(&self, writer: &Writer) -> Result<(), Error> {
        let baseline = self.baseline.as_ref().filter(|_| self.report.outcome() == Outcome::Pass);
        baseline.map_or(Ok(()), |(path, text)| writer.write(Kind::Baseline, path, text))
    }
}
