//! The judge in machine words, for a binary float or binary fraction of about the right size.
//!
//! The error comes from the first 120 bits of the truth, or from one subtraction where those are too
//! few. It is then compared with the [`ErrorLimits`].

use core_exact::{HEAD_BITS, Head};
use core_f64::Scaled;
use knight_board::Case;
use knight_interval::Dyadic;
use num_bigint::BigUint;

use super::limits::{ErrorLimits, either, is_faint, is_within};
use super::{Magnitude, Measurement, Rule, Verdict};
use crate::claim::Number;
use crate::reference::Truth;

/// An error under 2^this ULPs would underflow as a relative error in f64.
const FAINTEST: i128 = -900;
/// An error under 2^this ULPs could be as small as a tolerance that has underflowed.
const FAINTEST_BESIDE_LIMITS: i128 = -100;
/// The position of the last bit of an f64, counted from the last bit of a [`Head`].
const F64_ULP: u32 = HEAD_BITS as u32 - 53;

pub(super) fn judge(rule: &Rule, case: Case, value: &Number, truth: &Truth) -> Option<Measurement> {
    let binary = Binary::of(value)?;
    if truth.is_zero() {
        let (verdict, [ulps, abs, rel]) = (Verdict::Pass, [Magnitude::ZERO; 3]);
        let (correctly_rounded, vacuous, is_too_high) = (true, false, false);
        let exact =
            Measurement { verdict, correctly_rounded, vacuous, is_too_high, ulps, abs, rel };
        return value.is_zero().then_some(exact);
    }
    let head = truth.head()?;
    let (bound, has_tolerances) = (rule.bound(case), rule.tolerances.are_given());
    let is_faint = is_faint(rule.precision, head.log2);
    let is_f64 = value.as_f64().is_some();
    if is_faint && !is_f64 && !matches!(value, Number::Wide(_)) {
        return None;
    }

    // A normal float's last place is `ulp` bits above that of the head. A subnormal's is `lost` more.
    let unit = head.log2 + 1 - i128::from(rule.precision.bits());
    let lost = if is_f64 { (rule.precision.tiniest() - unit).max(0) } else { 0 };
    let ulp = HEAD_BITS as u32 - rule.precision.bits();
    let (abs, is_too_high, correctly_rounded) = match binary {
        Binary::Float(float) => {
            let (mantissa, exponent) = float.parts();
            let shift = i128::from(exponent) - head.log2 + i128::from(F64_ULP);
            let shift = u32::try_from(if mantissa == 0.0 { 0 } else { shift }).ok();
            let shift = shift.filter(|&shift| shift <= 128 - 53)?;
            let claim = u128::from((mantissa * (1u64 << 52) as f64) as u64) << shift;
            let error = claim.abs_diff(head.bits).max(claim.abs_diff(head.bits + head.slack));
            let (abs, is_too_high) = if error >> 52 >= head.slack {
                (Magnitude::at_least(error, head.log2 + 1 - HEAD_BITS), claim > head.bits)
            } else {
                let float = float.to_dyadic();
                distance(float.mantissa(), float.exponent(), truth)?
            };
            // A last place that is two or more bits above the head always rounds to 0, so cap it
            // there.
            let ulp = (i128::from(ulp) + lost).min(HEAD_BITS + 2) as u32;
            let nearest = nearest(head, ulp)?;
            // The truth is no tie, so only a claim with more bits than the type can be nearer than
            // `nearest`.
            let has_more_bits = claim.trailing_zeros() < ulp;
            (abs, is_too_high, claim == nearest || has_more_bits && is_nearer(abs, nearest, head)?)
        }
        Binary::Long(mantissa, exponent) => {
            let (abs, is_too_high) = distance(mantissa, exponent, truth)?;
            (abs, is_too_high, abs == Magnitude::ZERO || is_nearer(abs, nearest(head, ulp)?, head)?)
        }
    };

    let ulps = abs.scaled(-unit);
    let faintest = if has_tolerances { FAINTEST_BESIDE_LIMITS } else { FAINTEST };
    if ulps != Magnitude::ZERO && ulps.ceil_log2() < faintest {
        return None;
    }
    let in_ulps = (head.bits >> F64_ULP) as i64 as f64 / (1u64 << (ulp - F64_ULP)) as f64;
    let rel = ulps.to_f64() / in_ulps;
    let limits = ErrorLimits::new(rule, bound, rule.precision.gamma(bound), in_ulps, head.log2)?;
    let ErrorLimits { on_f64, on_written, with_underflow } = limits;
    // A decimal is within half a unit of its float, which is at most u × (1 + `rel`) of the truth.
    // Twice that leaves room for the rounding here.
    let blur = 2.0 * (1.0 + rel) / (1u64 << rule.precision.bits()) as f64;
    let is_decimal = !matches!(value, Number::Float(_)) && value.as_f64().is_some();
    let blur = if is_decimal { blur } else { 0.0 };
    let passes = either(is_within(rel, 0.0, on_f64), is_within(rel, blur, on_written))?;
    let verdict = match passes {
        true => Verdict::Pass,
        false if is_faint && is_f64 && is_within(rel, 0.0, with_underflow)? => Verdict::Underflow,
        false => Verdict::Fail,
    };
    Some(Measurement {
        verdict,
        correctly_rounded,
        vacuous: limits.is_vacuous()?,
        is_too_high,
        ulps: ulps.scaled(-lost),
        abs,
        rel: Magnitude::new(rel, 0),
    })
}

