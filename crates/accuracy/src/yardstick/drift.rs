//! Finds a drift: a signed error that grows in step with the number of moves.

use super::Yardstick;
use crate::summary::Summary;

/// The slopes that count as a drift, in ULPs for each move. A rounding that always goes one way adds
/// about a quarter of a ULP. The eight roundings of a move cannot add more than the upper limit.
const SLOPES: std::ops::RangeInclusive<f64> = 0.08..=16.0;
/// A drift is this many times as steep as that of any plain loop on the same cases.
const TIMES_PLAIN: f64 = 3.0;
/// It is also this many times its own standard error.
const STANDARD_ERRORS: f64 = 8.0;
const FEWEST_POINTS: f64 = 5.0;

/// The drift of a run's errors in ULPs for each move, if they have one.
pub fn drift(summary: &Summary, yardstick: Option<&Yardstick>) -> Option<f64> {
    let points = summary.curve.iter().zip(&summary.by_moves);
    let points = points.filter_map(|(point, average)| {
        average.map(|it| [point.moves[0] as f64, it.mean, it.weight])
    });
    Line::through(&points.collect::<Vec<_>>()).drift(yardstick)
}

/// The weighted least-squares line through the mean error at each k.
pub(super) struct Line {
    slope: f64,
    /// The mean k and the mean error, which the line goes through.
    centre: [f64; 2],
    standard_error: f64,
}

impl Line {
    /// Each point is a k, its mean error and its weight.
    pub(super) fn through(points: &[[f64; 3]]) -> Self {
        let weight: f64 = points.iter().map(|point| point[2]).sum();
        let mean = |of: &dyn Fn(&[f64; 3]) -> f64| {
            points.iter().map(|it| of(it) * (it[2] / weight)).sum::<f64>()
        };
        let centre = [mean(&|it| it[0]), mean(&|it| it[1])];
        let spread = mean(&|it| (it[0] - centre[0]).powi(2));
        let slope = mean(&|it| (it[0] - centre[0]) * (it[1] - centre[1])) / spread;
        let residual = mean(&|it| (it[1] - centre[1] - slope * (it[0] - centre[0])).powi(2));
        // Points of unequal weights tell as much as this many of equal weight (Kish, 1965).
        let count = weight / mean(&|it| it[2]);
        let variance = if count.round() < FEWEST_POINTS {
            f64::INFINITY
        } else {
            residual / spread / (count - 2.0)
        };
        Self { slope, centre, standard_error: variance.sqrt() }
    }

    pub(super) fn drift(&self, yardstick: Option<&Yardstick>) -> Option<f64> {
        let steepness = self.slope.abs();
        // A drift begins at k = 0, so it accounts for most of the mean error.
        let share_of_mean = self.slope * self.centre[0] / self.centre[1];
        let is_drift = SLOPES.contains(&steepness)
            && (0.5..=2.0).contains(&share_of_mean)
            && steepness > STANDARD_ERRORS * self.standard_error
            && yardstick.is_none_or(|plain| steepness > TIMES_PLAIN * plain.steepest_slope());
        is_drift.then_some(self.slope)
    }
}

impl Yardstick {
    fn steepest_slope(&self) -> f64 {
        let slope = |sums: &Vec<[f64; 2]>| {
            let points = self
                .points
                .iter()
                .zip(sums)
                .map(|(&(moves, weight), sum)| [moves as f64, sum[0] / weight, weight]);
            Line::through(&points.collect::<Vec<_>>()).slope.abs()
        };
        self.loops.iter().map(slope).fold(0.0, f64::max)
    }
}
