//! The SVG report: the errors against k beside the proven bound, and their histogram. A gated run
//! has the errors of its baseline in both. One board at one k is drawn in place of the curve.

use knight_accuracy::baseline::Totals;
use knight_judge::counting::BINS;
use knight_judge::wording::count;

use super::error_map;
use super::plot::{Errors, Plot, band, band_legend, legend, pooled};
use super::svg::{END, START, Svg};
use crate::escape::shortened;
use crate::{RunReport, facts, gate, phrases};

const TOP: f64 = 128.0;
const BOTTOM: f64 = 346.0;
const CURVE_LEFT: f64 = 84.0;
const CURVE_RIGHT: f64 = 510.0;
const BARS_LEFT: f64 = 610.0;
const BARS_WIDTH: f64 = 140.0;
/// The size of a line of remarks, and how many are shown.
const LINE_HEIGHT: f64 = 16.0;
const LINE_LENGTH: usize = 125;
const MOST_LINES: usize = 20;

pub fn render(report: &RunReport) -> String {
    let remarks = remark_lines(report);
    let (board, subject) = (report.board_errors.as_deref(), &report.subject);
    let map = board.map(|errors| (error_map::layout(errors, subject, TOP - 4.0), errors));
    let bottom = map.iter().fold(396.0, |least: f64, (map, _)| least.max(map.bottom()));
    let height = bottom + LINE_HEIGHT * remarks.len() as f64;
    let mut svg = Svg::new(
        880.0,
        height,
        &format!("Rounding error of {}", shortened(&report.subject.name, 70)),
    );
    let verdict =
        format!("{}: {}", report.outcome().name().to_uppercase(), phrases::verdict(report));
    let figures = gate::remarks(report).into_iter().next().or(facts::rms_sentence(report));
    svg.text((20.0, 48.0), START, &figures.unwrap_or_default());
    svg.text((20.0, 64.0), START, &verdict);
    match map {
        Some((map, errors)) => error_map::draw(&mut svg, &map, errors, subject),
        None => curve(&mut svg, report),
    }
    histogram(&mut svg, report);
    for (line, remark) in remarks.iter().enumerate() {
        svg.text((20.0, bottom + 8.0 + LINE_HEIGHT * line as f64), START, remark);
    }
    svg.finish()
}

/// The remarks and errors, cut into lines that fit the picture.
fn remark_lines(report: &RunReport) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for remark in
        gate::remarks(report).iter().skip(1).chain(&phrases::remarks(report)).chain(&report.errors)
    {
        lines.push(String::new());
        for word in remark.split(' ') {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() <= LINE_LENGTH => {
                    *line += &format!("{word} ")
                }
                _ => lines.push(shortened(word, LINE_LENGTH) + " "),
            }
        }
    }
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES.., ["... and more; the text report has them all".to_owned()]);
    }
    lines
}

fn curve(svg: &mut Svg, report: &RunReport) {
    let curve = &report.summary.curve;
    let series = Errors::series(&report.summary);
    let pools = pooled(&series);
    let before = report.gate.as_ref().map(|gate| &gate.before);
    let old_worst = before.map(|before| before.worst.saturated());
    // A relative error of u is at most 1 ULP. Each k is given the largest bound up to that k, so that
    // the boards of a sample do not show. A gate or a tolerance decides in place of the bound.
    let units = 2f64.powi(report.subject.rule.precision.bits() as i32);
    let has_bound = before.is_none() && !report.subject.rule.tolerances.are_given();
    let bounds: Vec<(f64, f64)> = curve
        .iter()
        .filter(|_| has_bound)
        .scan(0.0, |most: &mut f64, point| {
            *most = most.max(point.bound * units);
            Some(((point.moves[0] as f64).midpoint(point.moves[1] as f64), *most))
        })
        .collect();

    let band = report.yardstick.as_ref().map_or(Vec::new(), |plain| band(plain, &pools));
    let drawn = pools
        .iter()
        .flat_map(|pool| [pool.rms, pool.worst])
        .chain(old_worst)
        .chain(band.iter().map(|(_, range)| range[1]));
    let values: Vec<f64> = drawn.chain(bounds.iter().map(|bound| bound.1)).collect();
    let label = format!("error in ULPs of {}", report.subject.rule.precision.name());
    let plot = Plot::new(svg, [CURVE_LEFT, TOP, CURVE_RIGHT, BOTTOM], &series, &values, &label);
    let lines = [
        (true, (20.0, 90.0), "line c1", "worst"),
        (true, (20.0, 108.0), "line c0", "RMS"),
        (has_bound, (130.0, 90.0), "line grey d1", "proven bound"),
        (old_worst.is_some(), (130.0, 90.0), "line c1 d1", "the baseline's worst over all k"),
    ];
    lines
        .iter()
        .filter(|line| line.0)
        .for_each(|&(_, at, class, label)| legend(svg, at, class, label));
    if pools.len() < series.len() {
        svg.text((CURVE_RIGHT, 108.0), END, "neighbouring k are pooled");
    }
    if !band.is_empty() {
        band_legend(svg, (130.0, 108.0), "RMS of plain loops");
    }
    plot.band(svg, &band);
    plot.line(svg, bounds.into_iter(), "line grey d1");
    old_worst.into_iter().for_each(|worst| plot.level(svg, worst, "line c1 d1"));
    plot.line(svg, pools.iter().map(|pool| (pool.moves, pool.worst)), "line c1");
    plot.line(svg, pools.iter().map(|pool| (pool.moves, pool.rms)), "line c0");
    plot.mark_infinite(svg, &series, "line c1");
}

