//! By how much another order of the eight moves can make errors grow on the cases of a run.
//!
//! The logarithm of an RMS error is close to normal over the orders. If its standard deviation among
//! the plain loops is s, that of the difference between two orders is √2 s. The allowance is
//! exp(t √2 s), where t is Student's quantile for the share of harmless changes that may fail.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, SQRT_2};

use knight_board::{Board, Case};
use knight_judge::Error;
use knight_judge::counting::{Distribution, SMALLEST_END};
use knight_judge::limits::Limits;
use knight_judge::verdict::{Magnitude, Rule};
use knight_machine::{Backend, Cost};

use super::growth::floored_rms;
use crate::yardstick::loops::{self, PlainLoops, Sum};

/// The share of reorderings that may fail by the RMS of a run. The same share may fail by the RMS of
/// any one of its boards. The manual promises 1 in 500 in all.
const FALSE_FAILURES: f64 = 1.0 / 2000.0;
/// On a single board, rare orders lie further out than a normal distribution has them. This much more
/// deviation covers them in simulations. It is divided by the number of boards that a figure is of.
const RARE_ORDERS: f64 = 0.05;
/// To allow for long tails, a standard deviation s is widened to s (1 + `LONG_TAILS` s²). The constant
/// comes from simulations.
const LONG_TAILS: f64 = 3.0;
/// The least allowance, which is for cases on which all orders round alike.
const LEAST: f64 = 1.1;
/// There are as many loops as take this many steps together, within the range `LOOPS`.
const ALL_STEPS: u128 = 1 << 30;
const LOOPS: [u128; 2] = [16, 256];
const STEP_SECONDS: f64 = 0.5e-9;
/// The true chances and the wide sum together take as long as this many plain loops.
const OTHER_LOOPS: f64 = 48.0;
/// The memory for each case, and for each square of a board while a loop runs on it.
const CASE_BYTES: f64 = 128.0;
const SQUARE_BYTES: f64 = 56.0;

/// The factors by which the figures of a run may grow.
#[derive(Clone, Debug)]
pub(crate) struct Allowances {
    pub(crate) whole: f64,
    pub(crate) boards: BTreeMap<Board, f64>,
}

impl Allowances {
    /// Runs plain loops on `cases`, which come with their weights. An RMS of the whole run that is
    /// under `floor` counts as `floor`.
    pub(crate) fn measure(
        cases: Vec<(Case, f64)>,
        floor: f64,
        rule: &Rule,
        limits: Limits,
    ) -> Result<Self, Error> {
        let steps = loops::steps(cases.iter().map(|it| it.0));
        let count = (ALL_STEPS / steps.max(1)).clamp(LOOPS[0], LOOPS[1]) as u64;
        let squares = cases.iter().map(|it| it.0.board().area()).max().unwrap_or(0) as f64;
        let cost = Cost::new(
            steps as f64 * (count as f64 + OTHER_LOOPS) * STEP_SECONDS,
            cases.len() as f64 * CASE_BYTES + squares * SQUARE_BYTES,
        );
        let (slack, strict) = (rule.interface.option("slack", "F"), rule.interface.flag("strict"));
        let what = "some errors have grown over the baseline, and finding out whether another order \
            of the moves explains that";
        limits.admit(what, cost, &format!("gate with {slack} or {strict}"))?;

        let weight: f64 = cases.iter().map(|it| it.1).sum();
        let plain =
            PlainLoops::new(cases.into_iter(), rule.precision, limits.workers(cost.bytes()));
        let backend = Backend::selected().map_err(core_exact::Error::from)?;
        let sums = [Sum::Wide].into_iter().chain((0..count).map(Sum::InOrder));
        let empty = (0.0, vec![Distribution::default(); plain.boards.len()]);
        let found = plain.run(backend, sums, empty, |(squares, histograms), errors| {
            for [weight, error] in errors.cases {
                *squares += weight * error * error;
                histograms[errors.board]
                    .record(Magnitude::new(error.abs().max(SMALLEST_END), 0), 1);
            }
        });

        let boards = plain.boards.len();
        let quantile =
            |figures: usize| student_quantile(FALSE_FAILURES / figures as f64, count - 1);
        let [of_whole, of_each] = [1, boards].map(quantile);
        // Where the orders fall into a few clusters, as on 10×10, the tails are shorter than normal
        // ones. The more loops there are, the less can another order lie outside their range.
        let ranges = 1.0 + (LOOPS[1] as f64 / count as f64 - 1.0) / 16.0;
        let most_per_range = ranges / (of_whole * SQRT_2);
        let of_board = |index: usize| {
            // Where few cases are off by over half a ULP, no loop may have had the bad luck. The
            // deviation therefore includes half the growth from one more case that is 1 ULP off.
            let luck = (3.0 / found[0].1[index].count_over(0.0) as f64).ln_1p() / 4.0;
            let figures = found.iter().map(|it| floored_rms(&it.1[index]));
            allowance(figures, luck.hypot(RARE_ORDERS), of_each, most_per_range)
        };
        let wholes = found.iter().map(|it| (it.0 / weight).sqrt().max(floor));
        Ok(Self {
            whole: allowance(wholes, RARE_ORDERS / boards as f64, of_whole, most_per_range),
            boards: (0..boards).map(|index| (plain.boards[index].board, of_board(index))).collect(),
        })
    }
}

