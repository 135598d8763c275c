//! What every format of report is made from.

use std::sync::Arc;

use knight_accuracy::baseline::{Build, Change, Gate, Trend};
use knight_accuracy::summary::Summary;
use knight_accuracy::yardstick::Yardstick;
use knight_judge::Error;
use knight_judge::cases::{Coverage, Indexing};
use knight_judge::counting::BoardErrors;
use knight_judge::verdict::Rule;

/// The verdict of a run, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Pass,
    Fail,
    Error,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Error => "error",
        }
    }
}

/// What is judged, and by which rule.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    /// The subcommand that judges.
    pub command: &'static str,
    /// In words, not escaped.
    pub name: String,
    /// The files that hold the results or the solution, for annotations.
    pub files: Vec<String>,
    pub rule: Rule,
    pub indexing: Indexing,
    /// Whether the user has said how many failures to list. Otherwise a text lists a few of each kind.
    pub lists_all: bool,
    /// Whether the text of a pass has every figure.
    pub is_verbose: bool,
}

#[derive(Clone, Debug, Default)]
pub struct RunReport {
    pub subject: Subject,
    /// For a solution file, the function that was called.
    pub function: Option<String>,
    pub build: Build,
    pub summary: Summary,
    /// How the cases were chosen.
    pub coverage: Coverage,
    /// The errors of plain loops on the same cases, unless they cost too much.
    pub yardstick: Option<Arc<Yardstick>>,
    /// By how many ULPs the signed error grows with each move, if it clearly does.
    pub drift: Option<f64>,
    /// The error of each square, if it was asked for and the cases are one whole board at one k.
    pub board_errors: Option<Arc<BoardErrors>>,
    /// The run beside its baseline, if there is one.
    pub gate: Option<Gate>,
    pub rerun: Option<Rerun>,
    pub notes: Vec<String>,
    pub saving: Option<Saving>,
    /// What could not be judged or written, and why.
    pub errors: Vec<String>,
}

/// What to run to replace the baseline of a gate.
#[derive(Clone, Debug)]
pub struct Rerun {
    /// Saves this run as the baseline.
    pub accept: String,
    /// Gates as this run did, and saves the run only if it passes.
    pub ratchet: String,
}

/// The baseline that a run saves if it passes.
#[derive(Clone, Debug)]
pub struct Saving {
    /// The name of its file.
    pub name: String,
    /// The figures of the baseline that is there now beside those of the new one, if there is one.
    pub replaces: Option<String>,
    /// Whether the file stays, because the run was gated on it and has larger errors.
    pub is_kept: bool,
}

impl RunReport {
    /// The report of a run that `error` ended.
    pub fn of_error(subject: Subject, error: &Error) -> Self {
        Self { subject, errors: vec![error.to_string()], ..Self::default() }
    }

    /// The number of cases in the range, if only a sample of them was judged.
    pub fn sampled_from(&self) -> Option<f64> {
        let sampled = self.coverage.selection.as_ref().filter(|it| it.sample.is_some());
        Some(sampled?.range.count()).filter(|&all| all > self.summary.counts.cases() as f64)
    }

    /// The boards that differ from the baseline, in order.
    pub fn changes(&self) -> &[Change] {
        self.gate.as_ref().map_or(&[], |gate| &gate.changes)
    }

    pub fn regressions(&self) -> impl Iterator<Item = &Change> {
        self.changes().iter().filter(|change| change.trend == Trend::Regressed)
    }

    pub fn fails_gate(&self) -> bool {
        self.gate.as_ref().is_some_and(|gate| !gate.passes)
    }

    pub fn outcome(&self) -> Outcome {
        if !self.errors.is_empty() {
            Outcome::Error
        } else if self.summary.counts.failed > 0 || self.fails_gate() {
            Outcome::Fail
        } else if self.summary.counts.unjudged > 0 || self.summary.counts.passed == 0 {
            Outcome::Error
        } else {
            Outcome::Pass
        }
    }
}
