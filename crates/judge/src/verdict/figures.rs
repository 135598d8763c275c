//! Errors and answers for display, every digit of them certain.

use knight_interval::{Decimal, Real};

use super::exact::ExactComparison;
use super::refine;
use crate::claim::{Number, Precision};
use crate::reference::Truth;

/// The errors of a value, each to three digits, or `inf`.
#[derive(Clone, Debug, PartialEq)]
pub struct Figures {
    pub abs: String,
    pub rel: String,
    pub ulps: String,
}

impl Figures {
    pub fn of(value: Option<&Number>, truth: &Truth, precision: Precision) -> Option<Self> {
        let [abs, rel, ulps] = errors(value, truth, precision, 3)?;
        Some(Self { abs, rel, ulps })
    }
}

/// The ULP error to `count` digits.
pub fn ulps(
    value: Option<&Number>,
    truth: &Truth,
    precision: Precision,
    count: usize,
) -> Option<String> {
    errors(value, truth, precision, count).map(|[_, _, ulps]| ulps)
}

/// The answer to `count` significant digits.
pub fn decimal(truth: &Truth, count: usize) -> Option<Decimal> {
    refine(truth.length(), |bits| truth.real(bits).digits(count))
}

fn errors(
    value: Option<&Number>,
    truth: &Truth,
    precision: Precision,
    count: usize,
) -> Option<[String; 3]> {
    let value = &*value.unwrap_or(&Number::Float(f64::NAN)).at(precision);
    let at = |bits: u64, digits: &dyn Fn(&Real) -> Option<Decimal>| {
        let text = |error: Option<Real>| match error {
            Some(error) => digits(&error).map(|digits| format!("{digits:#}")),
            None => Some("inf".to_owned()),
        };
        let [abs, rel, ulps] =
            ExactComparison::new(value, truth, precision, bits).errors()?.map(text);
        Some([abs?, rel?, ulps?])
    };
    let length = truth.length() + value.length();
    refine(length, |bits| at(bits, &|error| error.digits(count))).or_else(|| {
        // Against an exact truth, the digits stay uncertain only if the error is within 2⁻⁸⁰⁰⁰ of a
        // tie, as for a claim of 5.625e99999999. Such an error is rounded up.
        let either_way =
            |error: &Real| Real::exact(error.enclosure(256)?.upper().clone(), 8192).digits(count);
        truth.bounds.is_exact().then(|| at(1024, &either_way))?
    })
}
