use std::cmp::Ordering;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

/// Exactly mantissa × 2^exponent. Comparisons are by value.
#[derive(Clone, Debug)]
pub struct Dyadic {
    mantissa: BigUint,
    exponent: i128,
}

/// Which way to go when a result has too many bits.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Round {
    Down,
    Up,
}

impl Dyadic {
    /// `mantissa` × 2^`exponent`.
    pub fn new(mantissa: impl Into<BigUint>, exponent: i128) -> Self {
        Self { mantissa: mantissa.into(), exponent }
    }

    /// The magnitude of `float`, unless it is infinite or NaN.
    pub fn from_f64(float: f64) -> Option<Self> {
        let (mantissa, exponent, _) = num_traits::Float::integer_decode(float);
        float.is_finite().then(|| Self::new(mantissa, exponent.into()))
    }

    /// The mantissa, which may be even.
    pub fn mantissa(&self) -> &BigUint {
        &self.mantissa
    }

    /// The power of two that multiplies the mantissa.
    pub fn exponent(&self) -> i128 {
        self.exponent
    }

    /// ⌊log₂⌋, or `None` for 0.
    pub fn floor_log2(&self) -> Option<i128> {
        (!self.mantissa.is_zero()).then(|| self.exponent + i128::from(self.mantissa.bits()) - 1)
    }

    /// The nearest f64, ties to even.
    pub fn to_f64(&self) -> f64 {
        let Some(top @ -1075..) = self.floor_log2() else { return 0.0 };
        if top > 1023 {
            return f64::INFINITY;
        }
        let unit = (top - 52).max(-1074);
        let halves = self.multiple_of(unit - 1, Round::Down).mantissa.to_u64();
        let halves = halves.expect("an f64 and its rounding bit have at most 54 bits");
        let beyond_half = self.loses_bits_below(unit - 1);
        let units = halves / 2 + u64::from(halves % 2 == 1 && (beyond_half || halves % 4 == 3));
        // The leading bit of a normal number adds the 1 that the exponent field lacks here.
        f64::from_bits((((unit + 1074) as u64) << 52) + units)
    }

    pub(crate) fn scaled(mut self, twos: i128) -> Self {
        self.exponent += twos;
        self
    }

    fn loses_bits_below(&self, unit: i128) -> bool {
        self.mantissa.trailing_zeros().is_some_and(|zeros| self.exponent + i128::from(zeros) < unit)
    }

    /// The neighbouring multiple of 2^`unit`, with `unit` as its exponent.
    pub(crate) fn multiple_of(&self, unit: i128, round: Round) -> Self {
        let mut mantissa = match self.floor_log2() {
            Some(_) if unit <= self.exponent => &self.mantissa << (self.exponent - unit),
            Some(top) if unit <= top => &self.mantissa >> (unit - self.exponent),
            _ => BigUint::ZERO,
        };
        if round == Round::Up && self.loses_bits_below(unit) {
            mantissa += 1u8;
        }
        Self::new(mantissa, unit)
    }

    pub(crate) fn rounded(&self, bits: u64, round: Round) -> Self {
        let excess = self.mantissa.bits().saturating_sub(bits);
        self.multiple_of(self.exponent + i128::from(excess), round)
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        Self::new(&self.mantissa * &other.mantissa, self.exponent + other.exponent)
    }

    /// The finest unit at which to add or subtract, keeping `bits` bits of the larger operand.
    fn common_unit(&self, other: &Self, bits: u64) -> i128 {
        let top = self.floor_log2().max(other.floor_log2()).unwrap_or(0);
        let nonzero = [self, other].into_iter().filter(|number| !number.mantissa.is_zero());
        let finest = nonzero.map(|number| number.exponent).min().unwrap_or(0);
        finest.max(top - i128::from(bits))
    }

    pub(crate) fn plus(&self, other: &Self, bits: u64, round: Round) -> Self {
        let unit = self.common_unit(other, bits);
        let sum = self.multiple_of(unit, round).mantissa + other.multiple_of(unit, round).mantissa;
        Self::new(sum, unit)
    }

    /// The difference, or 0 where that would be negative.
    pub(crate) fn minus(&self, other: &Self, bits: u64, round: Round) -> Self {
        let unit = self.common_unit(other, bits);
        let against = if round == Round::Up { Round::Down } else { Round::Up };
        let (kept, taken) = (self.multiple_of(unit, round), other.multiple_of(unit, against));
        if kept.mantissa <= taken.mantissa {
            return Self::new(0u8, 0);
        }
        Self::new(kept.mantissa - taken.mantissa, unit)
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        // The two bounds of an enclosure mostly share their exponent, and then nothing is copied.
        if self.exponent == other.exponent {
            return self.mantissa.cmp(&other.mantissa);
        }
        let unit = self.exponent.min(other.exponent);
        let aligned = |number: &Self| number.multiple_of(unit, Round::Down).mantissa;
        let by_length = self.floor_log2().cmp(&other.floor_log2());
        by_length.then_with(|| aligned(self).cmp(&aligned(other)))
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Dyadic {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other) == Ordering::Equal
    }
}

impl Eq for Dyadic {}
