//! Which cases are asked when not all are.

use std::collections::BTreeSet;

use crate::shell::{Shell, sh};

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
