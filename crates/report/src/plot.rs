//! Errors against the number of moves, on a logarithmic axis.

use knight_accuracy::summary::{Average, Summary};
use knight_accuracy::yardstick::Yardstick;
use knight_judge::counting::Point;
use knight_judge::verdict::Magnitude;
use knight_judge::wording::count;

use super::svg::{END, MIDDLE, START, Svg};

/// Where the counts differ from one k to the next, about this many points are drawn.
const POOLS: u64 = 10;
/// The fewest cases in such a point, and enough for one however many cases there are.
const POOL_CASES: (u64, u64) = (20, 400);
/// The axis reaches down to 0.01 ULP, or three decades below its top, if any error is that small.
const LOWEST_DECADE: f64 = -2.0;
/// The height of the strip above the axis in which infinite errors are marked.
const INFINITE_STRIP: f64 = 22.0;

/// The errors in ULPs of the cases with one k, or with some neighbouring k.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Errors {
    pub(crate) moves: f64,
    /// The least and the most moves.
    pub(crate) ends: [u64; 2],
    /// The number of finite errors, which `rms` and `worst` are of.
    pub(crate) finite: u64,
    /// The number of cases that those stand for.
    pub(crate) weight: f64,
    pub(crate) infinite: u64,
    pub(crate) rms: f64,
    pub(crate) worst: f64,
}

impl Errors {
    pub(crate) fn series(summary: &Summary) -> Vec<Self> {
        let of = |(Point { moves, errors, .. }, average): (&Point, &Option<Average>)| Self {
            moves: (moves[0] as f64).midpoint(moves[1] as f64),
            ends: *moves,
            finite: errors.finite,
            weight: average.map_or(0.0, |it| it.weight),
            infinite: errors.infinite,
            rms: average.map_or(0.0, |it| it.rms.saturated()),
            worst: errors.worst().map_or(0.0, Magnitude::saturated),
        };
        summary.curve.iter().zip(&summary.by_moves).map(of).collect()
    }
}

/// Pools neighbouring k, unless every k has as many cases, as it has in a whole range. A few cases
/// say more about their boards than about their k. Exact results are kept apart from the others.
pub(crate) fn pooled(series: &[Errors]) -> Vec<Errors> {
    let cases = |point: &Errors| point.finite + point.infinite;
    if series
        .iter()
        .all(|point| cases(point) == cases(&series[0]) && point.weight == point.finite as f64)
    {
        return series.to_vec();
    }
    let (exact, rest) =
        series.split_at(series.iter().take_while(|point| point.worst == 0.0).count());
    let all: u64 = rest.iter().map(|point| point.finite).sum();
    let mut left: f64 = rest.iter().map(|point| point.weight).sum();
    let most_cases = if left > all as f64 { u64::MAX } else { POOL_CASES.1 };
    let least = (all / POOLS).clamp(POOL_CASES.0, most_cases) as f64 * left / all as f64;
    let mut pools = exact.to_vec();
    for point in rest.iter().filter(|point| point.finite > 0) {
        match pools[exact.len()..].last_mut().filter(|pool| pool.weight < least || left < least) {
            Some(pool) => {
                let share = point.weight / (pool.weight + point.weight);
                pool.moves += share * (point.moves - pool.moves);
                pool.rms = (pool.rms * (1.0 - share).sqrt()).hypot(point.rms * share.sqrt());
                (pool.worst, pool.ends[1]) = (pool.worst.max(point.worst), point.ends[1]);
                (pool.finite, pool.weight) =
                    (pool.finite + point.finite, pool.weight + point.weight);
            }
            None => pools.push(*point),
        }
        left -= point.weight;
    }
    pools
}

/// The range of the RMS of plain loops, at the k of each of `pools`.
pub(crate) fn band(yardstick: &Yardstick, pools: &[Errors]) -> Vec<(f64, [f64; 2])> {
    let ranges = pools.iter().map(|pool| (pool.moves, yardstick.range_at(pool.ends)));
    ranges.filter(|(_, range)| range[1] > 0.0).collect()
}

