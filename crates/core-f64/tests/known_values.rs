//! The methods against values worked out independently, and at the edges of their range.

use approx::assert_relative_eq;
use core_f64::textbook::{Memo, Rolling, Table};
use core_f64::{Case, Error, Scaled, Square, fast};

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
