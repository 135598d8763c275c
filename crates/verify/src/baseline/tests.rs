//! Whole baselines: what they cover, and what is left of one that is cut short.

use super::*;
use crate::court::Court;
use crate::judge::{Evaluation, Rule, Tolerances};
use crate::method::Method;
use crate::summary::Trend;
use crate::work::Progress;

fn range(boards: &str, moves: &str) -> Range {
    Range { boards: boards.parse().unwrap(), moves: moves.parse().unwrap() }
}

fn sweep(method: Method, range: &Range) -> Summary {
    let rule = Rule { tolerances: Tolerances::default(), evaluation: Evaluation::Sound };
    let court = Court {
        rule,
        reference: Default::default(),
        listed: 1,
        has_baseline: false,
        progress: &Progress::default(),
    };
    let tally = crate::sweep::sweep(&court, method, range.boards.as_slice(), &range.moves).unwrap();
    Summary::new(&court, tally, &|_| None).unwrap()
}

fn baseline() -> Baseline {
    let range = range("3,8", "0-60");
    Baseline::new(
        &sweep(Method::Fast, &range),
        Coverage { range: Some(range), ..Coverage::default() },
    )
}

#[test]
fn a_worse_method_regresses_where_it_is_worse() {
    assert_eq!(baseline().changes(&sweep(Method::Fast, &range("3,8", "0-60"))), Ok(Vec::new()));
    let changes = baseline().changes(&sweep(Method::Rolling, &range("3,8", "0-60"))).unwrap();
    assert_eq!(
        changes.iter().map(|change| (change.board.rows(), change.trend)).collect::<Vec<_>>(),
        [(8, Trend::Regressed)]
    );
}

#[test]
fn other_cases_are_refused_with_the_remedy() {
    let baseline = baseline();
    let expect = |range: Range| {
        assert_eq!(baseline.expect_range(&range), baseline.expect_cases(range.cases()));
        baseline.expect_range(&range)
    };
    assert_eq!(expect(range("3,8", "0-60")), Ok(()));
    for (other, how) in [
        (range("3,8,9", "0-60"), "it lacks board 9"),
        (range("3", "0-60"), "run lacks board 8"),
        (range("3,8", "1-61"), "differ on board 3"),
    ] {
        let message = expect(other).unwrap_err();
        assert!(
            message.contains(how) && message.contains("--boards 3,8 --moves 0-60"),
            "{message}"
        );
    }
    assert!(
        baseline
            .changes(&sweep(Method::Fast, &range("3,8", "1-61")))
            .unwrap_err()
            .contains("board 3")
    );
}

#[test]
fn no_part_of_a_baseline_passes_for_one() {
    let text = baseline().to_string();
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(text.replace('\n', line_end).parse(), Ok(baseline()));
    }
    assert!((0..text.trim_end().len()).all(|length| text[..length].parse::<Baseline>().is_err()));
    let board_line = text.lines().nth(2).unwrap();
    for damaged in [
        text.replace(board_line, ""),
        text.repeat(2),
        text.replace("worst-ulps 0 ", "worst-ulps nan "),
    ] {
        assert!(damaged.parse::<Baseline>().unwrap_err().contains("--save-baseline"));
    }
    assert!(
        text.replace("baseline 1", "baseline 2")
            .parse::<Baseline>()
            .unwrap_err()
            .contains("upgrade")
    );
}
