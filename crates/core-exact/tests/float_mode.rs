//! No answer, bound or estimate depends on the floating-point mode of the caller or of its pool.

use core_exact::{Case, EnclosedStarts, Square, cost};
use knight_machine::FloatMode;
use rayon::ThreadPoolBuilder;

/// What the public functions give. On 3×3, 520 moves leave a subnormal chance.
fn results() -> Vec<String> {
    let (corner, mut texts) = (Square::new(0, 0), Vec::new());
    for (board, moves) in [("3", 520), ("8", 20_000), ("30x41", 700)] {
        let case = Case::new(board.parse().unwrap(), moves, corner).unwrap();
        let exact = core_exact::probability(case).unwrap();
        let bounds = core_exact::enclose(case, 90).unwrap();
        let mut starts = EnclosedStarts::new(case.board(), moves, 90).unwrap();
        starts.advance_to(moves).unwrap();
        let costs = [
            cost::probability(case),
            cost::enclose(case, 90),
            cost::digits(case, 25),
            cost::fraction_text(moves),
            cost::walks_text(case, 10),
            cost::all_starts(case.board(), moves),
            cost::enclosed_starts(case.board(), moves, 90),
            cost::landing(case),
            cost::rational(case),
            cost::rational_all_starts(case.board(), moves),
        ];
        texts.extend([
            exact.to_string(),
            core_exact::digits(case, 25).unwrap().to_string(),
            format!("{bounds:?} {:?}", starts.get(corner)),
            format!("{} {:?}", exact.to_f64().to_bits(), bounds.to_f64().map(f64::to_bits)),
            format!("{:?}", costs.map(|cost| cost.seconds().to_bits())),
        ]);
    }
    texts
}

#[test]
fn every_mode_gives_the_results_of_the_default_and_is_left_as_it_was() {
    let expected = results();
    for mode in FloatMode::others() {
        let pool = ThreadPoolBuilder::new().num_threads(2).start_handler(move |_| mode.set());
        let pool = pool.build().unwrap();
        assert!(pool.install(results) == expected, "{mode:?}");
        assert_eq!(pool.broadcast(|_| FloatMode::current()), [mode; 2]);
    }
}
