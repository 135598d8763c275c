use std::fmt;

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
    pub(crate) fn new(digits: String, exponent: i128) -> Self {
        Self { digits, exponent }
    }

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
