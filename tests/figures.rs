//! The RMS error, the CSV of every case, and the plot.

use approx::assert_relative_eq;
use serde_json::Value;

use crate::shell::{Shell, sh};

fn number(figure: &Value) -> f64 {
    figure.as_str().unwrap().parse().unwrap()
}

#[test]
fn the_rms_is_that_of_the_finite_errors() {
    // Off by 3 and by 4 ULP, exact, and not a number.
    let rows = "3 2 0 0 0x1.0000000000003p-4\\n3 2 0 1 0x1.0000000000004p-4\\n3 1 0 0 0.25\\n3 1 0 1 nan\\n";
    let report = sh(&format!("printf '{rows}' | verify check - --format json")).report(1);
    assert_eq!((&report["rms_ulps"], &report["rms_left_out"]), (&"2.88675".into(), &1.into()));
    let expected = serde_json::json!([
        {"k": 1, "last_k": 1, "cases": 1, "infinite": 1, "weight": "1", "rms_ulps": "0", "mean_ulps": "0", "worst_ulps": "0"},
        {"k": 2, "last_k": 2, "cases": 2, "infinite": 0, "weight": "2", "rms_ulps": "3.53553", "mean_ulps": "3.50000", "worst_ulps": "4.00000"},
    ]);
    assert_eq!(report["by_k"], expected);
    sh(&format!("printf '{}' | verify check - --ulps 1", rows.replace("3 1 0 1", "3 3 0 1")))
        .exits(1)
        .says("2.89 ULP, without 1 case");
}

#[test]
fn the_csv_has_each_case_once_and_adds_up_to_the_report() {
    let shell = Shell::with_varied().unwrap_or_else(Shell::new);
    let mut commands = vec![
        ("sweep --boards 5,3x4 --moves 0-60 OPTIONS", 0),
        ("check \"$TESTS/arrays/wrong.npy\" OPTIONS", 1),
        ("check \"$TESTS/baselines/format-1/results.csv\" --rel 1e-9 OPTIONS", 0),
        ("cases --all --boards 5 --moves 20-30 | verify check - OPTIONS", 0),
    ];
    commands.extend(
        crate::shell::has("cc")
            .then_some(("run --all --boards 6 --moves 5-30 OPTIONS -- ./varied f16 0", 1)),
    );
    for (command, code) in commands {
        let report = shell
            .run(&format!("verify {}", command.replace("OPTIONS", "--csv out --format json")))
            .report(code);
        let csv = shell.read("out");
        assert!(
            csv.starts_with("rows,cols,k,row,col,value,expected,ulps,rel,verdict,signed_ulps\n")
        );
        let rows: Vec<Vec<&str>> =
            csv.lines().skip(1).map(|line| line.split(',').collect()).collect();
        assert_eq!(report["cases"], rows.len(), "{command}");
        assert_eq!(report["failed"], rows.iter().filter(|row| row[9] == "fail").count());
        assert!(rows.iter().all(|row| row[10].trim_start_matches('-') == row[7]));
        let squares: f64 = rows.iter().map(|row| row[7].parse::<f64>().unwrap().powi(2)).sum();
        let rms = (squares / rows.len() as f64).sqrt();
        assert_relative_eq!(rms, number(&report["rms_ulps"]), epsilon = 0.0, max_relative = 1e-5);
    }
    let line = sh("echo 3 2 0 0 1/16 | verify check - -q --csv /dev/stdout").exits(0).stdout;
    assert!(line.contains("\n3,3,2,0,0,\"'1/16\",6.2500000000000000000e-2,0,0,pass,0\n"), "{line}");
    let lines = sh(
        "printf '3 2 0 0 0.06\\n3 2 0 1 0.07\\n3 2 0 2 nan' | verify check - -q --csv /dev/stdout",
    );
    let lines = lines.exits(1).stdout;
    for end in [",fail,-1.80144e14\n", ",fail,5.40432e14\n", ",inf,inf,fail,\n"] {
        assert!(lines.contains(end), "{lines}");
    }
    shell.run("verify sweep --boards 1e9 --csv out").exits(2);
    assert!(shell.read("out").len() > 100);
}

#[test]
fn an_infinite_error_is_marked_and_not_drawn_on_the_axis() {
    let draw = |last: &str| {
        sh(&format!(
            "printf '3 2 0 0 0.0626\\n3 3 0 0 {last}\\n' | verify check - -q --svg /dev/stdout"
        ))
        .exits(1)
        .stdout
    };
    let marks =
        |svg: &str| (svg.contains(">infinite<"), svg.matches("class=\"line c1 cross\"").count());
    assert_eq!([marks(&draw("nan")), marks(&draw("0.5"))], [(true, 1), (false, 0)]);
}

#[test]
fn one_value_is_judged_and_a_wrong_command_line_says_what_to_type() {
    sh("verify 8 30 6 4 0.00019052566298333648").exits(0).says("your result");
    sh("verify 8 30 6 4 0.000190525").exits(1).says("FAIL");
    sh("verify 8 30 6 4 0.000190525 --rel 1e-5").exits(0);
    for wrong in ["-0.5", "nan", "1/2"] {
        assert_eq!(
            sh(&format!("verify 3 2 0 0 {wrong} --format json")).report(1)["results"][0]["value"],
            wrong
        );
    }
    sh("verify 3 2 0 0 x").refuses("is not a number");
    sh("verify run mine.py").refuses("`verify run --solution mine.py`");
    sh("verify check 8 30 6 4 0.00019").refuses("`verify 8 30 6 4 0.00019`");
}

#[test]
fn a_start_far_from_every_edge_is_judged_without_its_distance_from_one() {
    for (row, options, code) in [
        ("1e6 10000 5000 5000 1.0", "--rel 1e-9", 0),
        ("1e6 1000 1900 1900 1", "", 0),
        ("1e6 1000 1900 1900 0.9999999999999999", "--ulps 0.9", 1),
        ("1e6 1000 1900 1900 0.99999", "", 1),
    ] {
        let report =
            sh(&format!("echo {row} | verify check - {options} --max-memory 50MiB --format json"))
                .report(code);
        assert_eq!(report["notes"].to_string().contains("upper bound"), code == 0, "{row}");
    }
    sh("verify 1e6 1000 1900 1900 1").exits(0).says("at most 9.63e-35");
    // With little memory, the bound takes the place of the error that the baseline recorded.
    let check = "echo 1001 260 500 500 1 | verify check -";
    sh(&format!(
        "{check} --reference exact --save-baseline b && {check} --max-memory 1MiB --baseline b"
    ))
    .exits(0)
    .says("upper bound");
}
