//! Which cases are asked when not all are.

use std::collections::BTreeSet;

use knight_verify::Validator;

use crate::shell::{Shell, has, sh};

#[test]
fn the_default_finds_a_fault_at_one_k_or_one_small_case_and_says_that_it_sampled() {
    let Some(shell) = Shell::with_varied() else { return };
    for wrong in ["$2 == 64", "$0 == \"8 3 0 0\"", "$1 == 19"] {
        shell.write("wrong.sh", &format!("awk '{wrong} {{ $2 += 1 }} 1' | ./varied backward 0"));
        shell.run("verify run -- sh wrong.sh").exits(1);
    }
    shell.run("verify run -- ./varied backward 0").exits(0).says(" of 558,025 cases. --all");
    assert_eq!(
        shell.run("verify run --format json -- ./varied backward 0").report(0)["sampled_from"],
        558_025
    );
    assert!(shell.run("verify run --boards 3 --all --format json -- ./varied backward 0").report(0)["sampled_from"].is_null());
}

#[test]
fn a_small_sample_of_large_answers_still_spreads_over_k() {
    let vectors = sh("verify cases --sample 20 --min-answer 1e-3").exits(0).stdout;
    let column = |at| vectors.lines().skip(1).map(move |row| row.split(',').nth(at).unwrap());
    assert_eq!(column(0).count(), 20);
    assert!(
        column(0).collect::<BTreeSet<_>>().len() >= 12
            && column(1).collect::<BTreeSet<_>>().len() >= 15
    );
    assert!(column(4).filter(|value| *value == "1").count() <= 2);
}

#[test]
fn a_default_sample_of_format_1_is_asked_again() {
    let folder = "\"$TESTS/baselines/format-1\"";
    sh(&format!("verify run --boards 3 --moves 0-60 --baseline {folder}/default-sample.baseline -- sh {folder}/three.sh"))
        .exits(0)
        .says("Every board matches the baseline.")
        .says("400 cases passed");
}

#[test]
fn a_sample_that_is_past_a_limit_is_refused_before_it_is_made() {
    sh("verify cases --sample 1e7 --boards 1-100").refuses("writing these cases would need");
    sh("verify cases --sample 1e7 --boards 1-100 --out t").refuses("at most 10,000 cases");
    sh("verify run --sample 1e7 --boards 1-100 --grid -- true").refuses("every square");
    let (range, half) = ("--boards 300-2000 --moves 0-1e5", "even half of the reference");
    sh(&format!("verify run --sample 1e7 {range} -- true")).refuses(half);
    let validator = Validator::new("300-2000", "0-1e5").unwrap().sample(10_000_000);
    assert!(validator.judge(|_| unreachable!()).unwrap_err().to_string().contains(half));
}

#[test]
fn the_library_asks_the_default_sample_that_the_command_saved() {
    let Some(shell) = Shell::with_varied() else { return };
    let folder = tempfile::tempdir().unwrap();
    let (path, program) = (folder.path().join("b"), "--format json -- ./varied backward 0");
    let run = |options: &str| {
        let range = "--boards 4-9 --moves 0-60";
        shell.run(&format!("verify run {range} {options} '{}' {program}", path.display()))
    };
    let solve = |case| core_f64::fast::probability(case).unwrap().to_f64();
    let gate = |boards| Validator::new(boards, "0-60").unwrap().baseline(&path).judge(solve);
    for options in ["", "--seed 3 --min-answer 1e-9"] {
        _ = std::fs::remove_file(&path);
        let saved = run(&format!("{options} --save-baseline")).report(0);
        let report = gate("4-9").unwrap();
        assert!(report.passed() && saved["cases"] == report.cases(), "{report}");
        assert!(gate("4-8").unwrap_err().to_string().contains("other cases"));
        assert!(run("--all --baseline").report(2)["errors"].to_string().contains("other cases"));
    }
}

#[test]
fn too_small_a_sample_has_no_interval_and_no_winner() {
    if !has("cc") {
        return;
    }
    let [tenths, forward] =
        ["other/tenths", "sound/forward"].map(|it| format!("\"$TESTS/solutions/{it}.c\""));
    let run = sh(&format!("verify run --solution {tenths} --sample 2")).exits(0);
    assert_eq!(run.says("so the RMS has no ±.").stdout.matches('±').count(), 1);
    let compared = sh(&format!("verify compare {tenths} {forward} --sample 2")).exits(0);
    assert!(!compared.says("No winner is called, because the sample").stdout.contains('±'));
}
