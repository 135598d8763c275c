//! The report files, and what becomes of hostile text in them.

use std::collections::BTreeSet;

use roxmltree::Document;

use crate::shell::Shell;

const ALL: &str = "--json r.json --junit r.xml --markdown r.md --svg r.svg";

fn count(document: &Document, tag: &str) -> usize {
    document.descendants().filter(|node| node.has_tag_name(tag)).count()
}

#[test]
fn all_reports_tell_the_same_story() {
    let shell = Shell::new();
    shell.run("verify sweep --boards 3,8,5x9 --save-baseline b").exits(0);
    let ran = shell
        .run(&format!(
            "verify sweep --boards 3,8,5x9 --method rolling --baseline b --strict --format json {ALL}"
        ))
        .exits(1);
    assert_eq!((ran.stdout, ran.stderr), (shell.read("r.json"), String::new()));
    let (xml, svg) = (shell.read("r.xml"), shell.read("r.svg"));
    let junit = Document::parse(&xml).unwrap();
    let names: BTreeSet<_> = junit
        .descendants()
        .filter(|node| node.has_tag_name("testcase"))
        .map(|node| node.attribute("name").unwrap())
        .collect();
    assert_eq!(
        (names, count(&junit, "failure")),
        (BTreeSet::from(["baseline", "board 3x3", "board 5x9", "board 8x8"]), 3)
    );
    let first = junit.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    let deciding = first.attribute("message").unwrap();
    assert!(deciding.starts_with("The RMS error went from") && svg.contains(deciding));
    assert_eq!(shell.read("r.md").lines().nth(2), Some(deciding));
    assert!(svg.contains("class=\"old\"") && !svg.contains("proven bound"));
    assert!(count(&Document::parse(&svg).unwrap(), "polyline") > 4);
    assert!(
        [svg, shell.read("r.md")]
            .iter()
            .all(|report| report.contains("2 boards are less accurate than the baseline"))
    );
}

#[test]
fn reports_are_written_on_exit_2_as_well() {
    let shell = Shell::new();
    shell.run(&format!("verify check missing.csv {ALL}")).exits(2);
    assert_eq!(count(&Document::parse(&shell.read("r.xml")).unwrap(), "error"), 1);
    assert!(
        Document::parse(&shell.read("r.svg")).is_ok()
            && shell.read("r.md").contains("missing.csv")
            && shell.read("r.json").contains("\"error\"")
    );
}

#[test]
fn github_gets_ten_annotations_and_a_summary_that_fits() {
    let shell = Shell::new();
    let ran = shell.run("GITHUB_ACTIONS=true verify sweep --boards 8,9 --ulps 0 --max-failures 9000 --markdown r.md").exits(1);
    assert_eq!(ran.stderr.lines().filter(|line| line.starts_with("::error ")).count(), 10);
    assert!(!ran.stdout.contains("::error") && shell.read("r.md").len() < 1 << 20);
}

#[test]
fn names_and_output_stay_text() {
    let hostile = "::warning::<img src=x>&|[a](b)\u{1b}[2J##[error]\n::stop-commands::x";
    let shell = Shell::new();
    shell.write(hostile, "3 2 0 0 0.5\n3 2 0 0 <b>\n");
    shell.write("noise", hostile);
    for command in [
        format!("check {ALL} -- ::*"),
        format!("run --sample 2 {ALL} -- sh -c 'cat noise; cat noise >&2' ::*"),
    ] {
        let ran = shell.run(&format!("GITHUB_ACTIONS=true verify {command}"));
        let [json, xml, markdown, svg] =
            ["r.json", "r.xml", "r.md", "r.svg"].map(|name| shell.read(name));
        for text in [&ran.stdout, &ran.stderr, &json, &xml, &markdown, &svg] {
            assert!(!text.contains('\u{1b}') && !text.contains("##["), "{text}");
            assert!(
                text.lines().all(|line| !line.trim_start().starts_with("::")
                    || line.starts_with("::error ")
                    || line.starts_with("::notice ")),
                "{text}"
            );
        }
        assert!(
            ran.stdout.contains("<img src=x>")
                && !markdown.contains("<img")
                && !markdown.contains("[a]")
        );
        assert!([xml, svg].iter().all(|text| count(&Document::parse(text).unwrap(), "img") == 0));
    }
}

