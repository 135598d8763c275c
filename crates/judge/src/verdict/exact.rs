//! The plain judge. Its arithmetic is exact, or else it reports that it needs more bits.

use core_f64::Scaled;
use core_f64::bounds::Bound;
use knight_board::Case;
use knight_interval::Real;

use super::{Amount, Magnitude, Measurement, Rule, Tolerances, Verdict, refine};
use crate::claim::{Number, Precision};
use crate::reference::{NEARLY_ONE_BITS, Truth};

pub(super) fn judge(rule: &Rule, case: Case, value: &Number, truth: &Truth) -> Option<Measurement> {
    refine(truth.length() + value.length() + rule.tolerances.length(), |bits| {
        let compare = |value| ExactComparison::new(value, truth, rule.precision, bits);
        let (claim, zero) = (compare(value), &Number::Float(0.0));
        let vacuous = !truth.is_zero() && compare(zero).verdict(rule, case)? != Verdict::Fail;
        let [abs, rel, ulps] =
            claim.errors()?.map(|error| error.as_ref().map_or(Some(Magnitude::INFINITE), size));
        // Every judge rounds the relative error in the same way, so that all find the same largest.
        let rel = if rel?.is_ordinary() { abs?.ratio(Magnitude::of_truth(truth)) } else { rel? };
        Some(Measurement {
            verdict: claim.verdict(rule, case)?,
            correctly_rounded: claim.is_correctly_rounded()?,
            vacuous,
            is_too_high: claim.is_too_high()?,
            ulps: ulps?,
            abs: abs?,
            rel,
        })
    })
}

/// The size of `error`, once it is known to 56 bits.
fn size(error: &Real) -> Option<Magnitude> {
    const KNOWN: u64 = 56;
    let bounds = error.enclosure(2 * KNOWN)?;
    bounds.is_tight(KNOWN).then(|| Magnitude::of(bounds.upper()))
}

/// A value beside the truth, in arithmetic of `bits` bits.
pub(super) struct ExactComparison<'a> {
    value: &'a Number,
    truth: &'a Truth,
    exact: Real,
    precision: Precision,
    bits: u64,
}

impl<'a> ExactComparison<'a> {
    pub(super) fn new(
        value: &'a Number,
        truth: &'a Truth,
        precision: Precision,
        bits: u64,
    ) -> Self {
        Self { value, truth, exact: truth.real(bits), precision, bits }
    }

    /// The absolute, relative and ULP error. An inner `None` is an infinite one.
    pub(super) fn errors(&self) -> Option<[Option<Real>; 3]> {
        if !self.value.is_finite() {
            return Some([None, None, None]);
        }
        let meant = self.value.meant(self.bits);
        let abs = if self.value.is_negative() {
            &meant + &self.exact
        } else if self.is_one_for_nearly_one() {
            // Only an upper bound on this error is known.
            self.whole(1).scaled(-1 - i128::from(NEARLY_ONE_BITS))
        } else {
            meant.distance(&self.exact)
        };
        if self.truth.is_zero() {
            let relative = self.value.is_zero().then(|| abs.clone());
            return Some([Some(abs), relative.clone(), relative]);
        }
        Some([abs.clone(), &abs / &self.exact, abs.scaled(-self.unit()?)].map(Some))
    }

    /// Whether the value is 1, and the truth is under 1 by an amount too small to be known.
    fn is_one_for_nearly_one(&self) -> bool {
        self.truth.is_nearly_one() && self.value.as_scaled() == Some(Scaled::ONE)
    }

    fn is_too_high(&self) -> Option<bool> {
        if self.value.is_negative() || !self.value.is_finite() {
            return Some(false);
        }
        Some(self.is_one_for_nearly_one() || !self.value.meant(self.bits).at_most(&self.exact)?)
    }

    /// The exponent of a unit in the last place of the truth.
    fn unit(&self) -> Option<i128> {
        let unit = self.truth.log2()? + 1 - i128::from(self.precision.bits());
        Some(if self.value.as_f64().is_some() { unit.max(self.precision.tiniest()) } else { unit })
    }

    /// Whether the value is at least as near to the truth as the nearest float is.
    fn is_correctly_rounded(&self) -> Option<bool> {
        match self.value {
            Number::Wide(wide) if !self.truth.is_zero() => {
                let (mantissa, exponent) = wide.parts();
                let at_its_scale = self.exact.clone().scaled(-i128::from(exponent));
                let nearest = || at_its_scale.enclosure(self.bits)?.to_f64();
                Some(!self.value.is_zero() && nearest()? == mantissa)
            }
            Number::Wide(_) => Some(self.value.is_zero()),
            _ if self.value.is_negative() || !self.value.is_finite() => Some(false),
            _ => {
                let nearest = Number::Float(self.precision.nearest(&self.truth.bounds)?);
                let [claim, nearest] = [self.value, &nearest].map(|value| value.meant(self.bits));
                // The claim is at least as near if the truth lies on its side of their midpoint.
                let midpoint = (&claim + &nearest).scaled(-1);
                match (claim.at_most(&nearest)?, nearest.at_most(&claim)?) {
                    (true, true) => Some(true),
                    (true, false) => self.exact.at_most(&midpoint),
                    (false, _) => midpoint.at_most(&self.exact),
                }
            }
        }
    }

