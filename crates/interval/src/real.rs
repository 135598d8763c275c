use std::ops::{Add, Div, Mul};

use crate::dyadic::{Dyadic, Round};
use crate::interval::Interval;

/// A quotient of two [`Interval`]s, each held to a number of bits.
///
/// No operation divides, so any rational expression is exact once the bits suffice, and even a tie
/// is then decided. A result has the larger precision of its operands.
#[derive(Clone, Debug)]
pub struct Real {
    numerator: Interval,
    /// `None` stands for 1.
    denominator: Option<Interval>,
    bits: u64,
}

impl Real {
    /// A number in `interval`, held to `bits` bits.
    pub fn new(interval: &Interval, bits: u64) -> Self {
        let lower = interval.lower().rounded(bits, Round::Down);
        let numerator = Interval::new(lower, interval.upper().rounded(bits, Round::Up));
        Self { numerator, denominator: None, bits }
    }

    /// The number `exact`, held to `bits` bits.
    pub fn exact(exact: Dyadic, bits: u64) -> Self {
        Self { numerator: Interval::from(exact).widened(bits), denominator: None, bits }
    }

    /// A whole number, held to `bits` bits.
    pub fn whole(number: u128, bits: u64) -> Self {
        Self::exact(Dyadic::new(number, 0), bits)
    }

    /// 10^`power`, held to `bits` bits.
    pub fn ten_to(power: i128, bits: u64) -> Self {
        let size = power.unsigned_abs();
        let fives = match u32::try_from(size).ok().and_then(|size| 5u128.checked_pow(size)) {
            Some(small) => Dyadic::new(small, 0).into(),
            None => Interval::from(Dyadic::new(5u8, 0)).power(size, bits),
        };
        let fives = Self { numerator: fives.widened(bits), denominator: None, bits };
        if power < 0 { &Self::whole(1, bits) / &fives } else { fives }.scaled(power)
    }

    /// This number times 2^`twos`.
    pub fn scaled(self, twos: i128) -> Self {
        Self { numerator: self.numerator.scaled(twos), ..self }
    }

    /// The absolute difference.
    pub fn distance(&self, other: &Self) -> Self {
        let (left, right, bits) = self.cross_multiply(other);
        let denominator = product(self.denominator.as_ref(), other.denominator.as_ref(), bits);
        Self { numerator: left.distance(&right, bits), denominator, bits }
    }

    /// Whether this number is at most `other`, if the precision settles it.
    pub fn at_most(&self, other: &Self) -> Option<bool> {
        let (left, right, _) = self.cross_multiply(other);
        left.at_most(&right)
    }

    /// Bounds with at least `bits` bits, or `None` if a divisor may be 0.
    pub fn enclosure(&self, bits: u64) -> Option<Interval> {
        let Some(denominator) = &self.denominator else { return Some(self.numerator.clone()) };
        let lower = quotient(self.numerator.lower(), denominator.upper(), bits, Round::Down)?;
        Some(Interval::new(
            lower,
            quotient(self.numerator.upper(), denominator.lower(), bits, Round::Up)?,
        ))
    }

    pub(crate) fn bits(&self) -> u64 {
        self.bits
    }

    /// Both numerators over the common denominator, and the precision of the pair.
    fn cross_multiply(&self, other: &Self) -> (Interval, Interval, u64) {
        let bits = self.bits.max(other.bits);
        (
            times(&self.numerator, &other.denominator, bits),
            times(&other.numerator, &self.denominator, bits),
            bits,
        )
    }
}

fn times(number: &Interval, factor: &Option<Interval>, bits: u64) -> Interval {
    factor.as_ref().map_or_else(|| number.clone(), |factor| number.times(factor, bits))
}

fn product(one: Option<&Interval>, other: Option<&Interval>, bits: u64) -> Option<Interval> {
    match (one, other) {
        (Some(one), Some(other)) => Some(one.times(other, bits)),
        _ => one.or(other).cloned(),
    }
}

fn quotient(numerator: &Dyadic, denominator: &Dyadic, bits: u64, round: Round) -> Option<Dyadic> {
    denominator.floor_log2()?;
    let shift = (bits + denominator.mantissa().bits()).saturating_sub(numerator.mantissa().bits());
    let dividend = numerator.mantissa() << shift;
    let mantissa = match round {
        Round::Down => dividend / denominator.mantissa(),
        Round::Up => num_integer::Integer::div_ceil(&dividend, denominator.mantissa()),
    };
    Some(Dyadic::new(mantissa, numerator.exponent() - denominator.exponent() - i128::from(shift)))
}

impl Add for &Real {
    type Output = Real;

    fn add(self, other: Self) -> Real {
        let (left, right, bits) = self.cross_multiply(other);
        let denominator = product(self.denominator.as_ref(), other.denominator.as_ref(), bits);
        Real { numerator: left.plus(&right, bits), denominator, bits }
    }
}

impl Mul for &Real {
    type Output = Real;

    fn mul(self, other: Self) -> Real {
        let bits = self.bits.max(other.bits);
        let denominator = product(self.denominator.as_ref(), other.denominator.as_ref(), bits);
        Real { numerator: self.numerator.times(&other.numerator, bits), denominator, bits }
    }
}

impl Div for &Real {
    type Output = Real;

    /// The divisor must not be 0.
    fn div(self, other: Self) -> Real {
        let (numerator, denominator, bits) = self.cross_multiply(other);
        Real { numerator, denominator: Some(denominator), bits }
    }
}
