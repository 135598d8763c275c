//! The judge at the very edge of each limit, and against the rules written out over `BigRational`.

mod literal;

use core_f64::Scaled;
use knight_board::Square;
use knight_interval::{Dyadic, Interval};

use super::Verdict::{Fail, Pass, Underflow};
use super::*;
use crate::claim::Precision;

fn case(board: &str, moves: u64) -> Case {
    Case::new(board.parse().unwrap(), moves, Square::new(0, 0)).unwrap()
}

fn truth(mantissa: u128, exponent: i128) -> Truth {
    Interval::from(Dyadic::new(mantissa, exponent)).into()
}

/// A rule from options such as `rel 1e-9 decimals 5`.
pub(crate) fn rule(options: &str) -> Rule {
    let words: Vec<&str> = options.split_whitespace().collect();
    let given = |name: &str| words.iter().position(|word| *word == name).map(|at| words[at + 1]);
    let [rel, abs, ulps] =
        ["rel", "abs", "ulps"].map(|name| given(name).map(|text| Amount::parse(text).unwrap()));
    let [decimals, digits] =
        ["decimals", "digits"].map(|name| given(name).map(|text| text.parse().unwrap()));
    let bound_kind = if words.contains(&"fast") { BoundKind::Fast } else { BoundKind::Sound };
    Rule {
        tolerances: Tolerances { rel, abs, ulps, decimals, digits },
        bound_kind,
        precision: words.iter().find_map(|word| Precision::named(word)).unwrap_or_default(),
        ..Rule::default()
    }
}

fn judged(options: &str, moves: u64, claim: &str, truth: &Truth) -> Option<Measurement> {
    judge(&rule(options), case("3", moves), &Number::parse(claim).unwrap(), truth)
}

#[test]
fn limits_are_inclusive_and_exact() {
    let hair = "0".repeat(3000) + "1";
    for (options, at_limit, beyond) in [
        ("abs 1e-3", "0.016625", &*format!("0.016625{hair}")),
        ("abs 1e-3", "0.014625", "0.014624999999999999"),
        ("rel 0.1", "0.0171875", "0.017187500000000001"),
        ("rel 1/3", "1/96", "0.010416666666666666"),
        ("rel 1e-999999999", "0.015625", "0.015625000000000001"),
        ("rel 0", "1/64", "0.015625000000000001"),
        ("ulps 2", "0x1.0000000000002p-6", "0x1.0000000000003p-6"),
        ("ulps 0", "0.015625000000000001", "0.0156250000000000001"),
        ("ulps 0.5", "0x1.fffffffffffffp-7", "0x1.ffffffffffffep-7"),
        ("decimals 5", "0.01562", "0.015619999"),
        ("digits 4", "0.01563", "0.015630001"),
        ("decimals 17", "0.015625000000000005", "0.015625000000000006"),
        ("abs 0.015625", "1e-99999999999999999999", "-1e-99999999999999999999"),
        ("rel 0.5 abs 1e-9", "0.0078125", "1e99999999999999999999"),
        ("", "0x1.0000000000010p-6", "0x1.0000000000011p-6"),
    ] {
        let verdicts = [at_limit, beyond]
            .map(|claim| judged(options, 3, claim, &truth(1, -6)).unwrap().verdict);
        assert_eq!(verdicts, [Pass, Fail], "{options}");
    }
}

#[test]
fn a_long_tolerance_or_truth_is_followed_to_its_last_digit() {
    let just_under = format!("abs 0.000{}", "9".repeat(9000));
    assert_eq!(judged(&just_under, 3, "0.016625", &truth(1, -6)).unwrap().verdict, Fail);
    assert_eq!(judged("decimals 9000", 3, "0.015625", &truth(1, -6)).unwrap().verdict, Pass);
    assert_eq!(
        judged("abs 1e-3", 3, &format!("0.016624{}", "9".repeat(9000)), &truth(1, -6))
            .unwrap()
            .verdict,
        Pass
    );
    let long = Truth::from(Interval::from(Dyadic::new(
        (num_bigint::BigUint::from(1u8) << 40_000u32) + 1u8,
        -40_006,
    )));
    assert_eq!(judged("abs 1e-3", 3, "0.014625", &long).unwrap().verdict, Fail);
    assert_eq!(
        Figures::of(Some(&Number::Float(0.015625)), &long, Precision::F64).unwrap().rel,
        "6.31e-12042"
    );
    assert_eq!(
        reaches(&long, &Number::parse(&format!("0.015625{}1", "0".repeat(9000))).unwrap()),
        Some(false)
    );
    assert_eq!(reaches(&truth(1, -6), &Number::parse("0.015625").unwrap()), Some(true));
}

