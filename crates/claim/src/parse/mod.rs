//! Reads a number in any of the ways that people and languages write one.

mod digits;

use std::borrow::Cow;

use knight_interval::Dyadic;
use num_bigint::BigUint;
use num_traits::{One, Zero};

pub use digits::plain_whole;
use digits::{clearly_prints_as, is_usual_result, long_whole, plain_fraction, short_decimal};

use super::number::{Long, Number};
use super::precision::Precision;

/// The longest number that is read, in bytes. Reading digits takes quadratic time.
pub const LONGEST_NUMBER: usize = 100_000;

/// A larger exponent is read as this one. No answer is nearly that small or large, so no verdict changes.
const LARGEST_EXPONENT: i128 = 10i128.pow(30);

/// No f64 has more significant digits than this, even when it is written out in full.
const ALL_F64_DIGITS: usize = 767;

/// The types whose name Python prints around a number, as in `np.float64(0.0625)`, without their size.
const TYPE_NAMES: [&str; 7] =
    ["np.float", "np.longdouble", "np.int", "np.uint", "np.longlong", "Decimal", "mpf"];

/// Why a text is not a [`Number`]. The message continues a sentence that quotes the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("is not a number; write it like 0.0625, 6.25e-2, 1/16, 0x1p-4 or 6.25%")]
    NotANumber,
    #[error("divides by zero")]
    ZeroDenominator,
    #[error("is longer than the limit of {LONGEST_NUMBER} characters; write fewer digits")]
    TooLong,
}

impl Number {
    /// Reads a decimal, a fraction, a hex float, a percentage, an infinity or NaN.
    #[inline]
    pub fn parse(text: &str) -> Result<Self, NumberError> {
        Self::parse_usual(text).map_or_else(|| Self::parse_any(text), Ok)
    }

    /// Whether [`Number::parse`] reads `text`. For the usual spellings, that is far quicker to tell.
    #[inline(always)]
    pub fn check(text: &str) -> Result<(), NumberError> {
        if is_usual_result(text) { Ok(()) } else { Self::check_unusual(text) }
    }

    fn check_unusual(text: &str) -> Result<(), NumberError> {
        let is_fraction = || text.len() <= LONGEST_NUMBER && plain_fraction(text).is_some();
        if short_decimal(text).is_some() || is_fraction() {
            return Ok(());
        }
        Self::parse_any(text).map(drop)
    }

    fn parse_usual(text: &str) -> Option<Self> {
        let Some((digits, power)) = short_decimal(text) else {
            let [above, below] = plain_fraction(text)?;
            return Some(Self::long(long_whole(above)?, long_whole(below)?, 0, 0));
        };
        if digits == 0 {
            return Some(Self::Float(0.0));
        }
        let nearest = text.parse().ok().filter(|float: &f64| *float != 0.0 && float.is_finite())?;
        let is_short = (digits.ilog10() as usize) < Precision::F64.digits();
        (is_short || clearly_prints_as(nearest, digits, power)?).then_some(Self::Short {
            digits,
            power,
            nearest,
        })
    }

    fn parse_any(text: &str) -> Result<Self, NumberError> {
        let text = text.trim();
        if text.len() > LONGEST_NUMBER {
            return Err(NumberError::TooLong);
        }
        let text = &*usual_spelling(text);
        let negative = text.starts_with(['-', '−']);
        let body = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
        let magnitude = if let Some((above, below)) = body.split_once('/') {
            fraction(above.trim_end(), below.trim_start())?
        } else if let Some(hex) = body.strip_prefix("0x").or_else(|| body.strip_prefix("0X")) {
            hex_float(hex).ok_or(NumberError::NotANumber)?
        } else if let Some(percent) = body.strip_suffix('%') {
            decimal(percent.trim_end(), -2).ok_or(NumberError::NotANumber)?
        } else {
            decimal(body, 0).or_else(|| non_finite(body)).ok_or(NumberError::NotANumber)?
        };
        Ok(if negative { magnitude.negated() } else { magnitude })
    }

