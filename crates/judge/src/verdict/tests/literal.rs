//! Both judges against the rules as the manual states them, on claims that crowd around each limit.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use super::*;

fn power(base: i32, exponent: i128) -> BigRational {
    BigRational::from(BigInt::from(base)).pow(exponent as i32)
}

fn rational(number: &Dyadic) -> BigRational {
    BigRational::from(BigInt::from(number.mantissa().clone())) * power(2, number.exponent())
}

fn written(value: &Number) -> BigRational {
    match value {
        Number::Float(float) => BigRational::from_float(*float).unwrap(),
        Number::Wide(wide) => rational(&wide.to_dyadic()),
        Number::Short { digits, power: tens, .. } => {
            power(10, (*tens).into()) * BigInt::from(*digits)
        }
        Number::Long(long) => {
            BigRational::new(long.numerator.clone().into(), long.denominator.clone().into())
                * power(2, long.twos)
                * power(10, long.tens)
        }
    }
}

fn floor_log(base: i32, number: &BigRational) -> i128 {
    let bits = number.numer().bits() as f64 - number.denom().bits() as f64;
    let guess = (bits / f64::from(base).log2()) as i128 + 2;
    (guess - 6..=guess).rev().find(|&exponent| power(base, exponent) <= *number).unwrap()
}

/// What the rule allows a value of this kind, and whether that applies to its f64.
fn allowances(
    rule: &Rule,
    case: Case,
    value: &Number,
    exact: &BigRational,
) -> Vec<(BigRational, bool, Verdict)> {
    let (limits, bound, is_f64) = (&rule.tolerances, rule.bound(case), value.as_f64().is_some());
    let rounding = BigRational::new(
        bound.roundings().into(),
        ((1 << rule.precision.bits()) - bound.roundings()).into(),
    ) * exact;
    let whole_bound = &rounding
        + power(2, rule.precision.tiniest())
            * BigInt::from(bound.underflows() * u128::from(is_f64));
    if !limits.are_given() {
        return vec![(rounding, true, Pass), (whole_bound, true, Underflow)];
    }
    let half_of = |exponent: i128| {
        let half = power(10, exponent) / BigInt::from(2);
        if whole_bound < half { half + &whole_bound } else { half }
    };
    let each = [
        limits.rel.as_ref().map(|rel| (written(&rel.value) * exact, false)),
        limits.abs.as_ref().map(|abs| (written(&abs.value), false)),
        limits.ulps.as_ref().map(|ulps| (written(&ulps.value) * unit(rule, value, exact), true)),
        limits.decimals.map(|decimals| (half_of(-i128::from(decimals)), false)),
        limits.digits.map(|digits| (half_of(floor_log(10, exact) + 1 - i128::from(digits)), false)),
    ];
    each.into_iter().flatten().map(|(allowance, on_f64)| (allowance, on_f64, Pass)).collect()
}

fn unit(rule: &Rule, value: &Number, exact: &BigRational) -> BigRational {
    power(
        2,
        (floor_log(2, exact) + 1 - i128::from(rule.precision.bits()))
            .max(if value.as_f64().is_some() { rule.precision.tiniest() } else { i128::MIN }),
    )
}

fn meant(value: &Number) -> BigRational {
    written(&value.as_f64().map_or(value.clone(), Number::Float))
}

fn verdict(rule: &Rule, case: Case, value: &Number, exact: &BigRational) -> Verdict {
    let meets = |(allowance, on_f64, _): &(BigRational, bool, Verdict)| {
        (if *on_f64 { meant(value) } else { written(value) } - exact).abs() <= *allowance
    };
    allowances(rule, case, value, exact).into_iter().find(meets).map_or(Fail, |met| met.2)
}

/// `number` rounded to the float type of `rule`, ties to even.
fn nearest(rule: &Rule, number: &BigRational) -> BigRational {
    let unit = unit(rule, &Number::Float(0.0), number);
    let (units, two) = (number / &unit, BigInt::from(2));
    let is_tie = *units.denom() == two;
    unit * if is_tie { (units / &two).round() * two } else { units.round() }
}

/// `number` rounded to 53 bits, with no limit on the exponent.
fn to_wide(number: &BigRational) -> Scaled {
    if number.is_zero() {
        return Scaled::ZERO;
    }
    let log2 = floor_log(2, number);
    Scaled::from_parts((number / power(2, log2)).to_f64().unwrap(), log2 as i64).unwrap()
}

fn claim(rule: &Rule, number: &BigRational, form: u8) -> Number {
    let (float, is_single) = (number.to_f64().unwrap(), rule.precision == Precision::F32);
    match form {
        2 if is_single => {
            Number::parse(&format!("{float:.7e}")).unwrap().at(rule.precision).into_owned()
        }
        3 if is_single => Number::Float((float as f32).into()),
        0 => Number::Float(float),
        1 => Number::parse(&format!("{float:.16e}")).unwrap(),
        2 => Number::parse(&format!("{float:.14e}")).unwrap(),
        3 => Number::Wide(to_wide(number)),
        _ => Number::parse(&format!("{}/{}", number.numer(), number.denom())).unwrap(),
    }
}

