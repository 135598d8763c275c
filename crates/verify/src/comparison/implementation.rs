//! The figures of one implementation, read from its JSON report.

use std::time::Duration;

use knight_board::{Board, Case, Square};
use knight_judge::claim::Precision;
use knight_judge::report::{Outcome, RunReport};
use serde_json::Value as Json;

use super::case_set::CaseSet;
use crate::output::json;
use crate::output::plot::Errors;

#[derive(Clone, Debug)]
pub(crate) struct Implementation {
    pub(crate) name: String,
    pub(crate) report: Json,
    pub(crate) cases: CaseSet,
    pub(super) outcome: Outcome,
    pub(super) precision: Precision,
    /// The errors are in ULPs, of `precision` until they are converted.
    pub(super) rms: Option<f64>,
    pub(super) worst: Option<(f64, Case)>,
    pub(super) by_moves: Vec<Errors>,
    /// The cases with no finite error.
    pub(super) left_out: u64,
    /// The share of the cases that are correctly rounded.
    pub(super) rounded: f64,
    /// A saved report has neither of these.
    pub(super) kurtosis: Option<f64>,
    pub(super) elapsed: Option<Duration>,
}

impl Implementation {
    pub(crate) fn judged(name: String, report: &RunReport, elapsed: Option<Duration>) -> Self {
        let read =
            Self::saved(name, json::value(report)).expect("we read the reports that we write");
        Self { kurtosis: Some(report.summary.errors.kurtosis()), elapsed, ..read }
    }

    /// Reads a report of `sweep`, `check` or `run`, of any release.
    pub(crate) fn saved(name: String, report: Json) -> Option<Self> {
        let outcomes = [Outcome::Pass, Outcome::Fail, Outcome::Error];
        let board = |fields: &Json| {
            let digest =
                fields["covers"].as_str().and_then(|hex| u64::from_str_radix(hex, 16).ok());
            Some((board(fields)?, (whole(&fields["cases"])?, digest)))
        };
        let errors = |fields: &Json| {
            let [rms, worst] =
                ["rms_ulps", "worst_ulps"].map(|name| error(&fields[name]).unwrap_or(0.0));
            let moves = (whole(&fields["k"])? as f64).midpoint(whole(&fields["last_k"])? as f64);
            Some(Errors {
                moves,
                finite: whole(&fields["cases"])?,
                infinite: whole(&fields["infinite"])?,
                rms,
                worst,
            })
        };
        let cases = whole(&report["cases"])?;
        Some(Self {
            name,
            cases: CaseSet(report["boards"].as_array()?.iter().map(board).collect::<Option<_>>()?),
            outcome: outcomes.into_iter().find(|outcome| report["verdict"] == outcome.name())?,
            precision: report["float"].as_str().map_or(Some(Precision::F64), Precision::named)?,
            rms: error(&report["rms_ulps"]),
            worst: error(&report["worst"]["ulps"]).zip(case(&report["worst"]["case"])),
            by_moves: list(&report["by_k"]).map(errors).collect::<Option<_>>()?,
            left_out: whole(&report["rms_left_out"]).unwrap_or(0),
            rounded: whole(&report["correctly_rounded"])? as f64 / cases.max(1) as f64,
            kurtosis: None,
            elapsed: None,
            report,
        })
    }

    /// Gives the errors in ULPs of `unit`.
    pub(super) fn convert_to(&mut self, unit: Precision) {
        let factor = 2f64.powi(unit.bits() as i32 - self.precision.bits() as i32);
        let by_moves =
            self.by_moves.iter_mut().flat_map(|point| [&mut point.rms, &mut point.worst]);
        let worst = self.worst.iter_mut().map(|(ulps, _)| ulps);
        self.rms.iter_mut().chain(worst).chain(by_moves).for_each(|ulps| *ulps *= factor);
    }

    /// What could not be judged, with the name of the implementation.
    pub(crate) fn errors(&self) -> impl Iterator<Item = String> {
        let named = |text: &str| {
            if text.contains(&self.name) {
                text.to_owned()
            } else {
                format!("{}: {text}", self.name)
            }
        };
        list(&self.report["errors"]).filter_map(Json::as_str).map(named)
    }

    /// Why it fails, or else the notes that qualify its pass.
    pub(super) fn notes(&self) -> Vec<String> {
        let (name, report) = (&self.name, &self.report);
        if let Some(cause) = report["cause"].as_str() {
            let failed =
                knight_judge::wording::plural(whole(&report["failed"]).unwrap_or(0), "case");
            return vec![format!("{name} fails {failed}; the likely cause is {cause}.")];
        }
        if self.outcome == Outcome::Fail && report["baseline"].is_object() {
            return vec![format!("{name} failed the baseline that its run was held to.")];
        }
        let named = |note: &str| {
            if note.contains(name) { note.to_owned() } else { format!("Note on {name}: {note}") }
        };
        list(&report["notes"]).filter_map(Json::as_str).map(named).collect()
    }

    /// The number of cases in its range, if it is of a sample.
    #[cfg(feature = "cli")]
    pub(crate) fn sampled_from(&self) -> Option<f64> {
        let all = &self.report["sampled_from"];
        all.as_f64().or_else(|| error(all))
    }

    /// Its boards, and its numbers of moves or else the default ones.
    #[cfg(feature = "cli")]
    pub(crate) fn range(&self) -> Option<knight_judge::cases::Range> {
        let run =
            |point: &Json| Some(format!("{}-{}", whole(&point["k"])?, whole(&point["last_k"])?));
        let moves = list(&self.report["by_k"]).map(run).collect::<Option<Vec<_>>>()?.join(",");
        let boards = knight_judge::cases::Boards::new(self.cases.0.keys().copied()).ok()?;
        Some(knight_judge::cases::Range { boards, moves: moves.parse().unwrap_or_default() })
    }
}

fn list(items: &Json) -> impl Iterator<Item = &Json> {
    items.as_array().into_iter().flatten()
}

fn whole(number: &Json) -> Option<u64> {
    number.as_u64().or_else(|| number.as_str()?.parse().ok())
}

/// An error that is past the range of f64 becomes its largest number, since it is not infinite.
fn error(figure: &Json) -> Option<f64> {
    let text = figure.as_str()?;
    let error = text.parse::<f64>().ok().filter(|error| *error >= 0.0)?;
    Some(if text == "inf" { error } else { error.min(f64::MAX) })
}

fn board(fields: &Json) -> Option<Board> {
    Board::new(whole(&fields["rows"])?, whole(&fields["cols"])?).ok()
}

fn case(fields: &Json) -> Option<Case> {
    let start = Square::new(whole(&fields["row"])?, whole(&fields["col"])?);
    Case::new(board(fields)?, whole(&fields["k"])?, start).ok()
}
