//! Reads a number in any of the ways that people and languages write one.

use std::borrow::Cow;

use knight_interval::Dyadic;
use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::number::{F64_DIGITS, Long, Number};
use super::precision::Precision;

/// The longest number that is read, in bytes. Reading digits takes quadratic time.
pub const LONGEST_NUMBER: usize = 100_000;

/// Exponents are held at this size. No answer comes near it, so no verdict depends on the rest.
const LARGEST_EXPONENT: i128 = 10i128.pow(30);

/// No f64 has more significant digits than this, even when it is written out in full.
const ALL_F64_DIGITS: usize = 767;

/// The types whose name Python prints around a number, as in `np.float64(0.0625)`.
const TYPE_NAMES: [&str; 6] =
    ["np.float64", "np.float32", "np.float16", "np.longdouble", "Decimal", "mpf"];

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
    pub fn parse(text: &str) -> Result<Self, NumberError> {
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

    /// The number as a result of the type `precision`. A decimal stands for the nearest number of
    /// that type if it has no more digits than the type needs, or if that number prints as it.
    #[inline]
    pub(crate) fn at(&self, precision: Precision) -> Cow<'_, Self> {
        if precision == Precision::F64 || self.as_f64().is_some_and(|float| precision.holds(float))
        {
            return Cow::Borrowed(self);
        }
        self.narrowed(precision).map_or(Cow::Borrowed(self), Cow::Owned)
    }

    fn narrowed(&self, precision: Precision) -> Option<Self> {
        let stands_for = |digits: String, power: i32| {
            let float = precision.parse(&format!("{digits}e{power}"))?;
            let is_meant = float != 0.0
                && float.is_finite()
                && (digits.len() <= precision.digits() || prints_as(float, &digits, power));
            is_meant.then_some(if self.is_negative() { -float } else { float })
        };
        // Past 17 digits, what an f32 prints as has been read as the f64 of the same value.
        let Self::Short { digits, power, .. } = *self else { return None };
        Some(Self::Short { digits, power, nearest: stands_for(digits.to_string(), power)? })
    }
}

/// Rewrites the ways in which other languages spell a number: `0,0625`, Fortran's `6.25D-02` and
/// `3.87-121`, Mathematica's `1.16*^-13`, Julia's `1//16` and NumPy's `np.float64(0.0625)`.
pub fn usual_spelling(text: &str) -> Cow<'_, str> {
    let inside = |name| text.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')');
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
        [b'D' | b'd', ..] => respell("e", &rest[1..]),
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
    if significant.len() <= ALL_F64_DIGITS
        && let Ok(power) = i32::try_from(tens)
    {
        let nearest: f64 = match shift {
            0 => text.parse().ok()?,
            _ => format!("{significant}e{power}").parse().ok()?,
        };
        if nearest != 0.0
            && nearest.is_finite()
            && (significant.len() <= F64_DIGITS || prints_as(nearest, significant, power))
        {
            return Some(match significant.parse() {
                Ok(digits) => Number::Short { digits, power, nearest },
                Err(_) => Number::Long(Box::new(Long {
                    negative: false,
                    numerator: significant.parse().ok()?,
                    denominator: BigUint::one(),
                    twos: 0,
                    tens,
                    float: Some(nearest),
                })),
            });
        }
    }
    Some(Number::long(significant.parse().ok()?, BigUint::one(), 0, tens))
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

/// What follows `0x` in C's `%a`. One that spells out an f64 is that f64.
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
        "inf" | "infinity" | "∞" | "1.#inf" => Some(Number::Float(f64::INFINITY)),
        "nan" | "nan(ind)" | "1.#ind" | "1.#qnan" => Some(Number::Float(f64::NAN)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn float(text: &str) -> Option<f64> {
        Number::parse(text).unwrap().as_f64()
    }

    #[test]
    fn short_spellings_stand_for_an_f64() {
        for text in [
            "0.0625",
            ".0625",
            "+625E-4",
            "6.25%",
            "6.25 %",
            "0x1p-4",
            "0X0.10",
            "0.062500000000000000000000",
            "0,0625",
            "6,25e-2",
            "6.25D-02",
            "0,625d-1",
            "6.25-002",
            "6.25*^-2",
            "np.float64(0.0625)",
            "Decimal('0.0625')",
        ] {
            assert_eq!(float(text), Some(0.0625), "{text}");
        }
        assert_eq!(float("5e-324"), Some(5e-324));
        assert_eq!(float("0x0.0000000000001p-1022"), Some(5e-324));
        assert_eq!(float("0x1.fffffffffffffp1023"), Some(f64::MAX));
        assert_eq!(float("-Infinity"), Some(f64::NEG_INFINITY));
        assert!(float("-nan").unwrap().is_nan());
    }

    #[test]
    fn everything_else_keeps_its_digits() {
        for text in [
            "1/16",
            "1e-400",
            "1e400",
            "0.123456789012345678",
            "0x1p-1075",
            "0x1p1024",
            "1e-99999999999999999999999999999999999999999",
        ] {
            assert_eq!(float(text), None, "{text}");
        }
    }

    #[test]
    fn a_longer_decimal_stands_for_the_f64_that_prints_as_it() {
        assert_eq!(float("7.143897740133378693e-318"), Some(7.1439e-318));
        assert_eq!(float("7.143897740133378694e-318"), None);
        assert_eq!(float("-0.1000000000000000055511151231257827"), Some(-0.1));
        // 2⁻²⁷ is 7.450580596923828125e-9, a tie at 18 digits.
        let rounded =
            ["7.45058059692382812e-9", "7.45058059692382813e-9", "7.45058059692382814e-9"];
        assert_eq!(rounded.map(float), [Some(0.5f64.powi(27)), Some(0.5f64.powi(27)), None]);
    }

    #[test]
    fn other_languages_spell_the_same_numbers() {
        for (theirs, ours) in [("3.87-121", "3.87e-121"), ("1//16", "1/16"), ("-1.*^-13", "-1e-13")]
        {
            assert_eq!(Number::parse(theirs).unwrap(), Number::parse(ours).unwrap());
        }
    }

    #[test]
    fn minus_zero_is_not_negative() {
        for (text, negative) in [("-0", false), ("-0/3", false), ("-1e-400", true), ("−0.5", true)]
        {
            assert_eq!(Number::parse(text).unwrap().is_negative(), negative, "{text}");
        }
    }

    #[test]
    fn names_what_is_wrong() {
        for text in [
            "", ".", "1e", "0,5,1", "1-100", "1.5-2", "sqrt(1)", "1/2/3", "1/-2", "--1", "0x",
            "1 2", "1_0", "%",
        ] {
            assert_eq!(Number::parse(text), Err(NumberError::NotANumber), "{text}");
        }
        assert_eq!(Number::parse("1/0"), Err(NumberError::ZeroDenominator));
        assert_eq!(Number::parse(&"1".repeat(LONGEST_NUMBER + 1)), Err(NumberError::TooLong));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_printed_f64_reads_back(x in any::<f64>()) {
            prop_assert_eq!(float(&format!("{x:e}")), Some(x));
            prop_assert_eq!(float(&format!("{x}")), Some(x));
            for decimals in [16, 17, 18, 19, 30, 800] {
                prop_assert_eq!(float(&format!("{x:.decimals$e}")), Some(x));
            }
        }

        #[test]
        fn a_minus_sign_only_negates(text in "[0-9][0-9a-fxp./%e+-]{0,8}") {
            prop_assert_eq!(Number::parse(&format!("-{text}")), Number::parse(&text).map(Number::negated));
        }
    }
}