/// The axes of a plot, once they are drawn.
pub(crate) struct Plot {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
    moves: [f64; 2],
    decades: [f64; 2],
}

impl Plot {
    /// Draws axes in the box `[left, top, right, bottom]` that hold every k of `all`, and `values`.
    pub(crate) fn new(
        svg: &mut Svg,
        [left, top, right, bottom]: [f64; 4],
        all: &[Errors],
        values: &[f64],
        label: &str,
    ) -> Self {
        let shown = || {
            values
                .iter()
                .filter(|&&value| value > 0.0)
                .map(|value| value.clamp(f64::MIN_POSITIVE, f64::MAX).log10())
        };
        let (least, most) =
            (shown().reduce(f64::min).unwrap_or(-1.0), shown().reduce(f64::max).unwrap_or(0.0));
        let ticks = error_ticks(least.max(LOWEST_DECADE.min(most.ceil() - 3.0)), most);
        let [low, high] = [ticks[0], ticks[ticks.len() - 1]].map(f64::log10);
        let has_infinite = all.iter().any(|point| point.infinite > 0);
        let last = all.iter().map(|point| point.moves).fold(1.0, f64::max);
        let first = all.iter().map(|point| point.moves).fold(last, f64::min);
        let moves =
            [if first > last / 2.0 { first - (last - first).max(1.0) / 10.0 } else { 0.0 }, last];
        let axis_top = top + if has_infinite { INFINITE_STRIP } else { 0.0 };
        let plot = Self { left, right, top: axis_top, bottom, moves, decades: [low, high] };

        for &tick in &ticks {
            let text =
                if (1e-3..1e4).contains(&tick) { tick.to_string() } else { format!("{tick:.0e}") };
            let sign = if tick == ticks[0] && least < low { "≤ " } else { "" };
            svg.line(&[(left, plot.y(tick)), (right, plot.y(tick))], "grid");
            svg.text((left - 8.0, plot.y(tick) + 4.0), END, &format!("{sign}{text}"));
        }
        if has_infinite {
            svg.text((left - 8.0, top + 4.0), END, "infinite");
        }
        let (span, steps) = (
            moves[1] - moves[0],
            (0..19).flat_map(|power| [1, 2, 5].map(|lead| lead * 10u64.pow(power))),
        );
        let step = steps.into_iter().find(|&step| span / step as f64 <= 6.0).unwrap_or(u64::MAX);
        let ticks = (moves[0].ceil() as u64).div_ceil(step)..=last as u64 / step;
        for tick in ticks.take(8).map(|tick| tick * step) {
            let text = if last < 1e6 || tick == 0 { count(tick) } else { format!("{tick:e}") };
            svg.text((plot.x(tick as f64), bottom + 18.0), MIDDLE, &text);
        }
        svg.text(
            ((left + right) / 2.0, bottom + 36.0),
            MIDDLE,
            "moves, k (errors of 0 are not drawn)",
        );
        let middle = (top + bottom) / 2.0;
        svg.text((24.0, middle), &format!("{MIDDLE} transform=\"rotate(-90 24 {middle})\""), label);
        plot
    }

    fn x(&self, moves: f64) -> f64 {
        let span = (self.moves[1] - self.moves[0]).max(1.0);
        self.left + (moves - self.moves[0]) / span * (self.right - self.left)
    }

    fn y(&self, value: f64) -> f64 {
        let [low, high] = self.decades;
        self.bottom
            - (value.log10().clamp(low, high) - low) / (high - low) * (self.bottom - self.top)
    }

    /// A line through `points` of k and a value, with a gap where the value is 0.
    pub(crate) fn line(
        &self,
        svg: &mut Svg,
        points: impl Iterator<Item = (f64, f64)>,
        class: &str,
    ) {
        for run in points.collect::<Vec<_>>().split(|(_, value)| *value == 0.0) {
            let run: Vec<_> =
                run.iter().map(|&(moves, value)| (self.x(moves), self.y(value))).collect();
            svg.line(&run, class);
        }
    }

