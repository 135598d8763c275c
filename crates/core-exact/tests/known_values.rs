//! The public functions against enumeration, the literal recurrence and published counts.

use core_exact::{
    AllStarts, Board, Case, EnclosedStarts, Error, Landing, Square, cost, digits, enclose,
    probability, rational,
};
use num_bigint::{BigInt, BigUint};

fn case(board: &str, moves: u64, row: u64, col: u64) -> Case {
    Case::new(board.parse().unwrap(), moves, Square::new(row, col)).unwrap()
}

/// Follows each of the 8^k paths to its end.
fn enumerate(case: Case) -> u64 {
    let jumps: Vec<(i64, i64)> =
        (0..25).map(|at| (at / 5 - 2, at % 5 - 2)).filter(|(a, b)| a * a + b * b == 5).collect();
    let stays_on = |path: &u64| {
        let (mut row, mut col) = (case.start().row() as i64, case.start().col() as i64);
        (0..case.moves()).all(|step| {
            let (down, right) = jumps[(path >> (3 * step) & 7) as usize];
            (row, col) = (row + down, col + right);
            case.board().contains(Square::new(row as u64, col as u64))
        })
    };
    (0..8u64.pow(case.moves() as u32)).filter(stays_on).count() as u64
}

#[test]
fn every_path_is_counted_once() {
    for board in ["1", "2x5", "3", "4x3", "6", "7x10"] {
        for start in board.parse::<Board>().unwrap().squares() {
            for case in (0..=4).map(|moves| case(board, moves, start.row(), start.col())) {
                let exact = probability(case).unwrap();
                assert_eq!((exact.walks(), exact.moves()), (&enumerate(case).into(), case.moves()));
                assert_eq!(exact.to_rational(), rational::probability(case).unwrap(), "{case}");
            }
        }
    }
}

#[test]
fn all_starts_follow_the_literal_recurrence() {
    for board in ["5", "6", "4x7", "2x9"].map(|board| board.parse::<Board>().unwrap()) {
        let (mut fast, mut literal) =
            (AllStarts::new(board, 150).unwrap(), rational::AllStarts::new(board).unwrap());
        for moves in 0..=150 {
            fast.advance_to(moves).unwrap();
            for start in board.squares() {
                let (exact, expected) = (fast.get(start).unwrap(), literal.get(start).unwrap());
                assert_eq!(exact.to_string(), format!("{}/{}", expected.numer(), expected.denom()));
            }
            literal.advance();
        }
    }
}

/// OEIS A025599 counts the walks from a corner of the chessboard, and A025600 those that end there.
#[test]
fn matches_the_oeis() {
    let walks = |moves| BigInt::from(probability(case("8", moves, 0, 0)).unwrap().walks().clone());
    let a025599 = [1, 2, 12, 64, 404, 2352, 14396, 85608, 517796, 3100928, 18678652];
    assert_eq!((0..11).map(walks).collect::<Vec<_>>(), a025599.map(BigInt::from));
    assert_eq!(walks(22), 41502080416224764u64.into());
    let earlier = [3, 27, -29, -162, 42, 276, 16, -96].into_iter().zip(1..);
    assert_eq!(walks(50_000), earlier.map(|(factor, back)| walks(50_000 - back) * factor).sum());

    for (half, expected) in (0..).zip([1u32, 2, 16, 264, 6828, 218192, 7555444, 269039512]) {
        let back = |moves| Landing::new(case("8", moves, 0, 0)).unwrap().get(Square::new(0, 0));
        assert_eq!(back(2 * half).walks(), &expected.into());
        assert_eq!(back(2 * half + 1).walks(), &BigUint::ZERO);
    }
}

#[test]
fn landings_add_up_to_the_survivors() {
    for case in [case("5x40", 9, 1, 30), case("9", 300, 2, 3), case("3", 1, 1, 1)] {
        let landing = Landing::new(case).unwrap();
        let total: BigUint =
            case.board().squares().map(|square| landing.get(square).walks().clone()).sum();
        assert_eq!(&total, probability(case).unwrap().walks());
    }
}

#[test]
fn digits_are_correctly_rounded_at_any_length() {
    for (case, expected) in [
        (case("25", 100, 12, 12), "4.7428760693801368524e-2"),
        (case("8", 10_000, 0, 0), "6.3672963232179682173e-1243"),
        (case("25", 30_000, 12, 12), "6.0841205213085392136e-460"),
        (case("2x5", 5000, 0, 0), "1.3336878668945938439e-3763"),
        (case("2x5", 5000, 0, 1), "3.5486653034402828242e-4516"),
        (case("8", 10u64.pow(18), 0, 0), "6.0533371026810331551e-124167782575974980"),
        (case("3", 10u64.pow(18), 1, 1), "0"),
        (case("300", 3000, 150, 150), "6.9991188155550782081e-1"),
        (case("100", 100_000, 50, 50), "1.7702465316914671023e-104"),
        (case("50", 10u64.pow(18), 25, 25), "5.4932114151869215148e-4040267275014829"),
        (case("100", 10u64.pow(18), 50, 50), "2.3295310512160067289e-1039615276627208"),
    ] {
        assert_eq!(digits(case, 20).unwrap().to_string(), expected);
    }
    assert_eq!(digits(case("3", 3, 0, 0), 4).unwrap().to_string(), "1.562e-2");
    let long = digits(case("8", 10u64.pow(18), 0, 0), 1000).unwrap().to_string();
    assert!(long.starts_with("6.053337102681033155") && long.find('e') == Some(1001));
}

