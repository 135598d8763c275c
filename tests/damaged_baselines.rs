//! Whole baselines: what they cover, and what is left of one that is cut short.

use knight_accuracy::baseline::{Allowance, Baseline, LoadedBaseline};
use knight_judge::Error;

use crate::shell::Shell;

fn load(text: &str) -> Result<LoadedBaseline, Error> {
    LoadedBaseline::new("b".to_owned(), Ok(text.to_owned()), Allowance::Strict, &Default::default())
}

/// A folder with the baseline `b`.
fn saved() -> Shell {
    let shell = Shell::new();
    shell.run("verify sweep --boards 3,8 --moves 0-60 --save-baseline b").exits(0);
    shell
}

#[test]
fn a_worse_method_regresses_where_it_is_worse() {
    let gate = "verify sweep --boards 3,8 --moves 0-60 --baseline b --strict --format json";
    let report = saved().run(&format!("{gate} --method rolling")).report(1);
    let regressed = report["baseline"]["regressed"].as_array().unwrap();
    assert_eq!(Vec::from_iter(regressed.iter().map(|board| &board["rows"])), [8]);
}

#[test]
fn other_cases_are_refused_with_the_remedy() {
    let shell = saved();
    for (range, how) in [
        ("3,8,9 --moves 0-60", "it lacks board 9"),
        ("3 --moves 0-60", "this run lacks board 8"),
        ("3,8 --moves 1-61", "they differ on board 3"),
    ] {
        let message =
            format!("{how}; judge the cases that it was saved with (--boards 3,8 --moves 0-60");
        shell
            .run(&format!("verify sweep --baseline b --boards {range}"))
            .refuses(&format!("{message})"));
        shell
            .run(&format!("verify run --baseline b --all --boards {range} -- true"))
            .refuses(&message);
    }
    shell.run("verify sweep --baseline b --boards 3,8 --moves 0-1e17").refuses("they differ");
}

#[test]
fn no_part_of_a_baseline_passes_for_one() {
    let text = saved().read("b");
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(text.replace('\n', line_end).parse::<Baseline>().unwrap().to_string(), text);
    }
    assert!((0..text.trim_end().len()).all(|length| load(&text[..length]).is_err()));
    let board_line = text.lines().find(|line| line.starts_with("board")).unwrap();
    for damaged in [
        text.replace(board_line, ""),
        text.repeat(2),
        text.replace("float f64\n", ""),
        text.replace("errors 0.5:549", "errors 0.5:548"),
        text.replace(" errors 0.5:549", ""),
        text.replace("baseline 3", "baseline 1").replace("float f64\n", ""),
        text.replace("worst-ulps 0 ", "worst-ulps nan "),
    ] {
        assert!(load(&damaged).unwrap_err().to_string().contains("--save-baseline"));
    }
    assert!(
        load(&text.replacen("baseline ", "baseline 9", 1))
            .unwrap_err()
            .to_string()
            .contains("upgrade")
    );
}