    /// Shades the area between the two values at each k.
    pub(crate) fn band(&self, svg: &mut Svg, band: &[(f64, [f64; 2])]) {
        let edge = |side: usize| {
            band.iter().map(move |(moves, ends)| (self.x(*moves), self.y(ends[side])))
        };
        svg.line(&edge(0).chain(edge(1).rev()).collect::<Vec<_>>(), "band");
    }

    /// A level line at `value`.
    pub(crate) fn level(&self, svg: &mut Svg, value: f64, class: &str) {
        self.line(svg, self.moves.into_iter().map(|moves| (moves, value)), class);
    }

    /// A cross above the axis at each k that has an infinite error.
    pub(crate) fn mark_infinite(&self, svg: &mut Svg, series: &[Errors], class: &str) {
        for point in series.iter().filter(|point| point.infinite > 0) {
            let (x, y) = (self.x(point.moves), self.top - INFINITE_STRIP);
            let cross = [
                (x - 3.0, y - 3.0),
                (x + 3.0, y + 3.0),
                (x, y),
                (x - 3.0, y + 3.0),
                (x + 3.0, y - 3.0),
            ];
            svg.line(&cross, &format!("{class} cross"));
        }
    }
}

/// At least two round numbers, ascending, that reach from 10^`least` to 10^`most`.
fn error_ticks(least: f64, most: f64) -> Vec<f64> {
    let leads: &[u8] = if most - least <= 3.0 { &[1, 2, 5] } else { &[1] };
    let step = ((most - least) / 8.0).ceil().max(1.0) as usize;
    let decades = (least.floor() as i32..).step_by(step);
    let round = decades.flat_map(|decade| {
        leads.iter().filter_map(move |lead| format!("{lead}e{decade}").parse().ok())
    });
    let mut ticks: Vec<f64> = Vec::new();
    for tick in round.map(|tick: f64| tick.min(f64::MAX)) {
        if tick.log10() <= least {
            ticks.clear();
        }
        ticks.push(tick);
        if tick == f64::MAX || ticks.len() > 1 && tick.log10() >= most {
            break;
        }
    }
    if ticks.len() == 1 { vec![1e307, f64::MAX] } else { ticks }
}

/// One entry of a legend.
pub(crate) fn legend(svg: &mut Svg, (left, top): (f64, f64), class: &str, label: &str) {
    svg.line(&[(left, top - 4.0), (left + 30.0, top - 4.0)], class);
    svg.text((left + 38.0, top), START, label);
}

pub(crate) fn band_legend(svg: &mut Svg, (left, top): (f64, f64), label: &str) {
    svg.rect((left, top - 9.0), (30.0, 10.0), "class=\"band\"");
    svg.text((left + 38.0, top), START, label);
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;

    #[test]
    fn pools_keep_every_case_and_the_whole_rms() {
        let point = |k: u64| {
            let error = if k < 18 { 0.0 } else { (k % 7) as f64 };
            Errors {
                moves: k as f64,
                ends: [k; 2],
                weight: (1 + k % 3) as f64,
                finite: 1 + k % 3,
                infinite: 0,
                rms: error,
                worst: error,
            }
        };
        let series: Vec<Errors> = (0..=100).map(point).collect();
        let squares = |series: &[Errors]| {
            series.iter().map(|point| point.rms.powi(2) * point.finite as f64).sum::<f64>()
        };
        let pools = pooled(&series);
        assert_relative_eq!(squares(&pools), squares(&series), epsilon = 0.0, max_relative = 1e-12);
        assert!(pools[18..].iter().all(|pool| pool.finite >= 20 && pool.worst == 6.0), "{pools:?}");
        let whole: Vec<Errors> =
            series.iter().map(|point| Errors { finite: 9, weight: 9.0, ..*point }).collect();
        assert_eq!(pooled(&whole), whole);
    }
}
