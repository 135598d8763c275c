//! What the judging commands share: they hand their options to a [`Run`], and publish its report.

use std::path::{Path, PathBuf};

use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::cases::{Indexing, Shard};
use knight_judge::judge::Judge;
use knight_judge::pipeline::SourceOutput;
use knight_judge::reference::Reference;
use knight_judge::report::{Outcome, RunReport, Subject};
use knight_judge::verdict::Rule;

use crate::cli::context::Context;
use crate::cli::options::{JudgingArgs, ReportArgs};
use crate::cli::publish::publish;
use crate::run::{Judged, Run, Settings};

pub(crate) struct Reporter<'a> {
    pub(crate) settings: Settings,
    pub(crate) shard: Option<Shard>,
    pub(crate) reports: &'a ReportArgs,
    pub(crate) context: &'a Context,
}

impl<'a> Reporter<'a> {
    pub(crate) fn new(
        command: &'static str,
        name: String,
        args: &'a JudgingArgs,
        context: &'a Context,
    ) -> Self {
        let (reports, rule) =
            (&args.reports, Rule { tolerances: args.tolerances.get(), ..Rule::default() });
        let settings = Settings {
            subject: Subject { command, name, rule, indexing: context.indexing, files: Vec::new() },
            reference: Reference { kind: args.reference.kind(), limits: context.limits },
            max_failures: usize::try_from(reports.max_failures).unwrap_or(usize::MAX),
            baseline: reports.baseline.clone(),
            slack: reports.slack,
            save_baseline: reports.save_baseline.clone(),
            csv: reports.csv.clone(),
            writer: context.writer(),
            words: context.words.clone(),
        };
        Self { settings, shard: None, reports, context }
    }

    /// Says that the command reads these files, which no output may replace.
    pub(crate) fn reads(&mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) {
        self.settings.writer.inputs.extend(paths.into_iter().map(Into::into));
    }

    /// Has `work` judge something, and writes every report. Whatever goes wrong is reported too.
    pub(crate) fn run(
        &self,
        work: impl FnOnce(&Run) -> Result<Judged, Error>,
    ) -> Result<Outcome, Error> {
        let checked = self.check_paths();
        let report = self.report(checked.clone().and_then(|()| self.start()).as_ref(), work);
        publish(report, self, checked.is_ok())
    }

    pub(crate) fn start(&self) -> Result<Run, Error> {
        Run::new(self.settings.clone())
    }

    /// The report of what `work` judges, or of the error that ends it.
    pub(crate) fn report(
        &self,
        run: Result<&Run, &Error>,
        work: impl FnOnce(&Run) -> Result<Judged, Error>,
    ) -> RunReport {
        match run.map_err(Error::clone).and_then(|run| Ok(run.write(work(run)?))) {
            Ok((mut report, written)) => {
                report.errors.extend(written.err().map(|error| error.to_string()));
                report
            }
            Err(error) => RunReport::of_error(self.settings.subject.clone(), &error),
        }
    }

    /// Like [`Run::judge`], under a progress line.
    pub(crate) fn judge<'b>(
        &self,
        run: &Run,
        list: Option<&CaseList>,
        source: impl FnOnce(&Judge<'_>) -> Result<SourceOutput<'b>, Error>,
    ) -> Result<Judged, Error> {
        self.context.work(|progress| run.judge(list, progress, source))
    }

    /// Refuses reports that could not be written, before any work is done.
    pub(crate) fn check_paths(&self) -> Result<(), Error> {
        if self.shard.is_some() && self.settings.save_baseline.is_some() {
            return Err(Error::Input(
                "shards gate against one full baseline; save it from a run without --shard"
                    .to_owned(),
            ));
        }
        let ReportArgs { json, junit, markdown, svg, .. } = self.reports;
        let reports: Vec<&Path> =
            [json, junit, markdown, svg].into_iter().flatten().map(Path::new).collect();
        self.settings.check_outputs(&reports)
    }

    /// The options that make another command judge as this one does.
    pub(crate) fn options(&self) -> Vec<String> {
        let flags = [
            (self.context.indexing == Indexing::One, "--one-based"),
            (!self.context.limits.time_is_limited, "--no-time-limit"),
        ];
        let flags = flags.into_iter().filter(|(given, _)| *given).map(|(_, flag)| flag.to_owned());
        flags.chain(self.settings.subject.rule.options()).collect()
    }
}
