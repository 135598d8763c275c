//! Saving baselines, gating on them, and opening those of every earlier release.

use crate::shell::{Shell, sh};

/// Answers the cases of 3×3 by their closed form.
const SMALL_PROGRAM: &str = "-- sh \"$TESTS/baselines/format-1/three.sh\"";

#[test]
fn format_1_opens_and_matches() {
    for command in [
        "verify sweep --boards 1-9,2x5 --moves 0-60,3000 --baseline \"$TESTS/baselines/format-1/sweep.baseline\"",
        "verify check \"$TESTS/baselines/format-1/results.csv\" --baseline \"$TESTS/baselines/format-1/check.baseline\" --rel 1e-9",
        "verify sweep --baseline \"$TESTS/baselines/format-1/classic.baseline\"",
        &format!(
            "verify run --baseline \"$TESTS/baselines/format-1/run.baseline\" {SMALL_PROGRAM}"
        ),
    ] {
        sh(command).exits(0).says("Every board matches the baseline.");
    }
}

#[test]
fn the_classic_baseline_is_what_a_sweep_saves() {
    sh("verify sweep --threads 3 --save-baseline new && cmp new \"$TESTS/baselines/classic.baseline\"").exits(0);
}

#[test]
fn a_worse_method_fails_and_a_better_one_passes() {
    let shell = Shell::new();
    shell.run("verify sweep --boards 3,8 --save-baseline fast && verify sweep --boards 3,8 --method rolling --save-baseline rolling").exits(0);
    let before = shell.read("fast");
    shell
        .run("verify sweep --boards 3,8 --method rolling --baseline fast --strict")
        .exits(1)
        .says("board 8x8 regressed")
        .says("its worst case is 8x8, k = ");
    let better = shell.run("verify sweep --boards 3,8 --baseline rolling --format json").report(0);
    assert_eq!(better["baseline"]["improved"][0]["rows"], 8);
    shell.run("sed 's/reference ................/reference 0000000000000000/' fast > other; verify sweep --boards 3,8 --baseline other").exits(1).says("reference values changed");
    assert_eq!(shell.read("fast"), before);
}

#[test]
fn an_unusable_baseline_is_exit_2() {
    let shell = Shell::new();
    shell.run("verify sweep --boards 3,8 --save-baseline b; head -n 3 b > cut; sed 's/baseline 3/baseline 7/' b > new; : > empty").exits(0);
    for (options, words) in [
        ("3,8 --baseline none", "--save-baseline"),
        ("3,8 --baseline cut", "truncated"),
        ("3,8 --baseline empty", "cut short"),
        ("3,8 --baseline new", "upgrade"),
        ("3 --baseline b", "--boards 3,8 --moves 0-100"),
        ("3,8 --moves 1-101 --baseline b", "other cases"),
        ("3,8 --shard 1/2 --save-baseline part", "without --shard"),
    ] {
        shell.run(&format!("verify sweep --boards {options}")).refuses(words);
    }
}

#[test]
fn shards_cover_the_range_once_against_the_one_baseline() {
    let gate = |index| {
        sh(&format!("verify sweep --shard {index}/3 --baseline \"$TESTS/baselines/classic.baseline\" --format json")).report(0)
    };
    let reports = [1, 2, 3].map(gate);
    let mut sides: Vec<u64> = reports
        .iter()
        .flat_map(|report| report["boards"].as_array().unwrap())
        .map(|board| board["rows"].as_u64().unwrap())
        .collect();
    sides.sort_unstable();
    assert_eq!(sides, (1..=25).collect::<Vec<_>>());
}

#[test]
fn a_run_replays_its_recorded_sample_whole_or_in_shards() {
    let (shell, program) = (Shell::new(), "--format json -- verify solve {n} {k} {row} {col}");
    shell
        .run(&format!("verify run --boards 4-7 --sample 14 --seed 5 --save-baseline b {program}"))
        .report(0);
    let cases = |options: &str| {
        shell.run(&format!("verify run --baseline b {options} {program}")).report(0)["cases"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(
        [
            cases(""),
            cases("--boards 4-7 --sample 14 --seed 5"),
            cases("--shard 1/2") + cases("--shard 2/2")
        ],
        [14; 3]
    );
    shell
        .run(&format!("verify run --baseline b --boards 4-7 --sample 14 --seed 6 {program}"))
        .report(2);
    shell.run(&format!("verify run --baseline b --strict {program} --method rolling")).report(1);
}

#[test]
fn a_baseline_about_other_cases_is_refused_before_the_program_starts() {
    let shell = Shell::new();
    shell
        .run(&format!("verify run --boards 3 --sample 9 --save-baseline b {SMALL_PROGRAM}"))
        .exits(0);
    shell
        .run("verify run --boards 3 --sample 8 --baseline b -- touch started")
        .refuses("other cases");
    shell.run("test -e started").exits(1);
}

#[test]
fn format_1_still_matches_the_long_decimals_that_it_was_saved_from() {
    let folder = "\"$TESTS/baselines/format-1\"";
    sh(&format!("verify check {folder}/savetxt.txt --baseline {folder}/savetxt.baseline"))
        .exits(0)
        .says("Every board matches the baseline.");
}

#[test]
fn format_1_is_upgraded_while_it_gates() {
    let check = "verify check \"$TESTS/baselines/format-1/savetxt.txt\"";
    let old = "\"$TESTS/baselines/format-1/savetxt.baseline\"";
    sh(&format!("{check} -q --baseline {old} --save-baseline new && {check} --baseline new"))
        .exits(0)
        .says("Every board matches the baseline.");
}
