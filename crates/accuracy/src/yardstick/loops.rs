//! Runs the plain loop on some cases in many orders of the moves, and measures each of its results.

use std::collections::BTreeMap;

use knight_board::{Board, Case};
use knight_judge::claim::Precision;
use knight_machine::simd::Simd;
use knight_machine::{Backend, Kernel, in_default_mode};
use num_traits::Float;
use rayon::prelude::*;

use super::plain_loop::{Chance, Layout};

/// What a move costs beside its squares.
const STEPS_PER_MOVE: u128 = 32;
/// What it costs to measure the error of one case.
const STEPS_PER_CASE: u128 = 4;

/// How one loop adds up the eight moves.
#[derive(Clone, Copy)]
pub(crate) enum Sum {
    /// One by one, in the order that this number picks.
    InOrder(u64),
    /// With one rounding, as a compensated or wider sum does.
    Wide,
}

/// Some cases with their true chances.
pub(crate) struct PlainLoops {
    /// In order of boards.
    pub(crate) boards: Vec<BoardCases>,
    precision: Precision,
    /// The most boards that may be in memory at once.
    workers: usize,
}

pub(crate) struct BoardCases {
    pub(crate) board: Board,
    pub(super) layout: Layout,
    pub(super) by_moves: Vec<Starts>,
}

/// The cases of one board that have the same k.
pub(super) struct Starts {
    pub(super) moves: u64,
    /// The place of each start, its weight and its true chance.
    pub(super) starts: Vec<(usize, f64, Chance)>,
}

/// The results of one loop for one board and k.
pub(crate) struct Errors<'a> {
    /// The index of the board in [`PlainLoops::boards`].
    pub(crate) board: usize,
    pub(crate) moves: u64,
    /// The weight of each case, and its signed error in ULPs.
    pub(crate) cases: &'a [[f64; 2]],
}

/// The work of one loop on `cases`. A *step* is one move on one square, and takes under a nanosecond.
pub(crate) fn steps(cases: impl Iterator<Item = Case>) -> u128 {
    let (mut last_moves, mut count): (BTreeMap<Board, u64>, u128) = Default::default();
    for case in cases {
        let last = last_moves.entry(case.board()).or_default();
        (*last, count) = (case.moves().max(*last), count + 1);
    }
    let of_board = |(board, moves): (Board, u64)| {
        // Setting a board up takes as long as several moves.
        let places = board.area() + 2 * u128::from(board.rows()) + STEPS_PER_MOVE;
        places.saturating_mul(u128::from(moves) + 4)
    };
    last_moves.into_iter().map(of_board).fold(count * STEPS_PER_CASE, u128::saturating_add)
}

impl PlainLoops {
    /// Each case comes with its weight.
    pub(crate) fn new(
        cases: impl Iterator<Item = (Case, f64)>,
        precision: Precision,
        workers: usize,
    ) -> Self {
        let mut boards: BTreeMap<Board, Vec<(Case, f64)>> = BTreeMap::new();
        cases.for_each(|case| boards.entry(case.0.board()).or_default().push(case));
        let measure = |cases| BoardCases::new(cases, precision);
        let boards = in_parallel(boards.into_values().collect(), workers, measure);
        Self { boards, precision, workers }
    }

    /// Runs one loop for each of `sums`, and has `add` collect its errors in a copy of `empty`.
    pub(crate) fn run<Totals: Clone + Send + Sync>(
        &self,
        backend: Backend,
        sums: impl Iterator<Item = Sum>,
        empty: Totals,
        add: impl Fn(&mut Totals, Errors<'_>) + Sync,
    ) -> Vec<Totals> {
        in_parallel(sums.collect(), self.workers, |sum| {
            let mut totals = empty.clone();
            backend.run(OneLoop { loops: self, sum, add: &mut |errors| add(&mut totals, errors) });
            totals
        })
    }
}

struct OneLoop<'a> {
    loops: &'a PlainLoops,
    sum: Sum,
    add: &'a mut dyn FnMut(Errors<'_>),
}

impl Kernel for OneLoop<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        match self.loops.precision {
            Precision::F64 => self.run_in::<f64>(),
            Precision::F32 => self.run_in::<f32>(),
        }
    }
}

impl OneLoop<'_> {
    #[inline(always)]
    fn run_in<T: Float + From<f32> + Into<f64>>(self) {
        let (order, mut cases) =
            (if let Sum::InOrder(order) = self.sum { order } else { 0 }, vec![]);
        for (board, BoardCases { layout, by_moves, .. }) in self.loops.boards.iter().enumerate() {
            let (offsets, mut now) =
                (layout.offsets(order), layout.first_layer(T::zero(), T::one()));
            let (mut next, mut made) = (now.clone(), 0);
            for &Starts { moves, ref starts } in by_moves {
                for _ in std::mem::replace(&mut made, moves)..moves {
                    match self.sum {
                        Sum::InOrder(_) => layout.step(&offsets, &now, &mut next),
                        Sum::Wide => layout.wide_step(&offsets, &now, &mut next),
                    }
                    std::mem::swap(&mut now, &mut next);
                }
                cases.clear();
                cases.extend(starts.iter().map(|it| [it.1, it.2.error(now[it.0].into())]));
                (self.add)(Errors { board, moves, cases: &cases });
            }
        }
    }
}

impl BoardCases {
    fn new(mut cases: Vec<(Case, f64)>, precision: Precision) -> Self {
        cases.sort_unstable_by_key(|(case, _)| *case);
        let board = cases[0].0.board();
        let layout = Layout::new(board);
        let (offsets, mut now, mut made) = (layout.offsets(0), layout.first_true_layer(), 0);
        let mut next = now.clone();
        let by_moves = cases.chunk_by(|one, other| one.0.moves() == other.0.moves()).map(|same| {
            let moves = same[0].0.moves();
            for _ in std::mem::replace(&mut made, moves)..moves {
                layout.true_step(&offsets, &now, &mut next);
                std::mem::swap(&mut now, &mut next);
            }
            let start = |&(case, weight): &(Case, f64)| {
                let place = layout.place(case.start());
                (place, weight, Chance::new(now[place], precision))
            };
            Starts { moves, starts: same.iter().map(start).collect() }
        });
        Self { by_moves: by_moves.collect(), board, layout }
    }
}

/// The results of `work` on `items`, in their order, from at most `workers` threads.
pub(super) fn in_parallel<Item: Send, Output: Send>(
    items: Vec<Item>,
    workers: usize,
    work: impl Fn(Item) -> Output + Sync,
) -> Vec<Output> {
    let is_limited = workers < rayon::current_num_threads();
    let each = if is_limited { items.len().div_ceil(workers) } else { 1 };
    items.into_par_iter().with_min_len(each).map(|item| in_default_mode(|| work(item))).collect()
}
