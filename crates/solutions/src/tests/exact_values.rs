//! A driver hands over the very value that the function returned.

use knight_judge::claim::Number;

use super::support::{File, ask, case};
use crate::{Entry, EntryPoint};
use knight_programs::Reply;

/// Decimals of which only 0 is a binary float, so that a driver that prints decimals is found out.
const DOUBLES: &str = "0.1, -0.3, 5e-324, 2.2250738585072014e-308, 1.7e308, 0.0";

/// The function in `source` returns the kth of `expected`, to the last bit.
fn returns(extension: &str, source: &str, expected: &[Number]) {
    returns_as(&EntryPoint::Usual.into(), extension, source, expected);
}

fn returns_as(entry: &Entry, extension: &str, source: &str, expected: &[Number]) {
    let file = File::new(extension, &source.replace("DOUBLES", DOUBLES));
    let Some(built) = file.build(entry) else { return };
    let solution = built.unwrap_or_else(|error| panic!("{error}"));
    let cases: Vec<_> = (0..expected.len() as u64).map(case).collect();
    let value = |reply| match reply {
        Reply::Answer { value, .. } => value,
        other => panic!("{other:?}"),
    };
    let values: Vec<_> = ask(&solution, &cases).unwrap().into_iter().map(value).collect();
    assert_eq!(values, expected, "{source}");
}

/// `DOUBLES`, and then `more`.
fn doubles_and(more: &[&str]) -> Vec<Number> {
    let doubles = DOUBLES.split(", ").map(|text| Number::Float(text.parse().unwrap()));
    doubles.chain(more.iter().map(|text| Number::parse(text).unwrap())).collect()
}

/// 0.1 as an f32.
const SINGLE: &str = "0x1.99999ap-4";

/// 1 + 2^-60, which needs more bits than an f64 has.
const WIDE: &str = "0x1.000000000000001p0";

const LONG_DECIMAL: &str = "0.1234567890123456789012345";

#[test]
fn python() {
    // These two stand for NumPy's longdouble and mpmath's mpf, which need not be installed.
    let source = format!(
        "from decimal import Decimal
from fractions import Fraction
class LongDouble:
    ndim = 0
    def item(self): return self
    def as_integer_ratio(self): return 2**60 + 1, 2**60
class Mpf: _mpf_ = (0, 2**60 + 1, -60, 61)
def knightProbability(n, k, r, c):
    return [DOUBLES, inf, LongDouble(), Mpf(), Fraction(1, 3), Decimal('{LONG_DECIMAL}'), True][k]"
    );
    returns("py", &source, &doubles_and(&["inf", WIDE, WIDE, "1/3", LONG_DECIMAL, "1"]));
}

#[test]
fn javascript() {
    let source = "const knightProbability = (n, k, r, c) => [DOUBLES, Infinity, 1n][k];";
    for extension in ["js", "ts"] {
        returns(extension, source, &doubles_and(&["inf", "1"]));
    }
}

#[test]
fn ruby() {
    let source = "def knight_probability(n, k, r, c)\n[DOUBLES, Float::INFINITY, 1r / 3][k]\nend";
    returns("rb", source, &doubles_and(&["inf", "1/3"]));
}

#[test]
fn c_and_cpp() {
    let source = |real: &str, more: &str| {
        format!(
            "{real} knightProbability(int n, int k, int r, int c) {{
                {real} all[] = {{DOUBLES, INFINITY, 0.1f, {more}}};
                return all[k];
            }}"
        )
    };
    for extension in ["c", "cpp"] {
        returns(extension, &source("double", ""), &doubles_and(&["inf", SINGLE]));
        if cfg!(all(target_arch = "x86_64", target_os = "linux")) {
            let long = source("long double", "1 + 0x1p-60L");
            returns(extension, &long, &doubles_and(&["inf", SINGLE, WIDE]));
            let quad = source("__float128", "-1 - (__float128)0x1p-112");
            let last_bit = "-0x1.0000000000000000000000000001p0";
            returns(extension, &quad, &doubles_and(&["inf", SINGLE, last_bit]));
        }
    }
}

/// This is the way that an answer takes on Arm and on 32-bit x86.
#[test]
fn c_without_the_quad_type() {
    let source = "double knightProbability(int n, int k, int r, int c) {
        double all[] = {DOUBLES, INFINITY, 0.5, 1};
        return all[k];
    }";
    let flags = Some("-U__SIZEOF_FLOAT128__".parse().unwrap());
    let entry = Entry { flags, ..EntryPoint::Usual.into() };
    returns_as(&entry, "c", source, &doubles_and(&["inf", "0x1p-1", "0x1p0"]));
}

#[test]
fn go() {
    let source = "func knightProbability(n, k, r, c int) interface{} {
        wide, _ := new(big.Float).SetPrec(100).SetString(\"0x1.000000000000001p0\")
        return []interface{}{DOUBLES, math.Inf(1), float32(0.1), wide, big.NewRat(1, 3)}[k]
    }";
    returns("go", source, &doubles_and(&["inf", SINGLE, WIDE, "1/3"]));
}

#[test]
fn rust() {
    let source = "fn knight_probability(n: u8, k: usize, r: u8, c: u8) -> f64 {
        [DOUBLES, f64::INFINITY][k]
    }";
    returns("rs", source, &doubles_and(&["inf"]));
}

/// Kotlin has the same driver.
#[test]
fn java() {
    let source = format!(
        "class Solution {{ Object knightProbability(int n, int k, int r, int c) {{
            return new Object[] {{DOUBLES, 1 / 0.0, 0.1f, new BigDecimal(\"{LONG_DECIMAL}\")}}[k];
        }} }}"
    );
    returns("java", &source, &doubles_and(&["inf", SINGLE, LONG_DECIMAL]));
}

#[test]
fn csharp() {
    let source = format!(
        "class Solution {{ object KnightProbability(int n, int k, int r, int c) =>
            new object[] {{DOUBLES, 1 / 0.0, 0.1f, (Half)0.1, {LONG_DECIMAL}m}}[k]; }}"
    );
    returns("cs", &source, &doubles_and(&["inf", SINGLE, "0x1.998p-4", LONG_DECIMAL]));
}
