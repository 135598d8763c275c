//! The settings that claims are judged by, and the checks that come before any claim is made.

use std::sync::LazyLock;

use knight_board::Case;

use crate::Error;
use crate::cases::Recorded;
use crate::claim::Claim;
use crate::counting::{ErrorMap, Observer};
use crate::parallel::Progress;
use crate::reference::{Reference, Schedule};
use crate::verdict::Rule;

/// What a source hands its claims to. The methods that count them are in [`crate::counting`].
pub struct Judge<'a> {
    pub rule: Rule,
    pub reference: Reference,
    /// How many failures to list.
    pub listed: usize,
    /// The cases of the baseline, if there is one.
    pub recorded: Option<&'a Recorded>,
    /// Whether truths and results are fingerprinted, which only baselines need.
    pub needs_fingerprints: bool,
    /// A file or a sweep hands back the list of its cases if it has at most this many.
    pub most_named: usize,
    pub progress: &'a Progress,
    /// Sees each case as it is counted.
    pub observer: Option<&'a dyn Observer>,
    /// Receives the signed error of each case. Unlike an observer, it lets tables be judged in vectors.
    pub error_map: Option<&'a ErrorMap>,
}

impl Judge<'_> {
    /// A judge with no baseline, no observer and no progress line.
    pub fn new(rule: Rule, reference: Reference) -> Self {
        static UNWATCHED: LazyLock<Progress> = LazyLock::new(Progress::default);
        Self {
            rule,
            reference,
            listed: 20,
            recorded: None,
            needs_fingerprints: false,
            most_named: 0,
            progress: &UNWATCHED,
            observer: None,
            error_map: None,
        }
    }

    /// The same judge for further questions, whose answers are no part of the run.
    pub fn aside(&self) -> Self {
        Self { rule: self.rule.clone(), observer: None, error_map: None, ..*self }
    }

    /// Refuses cases that could not be judged, before anybody is asked for them, and sorts them.
    pub(crate) fn check_cost(&self, cases: &mut [Case]) -> Result<(), Error> {
        cases.iter().try_for_each(|&case| self.rule.admit(case))?;
        let cost = Schedule::new(&self.reference, cases, |&case| case).cost;
        cases.sort_unstable();
        self.reference.limits.admit("the reference", cost, self.reference.advice())
    }

    /// Those of `claims` that fail.
    pub fn failing(&self, mut claims: Vec<Claim>) -> Result<Vec<Claim>, Error> {
        let schedule = Schedule::new(&self.reference, &mut claims, |claim| claim.case);
        schedule.filter_map(&Progress::default(), |claim, truth| {
            Ok(self.measure(claim, truth)?.fails().then(|| claim.clone()))
        })
    }
}
