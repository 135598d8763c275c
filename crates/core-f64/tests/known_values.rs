//! The methods against values worked out independently, and at the edges of their range.

use approx::assert_relative_eq;
use core_f64::cost::{self, Cost};
use core_f64::textbook::{Memo, Rolling, Table};
use core_f64::{Board, Case, Error, Scaled, Square, fast};

fn case(board: &str, moves: u64, row: u64, col: u64) -> Case {
    Case::new(board.parse().unwrap(), moves, Square::new(row, col)).unwrap()
}

/// The results of `fast`, `table`, `rolling` and `memo`.
fn methods(case: Case) -> [f64; 4] {
    [
        fast::probability(case).unwrap().to_f64(),
        Table::new(case).unwrap().probability(case.moves()).unwrap(),
        Rolling::new(case).unwrap().advance_to(case.moves()).unwrap(),
        Memo::new(case).unwrap().probability(case.moves(), case.start()).unwrap(),
    ]
}

#[test]
fn each_method_has_its_own_bits() {
    assert_eq!(methods(case("3", 2, 0, 0)), [0.0625; 4]);
    assert_eq!(methods(case("1", 0, 0, 0)), [1.0; 4]);
    assert_eq!(methods(case("1x7", 1, 0, 3)).map(f64::to_bits), [0; 4]);
    let (backward, forward) = (0.04742876069380137, 0.047428760693801315);
    assert_eq!(methods(case("25", 100, 12, 12)), [backward, forward, forward, backward]);
}

#[test]
fn fast_goes_on_where_f64_underflows() {
    for (case, expected) in [
        (case("8", 10_000, 0, 0), "6.3672963232e-1243"),
        (case("25", 30_000, 12, 12), "6.0841205213e-460"),
        (case("2x5", 5000, 0, 0), "1.3336878669e-3763"),
        (case("2x5", 5000, 0, 1), "3.5486653034e-4516"),
    ] {
        assert_eq!(format!("{:.10}", fast::probability(case).unwrap()), expected);
    }
}

#[test]
fn memo_survives_a_long_walk() {
    let long = case("3", 200_000, 0, 0);
    assert_eq!(Memo::new(long).unwrap().probability(200_000, long.start()), Some(0.0));
}

#[test]
fn memo_answers_only_what_its_cache_covers() {
    let mut memo = Memo::new(case("100", 3, 50, 50)).unwrap();
    assert_eq!(memo.probability(2, Square::new(52, 48)), Some(1.0));
    assert_eq!(memo.probability(3, Square::new(51, 50)), None);
    assert_eq!(memo.probability(3, Square::new(50, 49)), None);
    let mut all = Memo::for_all_starts("5x9".parse().unwrap(), 40).unwrap();
    assert_eq!(all.probability(40, Square::new(4, 7)), Some(methods(case("5x9", 40, 4, 7))[3]));
    assert_eq!(all.probability(41, Square::new(4, 7)), None);
}

#[test]
fn a_vast_board_has_the_bits_of_one_just_large_enough() {
    let far = 10u64.pow(18) - 1;
    assert_eq!(methods(case("1e18", 25, 3, 5)), methods(case("70", 25, 3, 5)));
    assert_eq!(methods(case("1e18x6", 25, far, 1)), methods(case("70x6", 25, 69, 1)));
    assert_eq!(fast::probability(case("1e18", 10u64.pow(15), far / 2, far / 3)), Ok(Scaled::ONE));
    assert_eq!(methods(case("9", 2, 3, 4))[0], 60.0 / 64.0);
}

#[test]
fn the_table_keeps_every_layer_and_agrees_with_landing() {
    let case = case("8x11", 9, 1, 2);
    let (table, landing) = (Table::new(case).unwrap(), fast::Landing::new(case).unwrap());
    for square in case.board().squares() {
        assert_eq!(table.standing(9, square), Some(landing.get(square).to_f64()));
    }
    assert_eq!(table.standing(1, Square::new(0, 0)), Some(0.125));
    assert_eq!((table.probability(1), table.probability(10)), (Some(0.75), None));
}

#[test]
fn the_far_end_of_a_long_board_is_not_zero() {
    let case = case("8x1500", 700, 0, 0);
    let landing = fast::Landing::new(case).unwrap();
    assert!(landing.get(Square::new(0, 1400)) > Scaled::ZERO);
    assert_eq!(landing.get(Square::new(0, 1400)).to_f64(), 0.0);
    let total = case.board().squares().fold(Scaled::ZERO, |sum, square| sum + landing.get(square));
    assert_relative_eq!(total, fast::probability(case).unwrap(), max_relative = 2e-12);
}

