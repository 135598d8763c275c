//! Each method, chosen directly, against a plain loop over `BigUint`.

use knight_interval::{Dyadic, Interval};
use knight_machine::Backend;
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::recurrence::Recurrence;
use crate::{Board, Case, EnclosedStarts, Exact, Square, stepping};

/// The count of every start, row by row.
fn plain_counts(board: Board, moves: u64) -> Vec<BigUint> {
    let squares: Vec<Square> = board.squares().collect();
    let is_jump = |a: Square, b: Square| a.row().abs_diff(b.row()) * a.col().abs_diff(b.col()) == 2;
    let neighbours: Vec<Vec<usize>> = squares
        .iter()
        .map(|&a| (0..squares.len()).filter(|&b| is_jump(a, squares[b])).collect())
        .collect();
    (0..moves).fold(vec![BigUint::from(1u8); squares.len()], |counts, _| {
        neighbours.iter().map(|around| around.iter().map(|&at| &counts[at]).sum()).collect()
    })
}

fn assert_encloses(bounds: &Interval, exact: &Interval, bits: u64) {
    let (lower, upper) = (bounds.lower(), bounds.upper());
    assert!(lower <= exact.lower() && exact.lower() <= upper, "{bounds:?} misses {exact:?}");
    let widest = (lower.mantissa() << bits) + lower.mantissa();
    assert!(
        *upper <= Dyadic::new(widest, lower.exponent() - i128::from(bits)),
        "{bounds:?} is loose"
    );
}

fn assert_all_agree(case: Case, walks: &BigUint, bits: u64, backend: Backend) {
    let recurrence = Recurrence::new(case, backend).unwrap();
    assert_eq!(&stepping::count(case, backend).unwrap(), walks, "stepping, {case}");
    assert_eq!(&recurrence.count(), walks, "recurrence, {case}");
    let exact = Exact::new(walks.clone(), case.moves()).into();
    assert_encloses(&stepping::enclose(case, bits, backend).unwrap(), &exact, bits);
    assert_encloses(&recurrence.enclose(bits), &exact, bits);
}

#[test]
fn small_and_degenerate_boards_agree_on_every_back_end() {
    for board in ["1", "1x6", "2", "2x3", "2x5", "9x2", "2x8", "3", "3x4", "4", "5x7"] {
        let board: Board = board.parse().unwrap();
        for moves in [0, 1, 2, 3, 4, 199, 200, 1001] {
            for (start, walks) in board.squares().zip(plain_counts(board, moves)) {
                let case = Case::new(board, moves, start).unwrap();
                Backend::available()
                    .for_each(|backend| assert_all_agree(case, &walks, 30, backend));
            }
        }
    }
}

#[test]
fn enclosures_of_long_walks_contain_the_exact_count() {
    let backend = Backend::selected().unwrap();
    for (board, moves, row, col) in
        [("8", 100_000, 0, 0), ("7", 99_999, 3, 2), ("2x9", 100_001, 1, 4), ("3x10", 100_002, 1, 1)]
    {
        let case = Case::new(board.parse().unwrap(), moves, Square::new(row, col)).unwrap();
        let recurrence = Recurrence::new(case, backend).unwrap();
        let exact = Exact::new(recurrence.count(), moves).into();
        for bits in [1, 30, 200] {
            assert_encloses(&stepping::enclose(case, bits, backend).unwrap(), &exact, bits);
            assert_encloses(&recurrence.enclose(bits), &exact, bits);
        }
    }
}

#[test]
fn threads_do_not_change_a_count() {
    let backend = Backend::selected().unwrap();
    // Enough nodes to share one move, and enough planes to share those.
    for (side, moves) in [(400, 140), (70, 2000)] {
        let case = Case::new(Board::square(side).unwrap(), moves, Square::new(side / 3, side / 4))
            .unwrap();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let mut starts = crate::AllStarts::new(case.board(), moves).unwrap();
        pool.install(|| starts.advance_to(moves)).unwrap();
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let expected = alone.install(|| stepping::count(case, backend)).unwrap();
        assert_eq!(starts.get(case.start()).unwrap().walks(), &expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 150, ..ProptestConfig::default() })]

    #[test]
    fn any_board_agrees(rows in 1..16u64, cols in proptest::option::of(1..16u64), moves in prop_oneof![0..8u64, 0..700u64], at: prop::sample::Index, bits in 1..500u64) {
        let board = Board::new(rows, cols.unwrap_or(rows)).unwrap();
        let counts: Vec<(Square, BigUint)> = board.squares().zip(plain_counts(board, moves)).collect();
        let (start, walks) = at.get(&counts);
        assert_all_agree(Case::new(board, moves, *start).unwrap(), walks, bits, Backend::selected().unwrap());

        let mut starts = EnclosedStarts::new(board, moves, bits).unwrap();
        starts.advance_to(moves).unwrap();
        for (start, walks) in counts {
            assert_encloses(&starts.get(start).unwrap(), &Exact::new(walks, moves).into(), bits);
        }
    }
}