/// The factor by which a figure may grow, rounded up to two decimals. `figures` has its value for the
/// wide sum, and then for each plain loop. The deviation of the loops' logarithms is capped at
/// `most_per_range` times their range, and `luck` is a further, independent deviation.
fn allowance(
    figures: impl Iterator<Item = f64>,
    luck: f64,
    quantile: f64,
    most_per_range: f64,
) -> f64 {
    let logs = Vec::from_iter(figures.map(f64::ln));
    let (wide, plain) = (logs[0], &logs[1..]);
    let mean = plain.iter().sum::<f64>() / plain.len() as f64;
    let squares: f64 = plain.iter().map(|log| (log - mean).powi(2)).sum();
    let [least, most] = [f64::min, f64::max].map(|pick| plain.iter().copied().fold(mean, pick));
    let variance = squares / (plain.len() - 1) as f64;
    // On long walks one error is shared by all squares, and may be near 0 by luck. The fewer
    // independent errors there are, the larger is the variance and the longer are the tails.
    let deviation = variance.sqrt() * (1.0 + LONG_TAILS * variance);
    let deviation = deviation.min((most - least) * most_per_range);
    let reach = quantile * deviation.hypot(luck);
    // On one board, a better sum can have the larger errors by bad luck. It does on 8×8.
    let factor = (reach * SQRT_2).max(wide - mean + reach).exp();
    ((factor * 100.0).ceil() / 100.0).max(LEAST)
}

/// The value that Student's t with `freedom` degrees of freedom exceeds with the chance `tail`.
/// With t = √freedom × tan θ, the density of θ is in proportion to cos θ to the power freedom − 1.
fn student_quantile(tail: f64, freedom: u64) -> f64 {
    const PARTS: u32 = 1 << 14;
    let angles =
        (0..PARTS).rev().map(|part| (f64::from(part) + 0.5) / f64::from(PARTS) * FRAC_PI_2);
    let density = |angle: f64| angle.cos().powi(freedom as i32 - 1);
    let mut left = 2.0 * tail * angles.clone().map(density).sum::<f64>();
    let is_reached = |angle: &f64| {
        left -= density(*angle);
        left <= 0.0
    };
    (freedom as f64).sqrt() * angles.into_iter().find(is_reached).map_or(0.0, f64::tan)
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;

    #[test]
    fn the_quantiles_are_those_of_scipy() {
        for (tail, freedom, known) in
            [(5e-4, 15, 4.07277), (1e-4, 255, 3.77383), (1e-7, 15, 8.98902)]
        {
            let found = student_quantile(tail, freedom);
            assert_relative_eq!(found, known, epsilon = 0.0, max_relative = 1e-3);
        }
    }
}
