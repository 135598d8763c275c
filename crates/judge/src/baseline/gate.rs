//! Decides whether a run is worse than its baseline, strictly or with some slack.

use std::fmt;
use std::str::FromStr;

use super::compare::{Change, Trend, compare};
use super::growth::Growth;
use super::record::Baseline;
use crate::claim::float_text;
use crate::wording::Interface;

/// The factor by which errors may grow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slack(f64);

impl Slack {
    /// Enough for another order of the additions, and too little for a loss of accuracy.
    const USUAL: Self = Self(2.0);

    pub fn new(factor: f64) -> Result<Self, String> {
        if factor.is_finite() && factor >= 1.0 {
            return Ok(Self(factor));
        }
        Err("slack is the factor by which errors may grow; use a number from 1 up, like 2"
            .to_owned())
    }

    fn option(self, interface: Interface) -> String {
        match interface {
            Interface::Command => interface.option("slack", &self.to_string()),
            Interface::Library => interface.option("slack", &format!("{:?}", self.0)),
        }
    }
}

impl FromStr for Slack {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::new(text.trim().parse().unwrap_or(f64::NAN))
    }
}

impl fmt::Display for Slack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&float_text(self.0))
    }
}

/// A run beside its baseline.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// The boards that differ, in order.
    pub changes: Vec<Change>,
    pub growth: Growth,
    pub slack: Option<Slack>,
    /// The option that would have got the run past the strict gate, if the usual slack would.
    pub passes_with: Option<String>,
    /// What the reader should know, in sentences.
    pub remarks: Vec<String>,
}

impl Comparison {
    /// `baseline` has to cover the cases of `run`.
    pub(super) fn new(
        baseline: &Baseline,
        run: &Baseline,
        slack: Option<Slack>,
        interface: Interface,
    ) -> Self {
        let growth = Growth::of(baseline, run);
        let (mut changes, mut reference_changed) = (Vec::new(), false);
        for (old, now) in
            run.records.iter().flat_map(|now| Some((baseline.record(now.board)?, now)))
        {
            reference_changed |= old.digests.reference != now.digests.reference;
            changes.extend(compare(old, now));
        }
        let is_worse = changes.iter().any(|change| change.trend == Trend::Regressed);
        let excuses = |slack: Slack| !reference_changed && growth.largest() <= slack.0;
        let is_excused = slack.is_some_and(excuses);
        for change in changes.iter_mut().filter(|_| is_excused) {
            if change.trend == Trend::Regressed {
                change.trend = Trend::Changed;
            }
        }
        let passes_with = (is_worse && slack.is_none() && excuses(Slack::USUAL))
            .then(|| Slack::USUAL.option(interface));

        let mut remarks = Vec::new();
        if changes.is_empty() {
            remarks.push("Every board matches the baseline.".to_owned());
        }
        if is_worse && !reference_changed {
            remarks.extend(describe(growth, slack, interface));
        }
        if let Some((old, now)) = baseline.toolchain.as_ref().zip(run.toolchain.as_ref())
            && is_worse
            && !is_excused
            && old != now
        {
            remarks.push(format!(
                "The baseline was saved with {old}, and this run used {now}, which may round differently."
            ));
        }
        Self { changes, growth, slack, passes_with, remarks }
    }
}

fn describe(growth: Growth, slack: Option<Slack>, interface: Interface) -> Vec<String> {
    let grew = |factor: f64| match factor {
        1.0 => "did not grow".to_owned(),
        ..1000.0 => format!("grew {factor:.2} times"),
        f64::INFINITY => "grew beyond measure".to_owned(),
        _ => format!("grew {factor:.1e} times"),
    };
    let rms = growth.rms.map(|rms| match rms {
        1.0 => " and the RMS error did not grow measurably".to_owned(),
        _ => format!(" and the RMS error {}", grew(rms)),
    });
    let limit = slack.map(|slack| {
        let side = if growth.largest() <= slack.0 { "within" } else { "more than" };
        format!(" That is {side} {}.", slack.option(interface))
    });
    let mut remarks = vec![format!(
        "Over the whole run, the worst error {}{}.{}",
        grew(growth.worst),
        rms.unwrap_or_default(),
        limit.unwrap_or_default()
    )];
    remarks.extend((slack.is_some() && growth.rms.is_none()).then(|| {
        format!(
            "This baseline has format 1, so slack could judge only the worst error. Save a new one with {} to gate on all the errors.",
            interface.option("save-baseline", "FILE")
        )
    }));
    remarks
}
