//! Rounds a [`Real`] to decimal digits.

use std::f64::consts::LOG10_2;

use num_bigint::BigUint;
use num_traits::Pow;

use crate::decimal::Decimal;
use crate::dyadic::{Dyadic, Round};
use crate::real::Real;

impl Real {
    /// The number correctly rounded, ties to even, to `count` significant digits (at least one),
    /// if the precision settles them.
    pub fn digits(&self, count: usize) -> Option<Decimal> {
        round(self, count.max(1))
    }
}

/// Rounds both bounds of `number`. Rounding is monotonic, so where they agree, all between agree.
fn round(number: &Real, count: usize) -> Option<Decimal> {
    let bits = number.bits();
    if number.enclosure(bits)?.upper().floor_log2().is_none() {
        return Some(Decimal::new("0".to_owned(), 0));
    }
    let too_long: BigUint = Pow::pow(BigUint::from(10u8), count);
    let mut exponent = decade_at_most(number)?;
    loop {
        let shifted =
            (number * &Real::ten_to(count as i128 - 1 - exponent, bits)).enclosure(bits)?;
        if shifted.upper().floor_log2()? > shifted.lower().floor_log2()? + 1 {
            return None;
        }
        if *shifted.lower() >= Dyadic::new(too_long.clone(), 0) {
            exponent += 1;
            continue;
        }
        let rounded = nearest_whole(shifted.lower());
        if rounded != nearest_whole(shifted.upper()) {
            return None;
        }
        let mut digits = rounded.to_string();
        assert!(digits.len() >= count, "the first guess of the exponent was too high");
        digits.truncate(count);
        return Some(Decimal::new(digits, exponent + i128::from(rounded == too_long)));
    }
}

/// A power of ten that is not above `number`, and less than three decades below it.
fn decade_at_most(number: &Real) -> Option<i128> {
    /// Below this, a logarithm times `LOG10_2` is off by far less than `MARGIN`.
    const MODERATE: u128 = 1 << 30;
    const MARGIN: f64 = 0.01;
    let mut decade = 0;
    loop {
        let rest = (number * &Real::ten_to(-decade, number.bits())).enclosure(64)?;
        let log2 = rest.lower().floor_log2()?;
        decade += (log2 as f64 * LOG10_2 - MARGIN).floor() as i128;
        if log2.unsigned_abs() < MODERATE {
            return Some(decade);
        }
    }
}

fn nearest_whole(number: &Dyadic) -> BigUint {
    let halves = number.multiple_of(-1, Round::Down);
    let up = halves.mantissa().bit(0) && (halves.mantissa().bit(1) || halves != *number);
    (halves.mantissa() >> 1u8) + u8::from(up)
}