#[test]
fn only_an_f64_may_underflow_and_only_so_far() {
    // On 3×3 with k = 600, underflow may cost 8 × 600 × 9 = 43,200 of the smallest f64.
    let tiny = truth(1, -1200);
    let verdict = |claim: &str| judged("", 600, claim, &tiny).unwrap().verdict;
    assert_eq!(
        ["0", "0xa8c0p-1074", "0xa8c1p-1074", "0x1p-1199", "0x1p-1200"].map(verdict),
        [Underflow, Underflow, Fail, Fail, Pass]
    );
    let zero = judged("", 600, "0", &tiny).unwrap();
    assert!(zero.vacuous && zero.correctly_rounded);
    assert_eq!(judged("rel 1e-9", 600, "0", &tiny).unwrap().verdict, Fail);
    let wide_zero =
        judge(&rule("fast"), case("3", 600), &Number::Wide(Scaled::ZERO), &tiny).unwrap();
    assert_eq!(
        (wide_zero.verdict, wide_zero.correctly_rounded, wide_zero.vacuous),
        (Fail, false, false)
    );
}

#[test]
fn against_an_exact_zero_only_an_absolute_limit_forgives() {
    let zero = truth(0, 0);
    for options in ["", "rel 0.9", "ulps 1e300", "digits 1", "abs 1e-5", "decimals 5"] {
        let forgiving = if options.contains('5') { Pass } else { Fail };
        let [minus_zero, tiny] =
            ["-0", "5e-324"].map(|claim| judged(options, 600, claim, &zero).unwrap());
        assert_eq!(
            (minus_zero.verdict, minus_zero.ulps, minus_zero.vacuous),
            (Pass, Magnitude::ZERO, false)
        );
        assert_eq!(
            (tiny.verdict, tiny.ulps, tiny.rel),
            (forgiving, Magnitude::INFINITE, Magnitude::INFINITE),
            "{options}"
        );
    }
}

#[test]
fn no_limit_forgives_what_is_no_probability() {
    for claim in ["nan", "inf", "-inf", "-1e-9", "-1/1000000000"] {
        assert_eq!(judged("abs 0.5", 3, claim, &truth(1, -6)).unwrap().verdict, Fail, "{claim}");
    }
}

#[test]
fn loose_bounds_decide_nothing() {
    let between = |lower: u128, upper: u128| {
        Truth::from(Interval::between(Dyadic::new(lower, -100), Dyadic::new(upper, -100)))
    };
    let (near, value) = (3 << 90, Number::parse("0x3p-10").unwrap());
    assert_eq!(judge(&rule(""), case("3", 50), &value, &between(near - 1, near + 1)), None);
    assert_eq!(Figures::of(Some(&value), &between(near - 1, near + 1), Precision::F64), None);
    assert_eq!(
        judge(
            &rule("abs 0x1p-30"),
            case("3", 50),
            &value,
            &between(near + (1 << 70) - 1, near + (1 << 70) + 1)
        ),
        None
    );
    assert_eq!(
        judge(
            &rule(""),
            case("3", 50),
            &value,
            &between(near + (1 << 70), near + (1 << 70) + (1 << 30))
        ),
        None
    );
    assert_eq!(
        judge(&rule(""), case("3", 50), &value, &between(near + (1 << 70), near + (1 << 70) + 1))
            .unwrap()
            .verdict,
        Fail
    );
    assert_eq!(decimal(&between(near, near + (1 << 70)), 20), None);
}

