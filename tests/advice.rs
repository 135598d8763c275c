//! Every option that a report suggests does what the report says, and every command that it gives
//! for a failure fails.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::shell::{Shell, as_on_unix, has, root, sh};

/// The options that the diagnosis in `report` suggests.
fn suggestions(report: &Value) -> Vec<String> {
    let advice = report["advice"].as_array().unwrap().iter();
    let sentences = advice.chain([&report["explanation"]]).filter_map(Value::as_str);
    let options = |sentence: &str| {
        let from_option = &sentence[sentence.find("--")?..];
        let ends = [": ", " would pass", ", which passes"].map(|end| from_option.find(end));
        let end = ends.into_iter().flatten().min().unwrap_or_else(|| panic!("untried: {sentence}"));
        Some(as_on_unix(&from_option[..end]))
    };
    sentences.filter_map(options).collect()
}

/// Runs the commands of the listed failures, and those that JUnit gives for each board.
fn assert_commands_fail(shell: &Shell, report: &Value) {
    let xml = shell.read("junit");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let failures = xml.descendants().filter(|node| node.has_tag_name("failure"));
    let of_boards = failures.flat_map(|node| node.text().unwrap().lines());
    let listed = report["failures"].as_array().unwrap().iter();
    let commands = listed.filter_map(|failure| failure["reproduce"].as_str()).chain(of_boards);
    for command in BTreeSet::from_iter(commands.filter(|line| line.starts_with("verify "))) {
        shell.run(command).exits(1);
    }
}

#[test]
fn the_suggestions_for_every_faulty_solution_pass_it() {
    let (shell, mut suggested) = (Shell::new(), Vec::new());
    let files = fs::read_dir(root().join("tests/solutions/faulty")).unwrap();
    for name in BTreeSet::from_iter(files.map(|file| file.unwrap().file_name())) {
        if !has("cc") {
            return;
        }
        let name = name.to_str().unwrap();
        let run = format!("verify run --boards 3,11 --solution \"$TESTS/solutions/faulty/{name}\"");
        let moves = if name == "pow8.c" { "--moves 330-350" } else { "" };
        let options = "--max-failures 2 --format json --junit junit";
        let report = shell.run(&format!("{run} {moves} {options}")).report(1);
        assert_commands_fail(&shell, &report);
        for options in suggestions(&report) {
            shell.run(&format!("{run} {options}")).exits(0);
            suggested.push(format!("{name} {options}"));
        }
    }
    let expected = [
        "falls_off.c --abs 1e-15",
        "few_moves.c --moves 0-20",
        "int32.c --moves 0-10",
        "logarithms.c --rel 1e-3",
        "short_table.c --moves 0-99",
        "single.c --float f32",
    ];
    assert!(expected.iter().all(|one| suggested.contains(&one.to_string())), "{suggested:#?}");
}

#[test]
fn a_program_is_told_the_order_and_the_indexing_that_it_reads() {
    if !has("cc") {
        return;
    }
    let (shell, source) = (Shell::new(), "\"$TESTS/solutions/other/from_one.c\"");
    shell.run(&format!("cc -o one {source}")).exits(0);
    let (order, solution) = ("--input '{n} {row} {col} {k}'", format!("--solution {source}"));
    let usual = "--input '{n} {k} {row} {col}'";
    for (given, kept, cause, suggested) in [
        (usual, &*solution, "swapped", format!("--each {order} --one-based")),
        ("", "-- ./one", "swapped", format!("--each {order} --one-based")),
        ("", &format!("--each {order} -- ./one"), "one-based", "--one-based".to_owned()),
        ("", &format!("--one-based {order} -- ./one"), "bad-output", "--each".to_owned()),
        (
            "-- ./one {n} {k} {row} {col}",
            "",
            "swapped",
            "--one-based -- ./one '{n}' '{row}' '{col}' '{k}'".to_owned(),
        ),
    ] {
        let run =
            "verify run --boards 5,8 --sample 30 --max-failures 2 --format json --junit junit";
        let report = shell.run(&format!("{run} {given} {kept}")).report(1);
        assert_eq!(
            (&report["cause"], suggestions(&report)),
            (&cause.into(), vec![suggested.clone()])
        );
        assert_commands_fail(&shell, &report);
        shell.run(&format!("{run} {suggested} {kept}")).report(0);
    }
}