    fn verdict(&self, rule: &Rule, case: Case) -> Option<Verdict> {
        if self.value.is_negative() || !self.value.is_finite() {
            return Some(Verdict::Fail);
        }
        let (meant, bound) = (self.value.meant(self.bits), rule.bound(case));
        let passes = |claim: &Real, allowance: &Real| self.is_within(claim, &self.exact, allowance);
        if !rule.tolerances.are_given() {
            let rounding = self.rounding(bound)?;
            return Some(if passes(&meant, &rounding)? {
                Verdict::Pass
            } else if passes(&meant, &(&rounding + &self.underflow(bound)))? {
                Verdict::Underflow
            } else {
                Verdict::Fail
            });
        }

        let (bits, written) = (self.bits, self.value.written(self.bits));
        let half_of = |power: i128| self.widened(Real::ten_to(power, bits).scaled(-1), bound);
        // Against an exact 0 there are no ULPs and no significant digits: only 0 will do.
        let nothing = || self.truth.is_zero().then(|| self.whole(0));
        let of_ulps = |ulps: &Amount| Some(ulps.value.written(bits).scaled(self.unit()?));
        let of_digits = |count: u64| half_of(self.decade()? + 1 - i128::from(count));
        let Tolerances { rel, abs, ulps, decimals, digits } = &rule.tolerances;
        let outcomes = [
            rel.as_ref().map(|rel| passes(&written, &(&rel.value.written(bits) * &self.exact))),
            abs.as_ref().map(|abs| passes(&written, &abs.value.written(bits))),
            ulps.as_ref().map(|ulps| passes(&meant, &nothing().or_else(|| of_ulps(ulps))?)),
            decimals.map(|count| passes(&written, &half_of(-i128::from(count))?)),
            digits.map(|count| passes(&written, &nothing().or_else(|| of_digits(count))?)),
        ];
        if outcomes.contains(&Some(Some(true))) {
            return Some(Verdict::Pass);
        }
        (!outcomes.contains(&Some(None))).then_some(Verdict::Fail)
    }

    /// Whether two numbers differ by at most `allowance`. Nothing is subtracted, and a sum is
    /// avoided where it can be, so a term like 1e-99999999 leaves the answer certain.
    fn is_within(&self, one: &Real, other: &Real, allowance: &Real) -> Option<bool> {
        let is_under = |low: &Real, high: &Real| {
            let under_either = [high, allowance].iter().any(|term| low.at_most(term) == Some(true));
            if under_either { Some(true) } else { low.at_most(&(high + allowance)) }
        };
        match (is_under(one, other), is_under(other, one)) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            (above, below) => above.and(below),
        }
    }

    fn whole(&self, number: u128) -> Real {
        Real::whole(number, self.bits)
    }

    /// γ(n) × exact, where n is small enough for γ(n) = n / (1/u − n) to bound anything.
    fn rounding(&self, bound: Bound) -> Option<Real> {
        if self.truth.is_zero() {
            return Some(self.whole(0));
        }
        let rest = (1u128 << self.precision.bits())
            .checked_sub(bound.roundings())
            .filter(|&rest| rest > 0)?;
        Some(&(&self.whole(bound.roundings()) * &self.exact) / &self.whole(rest))
    }

    /// The absolute error that underflow may cause. It is allowed only for a binary float, and
    /// never against a truth of exactly 0.
    fn underflow(&self, bound: Bound) -> Real {
        let applies = self.value.as_f64().is_some() && !self.truth.is_zero();
        self.whole(if applies { bound.underflows() } else { 0 }).scaled(self.precision.tiniest())
    }

    /// Half a printed unit, plus the rounding bound while that is smaller, so that a result close
    /// to a tie may be printed either way.
    fn widened(&self, half_unit: Real, bound: Bound) -> Option<Real> {
        let Some(rounding) = self.rounding(bound) else { return Some(half_unit) };
        let rounding = &rounding + &self.underflow(bound);
        Some(if half_unit.at_most(&rounding)? { half_unit } else { &half_unit + &rounding })
    }

    /// ⌊log₁₀⌋ of a nonzero truth.
    fn decade(&self) -> Option<i128> {
        if self.truth.is_nearly_one() {
            return Some(-1);
        }
        // Rounding may carry a value up to the next power of ten, but never takes it below its own.
        let decade =
            Real::exact(self.truth.bounds.upper().clone(), self.bits).digits(30)?.exponent();
        Some(decade - i128::from(!Real::ten_to(decade, self.bits).at_most(&self.exact)?))
    }
}
