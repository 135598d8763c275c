//! `verify compare`.

use serde_json::Value;

use crate::shell::{Shell, as_on_unix, has, sh};

const PLAIN: &str = "\"$TESTS/solutions/sound/backward.c\"";
const COMPENSATED: &str = "\"$TESTS/solutions/other/compensated.c\"";

fn names(report: &Value, list: &str) -> Vec<String> {
    let name = |entry: &Value| {
        as_on_unix(entry["name"].as_str().unwrap()).rsplit('/').next().unwrap().to_owned()
    };
    report[list].as_array().unwrap().iter().map(name).collect()
}

fn number(figure: &Value) -> f64 {
    figure.as_str().unwrap().parse().unwrap()
}

#[test]
fn solutions_are_ranked_and_one_that_fails_or_does_not_build_stops_no_other() {
    if !has("cc") {
        return;
    }
    let shell = Shell::new();
    let report =
        shell.run(&format!("verify compare {PLAIN} {COMPENSATED} --format json")).report(0);
    assert_eq!(names(&report, "implementations"), ["compensated.c", "backward.c"]);
    assert_eq!(names(&report, "for_scale"), ["correctly rounded", "our textbook loop"]);
    assert_eq!(report["winner"], report["implementations"][0]["name"]);
    assert_eq!((&report["cases"], &report["sample"]), (&1281.into(), &"even".into()));
    assert_eq!(report["for_scale"][0]["correctly_rounded"], 1281);

    let single = "\"$TESTS/solutions/faulty/single.c\"";
    let failed =
        shell.run(&format!("verify compare {single} {PLAIN} --boards 8 --format json")).report(1);
    assert!(number(&failed["implementations"][1]["relative"]) > 1e7);
    let text = shell.run(&format!("verify compare {single} {PLAIN} --boards 8 --quiet")).exits(1);
    text.says("FAIL: 1 of 2 did not pass. ").says("backward.c is the only one that passes.");
    shell.write("broken.c", "double knightProbability(");
    let broken =
        shell.run(&format!("verify compare broken.c {PLAIN} --boards 8 --format json")).report(2);
    assert_eq!(names(&broken, "implementations"), ["backward.c", "broken.c"]);
    shell.run(&format!("verify compare {PLAIN} {PLAIN} --boards 8")).exits(0).says("cannot tell");
}

#[test]
fn each_set_of_compiler_flags_gets_a_row() {
    if has("cc") {
        let flags = "--compiler-flags '-O2 -ffast-math' --compiler-flags -O2";
        let report = sh(&format!("verify compare {COMPENSATED} {flags} --format json")).report(0);
        assert_eq!(
            names(&report, "implementations"),
            ["compensated.c -O2", "compensated.c '-O2 -ffast-math'"]
        );
    }
}

#[test]
fn saved_reports_and_result_files_give_the_cases() {
    let shell = Shell::new();
    let range = "--boards 8 --moves 20-50";
    shell.run(&format!("verify sweep {range} --json fast.json && verify sweep {range} --method rolling --json rolling.json")).exits(0);
    shell.run(&format!("verify cases --all {range} | cut -d, -f1-5 > nearest.csv")).exits(0);
    let report =
        shell.run("verify compare rolling.json nearest.csv fast.json --format json").report(0);
    assert_eq!(names(&report, "implementations"), ["nearest.csv", "fast.json", "rolling.json"]);
    assert_eq!(report["implementations"][0]["rms_ulps"], report["for_scale"][0]["rms_ulps"]);
    assert!(
        report["sample"].is_null() && report["implementations"][0]["uncertainty_ulps"].is_null()
    );
    if has("cc") {
        assert_eq!(
            shell.run(&format!("verify compare fast.json {PLAIN} --format json")).report(0)["cases"],
            64 * 31
        );
        shell.run(&format!("verify run --solution {COMPENSATED} --json sample.json")).exits(0);
        shell
            .run(&format!("verify compare sample.json {PLAIN}"))
            .exits(0)
            .says("sample.json is the most accurate");
    }

    shell.run("verify sweep --boards 8 --moves 21-51 --json later.json; head -n 9 nearest.csv > few.csv").exits(0);
    shell.run("verify compare fast.json later.json").refuses("other starts or moves");
    shell
        .run("verify compare fast.json few.csv")
        .refuses("the first has 1,984 cases and the second 8");
    shell.run("verify compare fast.json --boards 9").refuses("on board 8x8");
    shell
        .run("verify 3 2 0 0 --format json > one.json; verify compare one.json")
        .refuses("no report on one implementation");
    shell.run("verify compare fast.json --json fast.json").refuses("is an input of this run");
}

