//! What a rule accepts beside one truth, as relative errors in f64.
//!
//! Limits and errors are both right to some 48 bits, and a comparison closer than `MARGIN` is left
//! to the exact judge.

use core_f64::bounds::Bound;

use super::{Magnitude, Rule};
use crate::claim::Precision;

const MARGIN: f64 = 1e-12;

/// The largest relative errors that a rule accepts. Each is `None` if the rule has no such limit.
#[derive(Clone, Copy)]
pub(crate) struct ErrorLimits {
    /// For the float that a claim stands for.
    pub(super) on_f64: Option<f64>,
    /// For the claim as it was written.
    pub(super) on_written: Option<f64>,
    /// `on_f64`, plus what underflow excuses.
    pub(super) with_underflow: Option<f64>,
}

impl ErrorLimits {
    /// The limits for a truth of `in_ulps` ULPs and the exponent `log2`, if they are clear.
    /// `rounding` is the relative error that `bound` allows.
    #[inline(always)]
    pub(crate) fn new(
        rule: &Rule,
        bound: Bound,
        rounding: f64,
        in_ulps: f64,
        log2: i128,
    ) -> Option<Self> {
        let (precision, is_faint) = (rule.precision, is_faint(rule.precision, log2));
        let unit = log2 + 1 - i128::from(precision.bits());
        if rule.tolerances.are_given() {
            return (!is_faint).then(|| Self::of_tolerances(rule, rounding, in_ulps, unit))?;
        }
        // Underflow excuses some multiples of the smallest float, which is 2^`tiniest` ULPs of the truth.
        let tiniest = precision.tiniest() - unit;
        let underflow = || Magnitude::new(bound.underflows() as f64 / in_ulps, tiniest).to_f64();
        let with_underflow = Some(rounding + if is_faint { underflow() } else { 0.0 });
        Some(Self { on_f64: Some(rounding), on_written: None, with_underflow })
    }

    /// Whether all truths with the exponent `log2` have the same limits.
    pub(crate) fn are_shared(rule: &Rule, log2: i128) -> bool {
        !rule.tolerances.are_given() && !is_faint(rule.precision, log2)
    }

    /// A ULP of the truth is 2^`unit`.
    fn of_tolerances(rule: &Rule, rounding: f64, in_ulps: f64, unit: i128) -> Option<Self> {
        let (limits, truth) = (&rule.tolerances, Magnitude::new(in_ulps, unit).to_f64());
        let half_of = |power: f64| {
            let half = 10f64.powf(power) / 2.0 / truth;
            Some(if is_within(half, 0.0, Some(rounding))? { half } else { half + rounding })
        };
        let rel = limits.rel.as_ref().map(|rel| rel.roughly);
        let mut written = [rel, limits.abs.as_ref().map(|abs| abs.roughly / truth), None, None];
        if let Some(decimals) = limits.decimals {
            written[2] = Some(half_of(-(decimals as f64))?);
        }
        if let Some(digits) = limits.digits {
            let decade =
                Some(truth.log10()).filter(|log| (log - log.round()).abs() > 1e-9)?.floor();
            written[3] = Some(half_of(decade + 1.0 - digits as f64)?);
        }
        let on_f64 = limits.ulps.as_ref().map(|ulps| ulps.roughly / in_ulps);
        let on_written = written.into_iter().flatten().reduce(f64::max);
        Some(Self { on_f64, on_written, with_underflow: on_f64 })
    }

    /// The relative error up to which a binary float passes, and the one over which it fails.
    /// Between the two, underflow may excuse it.
    #[inline]
    pub(crate) fn pass_and_fail(self) -> [f64; 2] {
        let on_written = self.on_written.unwrap_or(0.0);
        [self.on_f64, self.with_underflow].map(|limit| limit.unwrap_or(0.0).max(on_written))
    }

    /// Whether the rule would accept 0, if that is clear.
    #[inline]
    pub(crate) fn is_vacuous(self) -> Option<bool> {
        either(is_within(1.0, 0.0, self.with_underflow), is_within(1.0, 0.0, self.on_written))
    }
}

/// Whether a truth with the exponent `log2` is so small that underflow matters. For a larger one,
/// underflow excuses less than `MARGIN` of any rounding bound, and a limit over the truth is a
/// normal f64 unless it is negligible.
///
/// A bound of n < 1/u roundings allows nu times the truth, and under n² times the smallest number
/// for underflow. The second is at most 2⁻⁴⁰ of the first from 2⁴⁰/u² times that number up.
#[inline]
pub(super) fn is_faint(precision: Precision, log2: i128) -> bool {
    log2 < (precision.tiniest() + 2 * i128::from(precision.bits()) + 40).max(-800)
}

/// Whether an error, give or take `blur`, is at most the limit, if that is clear.
#[inline]
pub(super) fn is_within(error: f64, blur: f64, limit: Option<f64>) -> Option<bool> {
    let Some(limit) = limit else { return Some(false) };
    if error + blur <= limit * (1.0 - MARGIN) {
        return Some(true);
    }
    (error - blur > limit * (1.0 + MARGIN)).then_some(false)
}

#[inline]
pub(super) fn either(one: Option<bool>, other: Option<bool>) -> Option<bool> {
    if one == Some(true) || other == Some(true) { Some(true) } else { one.and(other) }
}
