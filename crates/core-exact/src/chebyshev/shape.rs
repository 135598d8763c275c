//! Where each limb of each cell lies in a vector of words.

use std::ops::Range;

use super::kernel::BLOCK;
use super::layout::Layout;
use crate::folded_board::Cell;

/// A number for each cell: row by row, and within a row limb by limb. The first row, and the block
/// before each limb of a row, stand for the squares off the board and stay 0.
pub(super) struct Shape {
    pub(super) layout: Layout,
    /// The words from one limb of a cell to the next.
    pub(super) stride: usize,
    /// The words from one row to the next.
    pub(super) row_words: usize,
    /// Those of the even steps and of the odd steps.
    ghosts: [Ghosts; 2],
}

#[derive(Default)]
struct Ghosts {
    /// Row by row, the index of each ghost, and of the cell that it copies.
    copies: Vec<(usize, usize)>,
    /// For each row and one more, how many ghosts the rows above it have.
    above: Vec<usize>,
}

impl Shape {
    pub(super) fn new(layout: Layout, limbs: usize) -> Self {
        let stride = layout.stride();
        let shape = Self { layout, stride, row_words: stride * limbs, ghosts: Default::default() };
        Self { ghosts: [0, 1].map(|step| shape.find_ghosts(step)), ..shape }
    }

    fn find_ghosts(&self, step: u64) -> Ghosts {
        let (mut copies, mut above) = (Vec::new(), vec![0]);
        for row in 0..self.layout.rows() {
            let held = self.layout.ghosts(row).filter(|&(ghost, _)| self.layout.holds(step, ghost));
            copies.extend(held.map(|(ghost, cell)| (self.index(Some(ghost)), self.index(cell))));
            above.push(copies.len());
        }
        Ghosts { copies, above }
    }

    /// The length of a vector.
    pub(super) fn words(&self) -> usize {
        self.row_index(Some(self.layout.rows()))
    }

    /// The index at which a row begins, or the row of zeros for `None`.
    #[inline]
    pub(super) fn row_index(&self, row: Option<i64>) -> usize {
        row.map_or(0, |row| row as usize + 1) * self.row_words
    }

    /// The index of the lowest limb of a cell, or of a 0 for `None`.
    pub(super) fn index(&self, cell: Option<Cell>) -> usize {
        cell.map_or(0, |(row, col)| {
            self.row_index(Some(row)) + BLOCK + self.layout.position(col) as usize
        })
    }

    /// The index of each ghost that `rows` hold in `step`, and of the cell that it copies.
    pub(super) fn ghosts(&self, step: u64, rows: Range<i64>) -> &[(usize, usize)] {
        let Ghosts { copies, above } = &self.ghosts[(step % 2) as usize];
        if rows.is_empty() {
            &[]
        } else {
            &copies[above[rows.start as usize]..above[rows.end as usize]]
        }
    }
}