    /// The number as a result of the type `precision`. A decimal may stand for a float of that type.
    #[inline]
    pub fn at(&self, precision: Precision) -> Cow<'_, Self> {
        if precision == Precision::F64 || self.as_f64().is_some_and(|float| precision.holds(float))
        {
            return Cow::Borrowed(self);
        }
        self.narrowed(precision).map_or(Cow::Borrowed(self), Cow::Owned)
    }

    fn narrowed(&self, precision: Precision) -> Option<Self> {
        // An f32 that is printed with over 19 digits is already read exactly, as the f64 of that value.
        let Self::Short { digits, power, .. } = *self else { return None };
        let text = format!("{digits}e{power}");
        let size = stands_for(precision, &text, &digits.to_string(), power)?;
        Some(Self::Short { digits, power, nearest: if self.is_negative() { -size } else { size } })
    }
}

/// The float that the decimal `text`, which is `digits` × 10^`power`, stands for. That is the nearest
/// one, if the decimal has no more digits than the type needs or if that float prints as it.
fn stands_for(precision: Precision, text: &str, digits: &str, power: i32) -> Option<f64> {
    let float = precision.parse(text).filter(|float| *float != 0.0 && float.is_finite())?;
    (digits.len() <= precision.digits() || prints_as(float, digits, power)).then_some(float)
}

/// Rewrites the ways in which other languages spell a number: `0,0625`, Fortran's `6.25D-02` and
/// `3.87-121`, Mathematica's `1.16*^-13`, Julia's `1//16` and `6.25f-2`, and NumPy's `np.float64(0.0625)`.
pub fn usual_spelling(text: &str) -> Cow<'_, str> {
    let inside = |name| {
        let after_size = text.strip_prefix(name)?.trim_start_matches(|c: char| c.is_ascii_digit());
        after_size.strip_prefix('(')?.strip_suffix(')')
    };
    let text = TYPE_NAMES.into_iter().find_map(inside).map_or(text, |text| text.trim_matches('\''));
    let is_usual = |byte| matches!(byte, b'0'..=b'9' | b'.');
    let Some(at) = text.bytes().skip(1).position(|byte| !is_usual(byte)) else {
        return text.into();
    };
    let Some((before, rest)) = text.split_at_checked(at + 1) else { return text.into() };
    let respell = |mark: &str, rest: &str| Cow::Owned(format!("{before}{mark}{rest}"));
    match rest.as_bytes() {
        [b',', b'0'..=b'9', ..] if !before.contains('.') => {
            Cow::Owned(usual_spelling(&respell(".", &rest[1..])).into_owned())
        }
        [b'D' | b'd' | b'f', ..] => respell("e", &rest[1..]),
        [b'*', b'^', ..] => respell("e", &rest[2..]),
        [b'/', b'/', ..] => respell("/", &rest[2..]),
        // Fortran drops the letter to make room for a third digit.
        [b'+' | b'-', _, _, _] if before.contains('.') => respell("e", rest),
        _ => text.into(),
    }
}

fn is_digits(text: &str, radix: u32) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_digit(radix))
}

/// Splits `12.5e3` into its digits, how many of them follow the point, and its exponent.
fn positional(text: &str, radix: u32, marks: [char; 2]) -> Option<(String, i128, i128)> {
    let (mantissa, power) = text.split_once(marks).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let size = power.strip_prefix(['+', '-']).unwrap_or(power);
    if !is_digits(&digits, radix) || !is_digits(size, 10) {
        return None;
    }
    let size = size.parse().map_or(LARGEST_EXPONENT, |size: i128| size.min(LARGEST_EXPONENT));
    let power = if power.starts_with('-') { -size } else { size };
    Some((digits, fraction.len() as i128, power))
}

