//! `verify check` on NumPy arrays and on whole boards. NumPy wrote the files in `tests/arrays`.

use serde_json::{Value, json};

use crate::shell::{Ran, case, sh};

fn run(script: &str) -> Ran {
    sh(&format!("cp \"$TESTS\"/arrays/* . && {script}"))
}

fn report(arguments: &str, code: i32) -> Value {
    run(&format!("verify check {arguments} --format json")).report(code)
}

#[test]
fn every_cell_of_a_table_or_board_is_judged() {
    assert_eq!(report("table.npy", 0)["passed"], 31 * 64);
    assert_eq!(report("- < table.npy", 0)["passed"], 31 * 64);
    let (array, text) = (report("layer.npy --grid 30", 0), report("layer.txt --grid 30", 0));
    for figure in ["passed", "correctly_rounded", "histogram", "boards"] {
        assert_eq!(array[figure], text[figure]);
    }
    assert_eq!(array["passed"], 64);
    assert_eq!(report("layer.npy layer.txt --grid 29", 1)["failed"], 128);
}

#[test]
fn grid_gives_the_k_of_the_first_board_of_a_table() {
    let header = "{'descr': '<f8', 'fortran_order': False, 'shape': (21, 8, 8), }";
    let from_10 = |file: &str, options: &str| {
        let parts = format!("head -c 10 {file}; printf \"{header:118}\"; tail -c 10752 {file}");
        run(&format!("({parts}) > a.npy; verify check a.npy {options}"))
    };
    from_10("table.npy", "--grid 10").exits(0).says("1,344 cases passed");
    from_10("table.npy", "--grid 11").exits(1);
    from_10("table.npy", "").exits(1).says("add --grid K");
    from_10("wrong.npy", "--grid 10").exits(1).says("a.npy[20, 6, 4]: 8x8, k = 30, from (6, 4)");
    assert_eq!(report("table.npy --grid 0", 0)["passed"], 31 * 64);
}

#[test]
fn a_failure_names_the_cell_as_the_array_counts_it() {
    let failures = &report("wrong.npy", 1)["failures"];
    assert_eq!((&failures[0]["index"], &failures[1]), (&json!([30, 6, 4]), &Value::Null));
    run("verify check wrong.npy --one-based").says("wrong.npy[30, 6, 4]: 8x8, k = 30, from (7, 5)");
    run("GITHUB_ACTIONS=true verify check wrong.npy").says("wrong.npy,title=");
    run("verify check rows.npy").exits(1).says("rows.npy[1]: 8x8, k = 30, from (6, 4): got 0.0002");
    let failure = &report("single.npy --float f64", 1)["failures"][0];
    let [row, col, moves] = [0, 1, 2].map(|axis| &failure["index"][axis]);
    assert_eq!(case(&failure["case"]), format!("3x4 {moves} {row} {col}"));
}

#[test]
fn an_f32_array_is_judged_as_f32_and_loosens_nothing_else() {
    let single = report("single.npy", 0);
    assert_eq!((&single["float"], &single["passed"]), (&json!("f32"), &json!(25 * 12)));
    assert!(single["notes"][0].as_str().unwrap().contains("axis 2 is taken for k"));
    for files in ["single.npy table.npy", "table.npy single.npy", "single.npy layer.txt"] {
        run(&format!("verify check {files}")).exits(2).says("check them apart");
    }
}

#[test]
fn an_array_is_held_to_its_baseline() {
    let save = "verify check table.npy --save-baseline b -q";
    run(&format!("{save} && verify check table.npy --baseline b")).exits(0);
    run(&format!("{save} && verify check wrong.npy --abs 1e-4 --baseline b")).exits(1);
    run(&format!("{save} && verify check layer.npy --grid 30 --baseline b")).says("other cases");
}

#[test]
fn what_is_no_table_of_survival_chances_is_refused() {
    for (script, words) in [
        ("verify check landing.npy", "chances of landing"),
        ("verify check layer.npy", "--grid K"),
        ("verify check layer.txt", "--grid K"),
        ("echo 0.25 0.375 0.5 0.375 0.25 | verify check -", "--grid K"),
        ("verify check table.npy --columns n,k,row,col,value", "takes no --columns"),
        ("verify check table.npy --grid 1e18", "table.npy: "),
        ("verify check layer.npy --grid 1e9", "--rel"),
        ("verify check rows.npy --columns n,k,row,col,_,value", "the array has 5"),
        ("verify check objects.npy", "Python objects"),
        ("verify check records.npy", "named fields"),
        ("verify check counts.npy", "int64"),
        ("verify check half.npy", "float16"),
        ("verify check table.npy --max-memory 10kB", "--max-memory"),
        ("head -c 60 table.npy | verify check -", "damaged or cut off"),
        ("head -c 999 table.npy | verify check -", "promises 15,872 bytes"),
        ("cat table.npy wrong.npy | verify check -", "more data follows"),
    ] {
        run(script).refuses(words);
    }
    for (shape, words) in [
        ("99999, 99999, 99999", "but the file holds 15,872"),
        ("9999999999, 9999999999, 9999999999", "damaged"),
        ("0, 8, 8", "empty"),
        ("31, 8, 4, 2", "4D"),
    ] {
        let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({shape}), }}");
        let parts =
            format!("head -c 10 table.npy; printf \"{header:118}\"; tail -c +129 table.npy");
        run(&format!("({parts}) > a.npy; verify check a.npy")).refuses(words);
    }
}

