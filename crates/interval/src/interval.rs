use std::cmp::Ordering;

use crate::dyadic::Dyadic;
use crate::dyadic::Round::{Down, Up};

/// A non-negative number that is proven to lie between two bounds, both included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interval {
    lower: Dyadic,
    /// `None` where the number is exactly `lower`, which halves the work on exact numbers.
    upper: Option<Dyadic>,
}

impl From<Dyadic> for Interval {
    fn from(exact: Dyadic) -> Self {
        Self { lower: exact, upper: None }
    }
}

impl Interval {
    /// The numbers from `lower` to `upper`.
    ///
    /// # Panics
    ///
    /// If `lower` is above `upper`. Bounds that cross show a fault in the proof that gave them.
    pub fn new(lower: Dyadic, upper: Dyadic) -> Self {
        match lower.cmp(&upper) {
            Ordering::Less => Self { lower, upper: Some(upper) },
            Ordering::Equal => lower.into(),
            Ordering::Greater => panic!("the lower bound of an interval is above its upper bound"),
        }
    }

    /// The numbers between two bounds, given in either order. For bounds whose order is known,
    /// [`Interval::new`] checks it.
    pub fn between(one: Dyadic, other: Dyadic) -> Self {
        if one <= other { Self::new(one, other) } else { Self::new(other, one) }
    }

    /// The lower bound.
    pub fn lower(&self) -> &Dyadic {
        &self.lower
    }

    /// The upper bound.
    pub fn upper(&self) -> &Dyadic {
        self.upper.as_ref().unwrap_or(&self.lower)
    }

    /// Whether the bounds are equal.
    pub fn is_exact(&self) -> bool {
        self.upper.is_none()
    }

    /// Whether the bounds differ by at most a fraction 2^−`bits` of the lower one.
    pub fn is_tight(&self, bits: u64) -> bool {
        self.upper.as_ref().is_none_or(|upper| {
            let widest = (self.lower.mantissa() << bits) + self.lower.mantissa();
            *upper <= Dyadic::new(widest, self.lower.exponent() - i128::from(bits))
        })
    }

    /// The nearest f64, ties to even, if both bounds have the same one.
    pub fn to_f64(&self) -> Option<f64> {
        let nearest = self.lower.to_f64();
        self.upper.as_ref().is_none_or(|upper| upper.to_f64() == nearest).then_some(nearest)
    }

    pub(crate) fn scaled(self, twos: i128) -> Self {
        Self { lower: self.lower.scaled(twos), upper: self.upper.map(|upper| upper.scaled(twos)) }
    }

    pub(crate) fn widened(self, bits: u64) -> Self {
        if self.lower.mantissa().bits().max(self.upper().mantissa().bits()) <= bits {
            return self;
        }
        Self::new(self.lower.rounded(bits, Down), self.upper().rounded(bits, Up))
    }

    /// Bounds on the product, rounded outward to `bits` bits.
    pub fn times(&self, other: &Self, bits: u64) -> Self {
        let lower = self.lower.times(&other.lower);
        let product = if self.is_exact() && other.is_exact() {
            lower.into()
        } else {
            Self::new(lower, self.upper().times(other.upper()))
        };
        product.widened(bits)
    }

    /// Bounds on this number to the power `exponent`. Their rounding costs about as much as one
    /// rounding to `bits` bits.
    pub fn power(&self, exponent: u128, bits: u64) -> Self {
        let length = u128::BITS - exponent.leading_zeros();
        // Each squaring doubles the relative error, which costs one bit.
        let bits = bits + u64::from(length);
        (0..length).rev().fold(Dyadic::new(1u8, 0).into(), |result: Self, bit| {
            let square = result.times(&result, bits);
            if exponent >> bit & 1 == 1 { square.times(self, bits) } else { square }
        })
    }

    pub(crate) fn plus(&self, other: &Self, bits: u64) -> Self {
        let lower = self.lower.plus(&other.lower, bits, Down);
        Self::new(lower, self.upper().plus(other.upper(), bits, Up))
    }

    pub(crate) fn distance(&self, other: &Self, bits: u64) -> Self {
        let least = |a: &Self, b: &Self| a.lower.minus(b.upper(), bits, Down);
        let most = |a: &Self, b: &Self| a.upper().minus(&b.lower, bits, Up);
        Self::new(
            least(self, other).max(least(other, self)),
            most(self, other).max(most(other, self)),
        )
    }

    pub(crate) fn at_most(&self, other: &Self) -> Option<bool> {
        if self.upper() <= other.lower() {
            Some(true)
        } else {
            (self.lower() > other.upper()).then_some(false)
        }
    }
}