#[test]
fn a_program_that_dies_on_row_0_is_told_to_count_from_1() {
    let program = "--boards 5 --sample 6 --format json -- sh -c 'verify solve {n} {k} {row} {col} --one-based'";
    let run = |options: &str| sh(&format!("verify run {options} {program}"));
    assert_eq!(suggestions(&run("--moves 0-3").report(1)), ["--one-based"]);
    run("--one-based").report(0);
}

#[test]
fn a_function_that_keeps_state_gets_no_command_and_no_each() {
    if has("cc") {
        let ran = sh("verify run --solution \"$TESTS/solutions/faulty/stale_cache.c\"").exits(1);
        assert!(ran.stdout.starts_with("Likely cause: keeps-state"), "{ran:#?}");
        assert!(
            !["--each", "--case", "lands on"].iter().any(|it| ran.stdout.contains(it)),
            "{ran:#?}"
        );
    }
}

#[test]
fn no_command_is_given_if_only_the_smallest_failure_shows_alone() {
    // It is always wrong on 3x3, and wrong on 4x4 only after it has seen 3x3.
    let script = "while read n k r c; do [ $n = 3 ] && seen=0.5; echo ${seen:-1}; done";
    let ran = sh(&format!("verify run --boards 3,4 --moves 0 --all -- sh -c '{script}'")).exits(1);
    assert!(!ran.says("no command for one case").stdout.contains("--case"));
}

#[test]
fn each_is_not_suggested_where_it_does_not_help() {
    let shell = Shell::new();
    shell.write("a.rs", r#"fn main() { println!("No answer today."); }"#);
    let ran = shell.run("verify run --boards 3 --solution a.rs --input '{n}'").exits(1);
    assert!(!ran.says("bad-output").stdout.contains("--each"));
}

#[test]
fn failures_of_two_kinds_are_counted_apart() {
    let script = "case {k} in 3) echo 0.01562;; 4) echo 0.00391;; *) exit 1;; esac";
    let run = "printf '3 3 0 0\\n3 4 0 0\\n3 5 0 0\\n' | verify run --cases - --format json";
    let report = sh(&format!("{run} -- sh -c '{script}'")).report(1);
    let expected = serde_json::json!([
        {"cause": "rounded", "failures": 2}, {"cause": "crash", "failures": 1}
    ]);
    assert_eq!((&report["causes"], suggestions(&report)), (&expected, Vec::new()));
}

#[test]
fn a_tolerance_covers_the_results_that_were_not_sampled() {
    let (shell, many) = (Shell::new(), "yes 3 2 0 0 0.06250000000012345 | head -n 5000 > rows");
    let report = |last: &str| {
        shell
            .run(&format!("{many}; echo {last} >> rows; verify check rows --format json"))
            .report(1)
    };
    assert_eq!(suggestions(&report("3 3 0 0 0.01562500012345678")), ["--rel 1e-8"]);
    shell.run("verify check rows --rel 1e-8").exits(0);
    shell.run("verify check rows --rel 1e-9").exits(1);
    assert_eq!(suggestions(&report("3 9 1 1 1e-20")), ["--abs 1e-12"]);
    shell.run("verify check rows --abs 1e-12").exits(0);
    // This has neither the largest absolute error nor, beside the first, the largest relative one.
    assert!(suggestions(&report("'3 9 1 1 1e-20\n3 10 1 1 -1e-20'")).is_empty());
}

#[test]
fn a_negative_value_and_a_flushed_one_are_named() {
    let ran = sh("echo 3 9 1 1 -1e-20 | verify check - --abs 1e-9").exits(1);
    assert!(!ran.says("negative, which fails under every tolerance").stdout.contains("online"));
    sh("echo 8 2530 0 0 0 | verify check -").exits(1).says("underflow").says("-ffast-math");
}

#[test]
fn a_plainly_wrong_answer_is_reported_without_ulps() {
    let ran = sh("echo 3 1 0 0 0.75 | verify check - --markdown page; cat page");
    assert!(ran.stdout.starts_with("Likely cause: complement"), "{ran:#?}");
    let ran = ran.says("got 0.75, expected 0.25 [complement]");
    assert!(!ran.stdout.contains("ULP") && !ran.stdout.contains("bound used"), "{ran:#?}");
    let ran = sh("verify run --case 3,2,0,0 --timeout 0.1 -- sleep 60").exits(1);
    assert!(!ran.says("timeout").stdout.contains("lands on"));
}
