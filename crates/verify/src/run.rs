//! The steps of judging a function: choose the cases, judge the answers, save the baseline.
//!
//! [`Validator`](crate::Validator) takes them one after another. The Python package takes them
//! apart, because it calls the function and saves the baseline on the user's thread, and does the
//! other steps on a thread that it can stop waiting for.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use knight_board::Case;
use knight_judge::Error;
use knight_judge::baseline::{Coverage, LoadedBaseline, Slack};
use knight_judge::cases::Selection;
use knight_judge::claim::Claim;
use knight_judge::counting::Observer;
use knight_judge::judge::Judge;
use knight_judge::limits::Limits;
use knight_judge::parallel::Progress;
use knight_judge::pipeline::{Pipeline, SourceOutput, choose_cases, widen_to_boards};
use knight_judge::reference::Reference;
use knight_judge::report::{RunReport, Subject};
use knight_judge::verdict::Rule;
use knight_judge::wording::Interface;

use crate::compared::Comparison;
use crate::comparison::Sampling;
use crate::report::Report;
use crate::{atomic_file, baseline_file};

/// The options of a run. Each field means what the command's option of that name means.
#[derive(Clone, Debug)]
pub struct Settings {
    pub subject: Subject,
    pub selection: Selection,
    /// Whether no option made the selection, so that a baseline's own cases are asked.
    pub is_default: bool,
    pub grid: bool,
    pub max_failures: usize,
    pub baseline: Option<PathBuf>,
    pub slack: Option<Slack>,
    pub save_baseline: Option<PathBuf>,
}

impl Settings {
    /// Every case of the classic range, under the proven bound.
    pub fn new(interface: Interface) -> Self {
        let rule = Rule { interface, ..Rule::default() };
        Self {
            subject: Subject { name: "the function".to_owned(), rule, ..Subject::default() },
            selection: Selection::default(),
            is_default: false,
            grid: false,
            max_failures: 20,
            baseline: None,
            slack: None,
            save_baseline: None,
        }
    }

    /// The same range, sampled as `verify compare` samples it.
    #[must_use]
    pub fn for_comparing(self) -> Self {
        Self { selection: Sampling::select(self.selection, self.grid), ..self }
    }
}

pub struct Run {
    settings: Settings,
    pipeline: Pipeline,
}

/// A report, and the text of a baseline that has yet to be saved.
pub struct Judged(RunReport, Option<String>);

/// What one function of a comparison returned, and how long it took.
pub struct Answers {
    pub name: String,
    pub claims: Vec<Claim>,
    pub elapsed: Duration,
}

impl Run {
    /// Loads the baseline, and refuses a new one that could not be written.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let interface = settings.subject.rule.interface;
        if settings.slack.is_some() && settings.baseline.is_none() {
            let baseline = interface.option("baseline", "FILE");
            return Err(Error::Input(format!("slack needs a baseline; add {baseline}")));
        }
        if let Some(path) = &settings.save_baseline {
            let staged = atomic_file::resolve(path).and_then(|path| atomic_file::stage(&path));
            staged.map_err(|error| atomic_file::unwritable(path, &error))?;
        }
        let load = |path: &Path| {
            let name = path.display().to_string();
            LoadedBaseline::new(name, fs::read_to_string(path), settings.slack, interface)
        };
        let pipeline = Pipeline {
            subject: settings.subject.clone(),
            reference: Reference { kind: None, limits: Limits { interface, ..Limits::default() } },
            listed: settings.max_failures,
            baseline: settings.baseline.as_deref().map(load).transpose()?,
            saves_baseline: settings.save_baseline.is_some(),
        };
        let precision = settings.subject.rule.precision;
        pipeline.baseline.iter().try_for_each(|baseline| baseline.expect_precision(precision))?;
        Ok(Self { settings, pipeline })
    }

    /// The cases to ask, smallest first. It refuses cases that could not be judged.
    pub fn cases(&self) -> Result<(Vec<Case>, Coverage), Error> {
        let (progress, settings) = (Progress::default(), &self.settings);
        let judge = self.pipeline.judge(&progress);
        let (mut cases, mut coverage) =
            choose_cases(&judge, settings.selection.clone(), settings.is_default)?;
        if settings.grid {
            cases = widen_to_boards(&judge, cases, &mut coverage)?;
        }
        judge.check_baseline(cases.iter().copied())?;
        judge.check_cost(&mut cases)?;
        Ok((cases, coverage))
    }

    /// Judges the answers to [`Self::cases`]. An error from `observer` ends the work.
    pub fn judge_claims(
        &self,
        mut claims: Vec<Claim>,
        coverage: Coverage,
        observer: Option<&dyn Observer>,
    ) -> Result<Judged, Error> {
        self.judge(|judge| {
            let tally = Judge { observer, ..judge.aside() }.judge_all(&mut claims)?;
            Ok(SourceOutput { tally, coverage, ..SourceOutput::default() })
        })
    }

    /// Judges the claims of any source.
    pub fn judge<'a>(
        &self,
        source: impl FnOnce(&Judge<'_>) -> Result<SourceOutput<'a>, Error>,
    ) -> Result<Judged, Error> {
        let (report, baseline) = self.pipeline.run(&Progress::default(), source)?;
        Ok(Judged(report, baseline))
    }

    /// Judges and ranks the answers of several functions to [`Self::cases`].
    pub fn compare(
        &self,
        answers: Vec<Answers>,
        observer: Option<&dyn Observer>,
    ) -> Result<Comparison, Error> {
        let Some(first) = answers.first() else {
            return Err(Error::Input("there is nothing to compare; give a function".to_owned()));
        };
        let cases: Vec<Case> = first.claims.iter().map(|claim| claim.case).collect();
        let sampling = Sampling::of(&self.settings.selection, cases.len(), self.settings.grid);
        let judge = |Answers { name, claims, elapsed }| {
            let Judged(mut report, _) = self.judge_claims(claims, Coverage::default(), observer)?;
            report.subject.name.clone_from(&name);
            Ok((name, Report(report), elapsed))
        };
        let reports = answers.into_iter().map(judge).collect::<Result<_, Error>>()?;
        Ok(Comparison::new(reports, (&cases, sampling), self.pipeline.reference))
    }

    /// Saves the baseline if one is wanted, and adds the advice on how to replace one.
    pub fn finish(&self, Judged(mut report, text): Judged) -> Result<Report, Error> {
        let Settings { baseline, save_baseline, subject, .. } = &self.settings;
        if let Some(path) = baseline {
            let (accept, ratchet) = if subject.rule.interface == Interface::Python {
                let save = format!("save_baseline={path:?}");
                (
                    format!("run once with {save} in place of baseline and slack"),
                    format!("add {save}"),
                )
            } else {
                let save = format!(
                    "run once with .save_baseline({path:?}) in place of .baseline and .slack"
                );
                (save.clone(), save)
            };
            baseline_file::advise(&mut report, accept, save_baseline.is_none().then_some(ratchet));
        }
        if let Some(new) = save_baseline.as_deref().zip(text.as_deref()) {
            let write = |path: &Path, text: &str| {
                atomic_file::replace(path, text.as_bytes())
                    .map_err(|error| atomic_file::unwritable(path, &error))
            };
            baseline_file::save(new, baseline.as_deref(), &mut report, write)?;
        }
        Ok(Report(report))
    }
}
