//! What `sweep`, `check` and `run` share: they hand their options to the pipeline, and print its report.

use std::path::Path;

use crate::baseline_file;
use knight_judge::Error;
use knight_judge::baseline::LoadedBaseline;
use knight_judge::cases::{Indexing, Shard};
use knight_judge::counting::Observer;
use knight_judge::judge::Judge;
use knight_judge::pipeline::{Pipeline, SourceOutput};
use knight_judge::reference::Reference;
use knight_judge::report::csv::{self, CaseLog};
use knight_judge::report::{Outcome, RunReport, Subject};
use knight_judge::verdict::{BoundKind, Rule};
use knight_judge::wording::Interface;
use knight_sources::files;

use crate::cli::context::Context;
use crate::cli::options::JudgingArgs;
use crate::cli::publish::publish;
use crate::cli::{output_file, rerun};

const LARGEST_BASELINE: usize = 256 << 20;

/// Takes the claims of a command through the pipeline, and publishes the report.
pub(crate) struct Reporter<'a> {
    pub(crate) subject: Subject,
    pub(crate) shard: Option<Shard>,
    /// The files that the command reads.
    pub(crate) inputs: Vec<&'a Path>,
    args: &'a JudgingArgs,
    context: &'a Context,
}

impl<'a> Reporter<'a> {
    pub(crate) fn new(
        command: &'static str,
        name: String,
        bound_kind: BoundKind,
        args: &'a JudgingArgs,
        context: &'a Context,
    ) -> Self {
        let rule = Rule { tolerances: args.tolerances.get(), bound_kind, ..Rule::default() };
        let subject =
            Subject { command, name, rule, indexing: context.indexing, files: Vec::new() };
        Self { subject, shard: None, inputs: Vec::new(), args, context }
    }

    /// Judges the claims of `source`, and writes every report. Whatever goes wrong is reported too.
    pub(crate) fn run<'b>(
        &self,
        source: impl FnOnce(&Judge<'_>) -> Result<SourceOutput<'b>, Error>,
    ) -> Result<Outcome, Error> {
        let checked = self.check_paths();
        let mut report = match &checked {
            Ok(()) => self.judge(source),
            Err(error) => RunReport::of_error(self.subject.clone(), error),
        };
        // After a program, the inputs are its arguments, which need not be files.
        let is_file = |path: &&&Path| path.is_file() && self.subject.command == "check";
        report
            .subject
            .files
            .extend(self.inputs.iter().filter(is_file).map(|path| files::name(path)));
        publish(report, &self.args.reports, checked.is_ok(), self.context)
    }

    /// Takes `source` through the pipeline, and saves a baseline if one is wanted.
    pub(crate) fn judge<'b>(
        &self,
        source: impl FnOnce(&Judge<'_>) -> Result<SourceOutput<'b>, Error>,
    ) -> RunReport {
        self.try_judge(source)
            .unwrap_or_else(|error| RunReport::of_error(self.subject.clone(), &error))
    }

    fn try_judge<'b>(
        &self,
        source: impl FnOnce(&Judge<'_>) -> Result<SourceOutput<'b>, Error>,
    ) -> Result<RunReport, Error> {
        let (paths, pipeline) = (&self.args.reports, self.pipeline()?);
        let stream = paths.csv.as_deref().map(output_file::Stream::open).transpose()?;
        let write = |line: &str| stream.iter().try_for_each(|stream| stream.write(line));
        write(csv::HEADER)?;
        let log = CaseLog { indexing: self.context.indexing, write: &write };
        let observer = stream.as_ref().map(|_| &log as &dyn Observer);
        let observed = |judge: &Judge<'_>| source(&Judge { observer, ..judge.aside() });
        let (mut report, text) = self.context.work(|progress| pipeline.run(progress, observed))?;

        let finished = stream.map_or(Ok(()), output_file::Stream::finish);
        report.errors.extend(finished.err().map(|error| error.to_string()));
        if let Some((path, baseline)) = paths.baseline.as_deref().zip(pipeline.baseline.as_ref()) {
            let accept =
                rerun::accept(&self.context.words, path, self.subject.command, baseline.coverage());
            let ratchet =
                paths.save_baseline.is_none().then(|| rerun::ratchet(&self.context.words, path));
            baseline_file::advise(&mut report, accept, ratchet);
        }
        if let Some(new) = paths.save_baseline.as_deref().zip(text.as_deref()) {
            let saved = baseline_file::save(
                new,
                paths.baseline.as_deref(),
                &mut report,
                output_file::write,
            );
            report.errors.extend(saved.err().map(|error| error.to_string()));
        }
        Ok(report)
    }

    /// Does `work` that needs the judge and makes no report.
    pub(crate) fn with_judge<T>(
        &self,
        work: impl FnOnce(&Judge<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let pipeline = self.pipeline()?;
        self.context.work(|progress| work(&pipeline.judge(progress)))
    }

    fn pipeline(&self) -> Result<Pipeline, Error> {
        let reports = &self.args.reports;
        let load = |path| {
            LoadedBaseline::new(
                files::name(path),
                files::read_text(path, LARGEST_BASELINE),
                reports.slack,
                Interface::Command,
            )
        };
        Ok(Pipeline {
            subject: self.subject.clone(),
            reference: Reference { kind: self.args.reference.kind(), limits: self.context.limits },
            listed: usize::try_from(reports.max_failures).unwrap_or(usize::MAX),
            baseline: reports.baseline.as_deref().map(load).transpose()?,
            saves_baseline: reports.save_baseline.is_some(),
        })
    }

    /// Refuses reports that could not be written, before any work is done.
    pub(crate) fn check_paths(&self) -> Result<(), Error> {
        let reports = &self.args.reports;
        if self.shard.is_some() && reports.save_baseline.is_some() {
            return Err(Error::Input(
                "shards gate against one full baseline; save it from a run without --shard"
                    .to_owned(),
            ));
        }
        let outputs = [
            &reports.save_baseline,
            &reports.json,
            &reports.junit,
            &reports.markdown,
            &reports.svg,
            &reports.csv,
        ];
        let outputs: Vec<&Path> = outputs.into_iter().filter_map(|path| path.as_deref()).collect();
        // A baseline may be gated on and saved at once. It then counts as an output only.
        let is_saved = |path: &&Path| {
            reports
                .save_baseline
                .as_ref()
                .is_some_and(|saved| baseline_file::is_same_file(path, saved))
        };
        let baseline = reports.baseline.as_deref().filter(|path| !is_saved(path));
        let inputs: Vec<&Path> = self.inputs.iter().copied().chain(baseline).collect();
        output_file::check_outputs(&outputs, &inputs)
    }

    /// The options that make another command judge as this one does.
    pub(crate) fn options(&self) -> Vec<String> {
        let flags = [
            (self.context.indexing == Indexing::One, "--one-based"),
            (!self.context.limits.time_is_limited, "--no-time-limit"),
        ];
        let flags = flags.into_iter().filter(|(given, _)| *given).map(|(_, flag)| flag.to_owned());
        flags.chain(self.subject.rule.options()).collect()
    }
}
