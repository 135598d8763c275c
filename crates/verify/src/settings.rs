//! The options of a run, as the command and both libraries fill them in.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use knight_accuracy::baseline::{Allowance, Slack};
use knight_accuracy::yardstick::{Effort, Yardstick};
use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::claim::Precision;
use knight_judge::limits::Limits;
use knight_judge::reference::Reference;
use knight_judge::verdict::Rule;
use knight_judge::wording::Interface;
use knight_report::Subject;

use crate::output_file::{Writer, is_same_file};
use crate::output_kind::Kind;

/// A field with no comment means what the command's option of that name means.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// What is judged, and by which rule.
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
    /// Writes the output files.
    pub writer: Writer,
    /// Advice repeats the command line. A library has none.
    pub(crate) command_line: Option<CommandLine>,
    /// One for each float type. Runs with clones of these settings have the same cases, as the files of
    /// a folder do, and so share them.
    pub(crate) yardsticks: Arc<[OnceLock<Option<Arc<Yardstick>>>; Precision::ALL.len()]>,
}

/// The words of a command line, quoted for the shell and without the options that name outputs.
#[derive(Clone, Debug, Default)]
pub(crate) struct CommandLine {
    /// From `verify` on, all that belongs to none of the other parts.
    pub(crate) start: Vec<String>,
    /// The options that choose cases.
    pub(crate) selection: Vec<String>,
    /// `--slack` or `--strict`.
    pub(crate) allowance: Vec<String>,
    /// `--` and what follows it.
    pub(crate) end: Vec<String>,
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

    pub(crate) fn allowance(&self) -> Result<Allowance, Error> {
        let problem = match (self.slack, self.strict, &self.baseline) {
            (None, false, _) => return Ok(Allowance::Unmeasured),
            (_, is_strict, None) => format!(
                "{} needs a baseline; add {}",
                if is_strict { "strict" } else { "slack" },
                self.subject.rule.interface.option("baseline", "FILE")
            ),
            (Some(_), true, _) => "a strict gate has no slack; leave out one of the two".to_owned(),
            (slack, ..) => return Ok(slack.map_or(Allowance::Strict, Allowance::Given)),
        };
        Err(Error::Input(problem))
    }

    /// The errors of plain loops on the cases of `list`, unless they cost too much.
    pub(crate) fn yardstick(
        &self,
        list: &CaseList,
        precision: Precision,
    ) -> Option<Arc<Yardstick>> {
        let make = || Yardstick::new(list.weighted(), precision, self.effort).map(Arc::new);
        self.yardsticks[precision as usize].get_or_init(make).clone()
    }

    /// The files that the run itself writes.
    pub(crate) fn outputs(&self) -> impl Iterator<Item = (Kind, &Path)> {
        let own = [(Kind::Baseline, &self.save_baseline), (Kind::Cases, &self.csv)];
        own.into_iter().filter_map(|(kind, path)| Some((kind, path.as_deref()?)))
    }

    /// Whether the baseline is gated on and saved at once.
    pub(crate) fn is_ratchet(&self) -> bool {
        let both = self.baseline.as_ref().zip(self.save_baseline.as_ref());
        both.is_some_and(|(gated, saved)| is_same_file(gated, saved))
    }

    /// The writer, which also knows the baseline as an input unless that is to be replaced.
    pub(crate) fn writer(&self) -> Writer {
        let mut writer = self.writer.clone();
        writer.inputs.extend(self.baseline.clone().filter(|_| !self.is_ratchet()));
        writer
    }
}
