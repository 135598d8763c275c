//! Whole baselines: what they cover, and what is left of one that is cut short.

use knight_judge::Error;
use knight_judge::baseline::{Allowance, Baseline, LoadedBaseline, Trend};
use knight_judge::cases::Range;
use knight_judge::parallel::Progress;
use knight_judge::pipeline::{Pipeline, SourceOutput};
use knight_judge::report::RunReport;
use knight_judge::wording::Interface;
use knight_sources::methods::{Method, sweep};

fn range(boards: &str, moves: &str) -> Range {
    Range { boards: boards.parse().unwrap(), moves: moves.parse().unwrap() }
}

fn load(text: &str) -> Result<LoadedBaseline, Error> {
    LoadedBaseline::new("b".to_owned(), Ok(text.to_owned()), Allowance::Strict, Interface::Command)
}

fn pipeline(baseline: Option<&str>) -> Pipeline {
    let baseline = baseline.map(|text| load(text).unwrap());
    Pipeline {
        subject: Default::default(),
        reference: Default::default(),
        listed: 1,
        baseline,
        saves_baseline: true,
        ..Pipeline::default()
    }
}

fn run(
    method: Method,
    range: Range,
    baseline: Option<&str>,
) -> Result<(RunReport, Option<String>), Error> {
    pipeline(baseline).run(&Progress::default(), |judge| sweep(judge, method, range, None))
}

fn baseline() -> String {
    run(Method::Fast, range("3,8", "0-60"), None).unwrap().1.unwrap()
}

#[test]
fn a_worse_method_regresses_where_it_is_worse() {
    let changes = |method| {
        let report = run(method, range("3,8", "0-60"), Some(&baseline())).unwrap().0;
        report
            .changes()
            .iter()
            .map(|change| (change.board.rows(), change.trend))
            .collect::<Vec<_>>()
    };
    assert_eq!(changes(Method::Fast), []);
    assert_eq!(changes(Method::Rolling), [(8, Trend::Regressed)]);
}

#[test]
fn other_cases_are_refused_with_the_remedy() {
    let baseline = baseline();
    for (other, how) in [
        (range("3,8,9", "0-60"), "it lacks board 9"),
        (range("3", "0-60"), "run lacks board 8"),
        (range("3,8", "1-61"), "differ on board 3"),
    ] {
        let listed = pipeline(Some(&baseline)).run(&Progress::default(), |judge| {
            judge.check_baseline(other.cases()).map(|()| SourceOutput::default())
        });
        let error = run(Method::Fast, other, Some(&baseline)).unwrap_err();
        assert_eq!(listed.unwrap_err(), error);
        let message = error.to_string();
        assert!(
            message.contains(how) && message.contains("--boards 3,8 --moves 0-60"),
            "{message}"
        );
    }
}

#[test]
fn no_part_of_a_baseline_passes_for_one() {
    let text = baseline();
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
