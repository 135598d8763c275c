//! The Rust library as a user's tests call it. The examples of `docs/library.md` are here.

use std::fs;
use std::ops::{Add, Div};
use std::panic::catch_unwind;
use std::path::Path;

use knight_verify::{Case, Validator};

const MOVES: [(i64, i64); 8] =
    [(1, 2), (2, 1), (-1, 2), (2, -1), (1, -2), (-2, 1), (-1, -2), (-2, -1)];

fn chance<F>(moves: [(i64, i64); 8], n: u64, k: u64, row: u64, col: u64) -> F
where
    F: Copy + From<u8> + Add<Output = F> + Div<Output = F>,
{
    let n = n as i64;
    let mut layer = vec![F::from(1); (n * n) as usize];
    for _ in 0..k {
        let from = |at: i64| {
            let targets = moves.iter().map(|(down, right)| (at / n + down, at % n + right));
            let on_board = targets.filter(|(r, c)| (0..n).contains(r) && (0..n).contains(c));
            on_board.fold(F::from(0), |sum, (r, c)| sum + layer[(r * n + c) as usize]) / F::from(8)
        };
        layer = (0..n * n).map(from).collect();
    }
    layer[(row * n as u64 + col) as usize]
}

fn knight_probability(n: u64, k: u64, row: u64, col: u64) -> f64 {
    chance(MOVES, n, k, row, col)
}

fn solve(case: Case) -> f64 {
    let (n, start) = (case.board().rows(), case.start());
    knight_probability(n, case.moves(), start.row(), start.col())
}

fn solve_f32(case: Case) -> f32 {
    chance(MOVES, case.board().rows(), case.moves(), case.start().row(), case.start().col())
}

fn reordered(case: Case) -> f64 {
    let mut moves = MOVES;
    moves.sort_unstable();
    chance(moves, case.board().rows(), case.moves(), case.start().row(), case.start().col())
}

#[test]
fn rounding_explains_every_error() {
    Validator::new("1-25", "0-100").unwrap().sample(400).assert(solve);
}

#[test]
fn accuracy_has_not_regressed() -> Result<(), knight_verify::Error> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/knight.baseline");
    let validator = Validator::new("1-8", "0-60")?;
    match std::env::var_os("SAVE_BASELINE") {
        Some(_) => validator.save_baseline(path).assert(solve),
        None => validator.baseline(path).assert(solve),
    }
    Ok(())
}

#[test]
fn single_precision_is_sound() {
    Validator::new("1-25", "0-100").unwrap().sample(400).assert_f32(solve_f32);
}

#[test]
fn the_worst_error_is_small() -> Result<(), knight_verify::Error> {
    let report = Validator::new("8", "0-60")?.judge(solve)?;
    for failure in report.failures() {
        eprintln!("{failure}");
    }
    let worst = report.worst().unwrap();
    assert!(report.passed() && worst.ulps() < 10.0, "{worst}");
    Ok(())
}

#[test]
fn the_manual_shows_these_examples() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let page = fs::read_to_string(root.join("docs/library.md")).unwrap();
    let blocks = page.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let items: Vec<&str> = blocks.flat_map(|block| block.split("\n\n")).collect();
    assert!(items.len() >= 5);
    for item in items {
        assert!(include_str!("library.rs").contains(item), "{item}");
    }
}

#[test]
fn a_saved_baseline_gates_strictly_or_with_slack() {
    let folder = tempfile::tempdir().unwrap();
    let (path, validator) =
        (folder.path().join("b"), Validator::new("4-8", "0-60").unwrap().sample(300));
    let gate = validator.clone().baseline(&path);
    assert!(gate.judge(solve).unwrap_err().to_string().contains(".save_baseline(FILE)"));
    gate.clone().save_baseline(&path).assert(solve);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    gate.assert(solve);
    gate.assert(reordered);
    let strict = gate.clone().strict().judge(reordered).unwrap();
    assert!(!strict.passed() && strict.failed() == 0);
    let text = strict.to_string();
    let advised = text
        .split_once(") in place of .strict() would pass")
        .unwrap()
        .0
        .rsplit_once(".slack(")
        .unwrap()
        .1;
    gate.clone().slack(advised.parse().unwrap()).unwrap().assert(reordered);
    let slack = gate.clone().slack(2.0).unwrap();
    slack.assert(reordered);
    assert!(!slack.judge(|case| solve(case) * (1.0 + 1e-14)).unwrap().passed());

    assert!(gate.judge_f32(solve_f32).unwrap_err().to_string().contains("f64 results"));
    assert!(
        gate.sample(9).judge(|_| unreachable!()).unwrap_err().to_string().contains("other cases")
    );
    assert!(validator.clone().slack(2.0).unwrap().judge(solve).is_err());
    assert!(validator.clone().strict().judge(solve).is_err());
    assert!(validator.clone().save_baseline(folder.path().join("no/b")).judge(solve).is_err());
    let (before, saving) = (fs::read(&path).unwrap(), validator.save_baseline(&path));
    assert!(saving.judge(|_| 0.5).unwrap().to_string().contains("No baseline is saved"));
    assert!(saving.clone().sample(9).judge(solve).unwrap_err().to_string().contains("delete"));
    assert_eq!(fs::read(&path).unwrap(), before);
    assert!(saving.judge(reordered).unwrap().to_string().contains("replaced the baseline"));
    fs::write(&path, "mine").unwrap();
    assert!(saving.judge(solve).unwrap_err().to_string().contains("holds something else"));
}

