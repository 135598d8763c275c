//! Each method, chosen directly, against a plain loop over `BigUint`.

use knight_board::{Board, Case, Square};
use knight_interval::Interval;
use knight_machine::Backend;
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::all_starts::AllStarts;
use crate::chebyshev::{self, Accuracy};
use crate::cost::all_starts::Shortcut;
use crate::cost::one_start::{EnclosureMethod, plan_enclosure};
use crate::enclosed_starts::EnclosedStarts;
use crate::exact::Exact;
use crate::one_start::{enclose, enclose_by, probability};
use crate::plain::{self, assert_contains, assert_encloses, boards, seeded, sources};
use crate::recurrence::Recurrence;
use crate::snapshot::SnapshotMethod;
use crate::{ratios, stepping, trivial};

fn case(board: &str, moves: u64, row: u64, col: u64) -> Case {
    Case::new(board.parse().unwrap(), moves, Square::new(row, col)).unwrap()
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
            for (start, walks) in board.squares().zip(plain::counts(board, moves)) {
                let case = Case::new(board, moves, start).unwrap();
                Backend::available()
                    .for_each(|backend| assert_all_agree(case, &walks, 30, backend));
            }
        }
    }
}

/// These counts are long enough for interpolation, and on the smaller boards for the sum of squares.
#[test]
fn the_recurrence_counts_long_walks_as_stepping_does() {
    let backend = Backend::selected().unwrap();
    for (board, moves) in
        [("8", 30_000), ("8", 30_001), ("6", 20_003), ("7", 20_002), ("12", 16_001)]
    {
        let case = case(board, moves, 0, 0);
        let count = Recurrence::new(case, backend).unwrap().count();
        assert!(count == stepping::count(case, backend).unwrap(), "{case}");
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
            assert_encloses(&enclose(case, bits).unwrap(), &exact, bits);
        }
        let settled = 1000 + moves % 2;
        let series = SnapshotMethod::Series(Accuracy { degree: 1001, fraction_bits: 3000 });
        for source in [SnapshotMethod::Stepping { keep: 3 }, series] {
            let bounds = ratios::enclose(case, settled, source, 100, backend).unwrap();
            assert_encloses(&bounds.unwrap(), &exact, 100);
        }
    }

    let case = case("20", 100_001, 3, 7);
    let accuracy = Accuracy { degree: 19_000, fraction_bits: 7800 };
    let exact = probability(case).unwrap().into();
    assert_contains(&chebyshev::enclose(case, accuracy, backend), &exact);
    assert_encloses(&enclose(case, 100).unwrap(), &exact, 100);
}

/// A second try would be right too, but would take longer than the estimate says.
#[test]
fn planned_methods_are_tight_at_the_first_try_on_both_sides_of_each_switch() {
    let mut seen = [false; 3];
    for (board, row, col) in [("24", 0, 0), ("25", 12, 11), ("16x31", 3, 30), ("4x60", 1, 20)] {
        let recurrence_of =
            |moves| Recurrence::new(case(board, moves, row, col), Backend::selected().unwrap());
        for moves in [101, 300, 701, 1500, 2501, 6000, 20_001, 10u64.pow(18)] {
            let case = case(board, moves, row, col);
            let (method, _) = plan_enclosure(case, 90);
            let bounds = enclose_by(method, case, 90).unwrap().unwrap();
            assert_encloses(&bounds, &recurrence_of(moves).unwrap().enclose(600), 90);
            match method {
                EnclosureMethod::Series(_) => seen[0] = true,
                EnclosureMethod::Ratios { source: SnapshotMethod::Series(_), .. } => seen[1] = true,
                EnclosureMethod::Ratios { .. } => seen[2] = true,
                _ => {}
            }
        }
    }
    assert_eq!(seen, [true; 3]);
}

/// Such a board settles slowly, and its recurrence is short.
#[test]
fn a_long_walk_on_a_board_two_squares_wide_takes_the_recurrence() {
    for board in ["2x200", "201x2", "2x1001"] {
        let (method, _) = plan_enclosure(case(board, 10u64.pow(18), 1, 1), 90);
        assert_eq!(method, EnclosureMethod::Recurrence, "{board}");
    }
}

#[test]
fn all_starts_cross_short_and_long_gaps() {
    for board in ["1x9", "3", "2x8", "2x9", "3x7", "5", "12", "13", "9x14", "24"] {
        let (board, last): (Board, u64) = (board.parse().unwrap(), 9000);
        let mut exact = AllStarts::new(board, last).unwrap();
        let mut starts = EnclosedStarts::new(board, last, 70).unwrap();
        for moves in [0, 1, 300, 301, 320, 2501, 2502, 2700, 8001, last] {
            exact.advance_to(moves).unwrap();
            starts.advance_to(moves).unwrap();
            for start in board.squares() {
                assert_encloses(&starts.get(start).unwrap(), &exact.get(start).unwrap().into(), 70);
            }
        }
    }

    let (board, last) = (Board::new(14, 17).unwrap(), 10u64.pow(18));
    let mut starts = EnclosedStarts::new(board, last, 128).unwrap();
    for moves in [10u64.pow(9) + 1, last - 1, last] {
        starts.advance_to(moves).unwrap();
        let case = case("14x17", moves, 2, 9);
        let finer = Recurrence::new(case, Backend::selected().unwrap()).unwrap().enclose(600);
        assert_encloses(&starts.get(case.start()).unwrap(), &finer, 128);
    }
}

