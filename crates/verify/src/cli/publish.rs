//! Writes the report files of a command, and prints its result.

use knight_judge::Error;
use knight_report::junit;
use knight_report::{Outcome, RunReport, escape, phrases, text};
use knight_report::{chart, json, markdown};

use super::annotations;
use super::options::Format;
use super::reporter::Reporter;
use super::terminal;
use crate::output_kind::{Kind, Topic};
use crate::source::Source;

/// The result of a command, in each format. The options refuse a format that it does not have.
pub(crate) trait Document {
    const TOPIC: Topic = Topic::Run;

    fn outcome(&self) -> Outcome;
    fn errors(&mut self) -> &mut Vec<String>;
    fn json(&self) -> String;
    fn markdown(&self) -> String;
    fn junit(&self) -> Option<Result<String, Error>> {
        None
    }
    fn svg(&self) -> Option<String> {
        None
    }
    fn grades(&self) -> Option<String> {
        None
    }
    fn annotations(&self) -> String;
    /// What goes to standard output, and the notes that go to standard error.
    fn text(&self, terminal: &terminal::Terminal) -> (String, Vec<String>);
}

impl Reporter<'_> {
    /// Judges `source`, and writes every report. Whatever goes wrong is reported too.
    pub(crate) fn run(&self, source: &mut impl Source) -> Result<Outcome, Error> {
        let checked = self.check_paths(Topic::Run);
        match checked.clone().and_then(|()| self.judge(source)) {
            Ok(mut judged) => {
                let outcome = publish(&mut judged.report, self, true)?;
                judged.save_baseline(&self.settings.writer).map(|()| outcome)
            }
            Err(error) => publish(&mut self.report_of(&error), self, checked.is_ok()),
        }
    }
}

/// Writes the report files, and then prints `document`. If the paths were refused, the others still
/// get that error, so that none keeps the verdict of an earlier run.
pub(crate) fn publish<D: Document>(
    document: &mut D,
    reporter: &Reporter<'_>,
    paths_are_checked: bool,
) -> Result<Outcome, Error> {
    let Reporter { reports: args, context, settings, .. } = reporter;
    let (writer, outputs) = (settings.writer(), reporter.outputs(D::TOPIC));
    let mut files = reporter.files(D::TOPIC);
    files.retain(|&(kind, path)| {
        paths_are_checked || writer.check_among(kind, path, &outputs).is_ok()
    });
    for (kind, path) in files {
        let text = match kind {
            Kind::Svg(_) => document.svg().map(Ok),
            Kind::Markdown(_) => Some(Ok(document.markdown())),
            Kind::JUnit => document.junit(),
            Kind::Grades => document.grades().map(Ok),
            _ => Some(Ok(document.json())),
        };
        let error = text.and_then(|text| text.and_then(|it| writer.write(kind, path, &it)).err());
        document.errors().extend(error.map(|error| error.to_string()));
    }

    document.errors().iter().for_each(|error| terminal::complain(error));
    if terminal::is_github_actions() {
        terminal::print_aside(&document.annotations());
    }
    let (text, notes) = match args.format {
        Format::Json => (document.json(), Vec::new()),
        Format::Text => document.text(&context.terminal),
    };
    terminal::print(&text)?;
    notes.iter().for_each(|note| terminal::print_aside(&(escape::line(note) + "\n")));
    Ok(document.outcome())
}

impl Document for RunReport {
    fn outcome(&self) -> Outcome {
        self.outcome()
    }

    fn errors(&mut self) -> &mut Vec<String> {
        &mut self.errors
    }

    fn json(&self) -> String {
        json::render(self)
    }

    fn markdown(&self) -> String {
        markdown::render(self)
    }

    fn junit(&self) -> Option<Result<String, Error>> {
        Some(junit::render(self))
    }

    fn svg(&self) -> Option<String> {
        Some(chart::render(self))
    }

    fn annotations(&self) -> String {
        annotations::render(self)
    }

    fn text(&self, terminal: &terminal::Terminal) -> (String, Vec<String>) {
        if self.summary.boards.is_empty() {
            return Default::default();
        }
        if !terminal.quiet {
            return (text::render(self, terminal.color), Vec::new());
        }
        let notes = match self.outcome() {
            Outcome::Pass => phrases::qualifications(self),
            _ => Vec::from_iter(phrases::saving(self)),
        };
        (text::verdict(self, terminal.color), notes)
    }
}
