//! Decides whether a run is worse than its baseline. `report/gate.rs` puts that into words.

use knight_board::Board;

use super::compare::{Change, Trend, compare};
use super::growth::Growth;
use super::record::{Baseline, Build, Record};
use super::slack::{Allowance, Slack};
use super::totals::Totals;
use crate::yardstick::Yardstick;

/// A run beside its baseline. The figures are of the cases that the baseline guards.
#[derive(Clone, Debug, PartialEq)]
pub struct Gate {
    pub before: Totals,
    pub after: Totals,
    /// The boards that differ, in order.
    pub changes: Vec<Change>,
    pub growth: Growth,
    pub allowance: Allowance,
    /// If the gate fails, the least round slack with which it would pass.
    pub least_slack: Option<Slack>,
    pub is_clear_improvement: bool,
    /// Whether a new baseline would hold runs more closely: this one has no weights, or no RMS.
    pub is_outdated: bool,
    pub is_shard: bool,
    pub reference_changed: bool,
    pub unguarded: Unguarded,
    /// How the results of the baseline were built.
    pub build: Build,
    /// What to run to replace the baseline, if the reader may want to.
    pub advice: Option<String>,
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
    pub(super) fn new(
        baseline: &Baseline,
        run: &[Record],
        given: Option<Allowance>,
        yardstick: Option<&Yardstick>,
    ) -> Self {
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
        let mut changes: Vec<Change> =
            pairs.iter().filter_map(|(old, now)| compare(old, now)).collect();
        let reference_changed =
            pairs.iter().any(|(old, now)| old.digests.reference != now.digests.reference);
        let (is_shard, whole) = (run.len() < baseline.records.len(), baseline.totals());
        let olds =
            if is_shard { Totals::of(pairs.iter().map(|pair| pair.0)) } else { whole.clone() };
        // A shard's worst error is held to that of the whole baseline, as it would be in a whole run.
        let before = Totals { worst: whole.worst, ..olds.clone() };
        let after = Totals::of(pairs.iter().map(|pair| pair.1));
        // A single case may come out 1 ULP off by luck, so a smaller RMS than that gives counts as it.
        let heaviest = baseline.coverage.weights.iter().copied().fold(1.0, f64::max);
        let floor =
            (heaviest / pairs.iter().map(|pair| pair.0.weight).sum::<f64>().max(heaviest)).sqrt();
        let growth = Growth::of(&before, &after, floor);
        let allowance = given.unwrap_or_else(|| Allowance::measured(yardstick, floor));
        let (slack, is_old_sample) = (allowance.slack(), baseline.coverage.is_unweighted_sample());

        let has = |trend| changes.iter().any(|change| change.trend == trend);
        let (is_worse, is_better) = (has(Trend::Regressed), has(Trend::Improved));
        let is_excused = !reference_changed && slack.is_some_and(|slack| slack.allows(growth));
        let regressed = changes.iter_mut().filter(|change| change.trend == Trend::Regressed);
        regressed.filter(|_| is_excused).for_each(|change| change.trend = Trend::WithinSlack);
        let gain = Growth::of(&after, &olds, floor).rms;
        let is_beyond_luck =
            slack.map_or(!is_worse, |it| growth.counted() == 1.0 && gain > it.factor());
        let is_clear_improvement = is_better && is_beyond_luck && !is_old_sample;
        Self {
            is_outdated: is_old_sample || before.rms[0] != before.rms[1],
            before,
            after,
            changes,
            growth,
            allowance,
            least_slack: Slack::least_for(growth)
                .filter(|_| is_worse && !is_excused && !reference_changed),
            is_clear_improvement,
            is_shard,
            reference_changed,
            unguarded,
            build: baseline.build.clone(),
            advice: None,
        }
    }

    pub fn passes(&self) -> bool {
        self.changes.iter().all(|change| change.trend != Trend::Regressed)
    }
}