/// The baseline's counts in the bins of a report. It counts exact results with those up to 0.5 ULP.
fn old_bins(before: &Totals) -> [u64; BINS] {
    let mut bins = [0; BINS];
    for (end, cases) in before.bins() {
        let holds = |&bin: &usize| phrases::bin_end(bin).is_none_or(|most| end <= most);
        bins[(0..BINS).find(holds).unwrap_or(BINS - 1)] += cases;
    }
    bins
}

fn histogram(svg: &mut Svg, report: &RunReport) {
    let (mut now, infinite) = (report.summary.histogram, report.summary.errors.infinite);
    now[BINS - 1] -= infinite;
    let old = report.gate.as_ref().map(|gate| old_bins(&gate.before));
    let old = old.filter(|old| *old != [0; BINS]);
    if old.is_some() {
        now[1] += std::mem::take(&mut now[0]);
    }
    let title = if old.is_some() {
        "cases by error in ULPs; the baseline's in grey"
    } else {
        "cases by error in ULPs"
    };
    svg.text((BARS_LEFT - 50.0, 108.0), START, title);
    let counts = |bin: usize| [Some(now[bin]), old.map(|old| old[bin])];
    let used = (0..BINS).rposition(|bin| counts(bin).iter().flatten().any(|&cases| cases > 0));
    let bins = (usize::from(old.is_some())..used.map_or(0, |last| last + 1))
        .map(|bin| (phrases::bin_label(bin), counts(bin)));
    let rows: Vec<_> = bins
        .chain((infinite > 0).then(|| ("infinite".to_owned(), [Some(infinite), None])))
        .collect();
    let tallest = rows.iter().flat_map(|row| row.1).flatten().max().unwrap_or(1) as f64;
    let pitch = (BOTTOM - TOP + 20.0) / rows.len().max(6) as f64;
    for (index, (label, [now, old])) in rows.iter().enumerate() {
        let middle = TOP + (index as f64 + 0.3) * pitch;
        let width = |cases: u64| {
            if cases == 0 { 0.0 } else { (cases as f64 / tallest * BARS_WIDTH).max(1.0) }
        };
        let height = pitch * if old.is_some() { 0.35 } else { 0.7 };
        let (now, top) = (now.unwrap_or(0), middle - 0.35 * pitch);
        svg.rect((BARS_LEFT, top), (width(now), height), "class=\"bar\"");
        old.iter().for_each(|&old| {
            svg.rect((BARS_LEFT, top + height), (width(old), height), "class=\"old\"")
        });
        svg.text((BARS_LEFT - 8.0, middle + 4.0), END, label);
        let was = old.map(|old| format!(", was {}", count(old))).unwrap_or_default();
        svg.text(
            (BARS_LEFT + width(now.max(old.unwrap_or(0))) + 6.0, middle + 4.0),
            START,
            &(count(now) + &was),
        );
    }
}
