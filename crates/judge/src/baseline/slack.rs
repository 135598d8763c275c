//! The factor by which errors may grow over a baseline.

use std::fmt;
use std::str::FromStr;

use super::growth::Growth;
use crate::claim::float_text;
use crate::wording::Interface;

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

    pub(super) fn allows(self, growth: Growth) -> bool {
        growth.largest() <= self.0
    }

    pub(super) fn option(self, interface: Interface) -> String {
        interface.option("slack", &self.to_string())
    }

    /// Says how `growth` compares with this slack.
    pub(super) fn verdict(self, growth: Growth, interface: Interface) -> String {
        let grew = match growth.largest() {
            1.0 => "did not grow".to_owned(),
            factor @ ..1000.0 => format!("grew up to {factor:.2} times"),
            f64::INFINITY => "grew beyond measure".to_owned(),
            factor => format!("grew up to {factor:.1e} times"),
        };
        let side = if self.allows(growth) { "within" } else { "more than" };
        let format_1 = growth.rms.is_none().then(|| {
            let save = interface.option("save-baseline", "FILE");
            format!(" This baseline has format 1, so slack could judge only the worst error. Save a new one with {save} to gate on all the errors.")
        });
        format!(
            "Over the whole run, errors {grew}, which is {side} {}. An error under half a ULP counts as half a ULP.{}",
            self.option(interface),
            format_1.unwrap_or_default()
        )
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
