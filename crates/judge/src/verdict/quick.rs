//! The judge in machine words, for a binary float of about the right size.
//!
//! The error comes from the first 120 bits of the truth. Limits are compared with it in f64, where
//! both are right to some 48 bits, and a comparison closer than `MARGIN` is left to the exact judge.

use knight_board::Case;

use super::{Judgement, Magnitude, Rule, Verdict};
use crate::claim::{Number, Precision};
use crate::reference::{HEAD_BITS, Head, Truth};

const MARGIN: f64 = 1e-12;
/// The last bit of an f64, counted from the last bit of a head.
const F64_ULP: u32 = HEAD_BITS as u32 - 53;

/// Above 2^this, underflow excuses less than `MARGIN` of any rounding bound, and a limit over the
/// truth is a normal f64 unless it is negligible.
///
/// A bound of n < 1/u roundings allows nu times the truth, and under n² times the smallest number
/// for underflow. The second is at most 2⁻⁴⁰ of the first from 2⁴⁰/u² times that number up.
fn lowest_log2(precision: Precision) -> i128 {
    (precision.tiniest() + 2 * i128::from(precision.bits()) + 40).max(-800)
}

pub(super) fn judge(rule: &Rule, case: Case, value: &Number, truth: &Truth) -> Option<Judgement> {
    let (mantissa, exponent) = value.as_scaled()?.parts();
    if truth.is_zero() {
        let (verdict, zero) = (Verdict::Pass, Magnitude::ZERO);
        let exact = Judgement {
            verdict,
            correctly_rounded: true,
            vacuous: false,
            ulps: zero,
            abs: zero,
            rel: zero,
        };
        return (mantissa == 0.0).then_some(exact);
    }
    let head = truth.head()?;
    let bound = rule.bound(case);
    let scale_matters =
        value.as_f64().is_some() || rule.tolerances.are_given() || bound.underflows() > 0;
    if scale_matters && head.log2 < lowest_log2(rule.precision) {
        return None;
    }

    let shift =
        if mantissa == 0.0 { 0 } else { i128::from(exponent) - head.log2 + i128::from(F64_ULP) };
    let shift = u32::try_from(shift).ok().filter(|&shift| shift <= 128 - 53)?;
    let claim = u128::from((mantissa * (1u64 << 52) as f64) as u64) << shift;
    let error = claim.abs_diff(head.bits).max(claim.abs_diff(head.bits + head.slack));
    if error >> 52 < head.slack {
        return None;
    }

    let ulp = HEAD_BITS as u32 - rule.precision.bits();
    let ulps = Magnitude::at_least(error, -i128::from(ulp));
    let in_ulps = (head.bits >> F64_ULP) as i64 as f64 / (1u64 << (ulp - F64_ULP)) as f64;
    let rel = ulps.to_f64() / in_ulps;
    let [on_f64, on_written] = limits(rule, rule.precision.gamma(bound), in_ulps, head.log2)?;
    // A decimal is within half a unit of its float, which is at most u × (1 + `rel`) of the truth.
    // Twice that leaves room for the rounding here.
    let blur = 2.0 * (1.0 + rel) / (1u64 << rule.precision.bits()) as f64;
    let blur = if matches!(value, Number::Float(_) | Number::Wide(_)) { 0.0 } else { blur };
    let passes = either(is_within(rel, 0.0, on_f64), is_within(rel, blur, on_written))?;
    Some(Judgement {
        verdict: if passes { Verdict::Pass } else { Verdict::Fail },
        correctly_rounded: claim == nearest(head, ulp)?,
        vacuous: either(is_within(1.0, 0.0, on_f64), is_within(1.0, 0.0, on_written))?,
        ulps,
        abs: Magnitude::at_least(error, head.log2 + 1 - HEAD_BITS),
        rel: Magnitude::new(rel, 0),
    })
}

/// The head rounded to a multiple of 2^`ulp`, unless it may be a tie.
fn nearest(head: Head, ulp: u32) -> Option<u128> {
    let half = 1 << (ulp - 1);
    let [least, most] =
        [head.bits - 1, head.bits + head.slack].map(|bits| (bits + half) >> ulp << ulp);
    (least == most).then_some(least)
}

/// The largest relative error that the rule accepts in the f64, and in the value as written.
fn limits(rule: &Rule, rounding: f64, in_ulps: f64, log2: i128) -> Option<[Option<f64>; 2]> {
    let limits = &rule.tolerances;
    if !limits.are_given() {
        return Some([Some(rounding), None]);
    }
    let truth = Magnitude::new(in_ulps, log2 + 1 - i128::from(rule.precision.bits())).to_f64();
    let half_of = |power: f64| {
        let half = 10f64.powf(power) / 2.0 / truth;
        Some(if is_within(half, 0.0, Some(rounding))? { half } else { half + rounding })
    };
    let mut written = [&limits.rel, &limits.abs]
        .map(|amount| amount.as_ref().map(|amount| amount.roughly))
        .to_vec();
    written[1] = written[1].map(|abs| abs / truth);
    if let Some(decimals) = limits.decimals {
        written.push(Some(half_of(-(decimals as f64))?));
    }
    if let Some(digits) = limits.digits {
        let decade = Some(truth.log10()).filter(|log| (log - log.round()).abs() > 1e-9)?.floor();
        written.push(Some(half_of(decade + 1.0 - digits as f64)?));
    }
    let on_f64 = limits.ulps.as_ref().map(|ulps| ulps.roughly / in_ulps);
    Some([on_f64, written.into_iter().flatten().reduce(f64::max)])
}

/// Whether an error, give or take `blur`, is at most the limit, if that is clear.
fn is_within(error: f64, blur: f64, limit: Option<f64>) -> Option<bool> {
    let Some(limit) = limit else { return Some(false) };
    if error + blur <= limit * (1.0 - MARGIN) {
        return Some(true);
    }
    (error - blur > limit * (1.0 + MARGIN)).then_some(false)
}

fn either(one: Option<bool>, other: Option<bool>) -> Option<bool> {
    if one == Some(true) || other == Some(true) { Some(true) } else { one.and(other) }
}