#[test]
fn a_square_board_may_be_one_row_or_one_column() {
    let check = |shape: &str| {
        sh(&format!("cat \"$TESTS/arrays/layer.txt\" | {shape} | verify check - --grid 30"))
    };
    for shape in ["tr '\\n' ' '", "tr ' ' '\\n'", "echo [$(cat)]"] {
        check(shape).exits(0).says("64 cases passed").says("taken for 8 rows of 8");
    }
    check("tr ' ' '\\n' | sed 11s/.*/0.5/").exits(1).says("-:11: 8x8, k = 30, from (1, 2)");
    check("sed 1d | tr '\\n' ' '").refuses("put each row on its own line");
    // Zeros are right for 1x64, and wrong for 8x8.
    check("yes 0 | head -n 64 | tr '\\n' ' '").refuses("1x64 or of 8x8");
    check("echo [[$(yes 0 | head -n 64)]]").exits(0).says("64 cases passed");
}

#[test]
fn a_board_may_be_text_in_the_usual_forms() {
    let check = |text: &str| sh(&format!("printf '{text}' | verify check - --grid 1"));
    for text in [
        r"0.125 0 0.125\n0.125 0 0.125",
        r"# k = 1\n1/8,0,1/8,\r\n\r\n1/8,0,1/8,\r\n",
        r"0,125 0 0,125\n0,125 0 0,125",
        r"After 1 move\n0,125;0;0,125\n0,125;0;0,125",
        r",0,1,2\n0,0.125,0,0.125\n1,0.125,0,0.125",
        r#""V1" "V2" "V3"\n"1" 0.125 0 0.125\n"2" 0.125 0 0.125"#,
        r"After 1 move,,\n,,\n0,1,2\n0.125,0,0.125\n0.125,0,0.125",
        r"One move\n0.125 0 0.125\n0.125 0 0.125",
        r"0,1\n0.125,0.125\n0.0,0.0\n0.125,0.125",
        r",0,1\n0,0.125,0.125\n1,0.0,0.0\n2,0.125,0.125",
        r"0\n0.0\n0.0\n0.0\n0.0\n0.0\n0.0",
        r"0\n0\n0\n0\n0\n0",
        r"[[0.125, 0.0, 0.125], [0.125, 0.0, 0.125]]",
        r"[[0.125 0.\n  0.125]\n [0.125 0. 0.125]]",
    ] {
        check(text).exits(0).says("6 cases passed");
    }
    check("0").exits(0).says("1 case passed");
    check(r"0 1\n0 0").exits(1).says("-:1: 2x2, k = 1, from (0, 1)");
    check(r"0.125 0 0.125\n0.125 0.5 0.125").exits(1).says("-:2: 2x3, k = 1, from (1, 1)");
    for (text, words) in [
        (r"0.125 0 0.125\n0.125 0", "line 2: the first row has 3 cells"),
        (r"0.125,x,0.125", "is not a number"),
        (r"[[0.125 ... 0.125]]", "left out"),
        (r"[[0.125, 0, 0.125], [0.125, 0, 0.125]", "not closed"),
        (r"[[0.125, 0, 0.125], 0.9, [0.125, 0, 0.125]]", "outside the rows"),
        (r"[[[1]]]", "more than one board"),
        (r"# nothing", "no cases"),
    ] {
        check(text).refuses(words);
    }
}

#[test]
fn a_tall_board_as_text_stops_at_the_limit_on_memory() {
    let check = "yes 1,1,1,1,1,1,1,1 | verify check - --grid 0 --threads 1";
    sh(&format!("{check} --max-memory 20MiB")).refuses("--max-memory");
    if cfg!(target_os = "linux") {
        sh(&format!("ulimit -v 200000; {check}")).refuses("does not grant");
    }
}

#[test]
fn the_fraction_in_a_row_of_an_array_is_judged() {
    let check = "verify check fraction.npy --columns n,k,row,col,value";
    run(&format!("{check},fraction"))
        .exits(1)
        .says("fraction.npy[1]: 3x3, k = 2, from (0, 0): got 0.5");
    run(&format!("{check},_")).exits(0);
}
