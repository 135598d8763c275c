//! An array or a text read as whole boards, one for each number of moves.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use knight_board::{Board, Case, Square};
use knight_judge::claim::{Answer, Claim, Number, Origin, Place};
use knight_judge::wording::Interface;

use super::axis;
use super::npy::Array;
use crate::grid::Grid;

/// The boards of one size after each of a range of moves.
pub(crate) struct BoardStack {
    pub(crate) file: Arc<str>,
    cells: Cells,
    pub(crate) board: Board,
    pub(crate) moves: RangeInclusive<u64>,
    /// The cells from one k, one row and one column to the next.
    pub(super) strides: [u64; 3],
}

enum Cells {
    /// An array, and its axis of k unless it is one board.
    Array(Array, Option<usize>),
    Text(Grid),
}

impl BoardStack {
    /// A board that is written as text, as the board after `moves`.
    pub(crate) fn of_text(file: Arc<str>, grid: Grid, moves: u64) -> Self {
        let [rows, cols] = grid.sides();
        let board = Board::new(rows, cols).expect("a board in memory is neither empty nor vast");
        Self { file, cells: Cells::Text(grid), board, moves: moves..=moves, strides: [0, cols, 1] }
    }

    /// A 2D array is one board, after `grid` moves. A 3D array has a board for each k, from `grid` or
    /// else from 0. It also gives a note if k is not plainly on the first axis.
    pub(crate) fn of_array(
        file: Arc<str>,
        array: Array,
        grid: Option<u64>,
        interface: Interface,
    ) -> Result<(Self, Option<String>), String> {
        let (option, first) = (interface.option("grid", "K"), grid.unwrap_or(0));
        let axis = match (array.header.shape.len(), grid) {
            (2, Some(_)) => None,
            (3, _) => Some(axis::of_moves(&array)),
            (axes, _) => {
                let fix =
                    format!("give a 3D array of k, row and column, or a 2D board with {option}");
                return Err(format!("the array is {axes}D; {fix}"));
            }
        };
        let note = match axis {
            Some(axis) if first == 0 && !axis::starts_with_ones(&array, axis)? => Some(format!(
                "axis {axis} is taken for k, but does not begin with the ones of k = 0; if its first \
                 board is after K moves, add {option}"
            )),
            Some(axis @ 1..) => Some(format!("axis {axis} is taken for k")),
            _ => None,
        };
        let (board, mut others) = (axis::board(&array, axis), array.header.strides.clone());
        let (layers, step) =
            axis.map_or((1, 0), |axis| (array.header.shape[axis], others.remove(axis)));
        let (moves, strides) = (first..=first + layers - 1, [step, others[0], others[1]]);
        Case::new(board, *moves.end(), Square::new(0, 0)).map_err(|error| error.to_string())?;
        Ok((Self { file, cells: Cells::Array(array, axis), board, moves, strides }, note))
    }

    /// The number of cells.
    pub(crate) fn len(&self) -> u64 {
        self.board.area() as u64 * (self.moves.end() - self.moves.start() + 1)
    }

    pub(super) fn case(&self, moves: u64, start: Square) -> Case {
        Case::new(self.board, moves, start).expect("a cell is on its board")
    }

    /// The index of the board after `moves`.
    pub(super) fn layer(&self, moves: u64) -> u64 {
        moves - self.moves.start()
    }

    /// The bits of a float in an array, or the number of a cell in a text. Cells with equal keys
    /// make equal claims.
    #[inline]
    pub(super) fn key(&self, moves: u64, start: Square) -> u64 {
        let [layer, row, col] = self.strides;
        let place = self.layer(moves) * layer + start.row() * row + start.col() * col;
        if let Cells::Array(array, _) = &self.cells { array.cell(place).to_bits() } else { place }
    }

    /// The board after `moves` as f64, row by row, if the table is an array. It is borrowed if the
    /// array holds it in that form.
    pub(super) fn floats(&self, moves: u64) -> Option<Cow<'_, [f64]>> {
        let Cells::Array(array, _) = &self.cells else { return None };
        let [layer, row, col] = self.strides;
        let (first, area) = (self.layer(moves) * layer, self.board.area() as usize);
        if let Some(cells) = array.native().filter(|_| [row, col] == [self.board.cols(), 1]) {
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
        let (layer, start) = (self.layer(case.moves()), case.start());
        let float = || Answer::Number { value: Number::Float(f64::from_bits(key)), text: None };
        let (answer, place) = match &self.cells {
            Cells::Array(_, Some(axis)) => {
                (float(), Place::index(&axis::index(*axis, layer, start)))
            }
            Cells::Array(_, None) => (float(), Place::index(&[start.row(), start.col()])),
            Cells::Text(grid) => grid.cell(key as usize),
        };
        Claim { case, answer, origin: Some(Origin { file: file.clone(), place }) }
    }
}
