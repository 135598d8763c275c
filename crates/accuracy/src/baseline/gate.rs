//! Decides whether a run is worse than its baseline.
//!
//! The gate fails when a figure has grown by more than its allowance. The figures are the RMS of the
//! whole run and the RMS of each board. A strict gate instead fails when any board is worse at all.

use knight_board::Board;
use knight_judge::Error;

use super::allowance::Allowances;
use super::compare::{Change, Trend, compare};
use super::growth::{Growth, NOISY};
use super::record::{Baseline, Build, Record};
use super::slack::{Allowance, Slack};
use super::totals::Totals;
use crate::yardstick::Yardstick;

/// A run beside its baseline. The figures are of the cases that the baseline guards.
#[derive(Clone, Debug, PartialEq)]
pub struct Gate {
    pub passes: bool,
    pub before: Totals,
    pub after: Totals,
    /// The boards that differ, in order.
    pub changes: Vec<Change>,
    /// The growth and the allowance of the whole run.
    pub growth: Growth,
    pub allowance: Allowance,
    /// If the gate fails, the least round slack with which it would pass. There is none for a loss on
    /// single boards, which any slack would only hide.
    pub least_slack: Option<Slack>,
    pub is_clear_improvement: bool,
    /// Whether a new baseline would hold runs more closely: this one has no weights, or no RMS.
    pub is_outdated: bool,
    pub is_shard: bool,
    pub reference_changed: bool,
    pub unguarded: Unguarded,
    /// How the results of the baseline were built.
    pub build: Build,
}

/// The cases of a run that its baseline cannot guard.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unguarded {
    pub cases: u64,
    /// The boards of which it says too little. On the others, it names the cases that it leaves out.
    pub boards: Vec<Board>,
}

impl Gate {
    /// `run` has boards of `baseline`, without the unmeasured cases that the baseline names.
    ///
    /// `measure` is called only if some figure has grown and no allowance is `given`. It is told the
    /// least RMS that counts. The `yardstick` of the report only tells a gain from luck.
    pub(crate) fn new(
        baseline: &Baseline,
        run: &[Record],
        given: Allowance,
        measure: impl FnOnce(f64) -> Result<Allowances, Error>,
        yardstick: Option<&Yardstick>,
    ) -> Result<Self, Error> {
        let (pairs, unguarded) = pair_boards(baseline, run);
        let mut changes = Vec::from_iter(pairs.iter().filter_map(|(old, now)| compare(old, now)));
        let (is_shard, whole) = (run.len() < baseline.records.len(), baseline.totals());
        let olds = if is_shard { Totals::of(pairs.iter().map(|it| it.0)) } else { whole.clone() };
        // A shard's worst error is held to that of the whole baseline, as it would be in a whole run.
        let before = Totals { worst: whole.worst, ..olds.clone() };
        let after = Totals::of(pairs.iter().map(|pair| pair.1));
        // A single case may come out 1 ULP off by luck, so a smaller RMS than that gives counts as it.
        let heaviest = baseline.coverage.weights.iter().copied().fold(1.0, f64::max);
        let weight: f64 = pairs.iter().map(|pair| pair.0.weight).sum();
        let floor = (heaviest / weight.max(heaviest)).sqrt();
        // A baseline holds each RMS to a few digits, and their rounding is no growth.
        let stored = Vec::from_iter(pairs.iter().map(|pair| pair.1.as_stored()));
        let stored = if changes.is_empty() { before.clone() } else { Totals::of(stored.iter()) };
        let is_rms_larger = Growth::of(&before, &stored, floor).rms > 1.0;
        let growth = Growth::of(&before, if is_rms_larger { &after } else { &stored }, floor);

        let is_needed = given == Allowance::Unmeasured && has_grown(growth, &changes);
        let measured = is_needed.then(|| measure(floor));
        let measured = measured.transpose()?;
        let allowance = measured.as_ref().map_or(given, |it| Allowance::Measured(it.whole));
        let is_whole_worse = allowance.factor().is_some_and(|factor| growth.counted() > factor);
        for change in &mut changes {
            change.allowance = match &measured {
                Some(measured) => measured.boards.get(&change.board).copied(),
                // A slack limits only the figures of the whole run. The boards say where they grew.
                None => allowance.factor().filter(|_| is_whole_worse),
            };
            let is_past = change.allowance.is_some_and(|allowance| change.growth > allowance);
            if is_past || change.reference_changed {
                change.trend = Trend::Regressed;
            } else if change.trend == Trend::Regressed && given != Allowance::Strict {
                change.trend = Trend::WithinAllowance;
            }
        }
        let has = |trend| changes.iter().any(|change| change.trend == trend);
        let passes = !is_whole_worse && !has(Trend::Regressed);

        let gain = Growth::of(&stored, &olds, floor).rms;
        let luck = allowance.factor().or(yardstick.map(|plain| plain.spread(floor)));
        let is_better = match given {
            Allowance::Strict => has(Trend::Improved),
            _ => growth.counted() == 1.0 && luck.is_some_and(|luck| gain > luck),
        };
        let is_old_sample = baseline.coverage.is_unweighted_sample();
        let reference_changed = changes.iter().any(|change| change.reference_changed);
        let is_hidden = |change: &Change| change.growth > NOISY.max(growth.counted());
        let would_slack_help = is_whole_worse
            || !passes && given == Allowance::Strict && !changes.iter().any(is_hidden);
        Ok(Self {
            passes,
            is_outdated: is_old_sample || before.rms[0] != before.rms[1],
            before,
            after,
            changes,
            growth,
            allowance,
            least_slack: Slack::least_for(growth)
                .filter(|_| would_slack_help && !reference_changed),
            is_clear_improvement: passes && is_better && !is_old_sample,
            is_shard,
            reference_changed,
            unguarded,
            build: baseline.build.clone(),
        })
    }

    /// Whether a ratchet may replace the baseline with this run. If it took larger errors, they could
    /// grow by one allowance in each run, on one board as well as on all.
    pub fn may_ratchet(&self) -> bool {
        self.passes && !has_grown(self.growth, &self.changes)
    }
}

fn has_grown(whole: Growth, changes: &[Change]) -> bool {
    whole.counted() > 1.0 || changes.iter().any(|change| change.growth > 1.0)
}

/// Each guarded board of `baseline` with the same board of `run`.
fn pair_boards<'a>(
    baseline: &'a Baseline,
    run: &'a [Record],
) -> (Vec<(&'a Record, &'a Record)>, Unguarded) {
    let (mut pairs, mut unguarded) = (Vec::new(), Unguarded::default());
    for (old, now) in run.iter().filter_map(|now| Some((baseline.record(now.board)?, now))) {
        if old.is_guarded {
            unguarded.cases += old.unmeasured.len() as u64;
            pairs.push((old, now));
        } else {
            unguarded.cases += old.cases;
            unguarded.boards.push(old.board);
        }
    }
    (pairs, unguarded)
}
