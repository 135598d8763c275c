//! One case, `solve`, and the arguments that all commands share.

use serde_json::json;

use crate::shell::sh;

#[test]
fn the_json_report_has_its_promised_fields() {
    let report = sh("verify 8 30 6 4 --format json").report(0);
    assert_eq!(
        (&report["format"], &report["case"]),
        (&json!(1), &json!({"rows": 8, "cols": 8, "k": 30, "row": 6, "col": 4}))
    );
    let reference = json!({
        "kind": "exact", "fraction": "235859346718464697567065/1237940039285380274899124224",
        "decimal": "1.9052566298333649057e-4", "nearest_f64": "0.00019052566298333648",
    });
    assert_eq!(report["reference"], reference);
    let fields = ["method", "verdict", "f64", "value", "abs", "rel", "ulps", "bound_rel"]
        .map(|name| report["results"][0][name].as_str().unwrap());
    assert_eq!(
        fields,
        [
            "fast",
            "pass",
            "0.0001905256629833365",
            "1.905256629833365e-4",
            "1.64e-20",
            "8.61e-17",
            "0.605",
            "4.33e-15"
        ]
    );
    assert_eq!(sh("verify 8 30 7 5 --one-based --format json").report(0), report);
    assert_eq!(
        sh("verify 1e18 2 0 0 --format json").report(0)["case"]["rows"],
        "1000000000000000000"
    );
}

#[test]
fn every_reference_and_back_end_gives_the_same_results() {
    let results = |prefix: &str, options: &str| {
        sh(&format!("{prefix} verify 5x9 400 1 2 --method all --format json {options}")).report(0)
    };
    let expected = results("", "");
    for kind in ["exact", "rational", "enclosure"] {
        let report = results("VERIFY_SIMD=scalar", &format!("--reference {kind} --threads 3"));
        assert_eq!(
            (&report["results"], &report["reference"]["decimal"]),
            (&expected["results"], &expected["reference"]["decimal"])
        );
        assert_eq!(
            (&report["reference"]["kind"], report["reference"].get("fraction").is_none()),
            (&json!(kind), kind == "enclosure")
        );
    }
}

#[test]
fn an_answer_very_close_to_one_is_still_measured() {
    let [exact, enclosed] = ["exact", "enclosure"].map(|kind| {
        sh(&format!("verify 401 104 200 200 --reference {kind} --format json")).report(0)
    });
    assert_eq!(exact["results"], enclosed["results"]);
    assert_eq!(exact["results"][0]["f64"], "1");
    assert_ne!(exact["results"][0]["abs"], "0");
}

#[test]
fn underflow_is_noted_and_excused_only_by_the_default_bound() {
    let report = sh("verify 8 10000 0 0 --method all --format json").report(0);
    let [fast, rolling] = [0, 2].map(|at| &report["results"][at]);
    assert_eq!(
        (&fast["f64"], &fast["underflow"], &rolling["underflow"]),
        (&json!("0"), &json!(false), &json!(true))
    );
    assert!(
        fast["value"].as_str().unwrap().ends_with("e-1243")
            && report["reference"].get("fraction").is_none()
    );
    assert!(
        sh("verify 8 10000 0 0 --full --format json").report(0)["reference"]["fraction"]
            .as_str()
            .unwrap()
            .len()
            > 10_000
    );
    sh("verify 8 10000 0 0 --method rolling --rel 1e-9").exits(1).says("FAIL");
}

#[test]
fn a_tolerance_replaces_the_bound() {
    sh("verify 8 30 6 4 --ulps 0.6").exits(1).says("0x1.8f8fafbae08acp-13");
    sh("verify 8 30 6 4 --ulps 0.61").exits(0);
    sh("verify 8 30 6 4 --ulps 0 --abs 1e-3").exits(0).says("vacuous");
}

#[test]
fn solve_prints_one_answer() {
    for (arguments, answer) in [
        ("3 2 0 0", "0.0625"),
        ("3 2 0 0 --as fraction", "1/16"),
        ("3 1 1 1 --as fraction", "0/1"),
        ("8 22 0 0 --as walks", "41502080416224764"),
        ("8 4 0 0 --as hex", "194"),
        ("25 100 12 12 --method rolling", "0.047428760693801315"),
        ("3 3 0 0 --digits 4", "1.562e-2"),
        ("8 1e18 0 0 --digits 20", "6.0533371026810331551e-124167782575974980"),
    ] {
        assert_eq!(sh(&format!("verify solve {arguments}")).exits(0).stdout, format!("{answer}\n"));
    }
}

#[test]
fn bad_input_gets_one_line() {
    for (command, words) in [
        ("verify 0 1 0 0", "empty"),
        ("verify 8 1 8 0", "--one-based"),
        ("verify 8 1 9 0", "off the 8x8 board"),
        ("verify 8 1 0 0 --one-based", "leave out --one-based"),
        ("verify 8 -1 0 0", "negative"),
        ("verify 8 1.5 0 0", "fractional"),
        ("verify 8 99999999999999999999 0 0", "too large"),
        ("verify swep", "BOARD K ROW COL"),
        ("verify 8 1 0 0 --rel 1", "would accept 0"),
        ("verify 8 1 0 0 --abs -1e-9", "from 0 up"),
        ("verify 8 1e18 0 0", "--digits 20"),
        ("verify 1e18 1e18 0 0", "--max-memory"),
        ("verify 300 3000 0 0 --method table --max-memory 1GiB", "--method fast"),
        ("verify 3 2e7 0 0 --method rolling", "--rel"),
        ("verify solve 8 1e12 0 0 --as hex", "--digits 20"),
        ("verify --rel 1e-9 sweep", "after 'sweep'"),
        ("VERIFY_SIMD=mmx verify 8 1 0 0", "scalar"),
    ] {
        sh(command).refuses(words);
    }
    assert!(
        sh("verify 8 1 9 9 --format json").report(2)["errors"][0]
            .as_str()
            .unwrap()
            .contains("off the")
    );
}

#[test]
fn every_command_has_help_with_an_example() {
    for command in ["", "sweep", "check", "run", "compare", "cases", "solve", "map", "completions"]
    {
        sh(&format!("verify {command} --help")).exits(0).says("Example");
    }
    sh("verify --version").exits(0).says(env!("CARGO_PKG_VERSION"));
    sh("verify completions bash").exits(0).says("--save-baseline");
}

#[test]
fn colour_comes_only_when_asked_for_off_a_terminal() {
    assert!(!sh("verify 3 2 0 0").exits(0).stdout.contains('\u{1b}'));
    sh("NO_COLOR=1 verify 3 2 0 0 --color always").says("\u{1b}[32mPASS");
}
