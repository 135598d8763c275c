use crate::error::excerpt;
use crate::{Error, LIMIT};

/// Reads a whole number up to [`LIMIT`], written like `1000000`, `1_000_000`, `1e6` or `8.0`.
///
/// No float is involved, so every digit counts.
///
/// # Errors
///
/// If the text is no number, or is negative, fractional or too large.
pub fn parse_whole(text: &str) -> Result<u64, Error> {
    let text = text.trim();
    if let Ok(plain @ ..=LIMIT) = text.parse::<u64>() {
        return Ok(plain);
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (digits, exponent) =
        scientific(unsigned).ok_or_else(|| Error::NotANumber(excerpt(text)))?;
    let significant = digits.trim_end_matches('0');
    let exponent = exponent.saturating_add((digits.len() - significant.len()) as i64);
    if significant.is_empty() {
        return Ok(0);
    }
    if text.starts_with('-') {
        return Err(Error::Negative(excerpt(text)));
    }
    if exponent < 0 {
        return Err(Error::Fractional(excerpt(text)));
    }
    let scale = u32::try_from(exponent).ok().and_then(|e| 10u64.checked_pow(e));
    scale
        .and_then(|scale| significant.parse::<u64>().ok()?.checked_mul(scale))
        .filter(|&number| number <= LIMIT)
        .ok_or_else(|| Error::TooLarge(excerpt(text)))
}

/// Splits an unsigned decimal into its digits and the power of ten that multiplies them.
fn scientific(text: &str) -> Option<(String, i64)> {
    let all_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if whole.contains('_') && !whole.split('_').all(all_digits) {
        return None;
    }
    let digits = whole.replace('_', "") + fraction;
    if !all_digits(&digits) || !all_digits(power.strip_prefix(['+', '-']).unwrap_or(power)) {
        return None;
    }
    let extreme = if power.starts_with('-') { i64::MIN } else { i64::MAX };
    let power: i64 = power.parse().unwrap_or(extreme);
    Some((digits, power.saturating_sub(fraction.len() as i64)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn reads_every_usual_spelling() {
        for text in ["1000000", "1_000_000", "1e6", "1E+6", "1000000.0", "0.1e7", " +10e5 "] {
            assert_eq!(parse_whole(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(parse_whole("1e18"), Ok(LIMIT));
        assert_eq!(parse_whole("9.99999999999999999e17"), Ok(LIMIT - 1));
        assert_eq!(parse_whole("-0"), Ok(0));
        assert_eq!(parse_whole("0e99999999999999999999"), Ok(0));
    }

    #[test]
    fn names_what_is_wrong() {
        for text in ["", "x", "1e", "e1", "1__0", "_1", "1_", "--1", "1,000", "0x10", "."] {
            assert_eq!(parse_whole(text), Err(Error::NotANumber(text.into())));
        }
        for text in ["2.5", "1e-1", "1e-99999999999999999999"] {
            assert_eq!(parse_whole(text), Err(Error::Fractional(text.into())));
        }
        for text in ["1000000000000000001", "2e18", "1e20", "1e99999999999999999999"] {
            assert_eq!(parse_whole(text), Err(Error::TooLarge(text.into())));
        }
        assert_eq!(parse_whole("-3"), Err(Error::Negative("-3".into())));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_float_parsing(text in "[-+]?[0-9]{0,4}\\.?[0-9]{0,3}(e[-+]?[0-9])?") {
            let whole = text.parse::<f64>().ok().filter(|x| *x >= 0.0 && x.fract() == 0.0);
            prop_assert_eq!(parse_whole(&text).ok().map(|n| n as f64), whole);
        }
    }
}
