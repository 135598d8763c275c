//! Judges the answers of functions, for both libraries.

use std::time::Duration;

use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::claim::Claim;
use knight_judge::counting::Observer;
use knight_judge::parallel::Progress;
use knight_judge::pipeline::SourceOutput;

use crate::compared::Comparison;
use crate::report::Report;
use crate::run::{Judged, Run};

/// What one function of a comparison returned, and how long it took.
pub struct Answers {
    pub name: String,
    pub claims: Vec<Claim>,
    pub elapsed: Duration,
}

impl Run {
    /// Judges a function's answers to `list`. An error from `observer` ends the work.
    pub fn judge_claims(
        &self,
        list: &CaseList,
        mut claims: Vec<Claim>,
        observer: Option<&dyn Observer>,
    ) -> Result<Judged, Error> {
        self.judge_watched(Some(list), observer, &Progress::default(), |judge| {
            Ok(SourceOutput { tally: judge.judge_all(&mut claims)?, ..SourceOutput::default() })
        })
    }

    /// Judges and ranks the answers of several functions to `list`.
    pub fn compare(
        &self,
        list: &CaseList,
        answers: Vec<Answers>,
        observer: Option<&dyn Observer>,
    ) -> Result<Comparison, Error> {
        if answers.is_empty() {
            return Err(Error::Input("there is nothing to compare; give a function".to_owned()));
        }
        let judge = |Answers { name, claims, elapsed }| {
            let mut report = self.judge_claims(list, claims, observer)?.report;
            report.subject.name.clone_from(&name);
            Ok((name, Report(report), elapsed))
        };
        let reports = answers.into_iter().map(judge).collect::<Result<_, Error>>()?;
        Ok(Comparison::new(reports, list, self.pipeline.reference))
    }
}
