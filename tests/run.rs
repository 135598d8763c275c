//! `verify run`. How faults are pinned, and the six languages, are tested beside their code.

use crate::shell::{Shell, case, has, sh};

const THREE: &str = "sh \"$TESTS/baselines/format-1/three.sh\"";

#[test]
fn sound_solutions_of_every_usual_kind_pass() {
    for kind in ["forward", "backward", "count", "matrix"].into_iter().filter(|_| has("cc")) {
        let report =
            sh(&format!("verify run --solution \"$TESTS/solutions/sound/{kind}.c\" --format json"))
                .report(0);
        assert_eq!(report["passed"], 1281, "{kind}");
    }
}

/// `smallest` is checked only where the search needs a small part of its effort to find it.
fn assert_caught(fault: &str, options: &str, cause: &str, smallest: Option<&str>) {
    if !has("cc") {
        return;
    }
    let report = sh(&format!(
        "verify run --solution \"$TESTS/solutions/faulty/{fault}.c\" --format json {options}"
    ))
    .report(1);
    let first = &report["failures"][0];
    assert_eq!(report["cause"], cause);
    assert!(smallest.is_none_or(|smallest| case(&first["case"]) == smallest), "{first}");
    let alone =
        sh(&first["reproduce"].as_str().unwrap().replace(" run ", " run --format json ")).report(1);
    assert_eq!((&alone["cases"], &alone["failures"][0]["claim"]), (&1.into(), &first["claim"]));
}

#[test]
fn a_32_bit_count_is_caught() {
    assert_caught("int32", "", "int-overflow", Some("11x11 11 4 4"));
}

#[test]
fn a_64_bit_count_is_not_taken_for_a_32_bit_one() {
    if has("cc") {
        let shell = Shell::new();
        shell.run("sed 's/int32_t/int64_t/g' \"$TESTS/solutions/faulty/int32.c\" > a.c").exits(0);
        shell
            .run("verify run --solution a.c --boards 11-14 --moves 22-100")
            .exits(1)
            .says("wraps at 64 bits");
    }
}

#[test]
fn a_cache_key_without_k_is_caught() {
    assert_caught("cache_key", "", "unknown", Some("3x3 4 0 0"));
}

#[test]
fn a_short_table_is_caught() {
    assert_caught("short_table", "", "crash", Some("1x1 100 0 0"));
}

#[test]
fn one_minus_falling_off_is_caught() {
    assert_caught("falls_off", "", "cancellation", None);
}

#[test]
fn single_precision_is_caught() {
    assert_caught("single", "", "f32", None);
}

#[test]
fn dividing_by_a_power_of_eight_is_caught() {
    assert_caught("pow8", "--moves 0-500", "overflow", None);
}

#[test]
fn five_decimals_are_caught_and_can_be_allowed() {
    let program =
        "-- sh -c 'while read n k r c; do printf \"%.5f\\n\" $(verify solve $n $k $r $c); done'";
    let report = sh(&format!("LC_ALL=C verify run --boards 3 --sample 40 --format json {program}"))
        .report(1);
    assert_eq!(
        (&report["cause"], case(&report["failures"][0]["case"]).as_str()),
        (&"rounded".into(), "3x3 3 0 0")
    );
    sh(&format!("LC_ALL=C verify run --sample 40 --decimals 5 {program}")).exits(0);
}

#[test]
fn programs_written_for_other_judges_run_unchanged() {
    let counted = "--count-first --input '{rows}x{cols}\\n{row} {col} {k}' -- sh -c 'read t; while [ $t -gt 0 ]; do read b; read r c k; verify solve $b $k $r $c --one-based; t=$((t-1)); done'";
    sh(&format!("verify run --boards 5x7 --sample 20 --one-based {counted}")).exits(0);
    let single = "-- sh -c 'read line; verify solve $line'";
    sh(&format!("verify run --sample 8 --each {single}")).exits(0);
    let together = sh(&format!("verify run --sample 8 {single}")).exits(1).says("--each");
    assert!(!together.stdout.contains("--case"), "no single case reproduces this");
}

#[test]
fn exactly_the_cases_of_a_file_are_asked() {
    let shell = Shell::new();
    shell.run("verify cases --boards 3 --sample 7 > good.csv; echo 4 1 1 1 > more.txt; echo 4 1 x 1 >> more.txt").exits(0);
    assert_eq!(
        shell.run(&format!("verify run --cases good.csv --format json -- {THREE}")).report(0)["cases"],
        7
    );
    shell.run(&format!("verify run --cases more.txt -- {THREE}")).refuses("more.txt:2");
}

#[test]
fn a_program_that_remembers_earlier_cases_is_told_apart() {
    let program =
        "-- sh -c 'while read n k r c; do echo ${first:=$(verify solve $n $k $r $c)}; done'";
    sh(&format!("verify run --boards 8 --sample 9 {program}"))
        .exits(1)
        .says("passes when it is asked alone");
}

#[test]
fn what_cannot_be_run_is_exit_2() {
    let shell = Shell::new();
    shell.write(
        "broken.rs",
        "fn knight_probability(n: i32, k: i32, r: i32, c: i32) -> f64 { missing }",
    );
    shell.run("verify run --solution broken.rs").exits(2).says("does not compile").says("missing");
    shell.run("verify run").refuses("--solution");
    shell.run("verify run -- ./nowhere").refuses("cannot start");
    shell.run("verify run --boards 5x9 -- cat").refuses("{rows}");
    shell.run("verify run --boards 5x9 --solution broken.rs").refuses("square boards");
    shell.run("verify run --all --boards 1e6 -- cat").refuses("smaller sample");
    shell.run("verify run -- true").exits(1).says("--solution");
}

#[test]
fn java_gets_its_pair_and_javascript_a_pointer_to_lodash() {
    let shell = Shell::new();
    shell.write("A.java", "class Solution { double knightProbability(int n, int k, int r, int c) { return new Pair<>(r, 1.0).equals(new Pair<>(0, 1.0)) ? new Pair<>(n, 0.0625).getValue() : 0; } }");
    shell.write("a.js", "const knightProbability = (n, k, r, c) => _.sum([n]);");
    if has("javac") {
        shell.run("verify run --case 3,2,0,0 --solution A.java").exits(0);
    }
    if has("node") {
        shell
            .run("env -u NODE_PATH HOME=. verify run --case 3,2,0,0 --solution a.js")
            .says("lodash");
    }
}

#[test]
fn a_folder_of_judges_files_is_read_through_its_template() {
    let (shell, shape) =
        (Shell::new(), "--one-based --count-first --input '{rows}x{cols}\\n{k}, {row} {col}'");
    shell
        .run(&format!("verify cases --boards 4x7 --moves 2-9 --sample 6 --out t {shape}"))
        .exits(0);
    let program = "--format json --each -- sh -c 'read t; read b; read k r c; verify solve $b ${k%,} $r $c --one-based'";
    assert_eq!(
        shell.run(&format!("verify run --cases t {shape} {program}")).report(0)["passed"],
        6
    );
    shell.run("verify run --cases t -- cat").refuses("--input");
}
