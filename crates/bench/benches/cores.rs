//! Each fast path beside its plain twin, on one thread. The answers are compared before any timing.

use std::hint::black_box;

use core_f64::bounds::Bound;
use core_f64::textbook::Rolling;
use core_f64::{Board, Case, Square, fast};
use criterion::{Criterion, SamplingMode};
use knight_bench::plain_counts;

fn centre(side: u64, moves: u64) -> Case {
    Case::new(Board::square(side).unwrap(), moves, Square::new(side / 2, side / 2)).unwrap()
}

fn pair<T>(
    criterion: &mut Criterion,
    name: &str,
    tuned: (&str, impl Fn() -> T),
    plain: (&str, impl Fn() -> T),
) {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.bench_function(tuned.0, |bencher| bencher.iter(&tuned.1));
    group.bench_function(plain.0, |bencher| bencher.iter(&plain.1));
    group.finish();
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let mut criterion = Criterion::default().configure_from_args();

    for (side, moves) in [(25, 100), (300, 3000)] {
        let case = centre(side, moves);
        let tuned = || fast::probability(black_box(case)).unwrap().to_f64();
        let plain = || Rolling::new(black_box(case)).unwrap().advance_to(moves).unwrap();
        let allowed = Bound::fast(case).relative() + Bound::sound(case).relative();
        assert!((tuned() / plain() - 1.0).abs() <= allowed, "the float methods disagree on {case}");
        pair(&mut criterion, &format!("f64 {side} {moves}"), ("fast", tuned), ("rolling", plain));
    }

    let case = centre(100, 1000);
    let tuned = || core_exact::probability(black_box(case)).unwrap().walks().clone();
    let plain = || plain_counts(black_box(case.board()), case.moves()).swap_remove(50 * 100 + 50);
    assert_eq!(tuned(), plain(), "the exact methods disagree on {case}");
    pair(&mut criterion, "exact 100 1000", ("fast", tuned), ("BigUint", plain));
    criterion.final_summary();
}
