//! The SVG report: the error against k beside the proven bound, and the histogram of ULP errors.

use knight_judge::counting::Point;
use knight_judge::report::escape::shortened;
use knight_judge::report::{RunReport, phrases};
use knight_judge::wording::count;

use super::svg::{END, MIDDLE, START, Svg};

const TOP: f64 = 100.0;
const BOTTOM: f64 = 330.0;
const CURVE_LEFT: f64 = 64.0;
const CURVE_RIGHT: f64 = 510.0;
const BARS_LEFT: f64 = 610.0;
const BARS_WIDTH: f64 = 190.0;
/// The size of a line of remarks, and how many are shown.
const LINE_HEIGHT: f64 = 16.0;
const LINE_LENGTH: usize = 125;
const MOST_LINES: usize = 20;
/// Relative errors outside these powers of ten are drawn at the edge.
const DECADES: (f64, f64) = (-20.0, 2.0);

pub(crate) fn render(report: &RunReport) -> String {
    let remarks = remark_lines(report);
    let height = 380.0 + LINE_HEIGHT * remarks.len() as f64;
    let mut svg = Svg::new(
        880.0,
        height,
        &format!("Rounding error of {}", shortened(&report.subject.name, 70)),
    );
    let verdict =
        format!("{}: {}", report.outcome().name().to_uppercase(), phrases::verdict(report));
    svg.text((20.0, 48.0), START, &verdict);
    curve(&mut svg, &report.summary.curve);
    histogram(&mut svg, report);
    for (line, remark) in remarks.iter().enumerate() {
        svg.text((20.0, 384.0 + LINE_HEIGHT * line as f64), START, remark);
    }
    svg.finish()
}

/// The remarks and errors, cut into lines that fit the picture.
fn remark_lines(report: &RunReport) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for remark in phrases::remarks(report).iter().chain(&report.errors) {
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

fn curve(svg: &mut Svg, points: &[Point]) {
    for (left, class, label) in
        [(20.0, "error", "largest relative error"), (200.0, "bound", "proven bound")]
    {
        svg.line(&[(left, TOP - 24.0), (left + 26.0, TOP - 24.0)], class);
        svg.text((left + 34.0, TOP - 20.0), START, label);
    }
    let worst =
        |point: &Point| point.errors.worst().map_or(0.0, |ulps| ulps.to_f64() * f64::EPSILON);
    let decade = |value: f64| value.log10().clamp(DECADES.0, DECADES.1);
    let shown = || {
        points
            .iter()
            .flat_map(|point| [worst(point), point.bound])
            .filter(|&value| value > 0.0)
            .map(decade)
    };
    let low = shown().reduce(f64::min).unwrap_or(-17.0).floor();
    let high = shown().reduce(f64::max).unwrap_or(-15.0).ceil().max(low + 1.0);
    let y = |decade: f64| BOTTOM - (decade - low) / (high - low) * (BOTTOM - TOP);
    for decade in
        (low as i32..=high as i32).step_by(((high - low) / 8.0).ceil() as usize).map(f64::from)
    {
        svg.line(&[(CURVE_LEFT, y(decade)), (CURVE_RIGHT, y(decade))], "grid");
        svg.text((CURVE_LEFT - 8.0, y(decade) + 4.0), END, &format!("1e{decade}"));
    }

    let most = points.last().map_or(1, |point| point.moves[1]).max(1);
    let x = |moves: u64| CURVE_LEFT + moves as f64 / most as f64 * (CURVE_RIGHT - CURVE_LEFT);
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|lead| lead * 10u64.pow(power)));
    let step = steps.into_iter().find(|step| most / step <= 6).unwrap_or(most);
    for moves in (0..=most / step).map(|tick| tick * step) {
        let label =
            if most < 1_000_000 || moves == 0 { count(moves) } else { format!("{moves:e}") };
        svg.text((x(moves), BOTTOM + 18.0), MIDDLE, &label);
    }
    svg.text(
        ((CURVE_LEFT + CURVE_RIGHT) / 2.0, BOTTOM + 36.0),
        MIDDLE,
        "moves, k (errors of 0 and excused underflow are not drawn)",
    );

    for class in ["bound", "error"] {
        let value = |point: &Point| if class == "bound" { point.bound } else { worst(point) };
        for run in points.split(|point| value(point) == 0.0) {
            svg.line(
                &run.iter()
                    .map(|point| (x(point.moves[0]), y(decade(value(point)))))
                    .collect::<Vec<_>>(),
                class,
            );
        }
    }
}

fn histogram(svg: &mut Svg, report: &RunReport) {
    svg.text((BARS_LEFT - 50.0, TOP - 20.0), START, "cases by error in ULPs");
    let bins: Vec<(String, u64)> = phrases::bins(report).collect();
    let tallest = bins.iter().map(|(_, cases)| *cases).max().unwrap_or(1) as f64;
    let pitch = (BOTTOM - TOP) / bins.len().max(6) as f64;
    for (index, (label, cases)) in bins.iter().enumerate() {
        let middle = TOP + (index as f64 + 0.5) * pitch;
        let width = if *cases == 0 { 0.0 } else { (*cases as f64 / tallest * BARS_WIDTH).max(1.0) };
        svg.rect((BARS_LEFT, middle - 0.35 * pitch), (width, 0.7 * pitch), "class=\"bar\"");
        svg.text((BARS_LEFT - 8.0, middle + 4.0), END, label);
        svg.text((BARS_LEFT + width + 6.0, middle + 4.0), START, &count(*cases));
    }
}
