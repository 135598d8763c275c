//! A chance for each square of a board, as a grid of numbers or as a picture.

use core_f64::Scaled;
use knight_board::Board;
use knight_judge::cases::Indexing;
use knight_judge::claim::wide_text;

use crate::heat_map::{HeatMap, LEFT};
use crate::svg::Svg;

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

pub struct Map {
    pub title: String,
    pub board: Board,
    pub indexing: Indexing,
    /// Row by row.
    pub chances: Vec<Scaled>,
    /// One for each chance, if they are asked for.
    pub errors: Vec<SquareError>,
}

/// The exact value of one chance, where it is short enough, and how far off the float is.
pub struct SquareError {
    pub fraction: Option<String>,
    pub ulps: String,
}

pub fn csv(map: &Map) -> String {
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

pub fn text(map: &Map) -> String {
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

pub fn svg(map: &Map) -> String {
    let (board, first, blank) = (map.board, map.indexing.first(), "class=\"empty\"");
    let picture = HeatMap { board, first, block: 1, stops: &STOPS, blank, top: 64.0, room: 560 };
    let width = (LEFT + picture.size().0 + 30.0).max(640.0);
    let (mut svg, scale) = (Svg::new(width, picture.bottom(), &map.title), Scale::of(&map.chances));
    let position = |chance| (chance != Scaled::ZERO).then(|| scale.position(chance));
    picture.draw(&mut svg, &map.chances, position, brief);
    let kind = if scale.is_logarithmic() { "logarithmic scale" } else { "linear scale" };
    picture.legend(&mut svg, [&brief(scale.least), kind, &brief(scale.most)], Some("exactly 0"));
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
