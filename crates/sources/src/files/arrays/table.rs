//! An array or a text read as whole boards, one for each number of moves.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use knight_board::{Board, Case, Square};
use knight_judge::claim::{Answer, Claim, Number, Origin, Place};
use knight_judge::wording::Interface;

use super::npy::Array;
use crate::files::grid::Grid;

const LANDING: &str = "layer 0 is a single 1, so these are the chances of landing on each square \
    from one start; save the chance of surviving from each square instead, where layer 0 is all \
    ones, or save the sum of each layer as a row n,k,row,col,value";

/// Mirror images whose chances differ by no more than this share count as equal. It only guides the
/// choice of an axis, and is far above the rounding errors of f32.
const MIRROR_GAP: f64 = 1e-4;

/// The boards of one size after each of a range of moves.
pub(crate) struct BoardStack {
    pub(crate) file: Arc<str>,
    cells: Cells,
    pub(crate) board: Board,
    pub(crate) moves: RangeInclusive<u64>,
}

enum Cells {
    Array {
        array: Array,
        /// The axis of k, unless the array is one board.
        axis: Option<usize>,
        /// The cells from one k, one row and one column to the next.
        strides: [u64; 3],
    },
    Text(Grid),
}

impl BoardStack {
    /// A board that is written as text, as the board after `moves`.
    pub(crate) fn of_text(file: Arc<str>, grid: Grid, moves: u64) -> Self {
        Self { file, board: board(&grid.sides()), cells: Cells::Text(grid), moves: moves..=moves }
    }

    /// A 2D array as the board after `grid` moves, or a 3D array as the boards from there on, or from
    /// k = 0 on. A note says so if k is not plainly on the first axis.
    pub(crate) fn of_array(
        file: Arc<str>,
        array: Array,
        grid: Option<u64>,
        interface: Interface,
    ) -> Result<(Self, Option<String>), String> {
        let (option, first) = (interface.option("grid", "K"), grid.unwrap_or(0));
        let (axis, note) = match (array.header.shape.len(), grid) {
            (2, Some(_)) => (None, None),
            (3, _) => {
                match if first == 0 { axis_of_ones(&array)? } else { Some(unmirrored_axis(&array)) }
                {
                    Some(axis) => {
                        (Some(axis), (axis > 0).then(|| format!("axis {axis} is taken for k")))
                    }
                    None => {
                        let cause =
                            "no axis begins with the ones of k = 0, so axis 0 is taken for k";
                        (
                            Some(0),
                            Some(format!(
                                "{cause}; if the first board is after K moves, add {option}"
                            )),
                        )
                    }
                }
            }
            (axes, _) => {
                let fix =
                    format!("give a 3D array of k, row and column, or a 2D board with {option}");
                return Err(format!("the array is {axes}D; {fix}"));
            }
        };
        let (mut sides, mut others) = (array.header.shape.clone(), array.header.strides.clone());
        let (layers, step) = axis.map_or((1, 0), |axis| (sides.remove(axis), others.remove(axis)));
        let cells = Cells::Array { array, axis, strides: [step, others[0], others[1]] };
        let (board, last) = (board(&sides), first + layers - 1);
        Case::new(board, last, Square::new(0, 0)).map_err(|error| error.to_string())?;
        Ok((Self { file, cells, board, moves: first..=last }, note))
    }

    /// The number of cells.
    pub(crate) fn len(&self) -> u64 {
        self.board.area() as u64 * (self.moves.end() - self.moves.start() + 1)
    }

    /// The case of every cell.
    pub(crate) fn cases(&self) -> impl Iterator<Item = Case> + Clone {
        let layer = move |moves| self.board.squares().map(move |start| self.case(moves, start));
        self.moves.clone().flat_map(layer)
    }

    pub(super) fn case(&self, moves: u64, start: Square) -> Case {
        Case::new(self.board, moves, start).expect("a cell is on its board")
    }

    /// The index of the board after `moves`.
    pub(super) fn layer(&self, moves: u64) -> u64 {
        moves - self.moves.start()
    }

    /// The cells from one k, one row and one column to the next.
    pub(super) fn strides(&self) -> [u64; 3] {
        match self.cells {
            Cells::Array { strides, .. } => strides,
            Cells::Text(_) => [0, self.board.cols(), 1],
        }
    }

    /// The bits of a float in an array, or the number of a cell in a text. Cells with equal keys
    /// make equal claims.
    #[inline]
    pub(super) fn key(&self, moves: u64, start: Square) -> u64 {
        match &self.cells {
            Cells::Array { array, strides: [layer, row, col], .. } => array
                .cell(self.layer(moves) * layer + start.row() * row + start.col() * col)
                .to_bits(),
            Cells::Text(_) => start.row() * self.board.cols() + start.col(),
        }
    }