/// An unsigned decimal, times 10^`shift`.
fn decimal(text: &str, shift: i128) -> Option<Number> {
    let (digits, places, power) = positional(text, 10, ['e', 'E'])?;
    let trimmed = digits.trim_end_matches('0');
    let tens = power + shift - places + (digits.len() - trimmed.len()) as i128;
    let significant = trimmed.trim_start_matches('0');
    if significant.is_empty() {
        return Some(Number::Float(0.0));
    }
    let text = if shift == 0 { text } else { &format!("{significant}e{tens}") };
    let power = i32::try_from(tens).ok().filter(|_| significant.len() <= ALL_F64_DIGITS);
    let float = power.and_then(|power| stands_for(Precision::F64, text, significant, power));
    if let (Some(nearest), Some(power), Ok(digits)) = (float, power, significant.parse()) {
        return Some(Number::Short { digits, power, nearest });
    }
    let (numerator, denominator) = (significant.parse().ok()?, BigUint::one());
    Some(Number::Long(Box::new(Long { numerator, denominator, tens, float, ..Long::default() })))
}

/// Whether `float`, rounded to as many digits, is `digits` × 10^`power`. A tie may go either way,
/// as it does from one language to the next.
fn prints_as(float: f64, digits: &str, power: i32) -> bool {
    let (Some(float), Ok(digits)) = (Dyadic::from_f64(float), digits.parse::<BigUint>()) else {
        return false;
    };
    // Both sides are scaled until they are whole numbers.
    let scale = |tens: i32, twos: i128| {
        BigUint::from(10u8).pow(tens.max(0).unsigned_abs()) << twos.max(0).unsigned_abs()
    };
    let unit = scale(power, -float.exponent());
    let (decimal, binary) = (digits * &unit, float.mantissa() * scale(-power, float.exponent()));
    let distance = if decimal > binary { decimal - binary } else { binary - decimal };
    distance << 1u8 <= unit
}

fn fraction(above: &str, below: &str) -> Result<Number, NumberError> {
    let whole = |text: &str| {
        let number = is_digits(text, 10).then(|| text.parse::<BigUint>().ok());
        number.flatten().ok_or(NumberError::NotANumber)
    };
    let (numerator, denominator) = (whole(above)?, whole(below)?);
    if denominator.is_zero() {
        return Err(NumberError::ZeroDenominator);
    }
    Ok(Number::long(numerator, denominator, 0, 0))
}

/// Reads what follows `0x` in C's `%a`. The result is a [`Number::Float`] if an f64 holds it exactly.
fn hex_float(text: &str) -> Option<Number> {
    let (digits, places, power) = positional(text, 16, ['p', 'P'])?;
    let mantissa = BigUint::parse_bytes(digits.as_bytes(), 16)?;
    let zeros = mantissa.trailing_zeros().unwrap_or(0);
    let (odd, twos) = (mantissa >> zeros, power - 4 * places + i128::from(zeros));
    if odd.bits() <= 53 && twos >= -1074 && twos + i128::from(odd.bits()) <= 1024 {
        // In two steps, since 2^twos alone may be too small for `powi`. Neither rounds.
        let (odd, twos) = (u64::try_from(odd).ok()? as f64, twos as i32);
        return Some(Number::Float(odd * 2f64.powi(twos / 2) * 2f64.powi(twos - twos / 2)));
    }
    Some(Number::long(odd, BigUint::one(), twos, 0))
}

/// Infinity and NaN, as the usual languages and C libraries print them.
fn non_finite(text: &str) -> Option<Number> {
    match text.to_ascii_lowercase().as_str() {
        "inf" | "inf32" | "infinity" | "∞" | "1.#inf" => Some(Number::Float(f64::INFINITY)),
        "nan" | "nan32" | "nan(ind)" | "1.#ind" | "1.#qnan" => Some(Number::Float(f64::NAN)),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
