//! Decides whether a run is worse than its baseline, strictly or with some slack.

use super::compare::{Change, Trend, compare, digits, size};
use super::growth::Growth;
use super::record::{Baseline, Record};
use super::slack::Slack;
use super::totals::Totals;
use super::unmeasured::Pair;
use crate::cases::{Indexing, sides};
use crate::wording::{Interface, plural};

/// Where some boards got worse, errors have to shrink by this factor for a clear improvement.
const CLEAR_GAIN: f64 = 1.25;

/// A run beside its baseline.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub before: Totals,
    pub after: Totals,
    /// The boards that differ, in order.
    pub changes: Vec<Change>,
    pub growth: Growth,
    pub slack: Option<Slack>,
    /// If the gate fails, the least round slack with which it would pass.
    pub least_slack: Option<Slack>,
    /// The option that sets `least_slack`, as the user would type it.
    pub passes_with: Option<String>,
    pub is_clear_improvement: bool,
    /// What the reader should know, in sentences. The first gives the figures before and after.
    pub remarks: Vec<String>,
    /// Why the baseline cannot tell whether a run that otherwise passes has regressed.
    pub(crate) doubt: Option<String>,
}

impl Comparison {
    /// `baseline` has to cover the cases of `run`. `second_count` holds the run's boards without
    /// the unmeasured cases that the baseline names.
    pub(super) fn new(
        baseline: &Baseline,
        (run, second_count): (&Baseline, Vec<Record>),
        slack: Option<Slack>,
        (interface, indexing): (Interface, Indexing),
    ) -> Self {
        let measured = baseline.measured();
        let (mut pairs, mut changes, mut reference_changed) = (Vec::new(), Vec::new(), false);
        for (whole, counted) in run.records.iter().zip(second_count) {
            let Some(place) = baseline.place(whole.board) else { continue };
            let now = Record { cases: whole.cases, ..counted };
            let pair = Pair::new(&baseline.records[place], measured[place].clone(), now);
            let is_mended = measured[place].1 > 0 && whole.unmeasured.is_none();
            reference_changed |= pair.old.digests.reference != whole.digests.reference;
            changes.extend(compare(&pair.old, &pair.now, is_mended));
            pairs.push(pair);
        }
        // A shard's worst error is held to that of the whole baseline, as it would be in a whole run.
        let is_whole = run.records.len() == baseline.records.len();
        let olds = Totals::of(
            pairs.iter().map(|pair| &pair.old),
            baseline.rms.as_deref().filter(|_| is_whole),
        );
        let before = Totals {
            worst: Totals::of(measured.iter().map(|old| &old.0), None).worst,
            ..olds.clone()
        };
        let compared = Totals::of(pairs.iter().map(|pair| &pair.now), None);
        let growth = Growth::of(&before, &compared);

        let is_worse = changes.iter().any(|change| change.trend == Trend::Regressed);
        let is_excused = !reference_changed && slack.is_some_and(|slack| slack.allows(growth));
        for change in
            changes.iter_mut().filter(|change| is_excused && change.trend == Trend::Regressed)
        {
            change.trend = Trend::WithinSlack;
        }
        let fails = is_worse && !is_excused;
        let least_slack = Slack::least_for(growth).filter(|_| fails && !reference_changed);
        let is_clear_improvement = changes.iter().any(|change| change.trend == Trend::Improved)
            && (!is_worse
                || is_excused
                    && growth.largest() == 1.0
                    && Growth::of(&compared, &olds).largest() >= CLEAR_GAIN);

        let after = run.totals();
        let mut remarks = vec![before.beside(&after) + baseline.worst_caveat()];
        remarks.extend((!is_whole).then(|| "The old worst error is that of the whole baseline, and the old RMS that of this shard.".to_owned()));
        remarks.extend(changes.is_empty().then(|| "Every board matches the baseline.".to_owned()));
        remarks.extend(
            slack
                .filter(|_| is_worse && !reference_changed)
                .map(|slack| slack.verdict(growth, interface)),
        );
        remarks.extend(build_differences(baseline, run).filter(|_| fails));
        remarks.extend(unmeasured_remark(&measured, &pairs));
        let allowed = size(&before.worst) * slack.map_or(1.0, Slack::factor);
        let doubt = pairs.iter().filter(|_| !fails).find_map(|pair| {
            let (case, ulps) = pair.doubtful(allowed)?;
            Some(format!(
                "lacks the errors of some cases on board {} and does not say which, so it cannot tell whether the error of {} ULP at {} is new",
                sides(case.board()), digits(ulps, 3), indexing.describe(*case)
            ))
        });
        let passes_with = least_slack.map(|slack| slack.option(interface));
        Self {
            before,
            after,
            changes,
            growth,
            slack,
            least_slack,
            passes_with,
            is_clear_improvement,
            remarks,
            doubt,
        }
    }

    pub fn passes(&self) -> bool {
        self.changes.iter().all(|change| change.trend != Trend::Regressed)
    }
}

/// The differences in how the baseline and the run were built, among the parts that both record.
fn build_differences(baseline: &Baseline, run: &Baseline) -> impl Iterator<Item = String> {
    let (old, now) = (&baseline.build, &run.build);
    let parts = [
        ("with", &old.toolchain, "used", &now.toolchain),
        ("with the flags", &old.flags, "used", &now.flags),
        ("on", &old.architecture, "is on", &now.architecture),
    ];
    parts.into_iter().filter_map(|(with, old, used, now)| {
        let (old, now) = old.as_ref().zip(now.as_ref()).filter(|(old, now)| old != now)?;
        Some(format!("The baseline was saved {with} {old}, and this run {used} {now}, which may round differently."))
    })
}

fn unmeasured_remark(measured: &[(Record, u64)], pairs: &[Pair]) -> Option<String> {
    let count: u64 = measured.iter().map(|(_, count)| count).sum();
    let is_format_1 = measured.first()?.0.errors.is_none();
    let unnamed = match pairs.iter().map(|pair| pair.unnamed).sum() {
        0 => String::new(),
        _ => " It does not name them all, so as many of this run's largest errors were left out on their boards.".to_owned(),
    };
    (count > 0).then(|| format!(
        "The baseline has no finite error for {}{}, which it therefore does not guard.{unnamed}",
        if is_format_1 { "up to " } else { "" }, plural(count, "case")
    ))
}
