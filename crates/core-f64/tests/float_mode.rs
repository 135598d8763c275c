//! No result depends on the floating-point mode of the caller, or of the threads of its pool.

use approx::{abs_diff_eq, relative_eq, ulps_eq};
use core_f64::bounds::Bound;
use core_f64::fast::{self, AllStarts, Landing};
use core_f64::textbook::{Memo, Rolling, Table};
use core_f64::{Board, Case, Dyadic, Scaled, Square, cost};
use knight_machine::FloatMode;
use rayon::ThreadPoolBuilder;

fn case(board: &str, moves: u64) -> Case {
    Case::new(board.parse().unwrap(), moves, Square::new(0, 0)).unwrap()
}

/// The bits of what each public function gives. On 3×3, 520 moves leave a subnormal chance.
fn results() -> Vec<String> {
    let corner = Square::new(0, 0);
    let (mut floats, mut texts) = (Vec::new(), Vec::new());
    for case in [case("8", 60), case("3", 520), case("2x7", 3000)] {
        let (chance, moves) = (fast::probability(case).unwrap(), case.moves());
        let sum = chance + Landing::new(case).unwrap().get(corner);
        texts.push(format!("{chance} {chance:.30} {sum} {:?}", chance.to_dyadic()));
        floats.extend([
            chance.to_f64(),
            chance.to_dyadic().to_f64(),
            Table::new(case).unwrap().probability(moves).unwrap(),
            Rolling::new(case).unwrap().advance_to(moves).unwrap(),
            Memo::new(case).unwrap().probability(moves, corner).unwrap(),
            Bound::sound(case).relative(),
        ]);
        let costs = [cost::fast, cost::landing, cost::table, cost::rolling, cost::memo];
        floats.extend(costs.map(|cost| cost(case).seconds()));
    }

    // This board is large enough for threads, whether it makes one move at a time or many.
    let board = Board::square(1200).unwrap();
    let mut starts = AllStarts::new(board, 400).unwrap();
    for moves in [300, 301] {
        starts.advance_to(moves).unwrap();
        floats.extend((0..600).map(|row| starts.get(Square::new(row, 3)).unwrap().to_f64()));
    }

    let least = std::hint::black_box(f64::from_bits(1));
    let tiny = Scaled::from_f64(least).unwrap();
    texts.push(format!("{tiny} {:?} {:?}", Scaled::from_f64(-least), Dyadic::from_f64(least)));
    let are_close = [
        abs_diff_eq!(tiny, Scaled::ZERO, epsilon = least),
        relative_eq!(tiny, Scaled::ONE),
        ulps_eq!(tiny, tiny + tiny),
    ];
    texts.push(format!("{are_close:?}"));
    texts.extend(floats.iter().map(|float| float.to_bits().to_string()));
    texts
}

#[test]
fn every_mode_gives_the_bits_of_the_default_and_is_left_as_it_was() {
    let expected = results();
    for mode in FloatMode::others() {
        let pool = ThreadPoolBuilder::new().num_threads(3).start_handler(move |_| mode.set());
        let pool = pool.build().unwrap();
        assert!(pool.install(results) == expected, "{mode:?}");
        assert_eq!(pool.broadcast(|_| FloatMode::current()), [mode; 3]);
    }
}
