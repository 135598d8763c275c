//! How close is close enough.

use std::fmt;

use core_f64::bounds::Bound;
use knight_board::Case;
use knight_interval::Real;

use crate::Error;
use crate::value::Value;

/// The most decimals or digits that a tolerance may name.
pub(crate) const MOST_PLACES: u64 = 100_000;
/// A bound for somebody's f64 program that is looser than this says too little to pass it.
const LOOSEST_BOUND: f64 = 1e-8;

/// Whose rounding a result may be blamed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evaluation {
    Fast,
    /// Any sound f64 evaluation.
    Sound,
}

/// A finite number from 0 up, as the user wrote it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Amount {
    pub(crate) value: Value,
    text: String,
    /// The value to some 50 bits; 0 or infinite outside the range of f64.
    pub(super) roughly: f64,
}

impl Amount {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let value = Value::parse(text).map_err(|error| format!("it {error}"))?;
        if value.is_negative() || !value.is_finite() {
            return Err("use a finite number from 0 up".to_owned());
        }
        let roughly =
            value.meant(128).enclosure(64).map_or(f64::NAN, |bounds| bounds.lower().to_f64());
        Ok(Self { value, text: text.trim().to_owned(), roughly })
    }

    /// The same for `--rel` and `--abs`. Either would accept 0 for every answer, from 1 up.
    pub(crate) fn parse_below_one(text: &str) -> Result<Self, String> {
        let amount = Self::parse(text)?;
        let one_or_more = |bits| Real::whole(1, bits).at_most(&amount.value.written(bits));
        match super::refine(amount.value.length(), one_or_more) {
            Some(false) => Ok(amount),
            _ => Err("1 or more would accept 0 for every answer; use a value like 1e-9".to_owned()),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Limits that replace the proven bound. A result passes when it meets any one of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tolerances {
    pub(crate) rel: Option<Amount>,
    pub(crate) abs: Option<Amount>,
    pub(crate) ulps: Option<Amount>,
    pub(crate) decimals: Option<u64>,
    pub(crate) digits: Option<u64>,
}

impl Tolerances {
    pub(crate) fn are_given(&self) -> bool {
        *self != Self::default()
    }

    /// Each as it is written on the command line.
    pub(crate) fn options(&self) -> Vec<String> {
        let amounts = [("rel", &self.rel), ("abs", &self.abs), ("ulps", &self.ulps)];
        let amounts = amounts.map(|(name, amount)| {
            (name, amount.as_ref().map(|amount| amount.text.replace(' ', "")))
        });
        let places = [("decimals", self.decimals), ("digits", self.digits)];
        let places = places.map(|(name, count)| (name, count.map(|count| count.to_string())));
        amounts
            .into_iter()
            .chain(places)
            .filter_map(|(name, text)| Some(format!("--{name} {}", text?)))
            .collect()
    }

    /// Roughly the bits that it takes to hold them all exactly.
    pub(super) fn length(&self) -> u64 {
        let amounts = [&self.rel, &self.abs, &self.ulps].into_iter().flatten();
        let places = self.decimals.into_iter().chain(self.digits);
        amounts.map(|amount| amount.value.length()).chain(places.map(|places| 4 * places)).sum()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) tolerances: Tolerances,
    pub(crate) evaluation: Evaluation,
}

impl Rule {
    pub(crate) fn bound(&self, case: Case) -> Bound {
        match self.evaluation {
            Evaluation::Fast => Bound::fast(case),
            Evaluation::Sound => Bound::sound(case),
        }
    }

    /// Refuses a case for which the proven bound is too loose to stand in for a tolerance.
    pub(crate) fn admit(&self, case: Case) -> Result<(), Error> {
        let is_loose =
            self.evaluation == Evaluation::Sound && self.bound(case).relative() > LOOSEST_BOUND;
        if is_loose && !self.tolerances.are_given() {
            return Err(Error::Input(format!(
                "with k = {} on board {}, rounding could explain a relative error above 1e-8; say what to accept, as in --rel 1e-9",
                case.moves(),
                case.board()
            )));
        }
        Ok(())
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.evaluation {
            _ if self.tolerances.are_given() => {
                f.write_str(&self.tolerances.options().join(" or "))
            }
            Evaluation::Fast => f.write_str("the proven rounding bound of the fast method"),
            Evaluation::Sound => f.write_str("the proven rounding bound of a sound f64 program"),
        }
    }
}