#[test]
fn after_a_shortcut_a_start_out_of_reach_of_the_edges_still_has_exactly_1() {
    let mut starts = EnclosedStarts::new(Board::square(100).unwrap(), 30, 20).unwrap();
    starts.advance_to(20).unwrap();
    let source = SnapshotMethod::Series(Accuracy { degree: 20, fraction_bits: 50 });
    assert!(starts.take(Shortcut { moves: 20, source, settles: false }));
    let get = |at| starts.get(Square::new(at, at)).unwrap();
    assert_eq!(get(40), trivial::certainty(true));
    assert!(!get(39).is_exact() && get(39).upper() == get(40).upper());
}

#[test]
fn far_from_the_edges_the_chance_is_nearly_1() {
    for (moves, distance) in [(30, 20), (30, 59), (100, 40), (100, 90), (150, 60)] {
        let case = Case::new(
            Board::square(2 * distance + 1).unwrap(),
            moves,
            Square::new(distance, distance),
        )
        .unwrap();
        let most_bits =
            (0..).take_while(|&bits| trivial::is_nearly_one(case, bits)).last().unwrap();
        let exact = probability(case).unwrap().into();
        assert_encloses(&trivial::nearly_one(most_bits), &exact, most_bits);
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
        let mut starts = AllStarts::new(case.board(), moves).unwrap();
        pool.install(|| starts.advance_to(moves)).unwrap();
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let expected = alone.install(|| stepping::count(case, backend)).unwrap();
        assert_eq!(starts.get(case.start()).unwrap().walks(), &expected);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_board_agrees(rows in 1..16u64, cols in proptest::option::of(1..16u64), moves in prop_oneof![0..8u64, 0..700u64], at: prop::sample::Index, bits in 1..500u64) {
        let board = Board::new(rows, cols.unwrap_or(rows)).unwrap();
        let counts: Vec<(Square, BigUint)> = board.squares().zip(plain::counts(board, moves)).collect();
        let (start, walks) = at.get(&counts);
        assert_all_agree(Case::new(board, moves, *start).unwrap(), walks, bits, Backend::selected().unwrap());

        let mut starts = EnclosedStarts::new(board, moves, bits).unwrap();
        starts.advance_to(moves).unwrap();
        for (start, walks) in counts {
            assert_encloses(&starts.get(start).unwrap(), &Exact::new(walks, moves).into(), bits);
        }
    }

    #[test]
    fn any_snapshot_gives_ratios_that_contain_the_exact_chance(
        board in boards(), settled in 1..150u64, pairs in prop_oneof![0..3u64, 0..150u64],
        source in sources(), bits in 0..120u64, at: prop::sample::Index
    ) {
        let (case, exact) = at.get(&plain::chances(board, settled + 2 * pairs)).clone();
        let backend = Backend::selected().unwrap();
        if let Some(bounds) = ratios::enclose(case, settled, source, bits, backend).unwrap() {
            assert_contains(&bounds, &exact);
        }
    }

    #[test]
    fn any_shortcut_that_is_taken_keeps_all_starts_enclosed(
        board in boards(), made in 1..150u64, gap in prop_oneof![0..3u64, 0..400u64],
        source in sources(), settles: bool, bits in 0..30u64
    ) {
        let mut starts = EnclosedStarts::new(board, made + gap, bits).unwrap();
        starts.advance_to(made).unwrap();
        starts.take(Shortcut { moves: trivial::moves_that_matter(board, made), source, settles });
        starts.advance_to(made + gap).unwrap();
        for (case, exact) in plain::chances(board, made + gap) {
            assert_encloses(&starts.get(case.start()).unwrap(), &exact, bits);
        }
    }

    #[test]
    fn the_cheapest_method_encloses_any_case(
        board in boards(), moves in prop_oneof![0..6u64, 0..900u64], bits in 0..200u64, at: prop::sample::Index
    ) {
        let (case, exact): (Case, Interval) = at.get(&plain::chances(board, moves)).clone();
        assert_encloses(&enclose(case, bits).unwrap(), &exact, bits);
        let is_plain = [false, true].into_iter().find(|&one| exact == trivial::certainty(one));
        prop_assert_eq!(trivial::is_sure_to_survive(case), is_plain);
    }
}
