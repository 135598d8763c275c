//! The figures of one implementation, as the table of a comparison or of a folder shows them.

use std::time::Duration;

use knight_accuracy::summary::BoardSummary;
use knight_board::Case;
use knight_judge::case_list::Request;
use knight_judge::cases::{CaseSet, Indexing, sides};
use knight_judge::claim::Precision;
use knight_judge::verdict::Magnitude;
use knight_judge::wording::plural;
use serde_json::Value as Json;

use crate::json;
use crate::plot::Errors;
use crate::{Outcome, RunReport, phrases};

#[derive(Clone, Debug)]
pub struct Implementation {
    pub name: String,
    pub outcome: Outcome,
    pub precision: Precision,
    pub indexing: Indexing,
    pub cases: CaseSet,
    /// For a saved report, the options that choose its cases again, if it records them.
    pub request: Option<Request>,
    /// The number of cases in its range, if it was judged on a sample.
    pub sampled_from: Option<f64>,
    pub failed: u64,
    pub unjudged: u64,
    /// The cases with no finite error.
    pub left_out: u64,
    pub correctly_rounded: u64,
    pub cause: Option<String>,
    pub smallest_failure: Option<Case>,
    pub was_gated: bool,
    /// This and the other errors are in ULPs of `precision`, until `convert_to` is called.
    pub rms: Option<f64>,
    /// How far the RMS of the whole range may be from `rms`, if that is of a sample.
    pub uncertainty: Option<f64>,
    /// The RMS over that of the first implementation of a ranking.
    pub relative: Option<f64>,
    pub drift: Option<f64>,
    pub worst: Option<(f64, Case)>,
    pub by_moves: Vec<Errors>,
    pub elapsed: Option<Duration>,
    pub notes: Vec<String>,
    pub errors: Vec<String>,
    /// Its own JSON report, whose fields are repeated in the JSON of a comparison or a folder.
    pub json: Json,
}

impl Implementation {
    pub fn judged(name: String, report: &RunReport, elapsed: Option<Duration>) -> Self {
        let summary = &report.summary;
        Self {
            name,
            outcome: report.outcome(),
            precision: report.subject.rule.precision,
            indexing: report.subject.indexing,
            cases: BoardSummary::case_set(&summary.boards),
            request: None,
            sampled_from: report.sampled_from(),
            failed: summary.counts.failed,
            unjudged: summary.counts.unjudged,
            left_out: summary.counts.unmeasured,
            correctly_rounded: summary.counts.correctly_rounded,
            cause: summary.diagnosis.as_ref().map(|it| it.cause().name().to_owned()),
            smallest_failure: summary.failures.first().map(|first| first.case),
            was_gated: report.gate.is_some(),
            rms: summary.average.map(|average| average.rms.saturated()),
            uncertainty: summary.uncertainty.map(Magnitude::saturated),
            relative: None,
            drift: report.drift,
            worst: summary.worst.as_ref().map(|worst| (worst.sizes.ulps.saturated(), worst.case)),
            by_moves: Errors::series(summary),
            elapsed,
            notes: phrases::qualifications(report),
            errors: report.errors.clone(),
            json: json::value(report),
        }
        .without_partial_rms()
    }

    /// The RMS of a program that crashed or gave up is that of its easiest cases, so none is shown.
    pub(super) fn without_partial_rms(self) -> Self {
        let is_partial = self.outcome != Outcome::Pass && self.left_out > 0;
        if is_partial { Self { rms: None, uncertainty: None, ..self } } else { self }
    }

    /// The error that names the first difference between its cases and `other` ones, if there is one.
    pub fn other_cases(&self, other: &CaseSet, other_name: &str) -> Option<String> {
        let (board, [ours, theirs]) = self.cases.differences(other).next()?;
        let (name, board, cases) = (&self.name, sides(board), plural(ours, "case"));
        let how = match ours == theirs {
            true => format!("each has {cases} on board {board}, but with other starts or moves"),
            false => format!("on board {board}, the first has {cases} and the second {theirs}"),
        };
        Some(format!(
            "{name} and {other_name} are about different cases: {how}; judge all inputs on the same cases"
        ))
    }

    /// Whether it has a place in a ranking.
    pub(super) fn is_ranked(&self) -> bool {
        self.outcome == Outcome::Pass && self.left_out == 0 && self.rms.is_some()
    }

    /// Whether the cases show that it is more accurate than `other`.
    ///
    /// On a sample, our RMS may be too low and theirs too high. The gap between them has to exceed the
    /// hypotenuse of those two margins (Newcombe, 1998). The ± is the margin above an RMS, and the
    /// margin below is smaller by the factor RMS / (RMS + margin above).
    pub fn beats(&self, other: &Self) -> bool {
        let Some((ours, theirs)) = self.rms.zip(other.rms).filter(|(ours, theirs)| ours < theirs)
        else {
            return false;
        };
        let [above, their_above] = [self, other].map(|one| one.uncertainty.unwrap_or(0.0));
        theirs - ours > above.hypot(their_above * (theirs / (theirs + their_above)))
    }

    /// Sets `relative`, from the RMS of the best implementation.
    pub fn relate_to(&mut self, best: Option<f64>) {
        self.relative = match self.rms.zip(best) {
            Some((rms, best)) if rms == best => Some(1.0),
            both => both.filter(|&(_, best)| best > 0.0).map(|(rms, best)| rms / best),
        };
    }

    /// Gives the errors in ULPs of `unit`.
    pub(super) fn convert_to(&mut self, unit: Precision) {
        let factor = 2f64.powi(unit.bits() as i32 - self.precision.bits() as i32);
        let by_moves =
            self.by_moves.iter_mut().flat_map(|point| [&mut point.rms, &mut point.worst]);
        let worst = self.worst.iter_mut().map(|(ulps, _)| ulps);
        let figures = self.rms.iter_mut().chain(&mut self.uncertainty).chain(worst).chain(by_moves);
        figures.for_each(|ulps| *ulps *= factor);
    }

    /// Why it fails, or else the notes that qualify its pass.
    pub(super) fn named_notes(&self) -> Vec<String> {
        let name = &self.name;
        if let Some(cause) = &self.cause {
            let failed = plural(self.failed, "case");
            return vec![format!("{name} fails {failed}; the likely cause is {cause}.")];
        }
        if self.outcome == Outcome::Fail && self.was_gated {
            return vec![format!("{name} failed the baseline that its run was held to.")];
        }
        let drift = self.drift.map(phrases::drift);
        drift.iter().chain(&self.notes).map(|note| self.named("Note on ", note)).collect()
    }

    /// `text` after `lead` and the name, unless it has the name already.
    pub(super) fn named(&self, lead: &str, text: &str) -> String {
        if text.contains(&self.name) {
            text.to_owned()
        } else {
            format!("{lead}{}: {text}", self.name)
        }
    }
}
