//! How large errors are for no reason: those of the plain loop, in many orders of the eight moves.
//!
//! The orders and their number depend on the cases alone, so a yardstick is the same on every machine.

mod drift;
mod plain_loop;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use knight_board::{Board, Case};
use knight_machine::in_default_mode;
use num_traits::Float;
use rayon::prelude::*;

use crate::claim::Precision;
use crate::counting::Point;
pub(crate) use drift::drift;
use plain_loop::{Chance, Layout};

/// There are as many loops as fit in `USUAL_STEPS`, within these limits. Few cases vary the most from
/// one order to the next, and they get the most loops.
const LOOPS: (u64, u64) = (48, 512);
const USUAL_STEPS: u64 = 1 << 24;
/// What a move costs beside its squares.
const STEPS_PER_MOVE: u128 = 32;

/// How much work a yardstick may take. A *step* is one move of one loop on one square, and takes
/// about a nanosecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Effort {
    #[default]
    None,
    /// For results that are judged in milliseconds.
    Quick,
    /// For cases that a program is asked one by one.
    Full,
    /// For a gate that takes its allowance from the yardstick.
    Gate,
}

impl Effort {
    fn most_steps(self) -> u64 {
        [0, 1 << 25, 1 << 28, 1 << 31][self as usize]
    }

    /// The most cases that are listed for a yardstick.
    pub(crate) fn most_cases(self) -> usize {
        [0, 100_000, 1_000_000, 2_000_000][self as usize]
    }
}

#[derive(Debug)]
pub struct Yardstick {
    /// The least k and the weight of each group of cases. Large k share a group, as in a report.
    groups: Vec<(u64, f64)>,
    /// For each loop and each group, the weighted sums of the errors and of their squares.
    loops: Vec<Vec<[f64; 2]>>,
}

/// The cases of one board, by k.
struct BoardCases {
    layout: Layout,
    layers: Vec<Layer>,
}

struct Layer {
    moves: u64,
    group: usize,
    /// The place of each start, its weight and its true chance.
    starts: Vec<(usize, f64, Chance)>,
}

impl Yardstick {
    /// The yardstick for some cases with their weights, unless it takes more than `effort`.
    pub(crate) fn new(
        cases: impl Iterator<Item = (Case, f64)> + Clone,
        precision: Precision,
        effort: Effort,
    ) -> Option<Self> {
        let count = count_loops(cases.clone().map(|(case, _)| case), effort)?;
        let mut weights: BTreeMap<u64, f64> = BTreeMap::new();
        let mut boards: BTreeMap<Board, Vec<(Case, f64)>> = BTreeMap::new();
        for (case, weight) in cases {
            *weights.entry(Point::key(case.moves())).or_default() += weight;
            boards.entry(case.board()).or_default().push((case, weight));
        }
        let groups = Vec::from_iter(weights);
        let boards = in_parallel(boards.into_values().collect(), |cases| {
            BoardCases::new(cases, &groups, precision)
        });
        let loops = in_parallel((0..count).collect(), |order| {
            let mut sums = vec![[0.0; 2]; groups.len()];
            for board in &boards {
                match precision {
                    Precision::F64 => board.add_errors::<f64>(order, &mut sums),
                    Precision::F32 => board.add_errors::<f32>(order, &mut sums),
                }
            }
            sums
        });
        Some(Self { groups, loops })
    }

    /// The least and the largest RMS error among the loops.
    pub fn range(&self) -> [f64; 2] {
        self.range_at([0, u64::MAX])
    }

    /// The same for the cases whose k is between two ends.
    pub fn range_at(&self, [first, last]: [u64; 2]) -> [f64; 2] {
        let within = self.groups.partition_point(|it| it.0 < Point::key(first))
            ..self.groups.partition_point(|it| it.0 <= last);
        let weight: f64 = self.groups[within.clone()].iter().map(|group| group.1).sum();
        let rms = |sums: &Vec<[f64; 2]>| {
            (sums[within.clone()].iter().map(|sum| sum[1]).sum::<f64>() / weight.max(1.0)).sqrt()
        };
        self.loops
            .iter()
            .map(rms)
            .fold([f64::MAX, 0.0], |[least, most], rms| [least.min(rms), most.max(rms)])
    }

    /// The largest RMS over the least. An RMS under `floor` counts as `floor`.
    pub fn spread(&self, floor: f64) -> f64 {
        let [least, most] = self.range().map(|rms| rms.max(floor));
        if least == most { 1.0 } else { most / least }
    }
}

/// The number of loops for `cases`, unless they take more than `effort`.
fn count_loops(cases: impl Iterator<Item = Case>, effort: Effort) -> Option<u64> {
    let (mut last_moves, mut count): (BTreeMap<Board, u64>, usize) = Default::default();
    for case in cases {
        let last = last_moves.entry(case.board()).or_default();
        (*last, count) = (case.moves().max(*last), count + 1);
    }
    let of_board = |(board, moves): (Board, u64)| {
        // Setting a board up takes as long as several moves. That also keeps its memory small.
        let places = board.area() + 2 * u128::from(board.rows()) + STEPS_PER_MOVE;
        places.saturating_mul(u128::from(moves) + 4)
    };
    let steps =
        u64::try_from(last_moves.into_iter().map(of_board).fold(0, u128::saturating_add)).ok()?;
    let loops = USUAL_STEPS.checked_div(steps)?.clamp(LOOPS.0, LOOPS.1);
    (count <= effort.most_cases() && steps <= effort.most_steps() / loops).then_some(loops)
}

impl BoardCases {
    fn new(mut cases: Vec<(Case, f64)>, groups: &[(u64, f64)], precision: Precision) -> Self {
        cases.sort_by_key(|(case, _)| (case.moves(), case.start()));
        let layout = Layout::new(cases[0].0.board());
        let (offsets, mut now, mut made) = (layout.offsets(0), layout.first_true_layer(), 0);
        let mut next = now.clone();
        let layers = cases.chunk_by(|one, other| one.0.moves() == other.0.moves()).map(|same| {
            let moves = same[0].0.moves();
            for _ in std::mem::replace(&mut made, moves)..moves {
                layout.true_step(&offsets, &now, &mut next);
                std::mem::swap(&mut now, &mut next);
            }
            let start = |&(case, weight): &(Case, f64)| {
                let place = layout.place(case.start());
                (place, weight, Chance::new(now[place], precision))
            };
            let group = groups.partition_point(|group| group.0 < Point::key(moves));
            Layer { moves, group, starts: same.iter().map(start).collect() }
        });
        Self { layers: layers.collect(), layout }
    }

    fn add_errors<T: Float + From<f32> + Into<f64>>(&self, order: u64, sums: &mut [[f64; 2]]) {
        let (offsets, mut now, mut made) =
            (self.layout.offsets(order), self.layout.first_layer(T::zero(), T::one()), 0);
        let mut next = now.clone();
        for Layer { moves, group, starts } in &self.layers {
            for _ in std::mem::replace(&mut made, *moves)..*moves {
                self.layout.step(&offsets, &now, &mut next);
                std::mem::swap(&mut now, &mut next);
            }
            sums[*group] =
                starts.iter().fold(sums[*group], |[sum, squares], &(place, weight, chance)| {
                    let error = chance.error(now[place].into());
                    [sum + weight * error, squares + weight * error * error]
                });
        }
    }
}

/// The results of `work` on `items`, in their order.
fn in_parallel<Item: Send, Output: Send>(
    items: Vec<Item>,
    work: impl Fn(Item) -> Output + Sync,
) -> Vec<Output> {
    items.into_par_iter().map(|item| in_default_mode(|| work(item))).collect()
}
