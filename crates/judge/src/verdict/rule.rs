//! How close is close enough.

use std::fmt;

use core_f64::bounds::Bound;
use knight_board::Case;
use knight_interval::Real;

use crate::Error;
use crate::claim::{Claim, Number, Precision};
use crate::trivial::{falls_for_certain, stays_for_certain};
use crate::wording::Interface;

/// The most decimals or digits that a tolerance may name.
pub const MOST_PLACES: u64 = 100_000;

/// Which proven rounding bound a result is held to: that of our `fast` method, or the general one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BoundKind {
    Fast,
    /// The bound that holds for any sound evaluation of the recurrence.
    #[default]
    Sound,
}

/// A finite number that is not negative, as the user wrote it.
#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub value: Number,
    text: String,
    /// The value to some 50 bits; 0 or infinite outside the range of f64.
    pub roughly: f64,
}

impl Amount {
    pub fn parse(text: &str) -> Result<Self, String> {
        let value = Number::parse(text).map_err(|error| format!("it {error}"))?;
        if value.is_negative() || !value.is_finite() {
            return Err("use a finite number from 0 up".to_owned());
        }
        let roughly =
            value.meant(128).enclosure(64).map_or(f64::NAN, |bounds| bounds.lower().to_f64());
        Ok(Self { value, text: text.trim().to_owned(), roughly })
    }

    /// Parses the value of `--rel` or `--abs`. It refuses 1 or more, which would accept 0 for every
    /// answer.
    pub fn parse_below_one(text: &str) -> Result<Self, String> {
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
pub struct Tolerances {
    pub rel: Option<Amount>,
    pub abs: Option<Amount>,
    pub ulps: Option<Amount>,
    pub decimals: Option<u64>,
    pub digits: Option<u64>,
}

impl Tolerances {
    pub fn are_given(&self) -> bool {
        !matches!(self, Self { rel: None, abs: None, ulps: None, decimals: None, digits: None })
    }

    /// The tolerances as the options that set them.
    pub fn options(&self, interface: Interface) -> Vec<String> {
        let amounts = [("rel", &self.rel), ("abs", &self.abs), ("ulps", &self.ulps)];
        let amounts = amounts.map(|(name, it)| Some((name, it.as_ref()?.text.replace(' ', ""))));
        let places = [("decimals", self.decimals), ("digits", self.digits)];
        let places = places.map(|(name, count)| Some((name, count?.to_string())));
        let given = amounts.into_iter().chain(places).flatten();
        given.map(|(name, text)| interface.option(name, &text)).collect()
    }

    /// Roughly the number of bits that it takes to hold all the tolerances exactly.
    pub(super) fn length(&self) -> u64 {
        let amounts = [&self.rel, &self.abs, &self.ulps].into_iter().flatten();
        let places = self.decimals.into_iter().chain(self.digits);
        amounts.map(|amount| amount.value.length()).chain(places.map(|places| 4 * places)).sum()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Rule {
    pub tolerances: Tolerances,
    pub bound_kind: BoundKind,
    pub precision: Precision,
    pub interface: Interface,
}

impl Rule {
    #[inline]
    pub fn bound(&self, case: Case) -> Bound {
        match self.bound_kind {
            BoundKind::Fast => Bound::fast(case),
            // The general bound is too loose to use, but the answer is exactly 1. The fast bound is
            // 0 for such a case, and `admit_claim` refuses any claim other than 1.
            BoundKind::Sound if stays_for_certain(case) && self.is_too_loose(case) => {
                Bound::fast(case)
            }
            BoundKind::Sound => Bound::sound(case),
        }
    }

    /// The options that select this rule.
    pub fn options(&self) -> Vec<String> {
        let float = (self.precision != Precision::default())
            .then(|| self.interface.text("float", self.precision.name()));
        float.into_iter().chain(self.tolerances.options(self.interface)).collect()
    }

    /// The proven limit on the relative error, underflow aside.
    pub fn relative_bound(&self, case: Case) -> f64 {
        self.precision.gamma(self.bound(case))
    }

    /// Refuses a case for which the proven bound is too loose to stand in for a tolerance, unless
    /// the answer is plainly 0 or 1.
    pub fn admit(&self, case: Case) -> Result<(), Error> {
        self.admit_claim(case, &Number::Float(1.0))
    }

    pub(crate) fn admit_claims(&self, claims: &[Claim]) -> Result<(), Error> {
        claims
            .iter()
            .try_for_each(|it| it.value().map_or(Ok(()), |value| self.admit_claim(it.case, value)))
    }

    /// Refuses a claim whose case has too loose a proven bound, unless no bound is needed to judge
    /// it. None is needed if the answer is plainly 0, or if it is plainly 1 and `value` is exactly
    /// 1.
    pub fn admit_claim(&self, case: Case, value: &Number) -> Result<(), Error> {
        let is_one = || {
            let difference = |bits| value.meant(bits).distance(&Real::whole(1, bits));
            let is_none = |bits| difference(bits).at_most(&Real::whole(0, bits));
            super::refine(value.length(), is_none) == Some(true)
        };
        if !self.is_too_loose(case)
            || falls_for_certain(case)
            || stays_for_certain(case) && is_one()
        {
            return Ok(());
        }
        let loosest = self.precision.loosest_bound();
        Err(Error::Input(format!(
            "with k = {} on board {}, rounding could explain a relative error above {:e}; say what to accept, as in {}",
            case.moves(),
            case.board(),
            loosest,
            self.interface.option("rel", &format!("1e{}", loosest.log10().round() - 1.0))
        )))
    }

    /// Whether the proven bound of `case` is too loose to pass a result, and no tolerance replaces
    /// it.
    #[inline]
    pub fn is_too_loose(&self, case: Case) -> bool {
        self.bound_kind == BoundKind::Sound
            && self.precision.gamma(Bound::sound(case)) > self.precision.loosest_bound()
            && !self.tolerances.are_given()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bound_kind {
            _ if self.tolerances.are_given() => {
                f.write_str(&self.tolerances.options(self.interface).join(" or "))
            }
            BoundKind::Fast => f.write_str("what rounding in the fast method can explain"),
            BoundKind::Sound => {
                write!(f, "what rounding in {} can explain", self.precision.name())
            }
        }
    }
}
