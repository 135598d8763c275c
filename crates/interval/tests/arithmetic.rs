//! Every operation against `BigRational` and the standard library.

use knight_interval::{Dyadic, Interval, Real};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn rational(number: &Dyadic) -> BigRational {
    let two = BigRational::from(BigInt::from(2));
    BigRational::from(BigInt::from(number.mantissa().clone())) * two.pow(number.exponent() as i32)
}

fn dyadic() -> impl Strategy<Value = Dyadic> {
    (any::<u128>(), 0..=128u32, -150..150i128).prop_map(|(mantissa, cut, exponent)| {
        Dyadic::new(mantissa.checked_shr(cut).unwrap_or(0), exponent)
    })
}

fn whole(number: u128) -> Real {
    Real::whole(number, 128)
}

fn span(lower: u64, upper: u64) -> Real {
    Real::new(&Interval::between(Dyadic::new(upper, 0), Dyadic::new(lower, 0)), 128)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..ProptestConfig::default() })]

    #[test]
    fn expressions_are_enclosed_tightly_and_end_exact(
        a in dyadic(), b in dyadic(), c in 1..u64::MAX, power in -70..70i32, bits in 8..200u64
    ) {
        let ten = BigRational::from(BigInt::from(10));
        let (x, y) = (rational(&a) / BigInt::from(c), rational(&b) * ten.pow(power));
        for bits in [bits, 4096] {
            let left = &Real::exact(a.clone(), bits) / &Real::whole(c.into(), bits);
            let right = &Real::exact(b.clone(), bits) * &Real::ten_to(power.into(), bits);
            for (real, exact, scale) in [
                (&left + &right, &x + &y, &x + &y),
                (&left * &right, &x * &y, &x * &y),
                (left.distance(&right), (&x - &y).abs(), &x + &y),
            ] {
                let bounds = real.enclosure(bits).unwrap();
                let (lower, upper) = (rational(bounds.lower()), rational(bounds.upper()));
                prop_assert!(lower <= exact && exact <= upper);
                prop_assert!((upper - lower) * (BigInt::from(1) << (bits - 6)) <= scale);
            }
            prop_assert!(left.at_most(&right).map_or(bits < 4096, |answer| answer == (x <= y)));
            prop_assert!(left.at_most(&left).map_or(bits < 4096, |answer| answer));
        }
    }

    #[test]
    fn order_is_by_value(a in dyadic(), b in dyadic(), shift in 0..70u8) {
        prop_assert_eq!(a.partial_cmp(&b), rational(&a).partial_cmp(&rational(&b)));
        prop_assert_eq!(Dyadic::new(a.mantissa() << shift, a.exponent() - i128::from(shift)), a);
    }

    #[test]
    fn conversion_rounds_like_big_rational(mantissa in any::<u64>(), cut in 0..64u32, exponent in prop_oneof![-1140..-1000i128, -80..0i128, 950..1030i128]) {
        let number = Dyadic::new(mantissa >> cut, exponent);
        prop_assert_eq!(Some(number.to_f64()), rational(&number).to_f64());
    }

    #[test]
    fn digits_match_the_standard_library(float in proptest::num::f64::POSITIVE | proptest::num::f64::NORMAL | proptest::num::f64::SUBNORMAL, count in 1..30usize) {
        let digits = Real::exact(Dyadic::from_f64(float).unwrap(), 256).digits(count).unwrap();
        prop_assert_eq!(digits.to_string(), format!("{float:.*e}", count - 1));
    }
}

#[test]
fn ties_go_to_even_and_nines_carry() {
    let digits = |above, below, count| (&whole(above) / &whole(below)).digits(count).unwrap();
    assert_eq!(digits(1, 64, 4).to_string(), "1.562e-2");
    assert_eq!(digits(1015, 1000, 3).to_string(), "1.02e0");
    assert_eq!(digits(9995, 10, 3).to_string(), "1.00e3");
    assert_eq!(digits(9995, 10, 3).exponent(), 3);
    assert_eq!(digits(1, 1000, 2).to_string(), "1.0e-3");
    assert_eq!(digits(1 << 93, 1, 3).to_string(), "9.90e27");
    assert_eq!(digits(0, 7, 3).to_string(), "0");
}

#[test]
fn moderate_numbers_can_be_written_out() {
    let text = |above, below| format!("{:#}", (&whole(above) / &whole(below)).digits(3).unwrap());
    let texts =
        [text(1, 16), text(1, 8000), text(1, 80000), text(25, 2), text(125, 1), text(1250, 1)];
    assert_eq!(texts, ["0.0625", "0.000125", "1.25e-5", "12.5", "125", "1.25e3"]);
    assert_eq!(format!("{:#}", whole(1).digits(9).unwrap().trimmed()), "1");
    assert_eq!(format!("{:#}", whole(0).digits(9).unwrap().trimmed()), "0");
}

#[test]
fn vast_exponents_keep_their_digits() {
    for power in [-(10i128.pow(30)), -(10i128.pow(17)) - 1, 10i128.pow(30) + 7] {
        let number = &whole(1234) * &Real::ten_to(power, 128);
        assert_eq!(number.digits(3).unwrap().to_string(), format!("1.23e{}", power + 3));
    }
}

#[test]
fn a_wide_interval_settles_only_what_it_can() {
    assert_eq!(span(1231, 1234).digits(3).unwrap().to_string(), "1.23e3");
    assert_eq!(span(1599, 1601).digits(2).unwrap().to_string(), "1.6e3");
    assert_eq!(
        [span(1, 1), span(1, 2)].map(|real| real.enclosure(64).unwrap().is_exact()),
        [true, false]
    );
    assert_eq!(
        [span(1234, 1236).digits(3), span(0, 1).digits(1), span(1, 9999).digits(1)],
        [None, None, None]
    );
    assert_eq!(span(1, 2).at_most(&span(2, 3)), Some(true));
    assert_eq!(span(2, 3).at_most(&span(1, 2)), None);
    assert_eq!(span(3, 4).at_most(&span(1, 2)), Some(false));
    assert_eq!((&whole(1) / &span(0, 1)).enclosure(64), None);
    let overlap = span(1, 5).distance(&span(4, 6)).enclosure(64).unwrap();
    assert_eq!(overlap, Interval::between(Dyadic::new(0u8, 0), Dyadic::new(5u8, 0)));
    assert_eq!(overlap.to_f64(), None);
    let close =
        Interval::between(Dyadic::new(1u128 << 80, -80), Dyadic::new((1u128 << 80) + 1, -80));
    assert_eq!(close.to_f64(), Some(1.0));
}

#[test]
#[should_panic(expected = "above its upper bound")]
fn bounds_that_cross_stop_the_program() {
    Interval::new(Dyadic::new(3u8, 0), Dyadic::new(1u8, 1));
}