#[test]
fn single_and_double_precision_share_one_scale() {
    let shell = Shell::new();
    shell.run("echo 3 2 0 0 0x1.000002p-4 > r; verify check r --float f32 --json f32.json && verify check r --json f64.json").exits(1);
    let report = shell.run("verify compare f32.json f64.json --format json").report(1);
    let rms = |at: usize| number(&report["implementations"][at]["compared_rms_ulps"]);
    assert_eq!((&report["float"], rms(0), rms(1)), (&"f64".into(), 5.36871e8, 5.36871e8));
    shell.run("verify compare f32.json").exits(0).says("ULPs of f32");
}

#[test]
fn a_report_of_an_earlier_release_opens() {
    let ran = sh("cd \"$TESTS/baselines/format-2\" && verify compare nan.json nan.csv").exits(1);
    ran.says("nan.json was saved without an RMS").says("nan.csv has no finite error for 1 case");
}

#[test]
fn names_stay_text_in_every_format() {
    let shell = Shell::new();
    shell.write("<b>|*.csv", "8 30 6 4 0.0001905256629833365\n");
    shell.run("verify compare ./*.csv --svg s --markdown m").exits(0);
    assert!(!shell.read("m").contains("<b>") && shell.read("m").contains("&#60;b&#62;&#124;"));
    let svg = shell.read("s");
    assert!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some("./<b>|*.csv"))
    );
}

#[test]
fn whole_boards_are_measured_as_run_measures_them() {
    if !has("python3") {
        return;
    }
    let options = "--grid --function 'survival(n, k)' --boards 5-6 --moves 20-30 --format json";
    let file = "\"$TESTS/solutions/other/board.py\"";
    let run = sh(&format!("verify run --solution {file} --all {options}")).report(0);
    let whole = sh(&format!("verify compare {file} {options}")).report(0);
    assert_eq!((&whole["cases"], &whole["sample"]), (&((25 + 36) * 11).into(), &Value::Null));
    assert_eq!(whole["implementations"][0]["rms_ulps"], run["rms_ulps"]);
    let sample = sh(&format!("verify compare {file} {options} --sample 3")).report(0);
    assert_eq!(sample["sample"], "uneven");
    assert_eq!(sample["implementations"][0]["cases"], sample["for_scale"][0]["cases"]);
}

#[test]
fn nothing_is_passed_over_in_silence() {
    let shell = Shell::new();
    shell.run("echo 3 2 0 0 0.5 > bad.csv; verify check bad.csv --abs 0.9 --json r.json").exits(0);
    shell.run("verify compare r.json --rel 1e-12").refuses("no tolerance can be applied");
    shell
        .run("echo a,b > odd.csv; verify compare odd.csv")
        .exits(2)
        .says("and compare that report");

    shell
        .run("cp /bin/sh a.out; verify compare a.out")
        .refuses("`verify run --json a.json -- ./a.out`");

    let gate = "verify sweep --boards 8 --save-baseline b; \
        verify sweep --boards 8 --method rolling --baseline b --strict --json gate.json";
    shell.run(gate).exits(1);
    shell.run("verify compare gate.json").exits(1).says("gate.json failed the baseline");
    if !has("python3") {
        return;
    }
    shell.run("mkdir all; cp \"$TESTS/solutions/other/board.py\" bad.csv all").exits(0);
    let compare = "verify compare all --grid --function 'survival(n, k)'";
    let small = shell.run(&format!("{compare} --boards 3 --moves 2")).exits(0);
    small.says("Not taken for solutions: all/bad.csv");
    shell.run(&format!("{compare} bad.csv")).refuses("only some squares of its boards");
    let twice = format!("cat bad.csv bad.csv > twice.csv; {compare} twice.csv");
    shell.run(&twice).refuses("3x3, k = 2, from (0, 0) more than once");
}