#[test]
fn a_crash_is_reported_with_its_message() {
    let shell = Shell::new();
    for stderr in [
        "Traceback (most recent call last):\n  File \"a.py\"\n    raise ValueError(x)\nValueError: boom",
        "thread 'main' panicked at a.rs:1:5:\nboom\nnote: run with `RUST_BACKTRACE=1`",
        "Exception in thread \"main\" java.lang.IllegalStateException: boom\n\tat A.error(A.java:1)",
        "a.js:1\nthrow new Error(x)\n^\n\nError: boom\n    at f (a.js:1:7)\n\nNode.js v20.1.0",
        "panic: boom\n\ngoroutine 1 [running]:\nmain.main()\n\t/a.go:3",
        "starting\nboom",
    ] {
        shell.write("stderr", stderr);
        let run = format!("verify run --case 3,2,0,0 -q {ALL} -- sh -c 'cat stderr >&2; exit 1'");
        let annotations = shell.run(&format!("GITHUB_ACTIONS=true {run}")).exits(1).stderr;
        for report in [annotations, shell.read("r.xml"), shell.read("r.md")] {
            let has_it =
                |line: &str| line.split("status 1: ").skip(1).any(|it| it.contains("boom"));
            assert!(report.lines().any(has_it), "{report}");
        }
    }
}

#[test]
fn a_compilers_message_keeps_its_lines() {
    let shell = Shell::new();
    shell.run("mkdir class").exits(0);
    shell.write("class/a.rs", "fn knight_probability(n: u8, k: u8, r: u8, c: u8) -> f64 { gone }");
    for solution in ["class/a.rs", "class"] {
        shell
            .run(&format!("verify run --solution {solution} --junit r.xml --markdown r.md"))
            .exits(2);
        let xml = shell.read("r.xml");
        let xml = Document::parse(&xml).unwrap();
        let error = xml.descendants().find(|node| node.has_tag_name("error")).unwrap();
        let (error, page) = (error.text().unwrap(), shell.read("r.md"));
        assert!(error.contains("\nerror[E0425]") && !error.contains("\\n"), "{error}");
        assert!(page.contains("\n\n    error[E0425]") && !page.contains("&#92;n"), "{page}");
    }
}

#[test]
fn junit_suits_jenkins_and_gitlab() {
    let shell = Shell::new();
    shell.run("verify run --boards 3,4 --moves 0 --all --rel 1.5e-9 --junit r.xml -- sh -c 'exit 1' a.py").exits(1);
    let xml = shell.read("r.xml");
    let xml = Document::parse(&xml).unwrap();
    let class = xml.descendants().find_map(|node| node.attribute("classname")).unwrap();
    assert_eq!(class.rsplit_once('.').unwrap().0, "verify.run");
    let skipped = xml.descendants().find(|node| node.has_tag_name("skipped")).unwrap();
    assert_eq!(skipped.text(), Some("16 cases not judged"));
    let names = xml.root_element().attributes().map(|attribute| attribute.name());
    assert_eq!(Vec::from_iter(names), ["name", "tests", "failures", "errors"]);
    assert_eq!(xml.root_element().first_element_child().unwrap().attribute("skipped"), Some("1"));
}

#[test]
fn a_note_is_in_every_report() {
    let shell = Shell::new();
    shell.write("r.csv", "Results of Tuesday\nn,k,row,col,value\n3,2,0,0,0.0625\n");
    shell.run(&format!("verify check r.csv --quiet {ALL}")).exits(0).says("a title");
    for report in ["r.json", "r.xml", "r.md", "r.svg"] {
        assert!(shell.read(report).contains("a title"), "{report}");
    }
    let ran = shell.run("GITHUB_ACTIONS=true verify check r.csv").exits(0);
    assert!(ran.stderr.starts_with("::notice ") && ran.stderr.contains("a title"));
}

#[test]
fn a_report_on_our_own_output_loses_nothing() {
    let shell = Shell::new();
    shell.run("verify sweep -q --boards 3 --json r.json > verdict").exits(0);
    for options in ["--json /dev/stdout > out", "--json /dev/stderr > out 2>&1", "--json out > out"]
    {
        shell.run(&format!("verify sweep -q --boards 3 {options}")).exits(0);
        assert_eq!(shell.read("out"), shell.read("r.json") + &shell.read("verdict"), "{options}");
    }
    shell.run("echo old > log; verify sweep -q --boards 3 --json /dev/fd/3 3>> log").exits(0);
    assert_eq!(shell.read("log"), format!("old\n{}", shell.read("r.json")));
    let closed = "(verify sweep --boards 8 --ulps 0 --max-failures 5000 --json /dev/stdout; echo $? >&2) | true";
    assert_eq!(shell.run(closed).stderr, "1\n");
}

#[test]
fn two_runs_in_one_job_keep_their_own_results() {
    let shell = Shell::new();
    let run = "GITHUB_STEP_SUMMARY=$PWD/step.md verify check --markdown step.md";
    shell.run(&format!("echo 3 2 0 0 0.5 > a; {run} a --junit a.xml")).exits(1);
    shell.run(&format!("echo 3 2 0 0 1/16 > b; {run} b --junit b.xml")).exits(0);
    let summary = shell.read("step.md");
    assert!(summary.starts_with("## FAIL") && summary.contains("\n## PASS"), "{summary}");
    assert!(shell.read("a.xml").contains("classname=\"verify.check.a\""));
    assert!(shell.read("b.xml").contains("classname=\"verify.check.b\""));
}
