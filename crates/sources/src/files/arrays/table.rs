//! An array read as whole boards, one for each number of moves.

use std::ops::RangeInclusive;
use std::sync::Arc;

use knight_board::{Board, Case, Square};
use knight_judge::claim::{Answer, Claim, Number, Origin, Place};

use super::npy::Array;

const LANDING: &str = "layer 0 is a single 1, so these are the chances of landing on each square \
    from one start; save the chance of surviving from each square instead, where layer 0 is all \
    ones, or save the sum of each layer as a row n,k,row,col,value";

pub(crate) struct Table {
    pub(crate) file: Arc<str>,
    array: Array,
    /// The axis of k, unless the array is one board.
    axis: Option<usize>,
    pub(super) board: Board,
    pub(super) moves: RangeInclusive<u64>,
}

impl Table {
    /// A 2D array, as the board after `moves`.
    pub(crate) fn of_board(file: Arc<str>, array: Array, moves: u64) -> Self {
        let board = board(&array.header.shape);
        Self { file, array, axis: None, board, moves: moves..=moves }
    }

    /// A 3D array, as the boards from k = 0 on, and a note if it does not begin as expected.
    pub(crate) fn of_layers(
        file: Arc<str>,
        array: Array,
    ) -> Result<(Self, Option<String>), String> {
        let layers = [0, 1, 2].map(|axis| FirstLayer::of(&array, axis));
        // Most of the cells will do, so that one wrong cell is reported as just that.
        let candidates = (0..3).filter(|&axis| layers[axis].share_of_ones() > 0.5);
        let share = |axis: &usize| layers[*axis].share_of_ones();
        let (axis, note) = match candidates.rev().max_by(|a, b| share(a).total_cmp(&share(b))) {
            Some(0) => (0, None),
            Some(axis) => {
                (axis, Some(format!("axis {axis} is taken for k, as it begins with ones")))
            }
            None if layers.iter().any(FirstLayer::is_single_one) => return Err(LANDING.to_owned()),
            None => {
                (0, Some("no axis begins with the ones of k = 0, so axis 0 is taken for k".into()))
            }
        };
        let (board, moves) = (layers[axis].board, 0..=array.header.shape[axis] - 1);
        Ok((Self { file, array, axis: Some(axis), board, moves }, note))
    }

    /// The case of every cell.
    pub(crate) fn cases(&self) -> impl Iterator<Item = Case> + Clone {
        let layer = move |moves| self.board.squares().map(move |start| self.case(moves, start));
        self.moves.clone().flat_map(layer)
    }

    pub(super) fn case(&self, moves: u64, start: Square) -> Case {
        Case::new(self.board, moves, start).expect("a cell is on its board")
    }

    #[inline]
    pub(super) fn value(&self, moves: u64, start: Square) -> f64 {
        match self.axis {
            Some(axis) => self.array.get(&index(axis, moves, start)),
            None => self.array.get(&[start.row(), start.col()]),
        }
    }

    /// The claim of the cell of `case`, which holds `value`.
    pub(super) fn claim(&self, case: Case, value: f64, file: &Arc<str>) -> Claim {
        let (moves, start) = (case.moves(), case.start());
        let place = match self.axis {
            Some(axis) => Place::index(&index(axis, moves, start)),
            None => Place::index(&[start.row(), start.col()]),
        };
        Claim {
            case,
            answer: Answer::Number { value: Number::Float(value), text: None },
            origin: Some(Origin { file: file.clone(), place }),
        }
    }
}

fn board(sides: &[u64]) -> Board {
    Board::new(sides[0], sides[1]).expect("an array in memory is neither empty nor vast")
}

/// The index of a cell in an array that has k on `axis`.
fn index(axis: usize, moves: u64, start: Square) -> [u64; 3] {
    match axis {
        0 => [moves, start.row(), start.col()],
        1 => [start.row(), moves, start.col()],
        _ => [start.row(), start.col(), moves],
    }
}

/// What the cells with index 0 on some axis hold.
struct FirstLayer {
    board: Board,
    ones: u128,
    zeros: u128,
}

impl FirstLayer {
    fn of(array: &Array, axis: usize) -> Self {
        let mut sides = array.header.shape.clone();
        sides.remove(axis);
        let mut layer = Self { board: board(&sides), ones: 0, zeros: 0 };
        for value in layer.board.squares().map(|start| array.get(&index(axis, 0, start))) {
            layer.ones += u128::from(value == 1.0);
            layer.zeros += u128::from(value == 0.0);
        }
        layer
    }

    fn share_of_ones(&self) -> f64 {
        self.ones as f64 / self.board.area() as f64
    }

    fn is_single_one(&self) -> bool {
        self.ones == 1 && self.zeros + 1 == self.board.area()
    }
}
