//! `verify sweep`.

use serde_json::Value;

use crate::shell::{Shell, case, sh};

fn sweep(options: &str) -> Value {
    sh(&format!("verify sweep --format json {options}")).report(0)
}

#[test]
fn the_classic_range_passes_and_its_worst_case_reproduces() {
    let report = sweep("");
    assert_eq!([&report["cases"], &report["passed"], &report["failed"]], [558_025, 558_025, 0]);
    assert_eq!(
        report["histogram"]
            .as_array()
            .unwrap()
            .iter()
            .map(|bin| bin["cases"].as_u64().unwrap())
            .sum::<u64>(),
        558_025
    );
    assert_eq!(report["first_inexact"]["k"], 18);
    let alone =
        sh(&format!("{} --format json", report["worst"]["reproduce"].as_str().unwrap())).report(0);
    assert_eq!(
        (&alone["case"], &alone["results"][0]["ulps"]),
        (&report["worst"]["case"], &report["worst"]["ulps"])
    );
}

/// `solve` and `check` share no pass, no class of starts and no batch, so they are the plain twin.
#[test]
fn a_sweep_finds_what_judging_each_case_alone_does() {
    let range = "--boards 4,3x5,6 --moves 0,19,45-46";
    for method in ["fast", "table", "rolling", "memo"] {
        let shell = Shell::new();
        let solve = format!(
            "while IFS=, read b k r c rest; do echo $b $k $r $c $(verify solve $b $k $r $c --method {method}); done"
        );
        let checked = shell.run(&format!("verify cases --all {range} | tail -n +2 | {solve} | verify check - --format json --save-baseline b")).report(0);
        let swept = shell
            .run(&format!("verify sweep {range} --method {method} --format json --baseline b"))
            .report(0);
        for field in [
            "cases",
            "correctly_rounded",
            "max_abs",
            "max_rel",
            "first_inexact",
            "histogram",
            "boards",
        ] {
            assert_eq!(swept[field], checked[field], "{method} {field}");
        }
        assert_eq!(swept["baseline"]["changed"], Value::Array(Vec::new()));
    }
}

#[test]
fn threads_and_references_change_no_figure() {
    let options = "--boards 2-7,2x5 --moves 0-30,150,900 --method memo";
    let expected = sweep(&format!("{options} --threads 1"));
    assert_eq!(sweep(&format!("{options} --threads 5")), expected);
    let mut enclosed = sweep(&format!("{options} --reference enclosure"));
    assert_eq!(
        std::mem::replace(&mut enclosed["references"], expected["references"].clone())[0],
        "enclosure"
    );
    assert_eq!(enclosed, expected);
    assert_eq!(
        sweep("--boards 5 --moves 0-40 --reference rational")["boards"],
        sweep("--boards 5 --moves 0-40")["boards"]
    );
    assert_eq!(
        sweep("--boards 17 --method table")["boards"],
        sweep("--boards 17 --method rolling --threads 3")["boards"]
    );
}

#[test]
fn failures_are_all_counted_and_the_smallest_listed() {
    let report =
        sh("verify sweep --boards 21 --moves 0-18 --ulps 0 --max-failures 3 --format json")
            .report(1);
    let listed: Vec<String> = report["failures"]
        .as_array()
        .unwrap()
        .iter()
        .map(|failure| case(&failure["case"]))
        .collect();
    assert_eq!((listed.len(), &listed[0]), (3, &case(&report["first_inexact"])));
    assert_eq!(report["passed"], report["histogram"][0]["cases"]);
    sh(report["failures"][2]["reproduce"].as_str().unwrap()).exits(1);
}

#[test]
fn an_online_judges_tolerance_is_vacuous_for_small_answers() {
    assert_eq!(sweep("--abs 1e-5")["vacuous"], 30_710);
}

#[test]
fn bad_ranges_and_paths_are_refused_at_once() {
    for (options, words) in [
        ("--boards 9-3", "reversed"),
        ("--moves ''", "empty"),
        ("--boards 1-1e9", "100000 boards"),
        ("--boards 1e18", "--max-memory"),
        ("--moves 0-1e12", "--no-time-limit"),
        ("--shard 3/2", "I/N"),
        ("--boards 8 --shard 2/2", "fewer shards"),
        ("--moves 0-1e5 --json no/such.json", "create its folder"),
        ("--json . ", "cannot write"),
        ("--json same --junit ./same", "named twice"),
    ] {
        sh(&format!("verify sweep {options}")).refuses(words);
    }
}
