//! Every answer that reaches us is judged, or the verdict says that it was not.
//!
//! The same is tested of files beside their reader.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::shell::{Shell, sh};

/// On 1×1 there is one case for each k, and from k = 1 on its answer is 0.
const CASES: u32 = 12;

/// Whether a check holds at some `--timeout`, which it is given in seconds. On a slow machine a short
/// timeout can strike too early, so the check is repeated with longer ones. A real fault shows at each.
fn holds_with_patience(check: impl Fn(u32) -> bool) -> bool {
    [1, 6, 36].into_iter().any(check)
}

/// Whether `run` exits with `code` for a program that prints right answers, but for what `step` does
/// before its answer number `$i`. `$first` is set on the program's first start only, and `$pause` is
/// a tenth of the timeout.
fn exits(code: i32, step: &str, is_buffered: bool) -> bool {
    let buffer = if is_buffered { "| tail -n 99" } else { "" };
    holds_with_patience(|seconds| {
        let (shell, pause) = (Shell::new(), f64::from(seconds) / 10.0);
        shell.write(
            "program",
            &format!(
                "pause={pause}; [ -e started ] || {{ first=1; : > started; }}\n\
                 while read case; do i=$((i+1)); answer=0\n{step}\necho $answer; done {buffer}"
            ),
        );
        let run =
            format!("verify run --boards 1 --moves 1-{CASES} --timeout {seconds} -- sh program");
        shell.run(&run).code == Some(code)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), cases: 24, max_shrink_iters: 0, failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn one_wrong_answer_fails_however_the_program_behaves(
        at in 1..=CASES,
        wrong in prop::sample::select(&["[ $i = AT ]", "[ \"$first\" ] && [ $i = AT ]", "[ \"$case\" = '1 AT 0 0' ]"][..]),
        mishap_at in 1..=CASES,
        mishap in prop::sample::select(&[":", "sleep 60", "kill -9 $$", "exit 0", "echo 0"][..]),
        is_slow in prop::bool::weighted(0.3),
        is_buffered: bool,
    ) {
        // A buffer that is never printed hides what only the first start computed.
        prop_assume!(!(is_slow && is_buffered && wrong.contains("first")));
        let step = format!(
            "{} && answer=0.77; [ \"$first\" ] && [ $i = {mishap_at} ] && {mishap}; {}",
            wrong.replace("AT", &at.to_string()),
            if is_slow { "sleep $pause" } else { ":" }
        );
        prop_assert!(exits(1, &step, is_buffered), "{}", step);
    }
}

#[test]
fn a_slow_batch_is_judged_whole() {
    assert!(exits(0, "sleep $pause", true));
    assert!(exits(1, &format!("sleep $pause; [ $i = {CASES} ] && answer=0.77"), true));
}

#[test]
fn a_hang_or_crash_that_cannot_be_repeated_still_fails() {
    for mishap in ["sleep 60", "kill -9 $$"] {
        for is_buffered in [false, true] {
            let step = format!("[ \"$first\" ] && [ $i = 7 ] && {mishap}");
            assert!(exits(1, &step, is_buffered), "{mishap} {is_buffered}");
        }
    }
}

#[test]
fn answers_that_came_before_a_hang_are_judged() {
    let program =
        "[ -e started ] && exec sed s/.*/0/; : > started; yes 0.77 | head -n 49; sleep 60";
    assert!(holds_with_patience(|seconds| {
        let options = format!("--boards 1 --moves 1-60 --timeout {seconds} --format json");
        sh(&format!("verify run {options} -- sh -c '{program}'")).report(1)["failed"] == 50
    }));
}

#[test]
fn a_program_may_print_numbers_as_its_language_does() {
    for number in [
        "0,0625",
        "6.25D-02",
        "6.25*^-2",
        "1//16",
        "np.float64(0.0625)",
        "6.250000000000000000e-02",
    ] {
        sh(&format!("verify run --case 3,2,0,0 -- echo '{number}'")).exits(0);
        sh(&format!("verify run --case 3,3,0,0 -- echo '{number}'")).exits(1);
    }
    sh("echo 8 2550 0 0 7.143897740133378693e-318 | verify check -").exits(0);
}

#[test]
fn a_plain_zero_or_one_is_judged_whatever_the_size() {
    let check = |row: &str| sh(&format!("echo {row} | verify check -"));
    check("2 1e18 0 0 0").exits(0);
    check("3 1e18 1 1 1e-300").exits(1);
    check("1e18 1e17 5e17 5e17 1").exits(0);
    check("1e18 1e17 5e17 5e17 0.999").exits(2).says("--rel");
}
