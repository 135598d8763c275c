//! How many digits the answers are given with.

use knight_judge::claim::{Claim, Number, usual_spelling};

/// Some writers of a fixed number of decimals, pandas among them, use an exponent below this.
const SMALLEST_FIXED: f64 = 1e-15;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Places {
    pub(super) decimals: i64,
    pub(super) digits: i64,
}

/// The format of some answers. Some formats drop trailing zeros, so the longest answer is used.
#[derive(Clone, Copy, Debug)]
pub(super) struct Printing {
    pub(super) written: Places,
    /// The places of the values' shortest texts. 0.062500 has 6 decimals written, and needs 4.
    pub(super) needed: Places,
    /// Whether each answer is the shortest text of some f32, and some answer has 8 digits or more.
    pub(super) as_f32: bool,
}

impl Printing {
    pub(super) fn of<'a>(claims: impl Iterator<Item = &'a Claim>) -> Self {
        let (mut written, mut needed, mut as_f32) = (Places::default(), Places::default(), true);
        for (claim, places) in claims.filter_map(|claim| Some((claim, Places::of(&claim.text())?)))
        {
            let float = claim.value().and_then(Number::as_f64).unwrap_or(f64::NAN);
            let mut shortest = Places::of(&format!("{float:e}")).unwrap_or(places);
            if float.abs() < SMALLEST_FIXED {
                shortest.decimals = 0;
            }
            (written, needed) = (written.max(places), needed.max(shortest));
            as_f32 &= (float as f32).to_string().parse() == Ok(float);
        }
        Self { written, needed, as_f32: as_f32 && written.digits >= 8 }
    }

    /// How far printing may have moved `value`.
    pub(super) fn blur(self, value: f64) -> f64 {
        // Values as short as 0.125, or with as many decimals as f64 has, show no rounding.
        let is_rounded = self.needed.digits >= 5 && self.needed.decimals <= f64::DIGITS.into();
        self.written.blur(value).max(if is_rounded { self.needed.blur(value) } else { 0.0 })
    }
}

impl Places {
    fn of(text: &str) -> Option<Self> {
        let text = usual_spelling(text);
        let (text, percent) =
            text.strip_suffix('%').map_or((&*text, 0), |text| (text.trim_end(), 2));
        let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) =
            mantissa.trim_start_matches(['+', '-']).split_once('.').unwrap_or((mantissa, ""));
        let digits = [whole, fraction].concat();
        let is_decimal = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
        let decimals = fraction.len() as i64 + percent - i64::from(power.parse::<i32>().ok()?);
        is_decimal.then(|| Self { decimals, digits: digits.trim_start_matches('0').len() as i64 })
    }

    fn max(self, other: Self) -> Self {
        Self { decimals: self.decimals.max(other.decimals), digits: self.digits.max(other.digits) }
    }

    /// A bare `0` or `0.5` says nothing of the format.
    fn blur(self, value: f64) -> f64 {
        let half_unit = |power: i64| 10f64.powf(power as f64) / 2.0;
        let by_decimals = if self.decimals >= 3 { half_unit(-self.decimals) } else { 0.0 };
        let by_digits =
            if self.digits >= 5 { value.abs() * half_unit(1 - self.digits) } else { 0.0 };
        by_decimals.max(by_digits)
    }
}
