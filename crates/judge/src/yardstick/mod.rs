//! How large errors are for no reason: those of the plain loop, in many orders of the eight moves.
//!
//! The orders are fixed, so a yardstick is the same on every machine.

mod drift;
mod plain_loop;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use knight_board::{Board, Case};
use knight_machine::simd::Simd;
use knight_machine::{Backend, Kernel, in_default_mode};
use num_traits::Float;
use rayon::prelude::*;

use crate::claim::Precision;
use crate::counting::Point;
pub(crate) use drift::drift;
use plain_loop::{Chance, Layout};

/// The number of loops that a report's figures are of.
const LOOPS: usize = 64;
/// A gate runs more, because its allowance depends on rare orders.
const GATE_LOOPS: usize = 512;
/// The spread leaves out one pair of loops in this many. The manual promises one false failure in 500,
/// and the factor of ten allows for the luck of the loops.
const RARE_PAIRS: usize = 5000;
/// What a move costs beside its squares.
const STEPS_PER_MOVE: u128 = 32;
/// What it costs to measure the error of one case.
const STEPS_PER_CASE: u128 = 4;

/// How much work a yardstick may take. A *step* is one move of one loop on one square, and takes
/// under a nanosecond.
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
    fn loops(self) -> usize {
        if self == Self::Gate { GATE_LOOPS } else { LOOPS }
    }

    fn most_steps(self) -> u128 {
        [0, 1 << 25, 1 << 29, 1 << 33][self as usize]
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
    /// For a gate, the same sums of the loop that rounds once in each move.
    wide: Option<Vec<[f64; 2]>>,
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
        let backend = Backend::selected().ok()?;
        if !is_cheap(cases.clone().map(|(case, _)| case), effort) {
            return None;
        }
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
        let is_gate = effort == Effort::Gate;
        let orders = (0..effort.loops() as u64).map(Some).chain(is_gate.then_some(None));
        let mut loops = in_parallel(orders.collect(), |order| {
            let mut sums = vec![[0.0; 2]; groups.len()];
            backend.run(OneLoop { boards: &boards, precision, order, sums: &mut sums });
            sums
        });
        Some(Self { groups, wide: loops.pop_if(|_| is_gate), loops })
    }

    /// The least and the largest RMS error among the loops.
    pub fn range(&self) -> [f64; 2] {
        self.range_at([0, u64::MAX])
    }

    /// The same for the cases whose k is between two ends.
    pub fn range_at(&self, moves: [u64; 2]) -> [f64; 2] {
        let each = self.loops[..LOOPS].iter().map(|sums| self.rms_at(sums, moves));
        each.fold([f64::MAX, 0.0], |[least, most], rms| [least.min(rms), most.max(rms)])
    }

    /// The RMS of one loop, on the cases whose k is between two ends.
    fn rms_at(&self, sums: &[[f64; 2]], [first, last]: [u64; 2]) -> f64 {
        let within = self.groups.partition_point(|it| it.0 < Point::key(first))
            ..self.groups.partition_point(|it| it.0 <= last);
        let weight: f64 = self.groups[within.clone()].iter().map(|group| group.1).sum();
        (sums[within].iter().map(|sum| sum[1]).sum::<f64>() / weight.max(1.0)).sqrt()
    }

    /// The largest factor by which the RMS grows from one loop to another, apart from rare pairs.
    /// An RMS under `floor` counts as `floor`.
    pub fn spread(&self, floor: f64) -> f64 {
        let rms = |sums: &Vec<[f64; 2]>| self.rms_at(sums, [0, u64::MAX]).max(floor);
        let each = Vec::from_iter(self.loops.iter().map(rms));
        let growth = |old: f64, new: f64| if new > old { new / old } else { 1.0 };
        let pairs = each.iter().flat_map(|&old| each.iter().map(move |&new| growth(old, new)));
        let mut factors: Vec<f64> = pairs.collect();
        let rare = factors.len() / RARE_PAIRS;
        let spread = *factors.select_nth_unstable_by(rare, |one, other| other.total_cmp(one)).1;
        // On one board, a better sum can have the larger errors by bad luck. It does on 8×8.
        let wide = self.wide.as_ref().map_or(0.0, rms);
        each.iter().map(|&old| growth(old, wide)).fold(spread, f64::max)
    }
}

/// Runs one loop on every board, and adds its errors to `sums`.
struct OneLoop<'a> {
    boards: &'a [BoardCases],
    precision: Precision,
    /// `None` for the loop that rounds once in each move.
    order: Option<u64>,
    sums: &'a mut [[f64; 2]],
}

impl Kernel for OneLoop<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        for board in self.boards {
            match self.precision {
                Precision::F64 => board.add_errors::<f64>(self.order, self.sums),
                Precision::F32 => board.add_errors::<f32>(self.order, self.sums),
            }
        }
    }
}

/// Whether the loops for `cases` take no more than `effort`.
fn is_cheap(cases: impl Iterator<Item = Case>, effort: Effort) -> bool {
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
    let measuring = count as u128 * STEPS_PER_CASE;
    let steps = last_moves.into_iter().map(of_board).fold(measuring, u128::saturating_add);
    (1..=effort.most_cases()).contains(&count)
        && steps <= effort.most_steps() / effort.loops() as u128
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

    #[inline(always)]
    fn add_errors<T: Float + From<f32> + Into<f64>>(
        &self,
        order: Option<u64>,
        sums: &mut [[f64; 2]],
    ) {
        let (offsets, mut now, mut made) = (
            self.layout.offsets(order.unwrap_or(0)),
            self.layout.first_layer(T::zero(), T::one()),
            0,
        );
        let mut next = now.clone();
        for Layer { moves, group, starts } in &self.layers {
            for _ in std::mem::replace(&mut made, *moves)..*moves {
                match order {
                    Some(_) => self.layout.step(&offsets, &now, &mut next),
                    None => self.layout.wide_step(&offsets, &now, &mut next),
                }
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
