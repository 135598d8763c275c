//! A number as somebody wrote it, with none of its digits lost.

use core_f64::Scaled;
use knight_interval::{Dyadic, Real};
use num_bigint::BigUint;
use num_traits::Zero;

/// A claimed result, or a tolerance.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    /// Exactly this f64: a result that was never text, or 0, an infinity or NaN.
    Float(f64),
    /// A result of the `fast` method, whose exponent has no limit.
    Wide(Scaled),
    /// ±`digits` × 10^`power`, which stands for the f64 `nearest` and has the sign of it.
    Short { digits: u64, power: i32, nearest: f64 },
    /// Any other nonzero number.
    Long(Box<Long>),
}

/// ±`numerator` / `denominator` × 2^`twos` × 10^`tens`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Long {
    pub negative: bool,
    pub numerator: BigUint,
    pub denominator: BigUint,
    pub twos: i128,
    pub tens: i128,
    /// The f64 that prints as this decimal, if there is one.
    pub float: Option<f64>,
}

impl Number {
    pub fn long(numerator: BigUint, denominator: BigUint, twos: i128, tens: i128) -> Self {
        if numerator.is_zero() {
            return Self::Float(0.0);
        }
        Self::Long(Box::new(Long { numerator, denominator, twos, tens, ..Long::default() }))
    }

    /// The f64 that the value stands for, if it stands for one.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Float(float) | Self::Short { nearest: float, .. } => Some(float),
            Self::Long(ref long) => long.float,
            Self::Wide(_) => None,
        }
    }

    /// Whether the value is below zero, which −0 is not.
    pub fn is_negative(&self) -> bool {
        match self {
            Self::Float(float) | Self::Short { nearest: float, .. } => *float < 0.0,
            Self::Wide(_) => false,
            Self::Long(long) => long.negative,
        }
    }

    /// Whether the value is neither infinite nor NaN.
    pub fn is_finite(&self) -> bool {
        self.as_f64().is_none_or(f64::is_finite)
    }

    /// Whether the value is 0 or −0.
    pub fn is_zero(&self) -> bool {
        self.as_f64() == Some(0.0) || *self == Self::Wide(Scaled::ZERO)
    }

    /// The binary float that the value is or stands for, unless that is negative or not finite.
    pub fn as_scaled(&self) -> Option<Scaled> {
        match self {
            Self::Wide(wide) => Some(*wide),
            _ => Scaled::from_f64(self.as_f64()?),
        }
    }

    /// The magnitude as written, held to `bits` bits. For an infinity or NaN it is 0.
    pub fn written(&self, bits: u64) -> Real {
        match self {
            Self::Float(float) => {
                Real::exact(Dyadic::from_f64(*float).unwrap_or(Dyadic::new(0u8, 0)), bits)
            }
            Self::Wide(wide) => Real::exact(wide.to_dyadic(), bits),
            Self::Short { digits, power, .. } => {
                &Real::whole((*digits).into(), bits) * &Real::ten_to((*power).into(), bits)
            }
            Self::Long(long) => {
                let above = Real::exact(Dyadic::new(long.numerator.clone(), long.twos), bits);
                let below = Real::exact(Dyadic::new(long.denominator.clone(), 0), bits);
                &(&above * &Real::ten_to(long.tens, bits)) / &below
            }
        }
    }

    /// The magnitude of the f64 that the value stands for, or else of the value as written.
    pub fn meant(&self, bits: u64) -> Real {
        self.as_f64().map_or_else(|| self.written(bits), |float| Self::Float(float).written(bits))
    }

    /// Roughly the bits that it takes to hold the value exactly, not counting its power of ten.
    pub fn length(&self) -> u64 {
        match self {
            Self::Long(long) => long.numerator.bits() + long.denominator.bits(),
            _ => 64,
        }
    }

    pub fn negated(mut self) -> Self {
        match &mut self {
            Self::Float(float) | Self::Short { nearest: float, .. } => *float = -*float,
            Self::Long(long) => {
                (long.negative, long.float) = (true, long.float.map(|float| -float))
            }
            // The parser never gives a `Wide` number, so this case needs no change.
            Self::Wide(_) => {}
        }
        self
    }
}

/// The fewest digits that read back as `float`: `0.0625`, `1`, `6.4e-8`.
pub fn float_text(float: f64) -> String {
    let text = format!("{float:?}");
    text.strip_suffix(".0").map_or(text.clone(), str::to_owned)
}

/// As [`float_text`], but with 17 digits and the true exponent where an f64 would be subnormal or
/// would underflow to 0.
pub fn wide_text(wide: Scaled) -> String {
    let is_f64 = wide == Scaled::ZERO || wide.parts().1 >= (f64::MIN_EXP - 1).into();
    if is_f64 { float_text(wide.to_f64()) } else { wide.to_string() }
}