#[test]
fn figures_have_three_certain_digits() {
    let figures = |claim: Option<&str>, truth: &Truth| {
        let Figures { abs, rel, ulps } = Figures::of(
            claim.map(|claim| Number::parse(claim).unwrap()).as_ref(),
            truth,
            Precision::F64,
        )
        .unwrap();
        format!("{abs} {rel} {ulps}")
    };
    assert_eq!(figures(Some("0x1.0000000000003p-6"), &truth(1, -6)), "1.04e-17 6.66e-16 3.00");
    assert_eq!(figures(Some("-0.015625"), &truth(1, -6)), "0.0312 2.00 9.01e15");
    assert!(
        figures(Some("5625e99999999899999"), &truth(1, -6))
            .ends_with("e99999999900002 3.60e99999999900004 1.62e99999999900020")
    );
    assert_eq!(figures(Some("1/64"), &truth(1, -6)), "0 0 0");
    assert_eq!(figures(Some("1e-9"), &truth(0, 0)), "1.00e-9 inf inf");
    assert_eq!(figures(None, &truth(1, -6)), "inf inf inf");
    assert_eq!(figures(Some("1e-99999999999"), &truth(3, -4)), "0.188 1.00 6.76e15");
    assert_eq!(
        ulps(Some(&Number::Float(0.0)), &truth(3, -1076), Precision::F64, 5).unwrap(),
        "0.75000"
    );
    assert_eq!(decimal(&truth(1, -6), 4).unwrap().to_string(), "1.562e-2");
}

#[test]
fn a_bound_past_1e_minus_8_needs_a_tolerance() {
    assert!(rule("").admit(case("3", 11_258_997)).is_ok());
    assert!(rule("").admit(case("3", 11_258_998)).is_err());
    assert!(
        rule("fast").admit(case("3", 1 << 40)).is_ok()
            && rule("rel 1e-3").admit(case("3", 1 << 40)).is_ok()
    );
    // 8k + S is exactly 2⁵³ here, so γ is no number and adds nothing.
    let endless = case("4", (1 << 50) - 2);
    let verdict = |claim: &str| {
        judge(&rule("decimals 2"), endless, &Number::parse(claim).unwrap(), &truth(1, -2))
            .unwrap()
            .verdict
    };
    assert_eq!(["255/1000", "2551/10000"].map(verdict), [Pass, Fail]);
}

#[test]
fn tolerances_are_read_and_written_back() {
    assert!(
        ["1", "100%", "-1e-9", "nan", "inf", "x"]
            .iter()
            .all(|text| Amount::parse_below_one(text).is_err())
    );
    assert!(Amount::parse_below_one("0.99999999999999999999999").is_ok());
    assert_eq!(Amount::parse(" 1e-9 ").unwrap().to_string(), "1e-9");
    assert_eq!(rule("digits 4 rel 1e-9").to_string(), "--rel 1e-9 or --digits 4");
    assert!(
        rule("fast").to_string().contains("fast method") && rule("").to_string().contains("in f64")
    );
}

#[test]
fn sizes_round_up_and_keep_their_order() {
    assert_eq!(
        [Magnitude::at_least(1 << 90, -89), Magnitude::at_least((1 << 90) + 1, -89)]
            .map(Magnitude::ceil_log2),
        [1, 2]
    );
    let long = |low: u8| {
        Magnitude::of(&Dyadic::new((num_bigint::BigUint::from(1u8) << 300u32) + low, -299))
    };
    assert_eq!([long(0), long(1)].map(Magnitude::to_f64), [2.0, 2f64.next_up()]);
    let faint = (num_bigint::BigUint::from((1u128 << 99) + 1) << 201u8) + 1u8;
    assert_eq!(Magnitude::of(&Dyadic::new(faint, -299)).to_f64(), 2f64.next_up());
    let edge = Dyadic::new(((1u128 << 52) + 1) << 70, 0);
    assert_eq!(Magnitude::of(&edge).to_f64(), edge.to_f64());
    let ascending = [
        Magnitude::ZERO,
        Magnitude::new(1.5, -5000),
        Magnitude::new(0.75, 0),
        Magnitude::new(1.0, 5000),
        Magnitude::INFINITE,
    ];
    assert!(ascending.is_sorted());
    assert_eq!(ascending.map(Magnitude::to_f64), [0.0, 0.0, 0.75, f64::INFINITY, f64::INFINITY]);
}

