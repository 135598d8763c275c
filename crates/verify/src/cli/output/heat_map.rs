//! A chance for each square of a board, as a grid of numbers or as a picture.

use core_f64::Scaled;
use knight_judge::claim::wide_text;
use knight_sources::methods::Map;

use crate::output::svg::{END, MIDDLE, START, Svg};

/// Five stops of the viridis scale (Smith and van der Walt, CC0), whose lightness rises evenly.
const STOPS: [[f64; 3]; 5] = [
    [68.0, 1.0, 84.0],
    [59.0, 82.0, 139.0],
    [33.0, 145.0, 140.0],
    [94.0, 201.0, 98.0],
    [253.0, 231.0, 37.0],
];
/// Chances further apart than this many decades are coloured by their logarithm.
const LINEAR_DECADES: f64 = 2.0;
const LEFT: f64 = 56.0;
const TOP: f64 = 64.0;
const LEGEND_WIDTH: f64 = 360.0;

pub(crate) fn csv(map: &Map) -> String {
    let mut text = String::from("row,col,value,fraction,ulps\n");
    for ((square, &chance), error) in map.board.squares().zip(&map.chances).zip(&map.errors) {
        let ((row, col), fraction) = (map.indexing.show(square), error.fraction.as_deref());
        text += &format!(
            "{row},{col},{},{},{}\n",
            wide_text(chance),
            fraction.unwrap_or_default(),
            error.ulps
        );
    }
    text
}

pub(crate) fn text(map: &Map) -> String {
    let cells: Vec<String> = map.chances.iter().map(|&chance| brief(chance)).collect();
    let (rows, cols) =
        (map.board.rows() + map.indexing.first(), map.board.cols() + map.indexing.first());
    let margin = rows.to_string().len();
    let width = cells.iter().map(String::len).max().unwrap_or(0).max(cols.to_string().len());
    let mut text = format!("{}\n{:margin$}", map.title, "");
    text.extend((map.indexing.first()..cols).map(|col| format!("  {col:>width$}")));
    for (row, cells) in (map.indexing.first()..).zip(cells.chunks(map.board.cols() as usize)) {
        text += &format!("\n{row:>margin$}");
        text.extend(cells.iter().map(|cell| format!("  {cell:>width$}")));
    }
    text + "\n"
}

pub(crate) fn svg(map: &Map) -> String {
    let (rows, cols) = (map.board.rows(), map.board.cols());
    let size = (560 / rows.max(cols)).clamp(1, 56) as f64;
    // A long, thin board is stretched across, so that it can still be seen.
    let cell = (size.max((120 / cols).min(56) as f64), size.max((120 / rows).min(56) as f64));
    let (width, height) = (cell.0 * cols as f64, cell.1 * rows as f64);
    let mut svg = Svg::new((LEFT + width + 30.0).max(640.0), TOP + height + 76.0, &map.title);
    let scale = Scale::of(&map.chances);
    svg.rect((LEFT, TOP), (width, height), "class=\"empty\"");
    for (square, &chance) in
        map.board.squares().zip(&map.chances).filter(|(_, chance)| **chance != Scaled::ZERO)
    {
        let (x, y) = (LEFT + square.col() as f64 * cell.0, TOP + square.row() as f64 * cell.1);
        svg.rect((x, y), cell, &fill(scale.position(chance)));
        if size >= 56.0 && brief(chance).len() <= 8 {
            let ink = if scale.position(chance) > 0.55 { "#000" } else { "#fff" };
            svg.text(
                (x + cell.0 / 2.0, y + cell.1 / 2.0 + 4.0),
                &format!("{MIDDLE} style=\"fill:{ink};font-size:11px\""),
                &brief(chance),
            );
        }
    }
    let labelled = |count: u64, pitch: f64, room: f64| {
        let mut steps = (0..7).flat_map(|power| [1, 2, 5].map(|lead| lead * 10usize.pow(power)));
        (0..count).step_by(steps.find(|&step| step as f64 * pitch >= room).unwrap_or(usize::MAX))
    };
    for row in labelled(rows, cell.1, 18.0) {
        svg.text(
            (LEFT - 8.0, TOP + (row as f64 + 0.5) * cell.1 + 4.0),
            END,
            &(row + map.indexing.first()).to_string(),
        );
    }
    for col in labelled(cols, cell.0, 40.0) {
        svg.text(
            (LEFT + (col as f64 + 0.5) * cell.0, TOP - 8.0),
            MIDDLE,
            &(col + map.indexing.first()).to_string(),
        );
    }
    scale.legend(&mut svg, TOP + height + 22.0);
    svg.finish()
}

