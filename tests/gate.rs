//! The gate holds the whole run and each board to an allowance of its own, at every size.

use serde_json::Value;

use crate::loops::Table;
use crate::shell::{Shell, sh};

fn blamed(report: &Value) -> Vec<u64> {
    let boards = report["baseline"]["regressed"].as_array().unwrap();
    boards.iter().map(|board| board["rows"].as_u64().unwrap()).collect()
}

fn number(text: &Value) -> f64 {
    text.as_str().unwrap().parse().unwrap()
}

/// Saves the table of each side with the noise that goes with it.
fn save(shell: &Shell, order: u64, noises: &[(usize, u64)]) {
    for &(side, noise) in noises {
        Table::new(side, 100, order).with_noise(noise).save(shell, &format!("{side}.npy"), 0);
    }
}

#[test]
fn a_loss_on_one_board_is_hidden_by_no_gain_and_only_that_board_is_blamed() {
    let shell = Shell::new();
    save(&shell, 1, &[(8, 0), (12, 0), (25, 9)]);
    shell.run("verify check *.npy --save-baseline b").exits(0);
    let before = shell.read("b");
    for elsewhere in [9, 0] {
        save(&shell, 2, &[(8, 9), (12, 0), (25, elsewhere)]);
        let gate = "verify check *.npy --baseline b --save-baseline b";
        let report = shell.run(&format!("{gate} --format json")).report(1);
        assert_eq!(blamed(&report), [8]);
        assert!(report["baseline"]["least_slack"].is_null());
        let text = shell.run(gate).exits(1).says("board 8x8 regressed: its errors grew").stdout;
        assert!(!text.contains("more accurate"), "{text}");
        assert_eq!(shell.read("b"), before);
    }
    shell.run("verify check *.npy --baseline b --slack 2").exits(0);
    save(&shell, 1, &[(8, 14), (12, 0), (25, 0)]);
    assert!(
        !shell.run("verify check *.npy --baseline b --strict").exits(1).stdout.contains("--slack")
    );
    // A ratchet that took a harmless loss on one board would take the next one too.
    save(&shell, 1, &[(8, 1), (12, 0), (25, 0)]);
    shell.run("verify check *.npy --baseline b --save-baseline b").exits(0).says("left as it was");
    assert_eq!(shell.read("b"), before);
}

#[test]
fn the_rms_of_a_sample_counts_although_no_board_is_worse() {
    let shell = Shell::new();
    let cases = shell.run("verify cases").exits(0).stdout;
    shell.write("all.csv", &cases);
    let run = "verify run OPTIONS -- awk -F '[ ,]' 'NR == FNR { known[$1, $2, $3, $4] = $5; next } { print known[$1, $2, $3, $4] }' a.csv -";
    let run = |options: &str| shell.run(&run.replace("OPTIONS", options));
    shell.write("a.csv", &cases);
    run("--save-baseline b").exits(0);
    // The lightest and the heaviest case of the largest board.
    let baseline = shell.read("b");
    let listed =
        baseline.lines().filter_map(|line| line.strip_prefix("case 25 ")?.split_once(" weight "));
    let mut listed = Vec::from_iter(
        listed.filter(|it| it.0.split(' ').next().unwrap().parse::<u64>().unwrap() >= 50),
    );
    listed.sort_by(|one, other| one.1.parse::<f64>().unwrap().total_cmp(&other.1.parse().unwrap()));
    let offset = |case: &str, ulps: u64| {
        let start = format!("\n25,{},", case.replace(' ', ","));
        let old = cases.split_once(&start).unwrap().1.split(',').next().unwrap();
        let new = f64::from_bits(old.parse::<f64>().unwrap().to_bits() + ulps);
        shell.write("a.csv", &cases.replace(&format!("{start}{old}"), &format!("{start}{new:?}")));
    };
    offset(listed[0].0, 100);
    run("--save-baseline b").exits(0);
    offset(listed[listed.len() - 1].0, 98);
    for slack in ["", "--slack 5"] {
        let report = run(&format!("--baseline b {slack} --format json")).report(1);
        assert!(blamed(&report).is_empty() && number(&report["baseline"]["rms_growth"]) > 5.0);
    }
    run("--baseline b").exits(1).says("FAIL: the run is less accurate than the baseline");
}

