//! What a failing program is asked, and how its failure is explained.

use serde_json::json;

use crate::shell::{Shell, case, has, sh};

fn faulty(name: &str, options: &str) -> String {
    format!("verify run --solution \"$TESTS/solutions/faulty/{name}.c\" {options}")
}

/// A shell program that answers with `script`, which may use `$right`, and logs what it is asked.
fn program(options: &str, script: &str) -> String {
    format!(
        "verify run {options} -- sh -c 'while read n k r c; do echo $n $k $r $c >> asked; \
         right=$(verify solve $n $k $r $c); {script}; done'"
    )
}

#[test]
fn asking_finds_the_fault_however_little_was_judged() {
    let doubled = "one doubled move: a second (+2, +1) in place of (+2, -1)";
    let column = "a left edge that is one square too far in";
    for (name, options, cause, words) in [
        ("doubled_move", "", "wrong-moves", doubled),
        ("doubled_move", "--case 8,30,6,4", "wrong-moves", doubled),
        ("doubled_move", "--boards 8 --sample 5 --each", "wrong-moves", doubled),
        ("first_column", "", "wrong-bounds", column),
        ("first_column", "--case 5,2,1,1", "wrong-bounds", column),
        ("legal_moves", "--moves 50-60", "legal-moves", "divide by 8"),
    ]
    .into_iter()
    .filter(|_| has("cc"))
    {
        let report = sh(&faulty(name, &format!("{options} --format json"))).report(1);
        assert_eq!(report["cause"], cause, "{name} {options}");
        assert!(report["explanation"].as_str().unwrap().contains(words), "{report}");
    }
}

#[test]
fn only_a_failure_is_probed_and_only_on_its_own_boards() {
    let shell = Shell::new();
    shell.run(&program("--case 9,3,0,0", "echo $right")).exits(0);
    assert_eq!(shell.read("asked"), "9 3 0 0\n");
    let report = shell.run(&program("--case 9,6,0,0 --format json", "echo 0.5")).report(1);
    assert_eq!((&report["cases"], &report["failed"]), (&1.into(), &1.into()));
    let asked = shell.read("asked");
    assert!(asked.lines().all(|line| line.starts_with("9 ")), "{asked}");
    assert!((3..80).contains(&asked.lines().count()), "{asked}");
}

#[test]
fn whatever_a_probed_program_does_its_failure_stands() {
    for otherwise in ["echo $right", "exit 3", "sleep 60", "echo one two", "true"] {
        let script = format!("if [ $k$r$c = 500 ]; then echo 0.5; else {otherwise}; fi");
        let report = sh(&program("--case 4,5,0,0 --timeout 2 --format json", &script)).report(1);
        let failures = report["failures"].as_array().unwrap();
        assert_eq!((failures.len(), &failures[0]["claim"]), (1, &"0.5".into()), "{otherwise}");
        assert_eq!((&report["cause"], &report["unjudged"]), (&"unknown".into(), &0.into()));
    }
}

#[test]
fn the_worked_failure_is_data_in_json_and_a_block_in_markdown() {
    let shell = Shell::new();
    let rows = "3 2 0 0 0.5\n3 1 1 2 0.25\n3 2 0 1 0.0625\n3 2 2 2 0.0625\n3 2 2 2 7\n";
    shell.write("rows", rows);
    let report = shell.run("verify check rows --format json --markdown page").report(1);
    let at = |k, row, col| json!({"rows": 3, "cols": 3, "k": k, "row": row, "col": col});
    let expected = json!({
        "case": at(2, 0, 0), "claim": "0.5", "expected": "0.0625", "sum": "0.5",
        "moves": [
            {"move": [1, 2], "case": at(1, 1, 2), "expected": "0.25", "claim": "0.25", "verdict": "pass"},
            {"move": [2, 1], "case": at(1, 2, 1), "expected": "0.25", "claim": null, "verdict": null},
        ],
        "squares": [["fail", "pass", null], [null, null, null], [null, null, "fail"]],
        "smaller_failure": null,
    });
    assert_eq!(report["worked_failure"], expected);
    let page = shell.read("page");
    assert!(page.contains("### The smallest failure, worked through: 3x3, k = 2"), "{page}");
    assert!(page.contains("\n      0 [X] .  ?\n"), "{page}");
}

#[test]
fn a_wrong_answer_to_a_smaller_case_is_reported() {
    let script = "if [ $k -lt 2 ]; then echo $right; else echo 0.75; fi";
    let report = sh(&program("--case 3,3,0,0 --format json", script)).report(1);
    let worked = &report["worked_failure"];
    assert_eq!(
        (&worked["moves"][0]["verdict"], &worked["moves"][0]["claim"]),
        (&"fail".into(), &"0.75".into())
    );
    assert!(case(&worked["smaller_failure"]).starts_with("3x3 2 "), "{worked}");
}