    /// The board after `moves` as f64, row by row, if the table is an array. It is borrowed if the
    /// array holds it in that form.
    pub(super) fn floats(&self, moves: u64) -> Option<Cow<'_, [f64]>> {
        let Cells::Array { array, strides: [layer, row, col], .. } = &self.cells else {
            return None;
        };
        let (first, area) = (self.layer(moves) * layer, self.board.area() as usize);
        if let Some(cells) = array.native().filter(|_| [*row, *col] == [self.board.cols(), 1]) {
            return Some(Cow::Borrowed(&cells[first as usize..][..area]));
        }
        let mut floats = Vec::with_capacity(area);
        for first in (0..self.board.rows()).map(|down| first + down * row) {
            floats.extend((0..self.board.cols()).map(|across| array.cell(first + across * col)));
        }
        Some(Cow::Owned(floats))
    }

    /// The claim of the cell of `case`, which has this [`key`](Self::key).
    pub(super) fn claim(&self, case: Case, key: u64, file: &Arc<str>) -> Claim {
        let (moves, start) = (case.moves(), case.start());
        let float = || Answer::Number { value: Number::Float(f64::from_bits(key)), text: None };
        let (answer, place) = match &self.cells {
            Cells::Array { axis: Some(axis), .. } => {
                (float(), Place::index(&index(*axis, self.layer(moves), start)))
            }
            Cells::Array { axis: None, .. } => (float(), Place::index(&[start.row(), start.col()])),
            Cells::Text(grid) => grid.cell(key as usize),
        };
        Claim { case, answer, origin: Some(Origin { file: file.clone(), place }) }
    }
}

fn board(sides: &[u64]) -> Board {
    Board::new(sides[0], sides[1]).expect("an array in memory is neither empty nor vast")
}

/// The index of a cell in an array that has k on `axis`.
fn index(axis: usize, layer: u64, start: Square) -> [u64; 3] {
    match axis {
        0 => [layer, start.row(), start.col()],
        1 => [start.row(), layer, start.col()],
        _ => [start.row(), start.col(), layer],
    }
}

/// The axis of k in a 3D array that begins after some moves. It is the first axis whose two ends differ,
/// since the opposite corners of a board have the same chance, and every move lowers that chance.
fn unmirrored_axis(array: &Array) -> usize {
    let shape = &array.header.shape;
    // The eight corners of the array are numbered by one bit for each axis.
    let corner =
        |bits: u64| array.get(&[0, 1, 2].map(|axis| (bits >> axis & 1) * (shape[axis] - 1)));
    let is_mirrored = |axis: usize| {
        let agrees = |&bits: &u64| {
            (corner(bits) - corner(bits ^ 1 << axis)).abs() <= MIRROR_GAP * corner(bits)
        };
        // Most pairs will do, so that one wrong cell does not hide the axis of k.
        shape[axis] > 1 && (0..8).filter(agrees).count() > 4
    };
    // A table of zeros shows nothing.
    (0..3).find(|&axis| corner(0) != 0.0 && !is_mirrored(axis)).unwrap_or(0)
}

/// The axis of k in a 3D array that should begin with k = 0, if one begins with ones.
fn axis_of_ones(array: &Array) -> Result<Option<usize>, String> {
    let boards = [0, 1, 2].map(|axis| {
        let mut sides = array.header.shape.clone();
        sides.remove(axis);
        board(&sides)
    });
    let in_first_layer = |axis: usize, value: f64| {
        let squares = boards[axis].squares();
        squares.filter(|&start| array.get(&index(axis, 0, start)) == value).count() as u128
    };
    let ones = [0, 1, 2].map(|axis| in_first_layer(axis, 1.0));
    let share = |axis: usize| ones[axis] as f64 / boards[axis].area() as f64;
    let is_single_one =
        |axis| ones[axis] == 1 && in_first_layer(axis, 0.0) + 1 == boards[axis].area();
    // Layer 0 need only be mostly ones, so that a wrong cell in it does not hide the axis of k.
    let candidates = (0..3).filter(|&axis| share(axis) > 0.5);
    // If the array holds k = 0 alone, every axis begins with ones, so layer 1 is looked at too.
    let fit = |&axis: &usize| share(axis) - ones_on_second_edge(array, axis, boards[axis]);
    match candidates.rev().max_by(|a, b| fit(a).total_cmp(&fit(b))) {
        None if (0..3).any(is_single_one) => Err(LANDING.to_owned()),
        axis => Ok(axis),
    }
}

/// The share of ones along the top and left edge of layer 1, if `axis` is k. After one move, no
/// square on an edge has the chance 1.
fn ones_on_second_edge(array: &Array, axis: usize, board: Board) -> f64 {
    let top = (0..board.cols()).map(|col| Square::new(0, col));
    let edge = top.chain((1..board.rows()).map(|row| Square::new(row, 0)));
    let has_layer = array.header.shape[axis] > 1;
    let ones = edge.filter(|&start| has_layer && array.get(&index(axis, 1, start)) == 1.0);
    ones.count() as f64 / (board.rows() + board.cols() - 1) as f64
}
