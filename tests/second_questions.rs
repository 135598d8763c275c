//! After its cases, a program or a function is asked a few of them again.

use std::cell::RefCell;
use std::collections::BTreeMap;

use knight_verify::{Case, Validator};

use crate::shell::{Shell, has, sh};

const CACHE: &str = "--solution \"$TESTS/solutions/other/last_board.c\"";

#[test]
fn a_stale_cache_fails_and_a_sound_one_passes() {
    if !has("cc") {
        return;
    }
    let shell = Shell::new();
    shell.write("two", "8 30 6 4\n8 0 6 4\n");
    for cases in
        ["--boards 3-8", "--boards 5 --moves 0-9 --all", "--boards 5 --jobs 3", "--cases two"]
    {
        shell.run(&format!("verify run {cases} {CACHE}")).exits(0);
        let ran =
            shell.run(&format!("verify run {cases} {CACHE} --compiler-flags=-DSTALE")).exits(1);
        let ran = ran.says("Likely cause: keeps-state");
        assert!(
            !["--each", "--moves", "--case"].iter().any(|it| ran.stdout.contains(it)),
            "{ran:#?}"
        );
    }
    shell
        .run(&format!("verify run --cases two {CACHE} --compiler-flags=-DSTALE"))
        .says("8x8, k = 0, from (6, 4) passes when it is asked alone, but fails after 8x8, k = 30, from (6, 4).")
        .says("1 of 2");
}

/// A program for the 1×1 board, which runs `step` before it prints `$answer`. `$last` is the k before.
fn on_one_square(options: &str, step: &str) -> String {
    let script = format!(
        "last=-1; while read n k rest; do answer=$((k == 0)); {step}; echo $answer; last=$k; done"
    );
    format!("verify run --boards 1 --moves 0-99 --all {options} -- sh -c '{script}'")
}

#[test]
fn a_mistake_that_only_the_second_questions_reach_fails() {
    for options in ["", "--grid", "--grid --jobs 2"] {
        sh(&on_one_square(options, ":")).exits(0).says("100 cases passed");
        for (step, earlier) in [
            ("[ $k -ge $last ] || answer=0.5", "fails after 1x1, k = "),
            ("[ $k != $last ] || answer=0.5", "fails after 1x1, k = 0"),
        ] {
            sh(&on_one_square(options, step)).exits(1).says("keeps-state").says(earlier);
        }
    }
    let crash = sh(&on_one_square("", "[ $k -ge $last ] || exit 3")).exits(1).says("status 3");
    assert!(!crash.stdout.contains("--each"), "{crash:#?}");
}

#[test]
fn a_function_that_hangs_only_the_second_time_fails_with_no_command_for_one_case() {
    if has("cc") {
        let shell = Shell::new();
        let body = "static volatile int last; while (k < last) {} last = k; return k == 0;";
        shell.write(
            "a.c",
            &format!("double knightProbability(int n, int k, int r, int c) {{ {body} }}"),
        );
        let ran =
            shell.run("verify run --boards 1 --moves 0-3 --timeout 2 --solution a.c").exits(1);
        assert!(!ran.says("timeout").stdout.contains("--case"));
    }
}

#[test]
fn the_report_keeps_only_the_earlier_cases_that_matter() {
    let step = "case $k in 3|20) seen=$((seen+1));; 40) [ \"$seen\" != 2 ] || answer=0.5;; esac";
    sh(&on_one_square("", step))
        .exits(1)
        .says("fails after 1x1, k = 3, from (0, 0); 1x1, k = 20, from (0, 0).");
}

#[test]
fn answers_that_come_and_go_are_not_deterministic_and_get_no_advice() {
    // The files outlast each process, as chance does.
    let steps = [
        "[ $k -lt 50 ] || answer=0.$$",
        "[ $k != 50 ] || [ -e once ] || { : > once; answer=0.5; }",
        "[ $k != 50 ] || if [ -e odd ]; then rm odd; else : > odd; answer=0.5; fi",
    ];
    for (step, options) in steps.iter().flat_map(|step| [(step, ""), (step, "--each")]) {
        let report = sh(&on_one_square(&format!("--format json {options}"), step)).report(1);
        assert_eq!(report["cause"], "not-deterministic", "{step} {options}");
        assert_eq!(report["advice"], serde_json::json!([]));
        assert!(report["failures"][0]["reproduce"].is_null());
    }
}

fn solve(case: Case) -> f64 {
    core_f64::fast::probability(case).unwrap().to_f64()
}

#[test]
fn a_function_with_a_stale_cache_fails_in_every_way_of_judging() {
    let furthest = RefCell::new(BTreeMap::new());
    let stale = |case: Case| {
        let mut furthest = furthest.borrow_mut();
        let moves = furthest.entry(case.board()).or_insert(0);
        *moves = case.moves().max(*moves);
        solve(Case::new(case.board(), *moves, case.start()).unwrap())
    };
    let validator = Validator::new("3-6", "0-20").unwrap();
    let double = validator.judge(stale).unwrap();
    furthest.take();
    let single = validator.judge_f32(|case| stale(case) as f32).unwrap();
    furthest.take();
    let comparison = validator.compare(&[("stale", &stale), ("sound", &solve)]).unwrap();
    assert_eq!(comparison.winner(), Some("sound"));
    for report in [&double, &single, comparison.reports().last().unwrap().1] {
        assert_eq!((report.cases(), report.cause()), (86 * 21, Some("keeps-state")), "{report}");
        assert!(report.to_string().contains("fails after 4x4, k = 14, from (0, 0)."), "{report}");
    }
}

#[test]
fn a_function_that_is_wrong_by_chance_is_not_deterministic() {
    let mut calls = 0.0;
    let report = Validator::new("5", "0-20").unwrap().judge(|case| {
        calls += 1.0;
        solve(case) + if case.moves() > 10 { calls * 1e-6 } else { 0.0 }
    });
    assert_eq!(report.unwrap().cause(), Some("not-deterministic"));
}

#[test]
fn a_right_second_answer_changes_no_figure() {
    let (validator, mut calls) = (Validator::new("5", "30-50").unwrap(), 0);
    let changed = validator.judge(|case| {
        calls += 1;
        if calls > 25 * 21 { solve(case).next_up() } else { solve(case) }
    });
    assert!(calls > 25 * 21);
    assert_eq!(changed.unwrap().to_json(), validator.judge(solve).unwrap().to_json());
}

#[test]
fn the_second_questions_add_under_a_tenth_to_the_work() {
    for (boards, moves, sample) in [
        ("1-25", "0-100", 1281),
        ("1-25", "0-100", 40),
        ("8", "0-9", 40),
        ("3-8", "0-9", 60),
        ("12", "8", 144),
    ] {
        let mut asked = Vec::new();
        let report = Validator::new(boards, moves).unwrap().sample(sample).judge(|case| {
            asked.push(case);
            solve(case)
        });
        let (first, second) = asked.split_at(report.unwrap().cases() as usize);
        let table = |case: &Case| case.board().area() as f64 * case.moves() as f64;
        let walks = |case: &Case| solve(*case) * 8f64.powi(case.moves() as i32);
        for work in [&table as &dyn Fn(&Case) -> f64, &walks, &|_| 1.0] {
            let [first, second] = [first, second].map(|cases| cases.iter().map(work).sum::<f64>());
            assert!(
                0.0 < second && second < first / 10.0,
                "{boards} {moves} {sample}: {second} {first}"
            );
        }
    }
}
