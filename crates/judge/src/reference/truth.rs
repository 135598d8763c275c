//! The true answer to a case.

use core_exact::{Exact, HEAD_BITS, Head};
use knight_interval::{Dyadic, Interval, Real};
use num_rational::BigRational;

/// The digits past which reports leave a fraction out.
pub const LONGEST_FRACTION: usize = 10_000;

/// A truth that is within 2^−(`NEARLY_ONE_BITS` + 1) of 1 is not tightened further; see
/// [`Truth::is_nearly_one`]. That is close enough for the fingerprint, and for the error of any f64
/// other than 1.
pub(crate) const NEARLY_ONE_BITS: u64 = 112;
/// The upper bound, in ULPs of f64, that is reported as the error of a claim of 1 against such a
/// truth.
pub const NEARLY_ONE_ULPS: f64 = 1.0 / (1u64 << (NEARLY_ONE_BITS + 1 - 53)) as f64;
/// 1 − 2^−(`NEARLY_ONE_BITS` + 1), as a mantissa and an exponent.
const ALMOST_ONE: (u128, i128) = ((2 << NEARLY_ONE_BITS) - 1, -1 - NEARLY_ONE_BITS as i128);

/// How an answer was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReferenceKind {
    Exact,
    Rational,
    Enclosure,
}

impl ReferenceKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Rational => "rational",
            Self::Enclosure => "enclosure",
        }
    }
}

/// The answer to a case, exactly or within proven bounds.
#[derive(Clone, Debug)]
pub struct Truth {
    pub bounds: Interval,
    pub kind: ReferenceKind,
}

impl From<Exact> for Truth {
    fn from(exact: Exact) -> Self {
        Self { bounds: exact.into(), kind: ReferenceKind::Exact }
    }
}

impl From<Interval> for Truth {
    fn from(bounds: Interval) -> Self {
        Self { bounds, kind: ReferenceKind::Enclosure }
    }
}

impl From<&BigRational> for Truth {
    /// The denominator of an answer is a power of two.
    fn from(fraction: &BigRational) -> Self {
        let exponent = 1 - i128::from(fraction.denom().bits());
        let exact = Dyadic::new(fraction.numer().magnitude().clone(), exponent);
        Self { bounds: exact.into(), kind: ReferenceKind::Rational }
    }
}

impl Truth {
    pub fn is_zero(&self) -> bool {
        self.bounds.upper().floor_log2().is_none()
    }

    /// Whether all that is known is that the answer is under 1 by at most 2⁻¹¹³. That is so for a
    /// start far from every edge, where the distance from 1 would take thousands of bits to find.
    /// The error of a claim of 1 is then given as that upper bound.
    pub fn is_nearly_one(&self) -> bool {
        let lower = self.bounds.lower();
        lower.exponent() == ALMOST_ONE.1
            && !self.bounds.is_exact()
            && u128::try_from(lower.mantissa()) == Ok(ALMOST_ONE.0)
    }

    /// This truth, widened to [`Self::is_nearly_one`] if it is that near. An answer of exactly 1
    /// has the lower bound 1, and stays as it is.
    pub(super) fn or_nearly_one(self) -> Self {
        let lower = self.bounds.lower();
        let is_near = || leading(lower).0 >> (HEAD_BITS + ALMOST_ONE.1) == ALMOST_ONE.0;
        if self.kind == ReferenceKind::Enclosure && lower.floor_log2() == Some(-1) && is_near() {
            let almost = Dyadic::new(ALMOST_ONE.0, ALMOST_ONE.1);
            return Interval::new(almost, Dyadic::new(1u8, 0)).into();
        }
        self
    }

    /// ⌊log₂⌋ of a nonzero answer, if the bounds agree on it.
    pub(crate) fn log2(&self) -> Option<i128> {
        if self.is_nearly_one() {
            return Some(-1);
        }
        let log2 = self.bounds.lower().floor_log2();
        log2.filter(|_| log2 == self.bounds.upper().floor_log2())
    }

    /// The bits that the bounds are written with.
    pub fn length(&self) -> u64 {
        self.bounds.lower().mantissa().bits()
    }

    pub(crate) fn real(&self, bits: u64) -> Real {
        Real::new(&self.bounds, bits)
    }

    fn leading(&self) -> [(u128, bool); 2] {
        let lower = leading(self.bounds.lower());
        if self.is_nearly_one() {
            return [lower, ((1 << HEAD_BITS) - 1, true)];
        }
        [lower, if self.bounds.is_exact() { lower } else { leading(self.bounds.upper()) }]
    }

    pub(crate) fn head(&self) -> Option<Head> {
        let (log2, [(bits, _), (upper, is_cut)]) = (self.log2()?, self.leading());
        Some(Head { log2, bits, slack: upper - bits + u128::from(is_cut) })
    }

    /// A fingerprint that is the same for every kind of reference, if the bounds settle it.
    pub fn digest(&self) -> Option<u64> {
        if self.is_zero() {
            return Some(0);
        }
        crate::digest::of_truth(self.log2()?, self.leading().map(|(bits, _)| bits))
    }

    /// The fraction in lowest terms, if it is known and has at most `most_digits` digits in all.
    pub fn fraction(&self, most_digits: usize) -> Option<String> {
        let exact = Some(self.bounds.lower()).filter(|_| self.kind != ReferenceKind::Enclosure)?;
        let Some(zeros) = exact.mantissa().trailing_zeros() else { return Some("0/1".to_owned()) };
        let twos = u64::try_from(-exact.exponent() - i128::from(zeros)).ok()?;
        if twos / 4 > most_digits as u64 {
            return None;
        }
        let denominator = num_bigint::BigUint::from(1u8) << twos;
        let text = format!("{}/{denominator}", exact.mantissa() >> zeros);
        (text.len() - 1 <= most_digits).then_some(text)
    }
}

/// The first `HEAD_BITS` bits of a number, and whether any later one is set.
#[inline]
pub(crate) fn leading(number: &Dyadic) -> (u128, bool) {
    let mantissa = number.mantissa();
    let mut words = mantissa.iter_u64_digits().rev();
    let [high, middle, low] = std::array::from_fn(|_| words.next().unwrap_or(0));
    let blank = high.leading_zeros();
    let aligned =
        (u128::from(high) << 64 | u128::from(middle)) << blank | (u128::from(low) << blank) >> 64;
    let significant = mantissa.bits() - mantissa.trailing_zeros().unwrap_or(0);
    (aligned >> (128 - HEAD_BITS), i128::from(significant) > HEAD_BITS)
}
