//! Each layer of the fast path against the plain loop, bit for bit.

use knight_machine::simd::Portable;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::kernel::Move;
use super::*;

fn plain(board: Board, moves: u64) -> Plain {
    let mut plain = Plain::new(board.rows() as usize, board.cols() as usize, |_| true);
    plain.advance_to(moves);
    plain
}

fn place(square: Square) -> (usize, usize) {
    (square.row() as usize, square.col() as usize)
}

fn boards_of_every_width() -> impl Iterator<Item = Board> {
    let shapes = |side| [1, 2, 3, 4, 5, 6, 7, 12, side].map(|rows| Board::new(rows, side).unwrap());
    // With one colour, it takes twice the side to fill as many vectors.
    (1..=50).chain((51..=71).step_by(2)).flat_map(shapes)
}

/// The fold of all squares, and that of each colour if the board keeps them apart.
fn folds(board: Board, moves: u64) -> Vec<Fold> {
    let of_start = |start| Fold::for_case(Case::new(board, moves, start).unwrap());
    let colours = board.squares().take(2).map(of_start).filter(|fold| fold.spacing() == 2);
    colours.chain([Fold::new(board, moves)]).collect()
}

/// Compares every square that `fold` keeps after `moves`.
fn assert_same_where_kept(
    board: Board,
    fold: Fold,
    moves: u64,
    expected: &Plain,
    get: impl Fn((usize, usize)) -> Scaled,
    what: &str,
) {
    for square in board.squares().filter(|&square| fold.keeps(fold.locate(square), moves)) {
        assert_eq!(
            get(fold.locate(square)),
            expected.get(place(square)),
            "{what}: {square:?} of {fold:?}"
        );
    }
}

#[test]
fn one_colour_is_kept_just_where_both_sides_in_reach_are_odd() {
    let spacing = |board: &str| {
        Fold::for_case(Case::new(board.parse().unwrap(), 10, Square::new(1, 2)).unwrap()).spacing()
    };
    assert_eq!(["9", "5x7", "1e18", "3x42"].map(spacing), [2; 4]);
    assert_eq!(["8", "5x8", "8x5", "3x40"].map(spacing), [1; 4]);
}

#[test]
fn every_back_end_has_the_plain_bits_at_every_width() {
    let names: Vec<String> = Backend::available().map(|backend| backend.to_string()).collect();
    // Written past the test harness, so that a back end this CPU lacks is not skipped in silence.
    let note = format!("back ends on this CPU: {}\n", names.join(", "));
    std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    for board in boards_of_every_width() {
        let expected = plain(board, 31);
        for fold in folds(board, 31) {
            for (backend, name) in Backend::available().zip(&names) {
                let mut vectorised =
                    Vectorised::new(Region::all(fold), backend, Tiling::suited_to(fold));
                assert!(vectorised.advance_to(31).is_ok());
                assert_same_where_kept(
                    board,
                    fold,
                    31,
                    &expected,
                    |square| vectorised.get(square),
                    name,
                );
            }
        }
    }
}

#[test]
fn eight_lanes_have_the_plain_bits_on_any_cpu() {
    for board in boards_of_every_width() {
        let expected = plain(board, 31);
        for fold in folds(board, 31) {
            let mut last = vec![0.0; fold.cells()];
            for row in 0..fold.rows {
                last[fold.cells_of(row, 0..fold.cols, 0)].fill(1.0);
            }
            fold.update_ghosts(&mut last, 0, 0, 0..fold.rows, 0..fold.cols);
            let mut next = vec![0.0; fold.cells()];
            for number in 1..=31 {
                let step = Move { fold: &fold, last: &last, next: &mut next, offset: 0, number };
                step.block::<_, true>(
                    Portable::<8>,
                    &Region::all(fold).after(31),
                    0..fold.rows,
                    0..fold.cols,
                );
                std::mem::swap(&mut last, &mut next);
            }
            let get = |(row, col)| Scaled::new(last[fold.cell(row, col)], 0);
            assert_same_where_kept(board, fold, 31, &expected, get, "8 lanes");
        }
    }
}

#[test]
fn one_start_has_the_plain_bits_across_rescalings_and_drift() {
    for (board, moves) in [
        ("8", 2000),
        ("3", 700),
        ("1x9", 300),
        ("2x5", 5000),
        ("7x2", 3000),
        ("2x6", 900),
        ("3x1200", 290),
        ("41", 9),
        ("9", 2001),
        ("3x5", 1500),
        ("3x1201", 290),
        ("1300x5", 270),
    ] {
        let board: Board = board.parse().unwrap();
        let expected = plain(board, moves);
        let one = |square| probability(Case::new(board, moves, square).unwrap()).unwrap();
        for square in board.squares().step_by(1 + board.area() as usize / 200) {
            assert_eq!(one(square), expected.get(place(square)), "{board} at {square:?}");
        }
        let mut all = AllStarts::new(board, moves).unwrap();
        (0..=moves).for_each(|moves| all.advance_to(moves).unwrap());
        for square in board.squares() {
            assert_eq!(all.get(square), Some(expected.get(place(square))), "{board} at {square:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 200, ..ProptestConfig::default() })]

    #[test]
    fn tiles_threads_and_cones_keep_the_bits(
        rows in 1..170u64, cols in proptest::option::of(1..170u64), moves in 0..50u64, at in any::<(u64, u64)>(),
        tile in (1..20usize, 1..4usize, 1..6usize), threads in 1..5usize, backend in any::<prop::sample::Index>(),
        odd in 0..2u64,
    ) {
        let board = Board::new(rows | odd, cols.unwrap_or(rows) | odd).unwrap();
        let start = Square::new(at.0 % board.rows(), at.1 % board.cols());
        let backend = *backend.get(&Backend::available().collect::<Vec<_>>());
        let tiling = Tiling { rows: tile.0, cells: 8 * tile.1, moves: tile.2, worth_sharing: 1 };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let run = |region| {
            let mut vectorised = Vectorised::new(region, backend, tiling);
            assert!(pool.install(|| vectorised.advance_to(moves)).is_ok());
            vectorised
        };
        let expected = plain(board, moves);
        for fold in folds(board, moves) {
            let all = run(Region::all(fold));
            assert_same_where_kept(board, fold, moves, &expected, |square| all.get(square), "all starts");
        }
        let fold = Fold::for_case(Case::new(board, moves, start).unwrap());
        let one = run(Region::toward(fold, fold.locate(start), moves));
        prop_assert_eq!(one.get(fold.locate(start)), expected.get(place(start)));
    }
}
