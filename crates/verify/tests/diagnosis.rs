//! Each cause is named for results that have it, and none for results that have none.

use core_f64::fast;
use knight_board::{Board, Case, Square};
use knight_verify::Validator;

fn answer(side: u64, moves: u64, row: u64, col: u64) -> f64 {
    let case = Board::square(side).and_then(|board| Case::new(board, moves, Square::new(row, col)));
    case.map_or(0.0, |case| fast::probability(case).unwrap().to_f64())
}

fn wrapped(n: u64, k: u64, row: u64, col: u64) -> f64 {
    let case = Case::new(Board::square(n).unwrap(), k, Square::new(row, col)).unwrap();
    let low = core_exact::probability(case).unwrap().walks().iter_u64_digits().next();
    low.unwrap_or(0) as i64 as f64 / 8f64.powi(k as i32)
}

#[test]
fn faulty_results_get_their_cause() {
    type Solver = fn(u64, u64, u64, u64) -> f64;
    let solvers: [(&str, &str, Solver); 23] = [
        ("rounded", ".abs(1e-5) would pass every result", |n, k, r, c| {
            format!("{:.5}", answer(n, k, r, c)).parse().unwrap()
        }),
        ("rounded", ".rel(1e-5) would pass every result", |n, k, r, c| {
            format!("{:.5e}", answer(n, k, r, c)).parse().unwrap()
        }),
        ("f32", "single", |n, k, r, c| (answer(n, k, r, c) as f32).into()),
        ("f32", "single", |n, k, r, c| (answer(n, k, r, c) as f32).to_string().parse().unwrap()),
        ("f32", "single", |n, k, r, c| {
            f64::from((answer(n, k, r, c) * 8f64.powi(k as i32)) as f32) / 8f64.powi(k as i32)
        }),
        ("imprecise", ".rel(1e-11) would pass every", |n, k, r, c| {
            answer(n, k, r, c) * (1.0 + 3e-12)
        }),
        ("imprecise", "15 decimals; .abs(1e-15) would pass every", |n, k, r, c| {
            (answer(n, k, r, c) * 2e15).floor() / 2e15
        }),
        ("imprecise", "3 significant digits; .rel(1e-3) would", |n, k, r, c| {
            f64::from_bits(answer(n, k, r, c).to_bits() >> 42 << 42)
        }),
        ("imprecise", "Another cause: negative", |n, k, r, c| answer(n, k, r, c) - 3e-13),
        ("int-overflow", "64 bits", wrapped),
        ("cancellation", "1e-16", |n, k, r, c| 1.0 - (1.0 - answer(n, k, r, c))),
        ("k-off-by-one", "k + 1", |n, k, r, c| answer(n, k + 1, r, c)),
        ("k-off-by-one", "k - 1", |n, k, r, c| answer(n, k.saturating_sub(1), r, c)),
        ("one-based", "counted from 1 where", |n, k, r, c| {
            answer(n, k, r.wrapping_sub(1), c.wrapping_sub(1))
        }),
        ("swapped", "taken as n row col k", |n, r, c, k| answer(n, k, r, c)),
        ("complement", "1 minus", |n, k, r, c| 1.0 - answer(n, k, r, c)),
        ("count", "never divided", |n, k, r, c| answer(n, k, r, c) * 8f64.powi(k as i32)),
        ("unknown", "none of the usual", |n, k, r, c| answer(n, k, r, c) * 0.99),
        ("unknown", "answered with 0.", |_, _, _, _| 0.0),
        ("unknown", "answered with 1,", |_, _, _, _| 1.0),
        ("unknown", "answered with 0.5.", |_, _, _, _| 0.5),
        ("rounded", ".abs(1e-10) would pass every result", |n, k, r, c| {
            format!("{:.10}", answer(n, k, r, c)).parse().unwrap()
        }),
        ("rounded", ".rel(1e-7) would pass every result", |n, k, r, c| {
            format!("{:.7e}", answer(n, k, r, c)).parse().unwrap()
        }),
    ];
    for (cause, words, solver) in solvers {
        let report = Validator::default()
            .sample(400)
            .judge(|case| {
                solver(case.board().rows(), case.moves(), case.start().row(), case.start().col())
            })
            .unwrap();
        assert_eq!(report.cause(), Some(cause), "{report}");
        assert!(report.to_string().contains(words), "{report}");
    }
}

#[test]
fn a_zero_is_underflow_or_overflow_by_the_size_of_the_answer() {
    let cause = |moves: &str| {
        Validator::new("8", moves).unwrap().rel(1e-9).unwrap().judge(|_| 0.0).unwrap().cause()
    };
    assert_eq!([cause("3000"), cause("342-350")], [Some("underflow"), Some("overflow")]);
}

#[test]
fn a_constant_is_no_complement_even_where_every_answer_is_tiny() {
    let report = Validator::new("3-8", "200-300").unwrap().sample(50).judge(|_| 1.0).unwrap();
    assert_eq!(report.cause(), Some("unknown"));
    assert!(!report.to_string().contains("[complement]"), "{report}");
}

#[test]
fn a_tiny_error_is_blamed_on_no_particular_fault() {
    let validator = Validator::new("4-8", "1-20").unwrap();
    let report = validator.judge(|case| fast::probability(case).unwrap().to_f64() * (1.0 + 1e-12));
    assert_eq!(report.unwrap().cause(), Some("imprecise"));
    let exactly = Validator::new("6", "25-40").unwrap().ulps(0.0).unwrap();
    let report = exactly.judge(|case| fast::probability(case).unwrap().to_f64());
    assert_eq!(report.unwrap().cause(), Some("imprecise"));
    let next_to_one = Validator::new("3", "0").unwrap().judge(|_| 1.0 + 2.0 * f64::EPSILON);
    assert_eq!(next_to_one.unwrap().cause(), Some("imprecise"));
}

#[test]
fn errors_of_every_size_have_one_unknown_cause() {
    // As with a fault at one edge, the error is large for some starts and slight for most.
    let report = Validator::new("5-25", "1-30").unwrap().judge(|case| {
        let error = 0.3f64.powi(case.start().col() as i32) / 3.0;
        fast::probability(case).unwrap().to_f64() * (1.0 - error)
    });
    let text = report.unwrap().to_string();
    assert_eq!(text.matches("Cause unknown").count(), 1, "{text}");
    assert!(!text.contains("imprecise"), "{text}");
}