fn assert_found(found: Measurement, rule: &Rule, case: Case, value: &Number, exact: &BigRational) {
    let correctly_rounded = match value {
        Number::Wide(wide) => *wide == to_wide(exact),
        _ => (meant(value) - exact).abs() <= (nearest(rule, exact) - exact).abs(),
    };
    let vacuous = verdict(rule, case, &Number::Float(0.0), exact) != Fail;
    assert_eq!(
        (found.verdict, found.correctly_rounded, found.vacuous),
        (verdict(rule, case, value, exact), correctly_rounded, vacuous)
    );
    assert_eq!(found.is_too_high, meant(value) > *exact);
    let error = (meant(value) - exact).abs();
    for (size, expected) in [
        (found.ulps, &error / unit(rule, value, exact)),
        (found.rel, &error / exact),
        (found.abs, error),
    ] {
        let (mantissa, exponent) = to_wide(&expected).parts();
        let [least, most] = [1.0 - 1e-14, 1.0 + 1e-14]
            .map(|factor| Magnitude::new(mantissa * factor, exponent.into()));
        assert!(least <= size && size <= most, "{size:?} is not {mantissa} × 2^{exponent}");
    }
}

#[test]
fn both_judges_follow_the_rules_and_the_quick_one_takes_most_of_the_work() {
    let options = prop::sample::select(vec![
        "",
        "",
        "fast",
        "rel 1e-9",
        "rel 3e-16",
        "rel 0.25",
        "abs 1e-5",
        "abs 1e-17",
        "abs 3e-320",
        "ulps 0.5",
        "ulps 3",
        "ulps 1e16",
        "decimals 2",
        "decimals 13",
        "decimals 16",
        "decimals 320",
        "digits 1",
        "digits 13",
        "digits 17",
        "ulps 2 rel 4e-16",
        "abs 1e-9 digits 8",
        "f32",
        "f32",
        "f32",
        "f32 ulps 0.5",
        "f32 ulps 3",
        "f32 rel 1e-7",
        "f32 abs 1e-44",
        "f32 digits 6",
        "f32 decimals 7",
    ]);
    let mantissa = (prop::collection::vec(any::<u32>(), 7), prop_oneof![1..60u64, 50..224u64]);
    let log2 = prop_oneof![6 => -24..0i128, 1 => -900..-700i128, 2 => -1090..-1010i128, 1 => -1300..-1070i128, 2 => -160..-50i128];
    let share = prop::sample::select(vec![
        0.0,
        0.3,
        0.999,
        1.0 - 3e-13,
        1.0,
        1.0,
        1.0 + 3e-13,
        1.001,
        3.0,
        300.0,
    ]);
    let inputs = (
        options,
        mantissa,
        log2,
        share,
        any::<bool>(),
        0..5u8,
        0..200u64,
        any::<prop::sample::Index>(),
    );

    let (eligible, taken) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 3500,
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let outcome = TestRunner::new(config).run(
        &inputs,
        |(options, (words, bits), log2, share, is_below, form, moves, which)| {
            let mantissa =
                (BigUint::new(words) >> (225 - bits)) + (BigUint::from(1u8) << (bits - 1));
            let exact = Dyadic::new(mantissa, log2 + 1 - i128::from(bits));
            let (rule, case, truth, exact) = (
                rule(options),
                case("5x8", moves),
                Truth::from(Interval::from(exact.clone())),
                rational(&exact),
            );
            let allowance =
                which.get(&allowances(&rule, case, &claim(&rule, &exact, form), &exact)).0.clone();
            let offset = allowance * BigRational::from_float(share).unwrap();
            let value = claim(
                &rule,
                &if is_below {
                    (&exact - offset).max(BigRational::zero())
                } else {
                    &exact + offset
                },
                form,
            );

            assert_found(
                exact::judge(&rule, case, &value, &truth).unwrap(),
                &rule,
                case,
                &value,
                &exact,
            );
            let quickly = quick::judge(&rule, case, &value, &truth);
            quickly.into_iter().for_each(|found| assert_found(found, &rule, case, &value, &exact));
            let is_covered = log2 > -30 || !rule.tolerances.are_given() && value.as_f64().is_some();
            if form < 4 && is_covered && share == 0.3 && written(&value) < exact * BigInt::from(100)
            {
                eligible.set(eligible.get() + 1);
                taken.set(taken.get() + u32::from(quickly.is_some()));
            }
            Ok(())
        },
    );
    outcome.unwrap();
    assert!(taken.get() * 10 > eligible.get() * 8, "{taken:?} of {eligible:?}");
}

#[test]
fn the_quick_judge_measures_errors_too_small_for_its_head() {
    let mut taken = 0;
    for options in ["", "fast", "f32", "rel 0", "rel 1e-45", "abs 1e-400", "abs 1e-50", "ulps 0"] {
        for (depth, log2) in [(60u16, 0), (130, 0), (150, -30), (300, -790), (940, -3), (1100, 0)] {
            let near = |hair: i8| {
                let units: BigInt = (BigInt::from(3) << depth) + hair;
                Dyadic::new(units.into_parts().1, log2 - 2 - i128::from(depth))
            };
            for (truth, claimed, form) in [(-1, 0, 0), (1, 0, 1), (1, 0, 4), (1, 1, 4), (0, -3, 4)]
            {
                let (rule, case, exact) = (rule(options), case("5x8", 17), rational(&near(truth)));
                let value = claim(&rule, &rational(&near(claimed)), form);
                let truth = Truth::from(Interval::from(near(truth)));
                if let Some(found) = quick::judge(&rule, case, &value, &truth) {
                    assert_found(found, &rule, case, &value, &exact);
                    taken += 1;
                }
            }
        }
    }
    assert!(taken > 130, "{taken}");
}