#[test]
fn any_failure_is_worked_through_on_one_screen() {
    for (command, words) in [
        ("echo 5 0 1 1 0 | verify check -", "makes no move, so it stays: the chance is 1."),
        ("echo 3 9 1 1 1 | verify check -", "All 8 moves leave the board"),
        ("echo 3 1 1 1 1 | verify check - --one-based", "(+1, +2)  (2, 3)"),
        ("echo 1e18 2 0 0 1 | verify check -", "1.5 / 8 = 0.1875."),
        ("echo 3 1e18 0 0 1 | verify check - --rel 1e-9", "from there, k = 999999999999999999"),
        ("verify run --case 3,2,0,0 -- false", "The program gave no usable answer."),
        ("verify run --case 8,40,3,3 -- sed s/.*/0.5/", "A smaller case is wrong too: 8x8, k = 1"),
        ("verify run --case 8,0,3,3 -- sed s/.*/0.5/", "7  X  X  X  X  X  X  X  X"),
    ] {
        let text = sh(command).exits(1).says(words).stdout;
        let worked = text.split("\n\n").find(|part| part.starts_with("The smallest")).unwrap();
        assert!(worked.lines().count() <= 14, "{worked}");
    }
}

#[test]
fn a_failure_that_has_only_lost_digits_is_not_worked_through() {
    for (value, cause) in [("0.01562", "rounded"), ("0.01562500012345678", "imprecise")] {
        let ran = sh(&format!("echo 3 3 0 0 {value} | verify check -")).exits(1).says(cause);
        assert!(!ran.stdout.contains("worked through"), "{ran:#?}");
    }
    let report = sh("verify check \"$TESTS/arrays/wrong.npy\" --format json").report(1);
    let row = json!(["pass", "pass", "pass", "pass", "fail", "pass", "pass", "pass"]);
    assert_eq!(report["worked_failure"]["squares"][6], row);
}

#[test]
fn one_value_that_is_far_off_rules_out_imprecise_even_if_it_is_not_sampled() {
    let rows = "yes 3 2 0 0 0.06250000000012345 | head -n 5000; echo 3 3 0 0 0.4321";
    let report = sh(&format!("({rows}) | verify check - --format json")).report(1);
    assert_eq!(report["causes"], json!([{"cause": "unknown", "failures": 200}]));
}

#[test]
fn the_option_that_is_named_for_rounded_values_passes_them() {
    let shell = Shell::new();
    let cases = shell.run("verify cases").exits(0).stdout;
    let write = |format: fn(f64) -> String| {
        let row = |line: &str| {
            let fields: Vec<&str> = line.split(',').collect();
            format!("{} {}\n", fields[..4].join(" "), format(fields[4].parse().unwrap()))
        };
        shell.write("rows", &cases.lines().skip(1).map(row).collect::<String>());
    };
    type Format = fn(f64) -> String;
    let formats: [(Format, &str, &str); 5] = [
        (
            |x| if x < 1e-15 { format!("{x:.9e}") } else { format!("{x:.10}") },
            "rounded",
            "--decimals 10",
        ),
        (
            |x| format!("{:.18e}", format!("{x:.10}").parse::<f64>().unwrap()),
            "rounded",
            "--decimals 10",
        ),
        (|x| format!("{x:.7e}"), "rounded", "--rel 1e-7"),
        (|x| format!("{x:.8}"), "rounded", "--decimals 8"),
        (|x| format!("{:e}", x as f32), "f32", "--float f32"),
    ];
    for (format, cause, option) in formats {
        write(format);
        let report = shell.run("verify check rows --format json").report(1);
        let explanation = report["explanation"].as_str().unwrap_or_default();
        assert_eq!(report["cause"], cause, "{option}");
        assert!(explanation.contains(option), "{explanation}");
        shell.run(&format!("verify check rows {option}")).exits(0);
    }
    write(|x| format!("{:e}", (x * 1.00008) as f32));
    assert_eq!(
        shell.run("verify check rows --float f32 --format json").report(1)["cause"],
        "imprecise"
    );
}

#[test]
fn no_option_is_promised_to_pass_a_file_that_it_would_fail() {
    let rows = "yes 3 3 0 0 0.01562 | head -n 5000 > rows; echo 4 3 0 0 0.50000 >> rows";
    let ran = sh(&format!("{rows}; verify check rows")).exits(1).says("rounded to 5 decimals");
    assert!(!ran.stdout.contains("would pass"), "{ran:#?}");
}

#[test]
fn noise_with_few_bits_is_not_taken_for_the_underflow_of_f32() {
    // The first two answers are 0, and the third is 1e-60.
    for row in ["3 83 1 1 0x1.47a6p-274", "3 83 1 1 0x1.4p-140", "3 100 0 0 0x1.47a6p-274"] {
        let report = sh(&format!("echo {row} | verify check - --format json")).report(1);
        assert_ne!(report["cause"], "f32", "{row}");
    }
}
