//! The factor by which errors may grow over a baseline.

use std::fmt;
use std::str::FromStr;

use super::growth::Growth;
use crate::claim::float_text;
use crate::yardstick::Yardstick;

/// The allowance where plain loops cost too much on the cases.
const FIXED: f64 = 4.0;
/// The least allowance that a yardstick gives.
const LEAST: f64 = 1.1;

/// How much errors may grow, and who says so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Allowance {
    /// No board may get worse.
    Strict,
    /// By the user.
    Given(Slack),
    /// As much as the order of the moves changes the RMS of a plain loop on these cases.
    Reordering(Slack),
    Fixed,
}

impl Allowance {
    /// An RMS under `floor` counts as `floor`.
    pub(crate) fn measured(yardstick: Option<&Yardstick>, floor: f64) -> Self {
        let round_up = |factor: f64| (factor * 100.0).ceil() / 100.0;
        yardstick.map_or(Self::Fixed, |it| {
            Self::Reordering(Slack(round_up(it.spread(floor)).max(LEAST)))
        })
    }

    pub fn slack(self) -> Option<Slack> {
        match self {
            Self::Strict => None,
            Self::Given(slack) | Self::Reordering(slack) => Some(slack),
            Self::Fixed => Some(Slack(FIXED)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slack(f64);

impl Slack {
    pub fn new(factor: f64) -> Result<Self, String> {
        if factor.is_finite() && factor >= 1.0 {
            return Ok(Self(factor));
        }
        Err("slack is the factor by which errors may grow; use a number from 1 up".to_owned())
    }

    /// The least slack of two significant digits that allows `growth`.
    pub(super) fn least_for(growth: Growth) -> Option<Self> {
        let power = growth.counted().log10().floor() - 1.0;
        let candidates = (10..=101).filter_map(|digits| format!("{digits}e{power}").parse().ok());
        candidates.into_iter().find(|slack: &Self| slack.allows(growth))
    }

    pub fn factor(self) -> f64 {
        self.0
    }

    pub(crate) fn allows(self, growth: Growth) -> bool {
        growth.counted() <= self.0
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
