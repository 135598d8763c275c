//! What the judging commands share: they make the settings of a [`run`], and publish its report.

use std::path::{Path, PathBuf};

use knight_accuracy::yardstick::Effort;
use knight_judge::Error;
use knight_judge::cases::{Indexing, Shard};
use knight_judge::reference::Reference;
use knight_judge::verdict::Rule;
use knight_report::{RunReport, Subject};

use crate::cli::context::Context;
use crate::cli::options::{JudgingArgs, ReportArgs};
use crate::output_kind::{Kind, Topic};
use crate::run::{Judged, run};
use crate::settings::Settings;
use crate::source::Source;

/// The settings of a run, and the reports that the command is to write of it.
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
            subject: Subject {
                command,
                name,
                rule,
                indexing: context.indexing,
                is_verbose: reports.verbose || command == "sweep",
                ..Subject::default()
            },
            reference: Reference { kind: args.reference.kind(), limits: context.limits },
            max_failures: reports
                .max_failures
                .map(|count| usize::try_from(count).unwrap_or(usize::MAX)),
            baseline: reports.baseline.clone(),
            slack: reports.slack,
            strict: reports.strict,
            effort: Effort::Full,
            is_plotted: reports.svg.is_some(),
            save_baseline: reports.save_baseline.clone(),
            csv: reports.csv.clone(),
            writer: context.writer(),
            command_line: context.command_line.clone(),
            yardsticks: Default::default(),
        };
        Self { settings, shard: None, reports, context }
    }

    /// Says that the command reads these files, which no output may replace.
    pub(crate) fn reads(&mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) {
        self.settings.writer.inputs.extend(paths.into_iter().map(Into::into));
    }

    /// Judges `source` under a progress line.
    pub(crate) fn judge(&self, source: &mut impl Source) -> Result<Judged, Error> {
        self.context.work(|progress| run(self.settings.clone(), source, progress))
    }

    pub(crate) fn report_of(&self, error: &Error) -> RunReport {
        RunReport::of_error(self.settings.subject.clone(), error)
    }

    /// Refuses reports that could not be written, before any work is done.
    pub(crate) fn check_paths(&self, topic: Topic) -> Result<(), Error> {
        if self.shard.is_some() && self.settings.save_baseline.is_some() {
            return Err(Error::Input(
                "shards gate against one full baseline; save it from a run without --shard"
                    .to_owned(),
            ));
        }
        self.settings.writer().check(&self.outputs(topic))
    }

    /// The files of the run, and then those of [`Self::files`].
    pub(crate) fn outputs(&self, topic: Topic) -> Vec<(Kind, &Path)> {
        self.settings.outputs().chain(self.files(topic)).collect()
    }

    /// The report files that are asked for. JSON comes last, so that it can tell of any other that
    /// could not be written.
    pub(crate) fn files(&self, topic: Topic) -> Vec<(Kind, &Path)> {
        let ReportArgs { json, junit, markdown, svg, csv, .. } = self.reports;
        // A run writes its own table of cases, as they are judged.
        let grades = if self.settings.csv.is_some() { &None } else { csv };
        let files = [
            (Kind::Svg(topic), svg),
            (Kind::Markdown(topic), markdown),
            (Kind::JUnit, junit),
            (Kind::Grades, grades),
            (Kind::Json(topic), json),
        ];
        files.into_iter().filter_map(|(kind, path)| Some((kind, path.as_deref()?))).collect()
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
