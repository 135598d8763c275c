//! What the library tells of several functions that were judged on the same cases.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use knight_judge::case_list::CaseList;
use knight_machine::in_default_mode;
use knight_report::Outcome;

use crate::comparison::{Implementation, Ranking, rank};
use crate::report::Report;
use crate::settings::Settings;

/// What [`Validator::compare`](crate::Validator::compare) found. It is displayed as the table that
/// `verify compare` prints.
#[derive(Clone, Debug)]
pub struct Comparison {
    ranking: Ranking,
    reports: Vec<(String, Report)>,
}

impl Comparison {
    /// Ranks the named reports, each with the time that its function took on `list`.
    pub(crate) fn new(
        reports: Vec<(String, Report, Duration)>,
        list: &Arc<CaseList>,
        settings: &Settings,
    ) -> Self {
        let judged = reports.iter().map(|(name, report, time)| {
            Implementation::judged(name.clone(), &report.0, Some(*time))
        });
        let ranking = rank(judged.collect(), Some(list), settings);
        let mut reports: Vec<_> =
            reports.into_iter().map(|(name, report, _)| (name, report)).collect();
        reports.sort_by_key(|(name, _)| {
            ranking.implementations.iter().position(|one| one.name == *name)
        });
        Self { ranking, reports }
    }

    /// Whether every function passed on every case.
    pub fn passed(&self) -> bool {
        self.ranking.outcome() == Outcome::Pass
    }

    /// The name of the most accurate function, if the cases show one to be so.
    pub fn winner(&self) -> Option<&str> {
        in_default_mode(|| self.ranking.winner()).map(|winner| winner.name.as_str())
    }

    /// The name and the report of each function, the smallest RMS error first.
    pub fn reports(&self) -> impl Iterator<Item = (&str, &Report)> {
        self.reports.iter().map(|(name, report)| (name.as_str(), report))
    }

    /// The comparison as `verify compare --json` writes it.
    pub fn to_json(&self) -> String {
        in_default_mode(|| self.ranking.json())
    }

    /// The table as `verify compare --markdown` writes it.
    pub fn to_markdown(&self) -> String {
        in_default_mode(|| self.ranking.markdown())
    }

    /// The RMS error of each function against k, as `verify compare --svg` draws it.
    pub fn to_svg(&self) -> String {
        in_default_mode(|| self.ranking.svg())
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&in_default_mode(|| self.ranking.text(false)))
    }
}