/// The range of the chances that are not 0.
struct Scale {
    least: Scaled,
    most: Scaled,
}

impl Scale {
    fn of(chances: &[Scaled]) -> Self {
        let nonzero = || chances.iter().copied().filter(|&chance| chance != Scaled::ZERO);
        let least = nonzero().reduce(|a, b| if a < b { a } else { b }).unwrap_or(Scaled::ZERO);
        Self { least, most: nonzero().fold(least, |a, b| if a > b { a } else { b }) }
    }

    /// How many decades `chance` is under the largest.
    fn below(&self, chance: Scaled) -> f64 {
        let ((top, top_twos), (mantissa, twos)) = (self.most.parts(), chance.parts());
        (top / mantissa).log10() + (top_twos - twos) as f64 * std::f64::consts::LOG10_2
    }

    fn is_logarithmic(&self) -> bool {
        self.below(self.least) > LINEAR_DECADES
    }

    /// From 0 for the least to 1 for the largest.
    fn position(&self, chance: Scaled) -> f64 {
        let drop = |chance| {
            if self.is_logarithmic() {
                self.below(chance)
            } else {
                1.0 - 10f64.powf(-self.below(chance))
            }
        };
        if chance == self.most { 1.0 } else { 1.0 - drop(chance) / drop(self.least) }
    }

    fn legend(&self, svg: &mut Svg, top: f64) {
        const SHADES: u32 = 60;
        let step = LEGEND_WIDTH / f64::from(SHADES);
        for shade in (0..SHADES).map(f64::from) {
            svg.rect(
                (LEFT + shade * step, top),
                (step, 14.0),
                &fill(shade / f64::from(SHADES - 1)),
            );
        }
        svg.text((LEFT, top + 32.0), START, &brief(self.least));
        svg.text(
            (LEFT + LEGEND_WIDTH / 2.0, top + 32.0),
            MIDDLE,
            if self.is_logarithmic() { "logarithmic scale" } else { "linear scale" },
        );
        svg.text((LEFT + LEGEND_WIDTH, top + 32.0), END, &brief(self.most));
        svg.rect((LEFT + LEGEND_WIDTH + 30.0, top), (14.0, 14.0), "class=\"empty\"");
        svg.text((LEFT + LEGEND_WIDTH + 50.0, top + 11.0), START, "exactly 0");
    }
}

fn fill(position: f64) -> String {
    let along = position.clamp(0.0, 1.0) * (STOPS.len() - 1) as f64;
    let stop = (along as usize).min(STOPS.len() - 2);
    let channel = |at: usize| {
        (STOPS[stop][at] + (STOPS[stop + 1][at] - STOPS[stop][at]) * (along - stop as f64)).round()
            as u8
    };
    format!(
        "fill=\"#{:02x}{:02x}{:02x}\" shape-rendering=\"crispEdges\"",
        channel(0),
        channel(1),
        channel(2)
    )
}

/// A chance in a few characters. Only 0 reads `0`, and only 1 reads `1`.
fn brief(chance: Scaled) -> String {
    match chance.to_f64() {
        _ if chance == Scaled::ZERO => "0".to_owned(),
        1.0 => "1".to_owned(),
        float @ 0.001.. => format!("{float:.5}"),
        _ => format!("{chance:.2}"),
    }
}