/// 1 + `halves` × 2⁻⁵³ + `hair` × 2⁻²⁰⁰.
fn near_one(halves: u8, hair: i8) -> Dyadic {
    let units = num_bigint::BigInt::from((1u64 << 53) + u64::from(halves)) << 147u8;
    Dyadic::new((units + hair).into_parts().1, -200)
}

#[test]
fn ties_and_whole_ulps_are_told_from_their_neighbours() {
    let against = |claim: f64, truth: Interval| {
        judge(&rule("fast"), case("8", 99), &Number::Float(claim), &truth.into())
    };
    let [even, odd, next] = [0.0, 1.0, 2.0].map(|units| 1.0 + units * f64::EPSILON);
    for (halves, hair, nearest) in
        [(1, -1, even), (1, 0, even), (1, 1, odd), (3, -1, odd), (3, 0, next), (3, 1, next)]
    {
        let rounded = [even, odd, next]
            .map(|claim| against(claim, near_one(halves, hair).into()).unwrap().correctly_rounded);
        let is_tied = |claim: f64| hair == 0 && claim == odd;
        let expected = [even, odd, next].map(|claim| claim == nearest || is_tied(claim));
        assert_eq!(rounded, expected, "{halves} {hair}");
    }
    assert_eq!(against(even, Interval::between(near_one(1, -1), near_one(1, 1))), None);
    let binade = |hair| against(even, near_one(2, hair).into()).unwrap().ulps.ceil_log2();
    assert_eq!([-1, 0, 1].map(binade), [0, 0, 1]);
}

#[test]
fn digits_count_from_the_true_first_digit_just_under_a_power_of_ten() {
    let just_under = Truth::from(Interval::from(Dyadic::new(
        (num_bigint::BigUint::from(1u8) << 200u8) / 1000u32,
        -200,
    )));
    let verdict = |claim: &str| judged("digits 3", 70, claim, &just_under).unwrap().verdict;
    assert_eq!(["0.0010004", "0.0010006"].map(verdict), [Pass, Fail]);
}

#[test]
fn a_wide_result_is_correctly_rounded_against_zero_only_if_it_is_zero() {
    let rounded = |wide| {
        exact::judge(&rule("fast"), case("3", 9), &Number::Wide(wide), &truth(0, 0))
            .unwrap()
            .correctly_rounded
    };
    assert_eq!([Scaled::ZERO, Scaled::ONE].map(rounded), [true, false]);
}

#[test]
fn a_decimal_stands_for_the_f32_that_prints_as_it() {
    let third = 1.0f32 / 3.0;
    let meant = |text: String| Number::parse(&text).unwrap().at(Precision::F32).as_f64();
    let spellings = [
        format!("{third}"),
        format!("{third:.8e}"),
        format!("{third:.12}"),
        format!("{third:.18e}"),
        format!("{third:.40}"),
        f64::from(third).to_string(),
    ];
    assert_eq!(spellings.map(meant), [Some(f64::from(third)); 6]);
    for other in [1.0 / 3.0, 0.3333333333, 1e-50, 1e50] {
        assert_eq!(meant(format!("{other:e}")), Some(other));
    }
}

#[test]
fn the_f32_bound_admits_the_classic_range_and_no_half_precision() {
    let single = rule("f32");
    assert_eq!(single.relative_bound(case("25", 100)), 1425.0 / (16_777_216.0 - 1425.0));
    assert!(single.admit(case("25", 100)).is_ok() && single.admit(case("8", 500)).is_ok());
    let refusal = single.admit(case("8", 520)).unwrap_err().to_string();
    assert!(refusal.ends_with("above 2.5e-4; say what to accept, as in --rel 1e-5"), "{refusal}");
}

#[test]
fn a_result_nearer_than_the_nearest_float_is_correctly_rounded() {
    let third = truth(u128::MAX / 3, -128);
    for (options, claim, is_counted) in [
        ("", "1/3", true),
        ("", "0.33333333333333333333", true),
        ("", "0.333333333333333370000001", false),
        ("f32", "0.3333333333333333", true),
        ("f32", "0.3333333200001", false),
    ] {
        let found = judged(options, 50, claim, &third).unwrap();
        assert_eq!(found.correctly_rounded, is_counted, "{options} {claim}");
    }
}
