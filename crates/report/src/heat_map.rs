//! A board as a grid of coloured cells, with the numbers of its rows and columns and a legend.

use knight_board::Board;

use super::svg::{END, MIDDLE, START, Svg};

pub(crate) const LEFT: f64 = 56.0;
/// The side of a cell that has room for a label.
const LARGEST_CELL: u64 = 56;
const LEGEND_WIDTH: f64 = 360.0;

pub(crate) struct HeatMap {
    pub(crate) board: Board,
    /// The number of the first row and column.
    pub(crate) first: u64,
    /// A cell stands for a block of squares with this side.
    pub(crate) block: u64,
    /// The red, green and blue at evenly spaced positions from 0 to 1.
    pub(crate) stops: &'static [[f64; 3]],
    /// The attributes of a cell that has no position on the scale.
    pub(crate) blank: &'static str,
    pub(crate) top: f64,
    /// The pixels for the longer side, unless it has more cells than that.
    pub(crate) room: u64,
}

impl HeatMap {
    /// The rows and the columns of cells.
    pub(crate) fn cells(&self) -> [u64; 2] {
        [self.board.rows(), self.board.cols()].map(|side| side.div_ceil(self.block))
    }

    /// The width and the height of a cell.
    fn cell(&self) -> (f64, f64) {
        let [rows, cols] = self.cells();
        let size = (self.room / rows.max(cols)).max(1);
        // A long, thin board is stretched across, so that it can still be seen.
        let side = |cells: u64| size.max(120 / cells).min(LARGEST_CELL) as f64;
        (side(cols), side(rows))
    }

    pub(crate) fn size(&self) -> (f64, f64) {
        let ([rows, cols], (width, height)) = (self.cells(), self.cell());
        (width * cols as f64, height * rows as f64)
    }

    /// Where the legend ends.
    pub(crate) fn bottom(&self) -> f64 {
        self.top + self.size().1 + 76.0
    }

    /// Draws `values` row by row, each in the colour of its `position` on the scale.
    pub(crate) fn draw<T: Copy>(
        &self,
        svg: &mut Svg,
        values: &[T],
        position: impl Fn(T) -> Option<f64>,
        label: impl Fn(T) -> String,
    ) {
        let (cols, cell) = (self.cells()[1], self.cell());
        svg.rect((LEFT, self.top), self.size(), self.blank);
        for (at, &value) in (0..).zip(values) {
            let Some(colour) = position(value).map(|it| self.colour(it)) else { continue };
            let (x, y) =
                (LEFT + (at % cols) as f64 * cell.0, self.top + (at / cols) as f64 * cell.1);
            svg.rect((x, y), cell, &fill(colour));
            if cell.0.min(cell.1) == LARGEST_CELL as f64 && label(value).len() <= 8 {
                let lightness = 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2];
                let ink = if lightness > 120.0 { "#000" } else { "#fff" };
                svg.text(
                    (x + cell.0 / 2.0, y + cell.1 / 2.0 + 4.0),
                    &format!("{MIDDLE} style=\"fill:{ink};font-size:11px\""),
                    &label(value),
                );
            }
        }
        for (y, row) in self.ticks(self.board.rows(), cell.1, 18.0) {
            svg.text((LEFT - 8.0, self.top + y + 4.0), END, &row);
        }
        let digits = self.board.cols().ilog10() + 1;
        for (x, col) in self.ticks(self.board.cols(), cell.0, f64::from(8 * digits.max(5))) {
            svg.text((LEFT + x, self.top - 8.0), MIDDLE, &col);
        }
    }

    /// Round numbers along a side of `count` squares, at least `room` apart, and where each stands.
    fn ticks(&self, count: u64, cell: f64, room: f64) -> impl Iterator<Item = (f64, String)> {
        let (pitch, first) = (cell / self.block as f64, self.first);
        let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|lead| lead * 10usize.pow(power)));
        let step = steps.find(|&step| step as f64 * pitch >= room).unwrap_or(usize::MAX);
        (0..count)
            .step_by(step)
            .map(move |at| ((at as f64 + 0.5) * pitch, (at + first).to_string()))
    }

    /// Draws the scale with `labels` at its start, middle and end, and what a blank cell means.
    pub(crate) fn legend(&self, svg: &mut Svg, labels: [&str; 3], blank: Option<&str>) {
        const SHADES: u32 = 60;
        let (top, step) = (self.bottom() - 54.0, LEGEND_WIDTH / f64::from(SHADES));
        for shade in (0..SHADES).map(f64::from) {
            let colour = self.colour(shade / f64::from(SHADES - 1));
            svg.rect((LEFT + shade * step, top), (step, 14.0), &fill(colour));
        }
        for (label, (share, anchor)) in labels.iter().zip([(0.0, START), (0.5, MIDDLE), (1.0, END)])
        {
            svg.text((LEFT + share * LEGEND_WIDTH, top + 32.0), anchor, label);
        }
        if let Some(meaning) = blank {
            svg.rect((LEFT + LEGEND_WIDTH + 30.0, top), (14.0, 14.0), self.blank);
            svg.text((LEFT + LEGEND_WIDTH + 50.0, top + 11.0), START, meaning);
        }
    }

    fn colour(&self, position: f64) -> [f64; 3] {
        let along = position.clamp(0.0, 1.0) * (self.stops.len() - 1) as f64;
        let stop = (along as usize).min(self.stops.len() - 2);
        let (from, to) = (self.stops[stop], self.stops[stop + 1]);
        [0, 1, 2].map(|at| from[at] + (to[at] - from[at]) * (along - stop as f64))
    }
}

fn fill(colour: [f64; 3]) -> String {
    let [red, green, blue] = colour.map(|channel| channel.round() as u8);
    format!("fill=\"#{red:02x}{green:02x}{blue:02x}\" shape-rendering=\"crispEdges\"")
}
