//! The factor by which errors may grow over a baseline.

use std::fmt;
use std::str::FromStr;

use knight_judge::claim::float_text;

use super::growth::Growth;

/// How much the errors of a whole run may grow, and who says so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Allowance {
    /// No board may get worse.
    Strict,
    /// By the user.
    Given(Slack),
    /// As much as another order of the moves explains, which is measured only if a figure has grown.
    Unmeasured,
    Measured(f64),
}

impl Allowance {
    pub fn factor(self) -> Option<f64> {
        match self {
            Self::Strict | Self::Unmeasured => None,
            Self::Given(Slack(factor)) | Self::Measured(factor) => Some(factor),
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
        candidates.into_iter().find(|slack: &Self| growth.counted() <= slack.0)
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
