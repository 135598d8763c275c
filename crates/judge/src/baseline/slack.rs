//! The factor by which errors may grow over a baseline.

use std::fmt;
use std::str::FromStr;

use super::growth::Growth;
use crate::claim::float_text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slack(f64);

impl Slack {
    pub fn new(factor: f64) -> Result<Self, String> {
        if factor.is_finite() && factor >= 1.0 {
            return Ok(Self(factor));
        }
        Err("slack is the factor by which errors may grow; use a number from 1 up, like 5"
            .to_owned())
    }

    /// The least slack of two significant digits that allows `growth`.
    pub(super) fn least_for(growth: Growth) -> Option<Self> {
        let power = growth.largest().log10().floor() - 1.0;
        let candidates = (10..=101).filter_map(|digits| format!("{digits}e{power}").parse().ok());
        candidates.into_iter().find(|slack: &Self| slack.allows(growth))
    }

    pub fn factor(self) -> f64 {
        self.0
    }

    pub(crate) fn allows(self, growth: Growth) -> bool {
        growth.largest() <= self.0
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