#[test]
fn a_tie_behind_an_enclosure_is_settled() {
    // 4^−400 has 560 significant digits, and ends in 25.
    let exact = digits(case("3", 400, 0, 0), 560).unwrap().to_string();
    assert!(exact.ends_with("25e-241"), "{exact}");
    assert_eq!(digits(case("3", 400, 0, 0), 559).unwrap().to_string(), exact.replace("25e", "2e"));
    assert!(enclose(case("3", 10u64.pow(18), 0, 0), 64).unwrap().is_exact());
    assert!(enclose(case("8", 400, 0, 0), 1200).unwrap().is_exact());
    assert!(!enclose(case("8", 400, 0, 0), 64).unwrap().is_exact());
}

#[test]
fn a_vast_board_counts_like_one_just_large_enough() {
    assert_eq!(probability(case("1e18", 20, 3, 5)), probability(case("50", 20, 3, 5)));
    assert_eq!(
        probability(case("4x1e18", 30, 1, 10u64.pow(17))),
        probability(case("4x130", 30, 1, 64))
    );
    assert_eq!(
        probability(case("1e18", 3, 2, 99)).unwrap().to_rational(),
        rational::probability(case("1e18", 3, 2, 99)).unwrap()
    );
    let middle = |moves| case("1e18", moves, 10u64.pow(17), 10u64.pow(17));
    assert_eq!(probability(middle(1000)).unwrap().to_string(), "1/1");
    assert_eq!(digits(middle(10u64.pow(15)), 3).unwrap().to_string(), "1.00e0");
    assert_eq!(probability(case("8", 30, 6, 4)).unwrap().to_f64(), 0.00019052566298333648);
}

#[test]
fn impossible_requests_are_errors() {
    let vast = case("1e18", 10u64.pow(18), 0, 0);
    assert_eq!(probability(vast), Err(Error::OutOfMemory));
    assert_eq!(probability(case("8", 10u64.pow(18), 0, 0)), Err(Error::OutOfMemory));
    assert!(
        enclose(vast, 64).is_err()
            && rational::probability(vast).is_err()
            && Landing::new(vast).is_err()
    );
    assert!(
        digits(case("8", 5, 0, 0), usize::MAX).is_err()
            && AllStarts::new(vast.board(), u64::MAX).is_err()
    );
    let mut starts = AllStarts::new("8".parse().unwrap(), 5).unwrap();
    assert_eq!(starts.advance_to(6), Err(Error::MoveOutOfRange(6)));
    assert_eq!(starts.get(Square::new(8, 0)), None);
}

#[test]
fn a_chance_that_is_plainly_0_or_1_costs_nothing() {
    let most = 10u64.pow(18);
    for case in [case("2", most, 0, 0), case("3", most, 1, 1), case("1x1e18", most, 0, 99)] {
        let costs =
            [cost::probability, cost::rational, cost::landing, |case| cost::digits(case, 20)];
        assert!(costs.iter().all(|cost| cost(case).seconds() < 1e-3 && cost(case).bytes() < 1e4));
        assert_eq!(probability(case).unwrap().to_string(), "0/1");
        assert_eq!(rational::probability(case).unwrap().to_string(), "0");
        assert_eq!(digits(case, 20).unwrap().to_string(), "0");
        assert_eq!(Landing::new(case).unwrap().get(case.start()), probability(case).unwrap());
    }

    let stuck = case("1x1e18", most, 0, 99);
    let mut exact = AllStarts::new(stuck.board(), most).unwrap();
    let mut enclosed = EnclosedStarts::new(stuck.board(), most, 64).unwrap();
    exact.advance_to(most).and(enclosed.advance_to(most)).unwrap();
    assert_eq!(exact.get(stuck.start()), probability(stuck).ok());
    assert_eq!(enclosed.get(stuck.start()), enclose(stuck, 64).ok());

    let safe = case("1e18", most / 10, most / 2, most / 2);
    assert_eq!(rational::probability(safe).unwrap().to_string(), "1");
    assert!(enclose(safe, u64::MAX).unwrap().is_exact());
    assert_eq!(digits(case("1e18", most, most / 2, most / 2), 3).unwrap().to_string(), "1.00e0");
}
