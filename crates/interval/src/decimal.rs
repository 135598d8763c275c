use std::f64::consts::LOG10_2;
use std::fmt;

use num_bigint::BigUint;
use num_traits::Pow;

use crate::dyadic::Round;
use crate::{Dyadic, Real};

/// A number rounded to some significant decimal digits.
///
/// It is displayed like `6.25e-2`. With `{:#}`, a number of moderate size is displayed like `0.0625`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decimal {
    digits: String,
    /// The power of ten of the first digit.
    exponent: i128,
}

impl Decimal {
    /// The power of ten of the first digit; 0 for the number 0.
    pub fn exponent(&self) -> i128 {
        self.exponent
    }

    /// The same number without trailing zeros.
    pub fn trimmed(mut self) -> Self {
        self.digits.truncate(self.digits.trim_end_matches('0').len().max(1));
        self
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let point_after = |count: usize| match self.digits.split_at(count) {
            (whole, "") => whole.to_owned(),
            (whole, fraction) => format!("{whole}.{fraction}"),
        };
        let moderate =
            f.alternate() && (-4..self.digits.len().min(6) as i128).contains(&self.exponent);
        f.pad(&if self.digits == "0" {
            self.digits.clone()
        } else if !moderate {
            format!("{}e{}", point_after(1), self.exponent)
        } else if self.exponent < 0 {
            format!("0.{}{}", "0".repeat((-1 - self.exponent) as usize), self.digits)
        } else {
            point_after(self.exponent as usize + 1)
        })
    }
}

/// Rounds both bounds of `number`. Rounding is monotonic, so where they agree, all between agree.
pub(crate) fn round(number: &Real, count: usize) -> Option<Decimal> {
    let bits = number.bits();
    if number.enclosure(bits)?.upper().floor_log2().is_none() {
        return Some(Decimal { digits: "0".to_owned(), exponent: 0 });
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
        return Some(Decimal { digits, exponent: exponent + i128::from(rounded == too_long) });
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
