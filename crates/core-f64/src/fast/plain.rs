//! The recurrence as written, with an exponent for each square. It defines the bits of `fast`.

use crate::scaled::Scaled;

#[derive(Debug)]
pub(super) struct Plain {
    rows: usize,
    cols: usize,
    chances: Vec<Scaled>,
    moves: u64,
}

impl Plain {
    /// 1 on the squares that `is_one` accepts, and 0 on the others.
    pub(super) fn new(rows: usize, cols: usize, is_one: impl Fn((usize, usize)) -> bool) -> Self {
        let chances = (0..rows * cols)
            .map(|at| if is_one((at / cols, at % cols)) { Scaled::ONE } else { Scaled::ZERO })
            .collect();
        Self { rows, cols, chances, moves: 0 }
    }

    pub(super) fn advance_to(&mut self, moves: u64) {
        assert!(moves >= self.moves, "moves cannot be taken back");
        let mut next = Vec::with_capacity(self.chances.len());
        for _ in self.moves..moves {
            for r in 0..self.rows as isize {
                next.extend((0..self.cols as isize).map(|c| self.after_one_move(r, c)));
            }
            std::mem::swap(&mut self.chances, &mut next);
            next.clear();
        }
        self.moves = moves;
    }

    fn after_one_move(&self, r: isize, c: isize) -> Scaled {
        let s = |r: isize, c: isize| self.get((r as usize, c as usize));
        let h = |r: isize, c: isize| s(r, c - 1).plus(s(r, c + 1));
        let v = |r: isize, c: isize| s(r - 1, c).plus(s(r + 1, c));
        let (rows, cols) = (h(r - 2, c).plus(h(r + 2, c)), v(r, c - 2).plus(v(r, c + 2)));
        rows.plus(cols).eighth()
    }

    /// The chance on a square, which is 0 off the board.
    pub(super) fn get(&self, (row, col): (usize, usize)) -> Scaled {
        let on_board = row < self.rows && col < self.cols;
        if on_board { self.chances[row * self.cols + col] } else { Scaled::ZERO }
    }
}