#[test]
fn a_report_gives_the_failures_and_their_errors() {
    let wrong = |case: Case| if case.moves() == 2 { 0.125 } else { solve(case) };
    let report = Validator::new("3", "0-3").unwrap().judge(wrong).unwrap();
    let first = report.failures().next().unwrap();
    assert_eq!((report.failures().count(), Some(first.case())), (9, report.first_failure()));
    assert_eq!([first.abs(), first.rel(), first.ulps()], [0.0625, 1.0, 2f64.powi(52)]);
    assert!(first.to_string().starts_with("3x3, k = 2, from (0, 0): got 0.125, expected 0.0625"));
    assert_eq!(report.worst().unwrap().ulps(), f64::INFINITY);
}

#[test]
fn a_panic_names_its_case() {
    let validator = Validator::new("3", "0-3").unwrap();
    let judge =
        || validator.judge(|case| if case.moves() < 2 { solve(case) } else { panic!("oh no") });
    let message = catch_unwind(judge).unwrap_err().downcast::<String>().unwrap();
    assert_eq!(*message, "the function panicked on 3x3, k = 2, from (0, 0): oh no");
}

#[test]
fn a_report_gives_the_rms_error_in_all_and_for_each_number_of_moves() {
    // On 3x3, two moves give 1/16 from eight squares and 0 from the centre.
    let off = |case: Case| match solve(case) {
        0.0625 => 0.0625f64.next_up().next_up(),
        0.0 if case.moves() == 2 => f64::NAN,
        right => right,
    };
    let report = Validator::new("3", "1-2").unwrap().judge(off).unwrap();
    assert!((report.rms_ulps().unwrap() - (8.0 * 4.0 / 17f64).sqrt()).abs() < 1e-9);
    assert_eq!(report.rms_left_out(), 1);
    let series =
        report.by_moves().map(|at| (at.moves(), at.cases(), at.rms_ulps(), at.worst_ulps()));
    assert_eq!(
        series.collect::<Vec<_>>(),
        [(1..=1, 9, Some(0.0), Some(0.0)), (2..=2, 8, Some(2.0), Some(2.0))]
    );
    assert!(report.to_json().contains(r#""rms_left_out": 1"#));
    assert!(report.to_markdown().starts_with("## FAIL") && report.to_svg().contains("</svg>"));
}

#[test]
fn double_precision_is_more_accurate() -> Result<(), knight_verify::Error> {
    let single = |case| f64::from(solve_f32(case));
    let validator = Validator::new("4-8", "0-60")?.sample(500);
    let comparison = validator.compare(&[("single", &single), ("double", &solve)])?;
    assert_eq!(comparison.winner(), Some("double"), "{comparison}");
    Ok(())
}

#[test]
fn a_comparison_lists_the_best_first_and_refuses_what_it_would_ignore() {
    let (validator, wrong) = (Validator::new("5", "0-30").unwrap(), |case| solve(case) / 2.0);
    let comparison = validator.compare(&[("wrong", &wrong), ("right", &solve)]).unwrap();
    let verdicts: Vec<_> = comparison.reports().map(|(name, it)| (name, it.passed())).collect();
    assert_eq!((comparison.passed(), verdicts), (false, vec![("right", true), ("wrong", false)]));
    assert!(comparison.to_json().contains(r#""winner": "right""#));
    assert!(
        comparison.to_markdown().starts_with("## FAIL") && comparison.to_svg().contains("wrong")
    );

    assert!(validator.compare(&[]).is_err());
    assert!(validator.compare(&[("a", &solve), ("a", &wrong)]).is_err());
    assert!(validator.save_baseline("b").compare(&[("a", &solve)]).is_err());
}
