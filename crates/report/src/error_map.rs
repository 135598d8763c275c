//! The signed errors of one board, as a heat map.

use knight_judge::counting::BoardErrors;
use knight_judge::verdict::figure;
use knight_judge::wording::plural;

use super::heat_map::HeatMap;
use super::svg::{START, Svg};
use crate::Subject;

/// From blue through white to orange, which stay apart with every common colour blindness.
const STOPS: [[f64; 3]; 5] = [
    [10.0, 70.0, 150.0],
    [105.0, 170.0, 220.0],
    [246.0, 246.0, 246.0],
    [250.0, 170.0, 85.0],
    [165.0, 65.0, 0.0],
];
/// The most cells along a side. More would make the picture too large for a notebook.
const MOST_CELLS: u64 = 100;
/// If an error is larger, all are coloured by their logarithm, so that the small ones still show.
const LINEAR_ULPS: f64 = 100.0;

pub(super) fn layout(errors: &BoardErrors, subject: &Subject, top: f64) -> HeatMap {
    let (board, first) = (errors.board, subject.indexing.first());
    let block = board.rows().max(board.cols()).div_ceil(MOST_CELLS);
    let blank = "fill=\"#000\" stroke=\"#8c959f\"";
    HeatMap { board, first, block, stops: &STOPS, blank, top, room: 448 }
}

pub(super) fn draw(svg: &mut Svg, map: &HeatMap, errors: &BoardErrors, subject: &Subject) {
    let (unit, moves) = (subject.rule.precision.name(), plural(errors.moves, "move"));
    let mut caption = format!("error in ULPs of {unit} from each start, after {moves}");
    if map.block > 1 {
        caption += &format!("; the largest in each block of {0}x{0}", map.block);
    }
    svg.text((20.0, map.top - 34.0), START, &caption);

    let cells = largest_in_blocks(map, &errors.ulps);
    let [low, high] = [f64::min, f64::max].map(|pick| cells.iter().copied().fold(f64::NAN, pick));
    // A correctly rounded result may be half a ULP off, and should look no worse for being the worst.
    let most = high.max(-low).max(0.5);
    // Errors of one sign get the whole range of their colour, or they would all look alike.
    let (ends, stops) = match most > 0.5 && low < high {
        true if low >= 0.0 => ([low, high], &STOPS[2..]),
        true if high <= 0.0 => ([low, high], &STOPS[..3]),
        _ => ([-most, most], &STOPS[..]),
    };
    let stretch =
        |ulps: f64| if most > LINEAR_ULPS { ulps.abs().ln_1p().copysign(ulps) } else { ulps };
    let position =
        |ulps| (stretch(ulps) - stretch(ends[0])) / (stretch(ends[1]) - stretch(ends[0]));
    let map = HeatMap { stops, ..*map };
    map.draw(svg, &cells, |ulps| (!ulps.is_nan()).then(|| position(ulps)), label);
    let [first, last] = ends.map(|end| match end {
        0.0 => "0".to_owned(),
        ..0.0 => format!("{}, too low", figure(end)),
        _ => format!("+{}, too high", figure(end)),
    });
    let middle = [(stops.len() == STOPS.len(), "0"), (most > LINEAR_ULPS, "logarithmic")];
    let middle = Vec::from_iter(middle.iter().filter(|it| it.0).map(|it| it.1)).join(", ");
    let blank = cells.iter().any(|ulps| ulps.is_nan()).then_some("no finite error");
    map.legend(svg, [&first, &middle, &last], blank);
}

/// The error of the largest size in each cell of `map`. A NaN counts as larger than any number.
fn largest_in_blocks(map: &HeatMap, ulps: &[f64]) -> Vec<f64> {
    let ([rows, cols], block) = (map.cells().map(|count| count as usize), map.block as usize);
    let mut cells = vec![0.0; rows * cols];
    for (row, squares) in ulps.chunks(map.board.cols() as usize).enumerate() {
        for (cell, part) in cells[row / block * cols..].iter_mut().zip(squares.chunks(block)) {
            let size = |ulps: &f64| ulps.abs().to_bits();
            *cell = part.iter().copied().chain([*cell]).max_by_key(size).unwrap_or(*cell);
        }
    }
    cells
}

fn label(ulps: f64) -> String {
    match ulps.abs() {
        0.0 => "0".to_owned(),
        ..100.0 => format!("{ulps:+.2}"),
        _ => format!("{ulps:+.1e}"),
    }
}
