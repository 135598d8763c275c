//! Every answer that reaches us is judged, or the verdict says that it was not.
//!
//! The same is tested of files beside their reader.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::shell::{Shell, sh};

/// On 1×1 there is one case for each k, and from k = 1 on its answer is 0.
const CASES: u32 = 12;

/// Runs a program that prints right answers, but for what `step` does before its answer number `$i`.
/// `$first` is set on its first start only.
fn exit_code(step: &str, is_buffered: bool) -> Option<i32> {
    let (shell, buffer) = (Shell::new(), if is_buffered { "| tail -n 99" } else { "" });
    shell.write(
        "program",
        &format!(
            "[ -e started ] || {{ first=1; : > started; }}\n\
             while read case; do i=$((i+1)); answer=0\n{step}\necho $answer; done {buffer}"
        ),
    );
    shell.run(&format!("verify run --boards 1 --moves 1-{CASES} --timeout 1 -- sh program")).code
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
            if is_slow { "sleep 0.1" } else { ":" }
        );
        prop_assert_eq!(exit_code(&step, is_buffered), Some(1), "{}", step);
    }
}

#[test]
fn a_slow_batch_is_judged_whole() {
    assert_eq!(exit_code("sleep 0.1", true), Some(0));
    assert_eq!(exit_code(&format!("sleep 0.1; [ $i = {CASES} ] && answer=0.77"), true), Some(1));
}

#[test]
fn a_hang_or_crash_that_cannot_be_repeated_still_fails() {
    for mishap in ["sleep 60", "kill -9 $$"] {
        for is_buffered in [false, true] {
            let step = format!("[ \"$first\" ] && [ $i = 7 ] && {mishap}");
            assert_eq!(exit_code(&step, is_buffered), Some(1), "{mishap} {is_buffered}");
        }
    }
}

#[test]
fn answers_that_came_before_a_hang_are_judged() {
    let program =
        "[ -e started ] && exec sed s/.*/0/; : > started; yes 0.77 | head -n 49; sleep 60";
    let command = format!(
        "verify run --boards 1 --moves 1-60 --timeout 1 --format json -- sh -c '{program}'"
    );
    assert_eq!(sh(&command).report(1)["failed"], 50);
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
