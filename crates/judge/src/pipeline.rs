//! The one path from any source of claims to a report, for the commands and the library alike.

use std::sync::Arc;

use crate::Error;
use crate::baseline::{Baseline, Build, Coverage, LoadedBaseline};
use crate::case_list::CaseList;
use crate::cases::Brought;
use crate::claim::Claim;
use crate::counting::{ErrorMap, Observer, Tally, TallyEntry};
use crate::judge::Judge;
use crate::parallel::Progress;
use crate::reference::Reference;
use crate::report::{Outcome, RunReport, Subject};
use crate::summary::{BoardSummary, Reproduce, SampleErrors, Summary};
use crate::yardstick::{Effort, drift};

const BOUNDED_ERROR: &str = "Some starts are so far from every edge that the answer is within 1e-34 \
    of 1. The error that is given for a result of 1 there is an upper bound.";

/// All that is decided about a run before it begins.
#[derive(Default)]
pub struct Pipeline {
    pub subject: Subject,
    pub reference: Reference,
    /// How many failures to list.
    pub listed: usize,
    pub baseline: Option<LoadedBaseline>,
    pub saves_baseline: bool,
    /// What the yardstick of the report may cost.
    pub effort: Effort,
    /// Whether the report is to have the error of each square, if the cases are one whole board.
    pub maps_errors: bool,
}

/// What a source hands back once it has judged its claims.
#[derive(Default)]
pub struct SourceOutput<'a> {
    pub tally: Tally,
    pub coverage: Coverage,
    /// Its cases, if it was not asked a list.
    pub cases: Brought,
    /// What the reader should know, such as a line that was passed over.
    pub notes: Vec<String>,
    /// What could not be judged, and why.
    pub errors: Vec<String>,
    pub reproduce: Option<Reproduce<'a>>,
    pub build: Build,
    /// The function of a solution file that the results come from.
    pub function: Option<String>,
}

impl Pipeline {
    /// The judge that a source is given.
    pub fn judge<'a>(&'a self, progress: &'a Progress) -> Judge<'a> {
        Judge {
            rule: self.subject.rule.clone(),
            reference: self.reference,
            listed: self.listed,
            baseline: self.baseline.as_ref(),
            needs_fingerprints: self.saves_baseline || self.baseline.is_some(),
            most_named: self.effort.most_cases(),
            progress,
            observer: None,
            error_map: None,
        }
    }

    /// Has `source` judge its claims, sums them up, and compares them with the baseline.
    ///
    /// Also gives the text of a new baseline, if one is wanted and the run passed.
    pub fn run<'a>(
        &self,
        progress: &Progress,
        source: impl FnOnce(&Judge<'_>) -> Result<SourceOutput<'a>, Error>,
    ) -> Result<(RunReport, Option<String>), Error> {
        self.run_on(None, Vec::new(), progress, source)
    }

    /// The same for a source that is asked the cases of `list`. `observers` see each case.
    pub fn run_on<'a>(
        &self,
        list: Option<&CaseList>,
        observers: Vec<&dyn Observer>,
        progress: &Progress,
        source: impl FnOnce(&Judge<'_>) -> Result<SourceOutput<'a>, Error>,
    ) -> Result<(RunReport, Option<String>), Error> {
        let rule = &self.subject.rule;
        self.baseline.iter().try_for_each(|baseline| baseline.expect_rule(rule))?;
        // The same answers have the same RMS however they come, so a baseline lends its weights.
        let recorded = self.baseline.as_ref().map(LoadedBaseline::coverage);
        let weighted = recorded.filter(|it| !it.weights.is_empty()).cloned().or_else(|| {
            let listed = list?.coverage.clone();
            Some(if recorded.is_some() {
                Coverage { weights: Vec::new(), ..listed }
            } else {
                listed
            })
        });
        let (judge, sample) = (self.judge(progress), weighted.as_ref().and_then(SampleErrors::new));
        let mut observers = Observers(observers);
        observers.0.extend(sample.as_ref().map(|it| it as &dyn Observer));
        let observer = (!observers.0.is_empty()).then_some(&observers as &dyn Observer);
        let map = self.maps_errors.then(ErrorMap::default);
        let SourceOutput {
            tally,
            coverage,
            cases,
            mut notes,
            mut errors,
            reproduce,
            build,
            function,
        } = source(&Judge { observer, error_map: map.as_ref(), ..judge.aside() })?;
        let coverage = weighted.clone().unwrap_or(coverage);
        notes.splice(..0, list.iter().flat_map(|list| list.notes.iter().cloned()));
        notes.extend(tally.has_bounded_error().then(|| BOUNDED_ERROR.to_owned()));
        let estimate = sample.map(SampleErrors::finish);
        let summary = Summary::new(&judge, &tally, estimate.as_ref(), reproduce.as_ref())?;
        let mut second_count = BoardSummary::list(&judge, &tally.second_count, None)?;
        if let Some((estimate, baseline)) = estimate.zip(self.baseline.as_ref()) {
            estimate.weigh(&mut second_count, |case| !baseline.unmeasured.contains(case));
        }
        let mut brought = cases.listed(judge.most_named).map(CaseList::brought);
        brought.iter_mut().for_each(|list| list.coverage = weighted.clone().unwrap_or_default());
        let listed = list.or(brought.as_ref()).filter(|_| !summary.is_plainly_wrong());
        let yardstick = listed.and_then(|it| it.yardstick(rule.precision, self.effort));
        let gate = self.baseline.as_ref().filter(|_| errors.is_empty()).and_then(|baseline| {
            let all = list.iter().flat_map(|it| it.cases.iter().copied()).chain(cases.cases());
            let gate =
                baseline.gate(&judge, all, &summary.boards, &second_count, yardstick.as_deref());
            match gate {
                // Wrong results fail the run, whatever the gate would have said.
                Err(Error::Limit(_)) if summary.counts.failed > 0 => None,
                gate => gate.inspect_err(|error| errors.push(error.to_string())).ok(),
            }
        });
        let drift = drift(&summary, yardstick.as_deref()).filter(|_| !summary.is_plainly_wrong());
        let board_errors = map.and_then(|map| map.finish(summary.counts.cases())).map(Arc::new);
        let subject = self.subject.clone();
        let report = RunReport {
            subject,
            function,
            build,
            summary,
            coverage,
            brought,
            yardstick,
            drift,
            board_errors,
            gate,
            notes,
            saving: None,
            errors,
        };
        let record = || {
            Baseline::new(&report.summary, report.coverage.clone(), rule.precision, &report.build)
        };
        let saved = (self.saves_baseline && report.outcome() == Outcome::Pass)
            .then(|| record().to_string());
        Ok((report, saved))
    }
}

struct Observers<'a>(Vec<&'a dyn Observer>);

impl Observer for Observers<'_> {
    fn observe(&self, judge: &Judge<'_>, claim: &Claim, entry: &TallyEntry) -> Result<(), Error> {
        self.0.iter().try_for_each(|observer| observer.observe(judge, claim, entry))
    }
}
