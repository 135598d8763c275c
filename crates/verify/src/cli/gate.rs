//! What `sweep`, `check` and `run` do before and after judging: baselines and reports.

use std::io::Read;
use std::path::Path;

use super::options::{Format, GateArgs, ReportArgs};
use super::{Context, files, terminal};
use crate::Error;
use crate::baseline::{Baseline, Coverage};
use crate::court::Court;
use crate::judge::{Evaluation, Rule};
use crate::reference::Reference;
use crate::report::{annotations, chart, escape, json, junit, markdown, text};
use crate::shard::Shard;
use crate::summary::{Outcome, Summary};

const LARGEST_BASELINE: u64 = 256 << 20;

/// One of the three commands, before it begins.
pub(super) struct Gate<'a> {
    pub(super) command: &'static str,
    /// What is judged, in words.
    pub(super) subject: String,
    pub(super) args: &'a GateArgs,
    pub(super) evaluation: Evaluation,
    pub(super) shard: Option<Shard>,
    /// The files that the command reads.
    pub(super) inputs: Vec<&'a Path>,
}

/// The baseline of a run, if it has one.
pub(super) struct Standard<'a>(Option<(&'a Path, Baseline)>);

impl Standard<'_> {
    pub(super) fn coverage(&self) -> Option<&Coverage> {
        self.0.as_ref().map(|(_, baseline)| &baseline.coverage)
    }

    /// Refuses a baseline about other cases.
    pub(super) fn expect(
        &self,
        test: impl FnOnce(&Baseline) -> Result<(), String>,
    ) -> Result<(), Error> {
        self.0
            .as_ref()
            .map_or(Ok(()), |(path, baseline)| test(baseline).map_err(|why| unusable(path, &why)))
    }

    fn compare(&self, summary: &mut Summary) {
        match self
            .0
            .as_ref()
            .map(|(path, baseline)| baseline.changes(summary).map_err(|why| unusable(path, &why)))
        {
            Some(Ok(changes)) => summary.changes = Some(changes),
            Some(Err(error)) => summary.errors.push(error.to_string()),
            None => {}
        }
    }
}

impl Gate<'_> {
    /// Has `judge` do the work, then gates, saves and reports. Whatever goes wrong is reported too.
    pub(super) fn run(
        &self,
        context: &Context,
        judge: impl FnOnce(&Court<'_>, &Standard<'_>) -> Result<(Summary, Coverage), Error>,
    ) -> Result<Outcome, Error> {
        let reports = &self.args.reports;
        let writable = self.check_paths();
        let judged = writable.clone().and_then(|()| {
            let standard = Standard(
                reports
                    .baseline
                    .as_deref()
                    .map(|path| Ok::<_, Error>((path, read_baseline(path)?)))
                    .transpose()?,
            );
            let (mut summary, coverage) = context.work(|progress| {
                let rule =
                    Rule { tolerances: self.args.tolerances.get(), evaluation: self.evaluation };
                let reference =
                    Reference { kind: self.args.reference.kind(), limits: context.limits };
                let listed = usize::try_from(reports.max_failures).unwrap_or(usize::MAX);
                judge(
                    &Court {
                        rule,
                        reference,
                        listed,
                        has_baseline: reports.baseline.is_some() || reports.save_baseline.is_some(),
                        progress,
                    },
                    &standard,
                )
            })?;
            if summary.errors.is_empty() {
                standard.compare(&mut summary);
            }
            if let Some(path) =
                reports.save_baseline.as_deref().filter(|_| summary.outcome() != Outcome::Error)
            {
                let saved = files::write(path, &Baseline::new(&summary, coverage).to_string());
                summary.errors.extend(saved.err().map(|error| error.to_string()));
            }
            Ok(summary)
        });
        let summary = judged.unwrap_or_else(|error| Summary {
            errors: vec![error.to_string()],
            ..Summary::default()
        });
        let mut summary = Summary {
            command: self.command,
            subject: self.subject.clone(),
            tolerances: self.args.tolerances.get().options(),
            base: context.base,
            ..summary
        };
        if writable.is_ok() {
            write_reports(reports, &mut summary);
        }
        print(reports.format, &summary, context)?;
        Ok(summary.outcome())
    }

    fn check_paths(&self) -> Result<(), Error> {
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
        ];
        let outputs: Vec<&Path> = outputs.into_iter().filter_map(|path| path.as_deref()).collect();
        let inputs: Vec<&Path> =
            self.inputs.iter().copied().chain(reports.baseline.as_deref()).collect();
        files::check_outputs(&outputs, &inputs)
    }

    /// The options that make another command judge as this one does.
    pub(super) fn judging_options(&self, context: &Context) -> Vec<String> {
        let flags = [
            (context.base == crate::base::Base::One, "--one-based"),
            (!context.limits.time_is_limited, "--no-time-limit"),
        ];
        let flags = flags.into_iter().filter(|(given, _)| *given).map(|(_, flag)| flag.to_owned());
        flags.chain(self.args.tolerances.get().options()).collect()
    }
}

fn read_baseline(path: &Path) -> Result<Baseline, Error> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_BASELINE).read_to_end(&mut bytes));
    read.map_err(|error| {
        unusable(path, &format!("cannot be read: {error}; record one with --save-baseline"))
    })?;
    crate::table::decode::text(&bytes).parse().map_err(|why: String| unusable(path, &why))
}

fn unusable(path: &Path, why: &str) -> Error {
    Error::Input(format!("the baseline {} {why}", files::name(path)))
}

/// The JSON report comes last, so that it tells of any other that could not be written.
fn write_reports(reports: &ReportArgs, summary: &mut Summary) {
    type Render = fn(&Summary) -> Result<String, Error>;
    let renderers: [(_, Render); 4] = [
        (&reports.svg, |summary| Ok(chart::render(summary))),
        (&reports.markdown, |summary| Ok(markdown::render(summary))),
        (&reports.junit, junit::render),
        (&reports.json, |summary| Ok(json::summary(summary))),
    ];
    for (path, render) in renderers {
        if let Some(Err(error)) = path.as_ref().map(|path| files::write(path, &render(summary)?)) {
            summary.errors.push(error.to_string());
        }
    }
}

fn print(format: Format, summary: &Summary, context: &Context) -> Result<(), Error> {
    summary.errors.iter().for_each(|error| terminal::complain(error));
    if std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
        terminal::print_aside(&annotations::render(summary));
    }
    // A note may qualify a pass, so it is no mere remark.
    if format == Format::Text && context.terminal.quiet && summary.outcome() == Outcome::Pass {
        summary.notes.iter().for_each(|note| terminal::print_aside(&(escape::line(note) + "\n")));
    }
    terminal::print(&match format {
        Format::Json => json::summary(summary),
        Format::Text if summary.boards.is_empty() => String::new(),
        Format::Text if context.terminal.quiet => text::verdict(summary, context.terminal.color),
        Format::Text => text::render(summary, context.terminal.color),
    })
}
