//! The one path from any source of claims to a report, for the commands and the library alike.

use std::sync::Arc;

use knight_board::Case;

use crate::Error;
use crate::baseline::{Baseline, Build, Coverage, LoadedBaseline};
use crate::case_list::CaseList;
use crate::claim::Claim;
use crate::counting::{ErrorMap, Observer, Tally, TallyEntry};
use crate::judge::Judge;
use crate::parallel::Progress;
use crate::reference::Reference;
use crate::report::{Outcome, RunReport, Subject};
use crate::summary::{BoardSummary, Reproduce, SampleErrors, Summary};
use crate::yardstick::{Effort, Yardstick, drift};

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
    /// What a yardstick may cost, unless the gate needs one.
    pub effort: Effort,
    /// Whether the report is to have the error of each square, if the cases are one whole board.
    pub maps_errors: bool,
}

/// What a source hands back once it has judged its claims.
#[derive(Default)]
pub struct SourceOutput<'a> {
    pub tally: Tally,
    pub coverage: Coverage,
    /// Its cases in any order, if it was not asked a list and they are few enough to name.
    pub cases: Vec<Case>,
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
            most_named: self.effort().most_cases(),
            progress,
            observer: None,
            error_map: None,
        }
    }

    fn effort(&self) -> Effort {
        let is_needed = self.baseline.as_ref().is_some_and(LoadedBaseline::needs_yardstick);
        if is_needed { Effort::Gate } else { self.effort }
    }

    /// The errors of plain loops on those cases of `list` that the figures are of.
    fn yardstick(&self, list: &CaseList) -> Option<Arc<Yardstick>> {
        let (precision, effort) = (self.subject.rule.precision, self.effort());
        match self.baseline.as_ref().filter(|baseline| baseline.has_gaps()) {
            Some(baseline) => Yardstick::new(
                list.weighted().filter(|it| baseline.guards(it.0)),
                precision,
                effort,
            )
            .map(Arc::new),
            None => list.yardstick(precision, effort),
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
        let (judge, sample) =
            (self.judge(progress), list.and_then(|it| SampleErrors::new(&it.coverage)));
        let mut observers = Observers(observers);
        observers.0.extend(sample.as_ref().map(|it| it as &dyn Observer));
        let observer = (!observers.0.is_empty()).then_some(&observers as &dyn Observer);
        let map = self.maps_errors.then(ErrorMap::default);
        let SourceOutput {
            tally,
            mut coverage,
            cases,
            mut notes,
            mut errors,
            reproduce,
            build,
            function,
        } = source(&Judge { observer, error_map: map.as_ref(), ..judge.aside() })?;
        if let Some(list) = list {
            coverage = list.coverage.clone();
            notes.splice(..0, list.notes.iter().cloned());
        }
        notes.extend(tally.has_bounded_error().then(|| BOUNDED_ERROR.to_owned()));
        let estimate = sample.map(SampleErrors::finish);
        let summary = Summary::new(&judge, &tally, estimate.as_ref(), reproduce.as_ref())?;
        let mut second_count = BoardSummary::list(&judge, &tally.second_count, None)?;
        if let Some((estimate, baseline)) = estimate.zip(self.baseline.as_ref()) {
            estimate.weigh(&mut second_count, |case| !baseline.unmeasured.contains(case));
        }
        let brought = Some(cases).filter(|cases| !cases.is_empty()).map(CaseList::brought);
        let is_wanted = self.effort() > Effort::None && !summary.is_plainly_wrong();
        let yardstick =
            list.or(brought.as_ref()).filter(|_| is_wanted).and_then(|it| self.yardstick(it));
        let baseline = self.baseline.as_ref().filter(|_| errors.is_empty());
        let gate = baseline.map(|it| it.gate(&summary.boards, &second_count, yardstick.as_deref()));
        let gate =
            gate.and_then(|gate| gate.inspect_err(|error| errors.push(error.to_string())).ok());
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