#[test]
fn impossible_requests_are_errors() {
    let vast = case("1e18", 10u64.pow(18), 0, 0);
    assert_eq!(fast::probability(vast), Err(Error::OutOfMemory));
    assert!(Table::new(vast).is_err() && Rolling::new(vast).is_err() && Memo::new(vast).is_err());
    assert!(
        fast::Landing::new(vast).is_err() && fast::AllStarts::new(vast.board(), u64::MAX).is_err()
    );
    let mut starts = fast::AllStarts::new("8".parse().unwrap(), 5).unwrap();
    assert_eq!(starts.advance_to(6), Err(Error::MoveOutOfRange(6)));
    assert_eq!(starts.get(Square::new(8, 0)), None);
    let mut rolling = Rolling::new(case("8", 5, 0, 0)).unwrap();
    assert!(rolling.advance_to(3).is_ok() && rolling.advance_to(2).is_err());
}

/// The values come from a separate transcription of the method into Python floats.
#[test]
fn the_table_adds_its_moves_in_the_textbook_order() {
    let table = Table::new(case("7x10", 60, 1, 3)).unwrap();
    let standing = [(0, 0), (2, 4), (5, 7), (6, 2)]
        .map(|(row, col)| table.standing(60, Square::new(row, col)).unwrap());
    assert_eq!(
        standing,
        [
            6.20687689317523e-10,
            3.1964747236989906e-09,
            1.939672388160399e-09,
            1.3497928283959162e-09
        ]
    );
}

fn costs(case: Case) -> [Cost; 5] {
    [cost::fast, cost::memo, cost::table, cost::rolling, cost::landing].map(|cost| cost(case))
}

#[test]
fn a_knight_with_no_move_is_answered_at_once() {
    const VAST: u64 = 10u64.pow(18);
    let stuck =
        [("1", 0, 0), ("2", 1, 0), ("3", 1, 1), ("2x3", 0, 1), ("1x1e18", 0, 7), ("9x1", 4, 0)];
    for (board, row, col) in stuck {
        let case = case(board, VAST, row, col);
        assert_eq!(costs(case), [Cost::default(); 5], "{case}");
        assert_eq!(methods(case).map(f64::to_bits), [0; 4], "{case}");
        assert_eq!(fast::Landing::new(case).unwrap().get(case.start()), Scaled::ZERO);
        let table = Table::new(case).unwrap();
        let standing = [0, 1, VAST, VAST + 1].map(|moves| table.standing(moves, case.start()));
        assert_eq!(standing, [Some(1.0), Some(0.0), Some(0.0), None]);
    }
    for board in ["1", "2", "2x1", "1x1e18"].map(|board| board.parse().unwrap()) {
        let costs = [cost::all_starts(board, VAST), cost::memo_all_starts(board, VAST)];
        assert_eq!(costs, [Cost::default(); 2]);
        let mut starts = fast::AllStarts::new(board, VAST).unwrap();
        let mut memo = Memo::for_all_starts(board, VAST).unwrap();
        for (moves, expected) in [(0, Scaled::ONE), (1, Scaled::ZERO), (VAST, Scaled::ZERO)] {
            starts.advance_to(moves).unwrap();
            assert_eq!(starts.get(Square::new(0, 0)), Some(expected));
            assert_eq!(memo.probability(moves, Square::new(0, 0)), Some(expected.to_f64()));
        }
    }
}

#[test]
fn with_no_edge_in_reach_only_the_forward_methods_have_work() {
    let inland = case("1e18", 10u64.pow(15), 10u64.pow(17), 10u64.pow(16));
    assert_eq!(costs(inland)[..2], [Cost::default(); 2]);
    assert_eq!(Memo::new(inland).unwrap().probability(inland.moves(), inland.start()), Some(1.0));
    let forward = 0.9999999999999963;
    assert_eq!(methods(case("1000", 20, 500, 500)), [1.0, forward, forward, 1.0]);
}

/// Counts walks by trying each one.
fn walks(board: Board, moves: u64, (row, col): (u64, u64)) -> u64 {
    let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let next =
        jumps.map(|(down, right)| (row.wrapping_add_signed(down), col.wrapping_add_signed(right)));
    match moves {
        _ if !board.contains(Square::new(row, col)) => 0,
        0 => 1,
        _ => next.into_iter().map(|square| walks(board, moves - 1, square)).sum(),
    }
}

#[test]
fn exactly_the_cases_that_are_0_or_1_are_free() {
    let boards =
        (1..=10).flat_map(|rows| (1..=10).map(move |cols| Board::new(rows, cols).unwrap()));
    for (board, moves) in boards.flat_map(|board| (0..=3).map(move |moves| (board, moves))) {
        for start in board.squares() {
            let case = Case::new(board, moves, start).unwrap();
            let chance =
                walks(board, moves, (start.row(), start.col())) as f64 / 8f64.powi(moves as i32);
            assert_eq!(methods(case), [chance; 4], "{case}");
            assert_eq!(
                cost::fast(case) == Cost::default(),
                chance == 0.0 || chance == 1.0,
                "{case}"
            );
        }
    }
}