/// A claim that is a whole number times a power of two, and is not negative.
enum Binary<'a> {
    /// A claim with at most 53 significant bits.
    Float(Scaled),
    /// The mantissa and the exponent of a claim with more bits.
    Long(&'a BigUint, i128),
}

impl<'a> Binary<'a> {
    #[inline]
    fn of(value: &'a Number) -> Option<Self> {
        let long = match value {
            Number::Long(long) if long.float.is_none() => long,
            _ => return value.as_scaled().map(Self::Float),
        };
        let halvings = long.denominator.trailing_zeros()?;
        if long.negative || long.tens != 0 || halvings + 1 != long.denominator.bits() {
            return None;
        }
        let (zeros, exponent) =
            (long.numerator.trailing_zeros()?, long.twos - i128::from(halvings));
        if long.numerator.bits() - zeros > 53 {
            return Some(Self::Long(&long.numerator, exponent));
        }
        let odd = u64::try_from(&long.numerator >> zeros).ok()?;
        let twos = i64::try_from(exponent + i128::from(zeros)).ok()?;
        Scaled::from_parts(odd as f64, twos).map(Self::Float)
    }
}

/// How far `mantissa` × 2^`exponent` is from an exact truth of about that size, and whether it is
/// the larger of the two.
fn distance(mantissa: &BigUint, exponent: i128, truth: &Truth) -> Option<(Magnitude, bool)> {
    let exact = Some(truth.bounds.lower()).filter(|_| truth.bounds.is_exact())?;
    if (exponent + i128::from(mantissa.bits()) - exact.floor_log2()?).abs() > 64 {
        return None;
    }
    let (claim, exact) = ((mantissa, exponent), (exact.mantissa(), exact.exponent()));
    let (coarse, (fine, unit)) = if claim.1 < exact.1 { (exact, claim) } else { (claim, exact) };
    let coarse = coarse.0 << (coarse.1 - unit);
    let is_too_high = if claim.1 < exact.1 { *fine > coarse } else { coarse > *fine };
    let difference = if coarse >= *fine { coarse - fine } else { fine - coarse };
    Some((Magnitude::of(&Dyadic::new(difference, unit)), is_too_high))
}

/// The head rounded to a multiple of 2^`ulp`, unless it may be a tie.
fn nearest(head: Head, ulp: u32) -> Option<u128> {
    let half = 1 << (ulp - 1);
    let [least, most] =
        [head.bits - 1, head.bits + head.slack].map(|bits| (bits + half) >> ulp << ulp);
    (least == most).then_some(least)
}

/// Whether the error `abs` is at most that of the float `nearest`, if that is clear.
fn is_nearer(abs: Magnitude, nearest: u128, head: Head) -> Option<bool> {
    let error = abs.scaled(HEAD_BITS - 1 - head.log2).to_f64();
    let limit = nearest.abs_diff(head.bits) as f64;
    is_within(error, head.slack as f64, Some(limit)).filter(|_| error > 0.0)
}
