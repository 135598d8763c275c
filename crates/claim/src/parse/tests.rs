use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn float(text: &str) -> Option<f64> {
    Number::parse(text).unwrap().as_f64()
}

#[test]
fn short_spellings_stand_for_an_f64() {
    for text in [
        "0.0625",
        ".0625",
        "+625E-4",
        "6.25%",
        "6.25 %",
        "0x1p-4",
        "0X0.10",
        "0.062500000000000000000000",
        "0,0625",
        "6,25e-2",
        "6.25D-02",
        "0,625d-1",
        "6.25f-2",
        "0.0625f0",
        "6.25-002",
        "6.25*^-2",
        "np.float64(0.0625)",
        "Decimal('0.0625')",
    ] {
        assert_eq!(float(text), Some(0.0625), "{text}");
    }
    assert_eq!(float("5e-324"), Some(5e-324));
    assert_eq!(float("0x0.0000000000001p-1022"), Some(5e-324));
    assert_eq!(float("0x1.fffffffffffffp1023"), Some(f64::MAX));
    assert_eq!(float("-Infinity"), Some(f64::NEG_INFINITY));
    assert_eq!(
        ["np.int64(3)", "np.uint8(3)", "np.log(3)"].map(|text| Number::parse(text).is_ok()),
        [true, true, false]
    );
    assert!(float("NaN32").unwrap().is_nan());
    assert!(float("-nan").unwrap().is_nan());
}

#[test]
fn everything_else_keeps_its_digits() {
    for text in [
        "1/16",
        "1e-400",
        "1e400",
        "0.123456789012345678",
        "0x1p-1075",
        "0x1p1024",
        "1e-99999999999999999999999999999999999999999",
    ] {
        assert_eq!(float(text), None, "{text}");
    }
}

#[test]
fn a_longer_decimal_stands_for_the_f64_that_prints_as_it() {
    assert_eq!(float("7.143897740133378693e-318"), Some(7.1439e-318));
    assert_eq!(float("7.143897740133378694e-318"), None);
    assert_eq!(float("-0.1000000000000000055511151231257827"), Some(-0.1));
    // 2⁻²⁷ is 7.450580596923828125e-9, a tie at 18 digits.
    let rounded = ["7.45058059692382812e-9", "7.45058059692382813e-9", "7.45058059692382814e-9"];
    assert_eq!(rounded.map(float), [Some(0.5f64.powi(27)), Some(0.5f64.powi(27)), None]);
}

#[test]
fn other_languages_spell_the_same_numbers() {
    for (theirs, ours) in [("3.87-121", "3.87e-121"), ("1//16", "1/16"), ("-1.*^-13", "-1e-13")] {
        assert_eq!(Number::parse(theirs).unwrap(), Number::parse(ours).unwrap());
    }
}

#[test]
fn minus_zero_is_not_negative() {
    for (text, negative) in [("-0", false), ("-0/3", false), ("-1e-400", true), ("−0.5", true)] {
        assert_eq!(Number::parse(text).unwrap().is_negative(), negative, "{text}");
    }
}

#[test]
fn names_what_is_wrong() {
    for text in [
        "", ".", "1e", "0,5,1", "1-100", "1.5-2", "sqrt(1)", "1/2/3", "1/-2", "--1", "0x", "1 2",
        "1_0", "%",
    ] {
        assert_eq!(Number::parse(text), Err(NumberError::NotANumber), "{text}");
    }
    assert_eq!(Number::parse("1/0"), Err(NumberError::ZeroDenominator));
    assert_eq!(Number::parse(&"1".repeat(LONGEST_NUMBER + 1)), Err(NumberError::TooLong));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_printed_f64_reads_back(x in any::<f64>()) {
        prop_assert_eq!(float(&format!("{x:e}")), Some(x));
        prop_assert_eq!(float(&format!("{x}")), Some(x));
        for decimals in [16, 17, 18, 19, 30, 800] {
            prop_assert_eq!(float(&format!("{x:.decimals$e}")), Some(x));
        }
    }

    #[test]
    fn a_minus_sign_only_negates(text in "[0-9][0-9a-fxp./%e+-]{0,8}") {
        prop_assert_eq!(Number::parse(&format!("-{text}")), Number::parse(&text).map(Number::negated));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 20_000, ..ProptestConfig::default() })]

    #[test]
    fn the_fast_paths_read_what_the_general_parser_reads(
        text in prop_oneof![
            "0{0,3}[0-9]{0,12}\\.?0{0,9}[0-9]{0,12}0{0,9}([eE][-+]?[0-9]{0,3})?",
            "[0-9]{0,70}/[0-9]{0,70}",
            "9{450,460}/7",
            "[0-9.e]{1,3}",
            "[0-9]\\.[0-9]{0,17}[./:e]?[0-9]{0,12}(e-[0-9:]{0,3})?",
            (any::<f64>(), 16..18usize, 0..10).prop_map(|(x, places, last)| {
                format!("{:.places$e}", x.abs()).replace('e', &format!("{last}e"))
            }),
            "[0-9]{0,9}[ -:eé]{0,2}[0-9]{0,9}",
            (any::<f64>(), 15..19usize).prop_map(|(x, places)| format!("{:.places$e}", x.abs())),
        ],
    ) {
        let general = Number::parse_any(&text);
        prop_assert_eq!(Number::check(&text), general.clone().map(drop));
        prop_assert_eq!(Number::parse(&text), general);
        if let Some(whole) = plain_whole(&text) {
            prop_assert_eq!(knight_board::parse_whole(&text), Ok(whole));
        }
    }
}

#[test]
fn zeros_after_a_second_point_are_no_number() {
    let zeros = "0".repeat(30);
    assert!(Number::parse(&format!("{zeros}.0.{zeros}")).is_err());
}
