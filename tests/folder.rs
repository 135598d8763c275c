//! `run --solution DIR`.

use crate::shell::{Shell, as_on_unix, case, has};

const RUN: &str = "verify run --boards 3 --moves 0-1 --all --timeout 300 --solution class";

/// The name of a file that has to stay text in every report.
const AWKWARD: &str = "class/b <b>|[x](y)\n::error::.rs";

/// A function for the 3x3 board and at most one move. It is right if `corner` is 0.25.
fn solution(corner: &str) -> String {
    format!(
        "fn knight_probability(n: u8, k: u8, r: u8, c: u8) -> f64 {{
            if k == 0 {{ 1.0 }} else if (r, c) == (1, 1) {{ 0.0 }} else if r + c == 4 {{ {corner} }} else {{ 0.25 }}
        }}"
    )
}

fn class() -> Shell {
    let shell = Shell::new();
    shell.run("mkdir -p class/late class/.git class/node_modules").exits(0);
    for ignored in ["class/.git/a.rs", "class/node_modules/a.rs", "class/a.php"] {
        shell.write(ignored, "nonsense");
    }
    shell.write("class/late/right.rs", &solution("0.25"));
    shell
}

#[test]
fn every_format_has_the_same_rows_and_one_bad_file_stops_no_other() {
    let shell = class();
    shell.write("class/a.rs", &solution("missing"));
    shell.write(AWKWARD, &solution("panic!()"));
    let ran = shell
        .run(&format!("{RUN} --json a.json --junit a.xml --markdown a.md --csv a.csv"))
        .exits(2);
    let lines: Vec<&str> = ran.stdout.lines().collect();
    assert!(lines[1].starts_with("ERROR") && lines[1].contains("class/a.rs: does not compile"));
    assert!(lines[2].starts_with("FAIL           1 of 18  crash         3x3, k = 1, from (2, 2)"));
    assert!(lines[2].ends_with(&AWKWARD.replace('\n', "\\n")));
    assert!(
        lines[3].starts_with("PASS           0 of 18")
            && lines[3].ends_with(" s  class/late/right.rs")
    );
    assert_eq!(lines[5], "Not taken for solutions: class/a.php, class/node_modules.");
    assert_eq!(lines.last(), Some(&"ERROR: 3 solutions, 1 passed, 1 failed, 1 not judged"));

    let json: serde_json::Value = serde_json::from_str(&shell.read("a.json")).unwrap();
    let rows = json["solutions"].as_array().unwrap();
    assert!(rows.iter().map(|row| &row["verdict"]).eq(["error", "fail", "pass"].iter()));
    assert_eq!((&rows[1]["file"], &rows[1]["cause"]), (&AWKWARD.into(), &"crash".into()));
    assert_eq!(case(&rows[1]["smallest_failure"]["case"]), "3x3 1 2 2");

    let grades = shell.read("a.csv");
    let grades: Vec<&str> = grades.lines().collect();
    assert_eq!(
        (grades.len(), grades[0]),
        (4, "file,verdict,cases,failed,cause,rms_ulps,seconds,problem")
    );
    assert!(grades[2].contains("\",fail,18,1,crash,,"), "{grades:?}");
    assert!(grades[3].starts_with("\"class/late/right.rs\",pass,18,0,,0,"), "{grades:?}");

    let xml = shell.read("a.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let tests = xml.descendants().filter(|node| node.has_tag_name("testcase"));
    let problems = tests.map(|test| test.first_element_child().map(|node| node.tag_name().name()));
    assert!(problems.eq([Some("error"), Some("failure"), None]));

    let page = shell.read("a.md");
    let rows: Vec<&str> = page.lines().filter(|line| line.starts_with("| class/")).collect();
    assert!(rows.len() == 3 && rows.iter().all(|row| row.matches('|').count() == 8), "{page}");
    assert!(rows[1].contains("| FAIL | 1 of 18 | crash |") && !page.contains("<b>"));
    for report in [page, shell.read("a.xml")] {
        assert!(report.contains("Likely cause: crash") && report.contains("explicit panic"));
        assert!(report.contains("--case 3,1,2,2") && report.contains("worked through"), "{report}");
    }
}

#[test]
fn the_exit_code_is_the_worst_and_a_failure_names_its_own_file() {
    let shell = class();
    shell.run(&format!("{RUN} --quiet")).exits(0).says("PASS: 1 solution, 1 passed").says("a.php");
    shell.write("class/wrong.rs", &solution("0.5"));
    // Standard input can be read only once, and has to serve for both.
    let run = "echo 3 1 2 2 | verify run --cases - --timeout 300 --format json --solution class";
    let report = shell.run(run).report(1);
    assert_eq!(report["solutions"][0]["passed"], 1);
    let command = report["solutions"][1]["smallest_failure"]["reproduce"].as_str().unwrap();
    assert!(as_on_unix(command).ends_with("--solution=class/wrong.rs"), "{command}");
}

#[test]
fn a_solution_of_a_folder_sees_neither_our_files_nor_our_secrets() {
    if !has("python3") {
        return;
    }
    let shell = Shell::new();
    shell.run("mkdir class").exits(0);
    for name in ["a", "b"] {
        let nosy = format!(
            "import os, helper\nopen('{name}.txt', 'w').close()\n\
             def knightProbability(n, k, row, col):\n    \
             raise Exception(f'{{os.listdir()}} {{os.getenv(\"TOKEN\")}} {{os.getenv(\"LC_TIME\")}}')"
        );
        shell.write(&format!("class/{name}.py"), &nosy);
    }
    shell.write("helper.py", "");
    shell.write("class/c.rs", &solution("compile_error!(env!(\"TOKEN\"))"));
    let verify = "TOKEN=hush LC_TIME=C PYTHONPATH=$PWD verify";
    shell.run(&format!("{} --junit r.xml", RUN.replace("verify", verify))).exits(2);
    let report = shell.read("r.xml").replace("&apos;", "'");
    assert!(report.contains("['a.txt'] None C") && report.contains("['b.txt'] None C"), "{report}");
    assert!(report.contains("not defined") && !report.contains("hush"), "{report}");
    shell.run(&format!("{verify} compare class --boards 3 --moves 1 --timeout 300")).says("b.py");
    assert_eq!(shell.run("ls").stdout, "class\nhelper.py\nr.xml\n");
    // A file that is named alone is the user's own.
    shell
        .run(&format!("{verify} run --case 3,1,0,0 --timeout 300 --solution class/a.py"))
        .says("hush");
}

#[test]
fn what_suits_no_folder_is_refused_before_any_work() {
    let shell = class();
    let run = |options| shell.run(&format!("{RUN} {options}"));
    run("--baseline a").refuses("a baseline belongs to one solution");
    run("--save-baseline a").refuses("a baseline belongs to one solution");
    run("--svg a").refuses("one solution");
    run("--json class/late/right.rs").refuses("is an input of this run");
    shell.run("verify run --solution class --boards 5x9").refuses("square boards");
    shell.run("mkdir empty; verify run --solution empty").refuses(".py");
    assert_eq!(shell.read("class/late/right.rs"), solution("0.25"));
}
