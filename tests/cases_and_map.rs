//! `verify cases` and `verify map`.

use crate::shell::{Shell, sh};

#[test]
fn cases_have_their_columns_and_true_exponents() {
    let text = sh("verify cases --boards 3 --moves 2,600 --sample 100").exits(0).stdout;
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(
        (lines.len(), lines[0], lines[1], lines[5]),
        (19, "board,k,row,col,value,fraction", "3,2,0,0,0.0625,1/16", "3,2,1,1,0,0/1")
    );
    assert!(lines[10].starts_with("3,600,0,0,5.8077137562175032e-362,1/"), "{}", lines[10]);
}

#[test]
fn a_setter_learns_how_many_cases_are_vacuous() {
    sh("verify cases --all --boards 3 --moves 8-9 --abs 1e-5")
        .exits(0)
        .says("8 of 18 cases are vacuous");
    let ran = sh("verify cases --sample 400 --min-answer 1e-4 --abs 1e-5")
        .exits(0)
        .says(" 0 of 400 cases");
    assert!(
        ran.stdout.lines().skip(1).all(|line| line
            .split(',')
            .nth(4)
            .unwrap()
            .parse::<f64>()
            .unwrap()
            >= 1e-4)
    );
    assert_eq!(
        sh("verify cases --all --boards 3 --min-answer 1/16").exits(0).stdout.lines().count(),
        1 + 9 + 8 + 8
    );
    sh("verify cases --min-answer 2").refuses("no cases");
}

#[test]
fn judges_files_are_written_and_never_overwritten() {
    let (shell, command) = (
        Shell::new(),
        "verify cases --boards 3 --moves 12 --all --one-based --input '{n}\\n{row} {col} {k}' --count-first --out t",
    );
    shell.run(command).exits(0);
    assert_eq!(
        [shell.read("t/002.in"), shell.read("t/002.ans")],
        ["1\n3\n1 2 12\n", "0.00000005960464477539063\n"]
    );
    assert_eq!(shell.run("ls t").stdout.lines().count(), 18);
    shell.run(command).refuses("already exists");
}

#[test]
fn a_map_shows_survival_or_landing() {
    sh("verify map 8 1").exits(0).says("0  0.25000  0.37500  0.50000");
    sh("verify map 8 1 --format csv --one-based")
        .exits(0)
        .says("row,col,value,fraction,ulps\n1,1,0.25,1/4,0\n1,2,0.375,3/8,0\n");
    // OEIS A025600 counts 264 walks of six moves from a corner back to it.
    sh("verify map 8 6 --from 0,0 --format csv")
        .exits(0)
        .says("\n0,0,0.001007080078125,33/32768,0\n0,1,0,0/1,0\n");
    sh("verify map 8 1 --from 8,0").refuses("--one-based");
    sh("verify map 1e18 1").refuses("--max-memory");
}

#[test]
fn no_reachable_square_underflows() {
    let text = sh("verify map 3x900 440 --from 0,0 --format csv").exits(0).stdout;
    let rows: Vec<Vec<&str>> = text.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert!(
        rows.iter().all(|row| (row[2] == "0") == (row[3] == "0/1")
            && row[4].parse::<f64>().unwrap() < 3.0 * 440.0)
    );
    assert!(rows.iter().any(|row| row[2] != "0" && row[2].parse() == Ok(0.0)));
}

#[test]
fn a_heat_map_has_a_legend_and_a_cell_for_each_square_reached() {
    let shell = Shell::new();
    shell.run("verify map 8 1 --from 3,3 --svg m.svg").exits(0);
    let text = shell.read("m.svg");
    let picture = roxmltree::Document::parse(&text).unwrap();
    assert_eq!(
        picture.descendants().filter(|node| node.attribute("width") == Some("56")).count(),
        8
    );
    assert!(text.contains("linear scale") && text.contains("exactly 0"));
}

#[test]
fn the_answers_in_a_folder_of_tests_are_judged() {
    let (shell, shape) = (Shell::new(), "--count-first --input '{k} {n} {row} {col}'");
    let run = format!("verify run --cases t {shape} -- verify solve {{n}} {{k}} {{row}} {{col}}");
    shell
        .run(&format!("verify cases --boards 5 --moves 30,3000 --sample 4 --out t {shape}"))
        .exits(0);
    shell.run(&format!("verify check t {shape}")).exits(0).says("4 cases passed");
    shell.run("verify check t").exits(2).says("--input");
    shell.run(&run).exits(0);
    shell.write("t/002.ans", "0.5\n");
    shell.run(&format!("verify check t {shape}")).exits(1).says("t/002.ans:1");
    shell.run(&run).refuses("t/002.ans holds a wrong answer");
    shell.run(&format!("rm t/002.in; verify check t {shape}")).exits(2).says("t/002.in");
}
