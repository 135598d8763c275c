//! How large errors ordinarily are: those of the plain loop, in many orders of the eight moves.
//!
//! The orders are fixed, so a yardstick is the same on every machine.

mod drift;
pub(crate) mod loops;
mod plain_loop;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::BTreeMap;

use knight_board::Case;
use knight_machine::Backend;

pub use drift::drift;
use knight_judge::claim::Precision;
use knight_judge::counting::Point;
use loops::{PlainLoops, Sum};

const LOOPS: u64 = 64;

/// How much work a yardstick may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Effort {
    #[default]
    None,
    /// For results that are judged in milliseconds.
    Quick,
    /// For cases that a program is asked one by one.
    Full,
}

impl Effort {
    /// The most [`loops::steps`] of one loop.
    fn most_steps(self) -> u128 {
        [0, 1 << 19, 1 << 23][self as usize]
    }

    pub fn most_cases(self) -> usize {
        [0, 100_000, 1_000_000][self as usize]
    }
}

#[derive(Debug)]
pub struct Yardstick {
    /// The least k and the weight of the cases at each [`Point`] of a report.
    points: Vec<(u64, f64)>,
    /// For each loop and each point, the weighted sums of the errors and of their squares.
    loops: Vec<Vec<[f64; 2]>>,
}

impl Yardstick {
    /// The yardstick for some cases with their weights, unless it takes more than `effort`.
    pub fn new(
        cases: impl Iterator<Item = (Case, f64)> + Clone,
        precision: Precision,
        effort: Effort,
    ) -> Option<Self> {
        let backend = Backend::selected().ok()?;
        if !(1..=effort.most_cases()).contains(&cases.clone().take(effort.most_cases() + 1).count())
            || loops::steps(cases.clone().map(|(case, _)| case)) > effort.most_steps()
        {
            return None;
        }
        let mut weights: BTreeMap<u64, f64> = BTreeMap::new();
        let weigh = |(case, weight): &(Case, f64)| {
            *weights.entry(Point::key(case.moves())).or_default() += weight;
        };
        let plain = PlainLoops::new(cases.inspect(weigh), precision, usize::MAX);
        let points = Vec::from_iter(weights);
        let (orders, empty) = ((0..LOOPS).map(Sum::InOrder), vec![[0.0; 2]; points.len()]);
        let loops = plain.run(backend, orders, empty, |sums, errors| {
            let sums = &mut sums[points.partition_point(|it| it.0 < Point::key(errors.moves))];
            *sums = errors.cases.iter().fold(*sums, |[sum, squares], [weight, error]| {
                [sum + weight * error, squares + weight * error * error]
            });
        });
        Some(Self { points, loops })
    }

    /// The least and the largest RMS error among the loops.
    pub fn range(&self) -> [f64; 2] {
        self.range_at([0, u64::MAX])
    }

    /// The same for the cases whose k is between two ends.
    pub fn range_at(&self, [first, last]: [u64; 2]) -> [f64; 2] {
        let within = self.points.partition_point(|it| it.0 < Point::key(first))
            ..self.points.partition_point(|it| it.0 <= last);
        let weight: f64 = self.points[within.clone()].iter().map(|point| point.1).sum();
        let squares = self.loops.iter().map(|sums| sums[within.clone()].iter().map(|sum| sum[1]));
        let each = squares.map(|squares| (squares.sum::<f64>() / weight.max(1.0)).sqrt());
        each.fold([f64::MAX, 0.0], |[least, most], rms| [least.min(rms), most.max(rms)])
    }

    /// The largest factor between the RMS errors of two loops. An RMS under `floor` counts as `floor`.
    pub fn spread(&self, floor: f64) -> f64 {
        let [least, most] = self.range().map(|rms| rms.max(floor));
        if most > least { most / least } else { 1.0 }
    }
}