/// The long walk gets many loops, and the large table the fewest.
#[test]
fn a_long_walk_has_a_wide_allowance_and_a_large_table_a_narrow_one() {
    let shell = Shell::new();
    let gate = |options: &str, code| {
        let report = shell
            .run(&format!("verify check a.npy {options} --baseline b --format json"))
            .report(code);
        report["baseline"]["allowance"].as_str().map_or(f64::NAN, |it| it.parse().unwrap())
    };
    let mut widest = 0f64;
    for order in 0..3 {
        Table::new(40, 10_000, order).save(&shell, "a.npy", 10_000);
        if order == 0 {
            shell.run("verify check a.npy --grid 10000 --save-baseline b").exits(0);
        }
        widest = widest.max(gate("--grid 10000", 0));
    }
    assert!(widest > 7.0, "{widest}");

    let mut large = Table::new(820, 100, 1);
    large.boards[..100].fill(Vec::new());
    for (noise, options) in [(0, "--save-baseline large"), (5, "--baseline large --quiet")] {
        large.clone().with_noise(noise).save(&shell, "a.npy", 100);
        shell.run(&format!("verify check a.npy --grid 100 {options}")).exits((noise > 0).into());
    }
}

#[test]
fn loops_run_only_when_a_figure_has_grown_and_a_limit_never_loosens_the_gate() {
    let shell = Shell::new();
    let check = |ulps: u64, options: &str| {
        let value = f64::from_bits(0.0625f64.to_bits() + ulps);
        shell.run(&format!(
            "printf '3 2 0 0 {value:?}\\n1000000 2 9 9 1\\n' | verify check - {options}"
        ))
    };
    check(1, "--save-baseline b").exits(0);
    for ulps in [1, 0] {
        assert!(
            check(ulps, "--baseline b --format json").report(0)["baseline"]["allowance"].is_null()
        );
    }
    check(3, "--baseline b").exits(2).says("gate with --slack F or --strict");
    check(3, "--baseline b --slack 4").exits(0);
    check(3, "--baseline b --strict").exits(1).says("--slack 3 in place of --strict would pass");
    check(1 << 40, "--baseline b").exits(1);
}

#[test]
fn a_growth_is_told_apart_from_its_allowance() {
    let check = |ulps: u64, options: &str| {
        let value = f64::from_bits(0.0625f64.to_bits() + ulps);
        format!("echo 3 2 0 0 {value:?} | verify check - --rel 1e-9 {options}")
    };
    for (ulps, code, words) in
        [(20_001, 1, "grew 2.0001 times, but"), (19_999, 0, "grew 1.9999 times, and")]
    {
        let gate = check(ulps, "--baseline b --slack 2");
        sh(&format!("{} && {gate}", check(10_000, "--save-baseline b"))).exits(code).says(words);
    }
}

#[test]
fn an_impossible_rms_is_refused() {
    let shell = Shell::new();
    shell
        .run("verify sweep --boards 8 --save-baseline whole; cp \"$TESTS\"/baselines/format-3/* .")
        .exits(0);
    for (file, edit) in [
        ("whole", "s/rms-ulps 0\\.\\([0-9]*\\) /rms-ulps \\1 /"),
        ("whole", "s/rms-ulps 0\\.\\([0-9]*\\) /rms-ulps 1.\\1 /"),
        ("sample.baseline", "/^board 8 /s/rms-ulps [0-9.]*/rms-ulps 7342/"),
        ("\"$TESTS/baselines/format-2/last/default.baseline\"", "s/^# rms-ulps .*/# rms-ulps 734/"),
    ] {
        shell
            .run(&format!("sed '{edit}' {file} > b; verify sweep --baseline b"))
            .refuses("is impossible");
    }
}

#[test]
fn format_3_opens_and_matches_as_it_was_stored() {
    let Some(shell) = Shell::with_varied() else { return };
    shell.run("cp \"$TESTS\"/baselines/format-3/* .").exits(0);
    for command in [
        "run --baseline sample.baseline -- ./varied backward 0",
        "check zero.csv --abs 1e-5 --baseline zero.baseline",
    ] {
        shell.run(&format!("verify {command}")).exits(0).says("Every board matches the baseline.");
    }
    shell.run("verify run --baseline sample.baseline -- ./varied backward 1").exits(0);
    shell.run("verify run --baseline sample.baseline -- ./varied forward 0").exits(1);
}

#[test]
fn the_advice_for_a_baseline_of_listed_cases_keeps_them() {
    let Some(shell) = Shell::with_varied() else { return };
    shell.run("verify run --case 8,90,3,0 --save-baseline b -- ./varied backward 0").exits(0);
    let gate = |options| {
        shell
            .run(&format!("verify run {options} --baseline b --strict -- ./varied tenths 0"))
            .exits(1)
    };
    gate("").says("To accept this change: give the --case or --cases that");
    gate("--case=8,90,3,0")
        .says("change: verify run --case 8,90,3,0 --save-baseline b -- ./varied");
}
