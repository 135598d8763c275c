//! Where each limb of each cell lies in memory. `layout` explains cells and ghosts, and `kernel`
//! explains limbs and blocks.

use std::ops::Range;

use super::kernel::BLOCK;
use super::layout::SeriesLayout;
use crate::folded_board::Cell;

/// The arrangement of one vector b_j in a list of 64-bit words.
///
/// The list holds one row after another. A row holds the lowest limbs of all its cells, then their
/// next limbs, and so on. Moves off the board read zeros: there is an extra row of them at the top,
/// and a block of them before each run of limbs.
pub(super) struct Shape {
    pub(super) layout: SeriesLayout,
    /// The words from one limb of a cell to the next.
    pub(super) stride: usize,
    /// The words from one row to the next.
    pub(super) row_words: usize,
    /// The ghosts to refresh after an even step, and the ghosts to refresh after an odd step. The
    /// two differ when each step stores only one colour.
    ghosts: [Ghosts; 2],
}

#[derive(Default)]
struct Ghosts {
    /// For each ghost, from the top row down: its index, and the index of the cell that it copies.
    copies: Vec<(usize, usize)>,
    /// The ghosts of row r are `copies[above[r]..above[r + 1]]`.
    above: Vec<usize>,
}

impl Shape {
    pub(super) fn new(layout: SeriesLayout, limbs: usize) -> Self {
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

    /// How many words a whole vector takes.
    pub(super) fn words(&self) -> usize {
        self.row_index(Some(self.layout.rows()))
    }

    /// The index at which a row begins, or the row of zeros for `None`.
    #[inline]
    pub(super) fn row_index(&self, row: Option<i64>) -> usize {
        row.map_or(0, |row| row as usize + 1) * self.row_words
    }

    /// The index of the lowest limb of a cell. `None` is a square off the board, and gets the index
    /// of a word that is always 0.
    pub(super) fn index(&self, cell: Option<Cell>) -> usize {
        cell.map_or(0, |(row, col)| {
            self.row_index(Some(row)) + BLOCK + self.layout.position(col) as usize
        })
    }

    /// For each ghost that `step` stores in `rows`: its index, and the index of the cell that it copies.
    pub(super) fn ghosts(&self, step: u64, rows: Range<i64>) -> &[(usize, usize)] {
        let Ghosts { copies, above } = &self.ghosts[(step % 2) as usize];
        if rows.is_empty() {
            &[]
        } else {
            &copies[above[rows.start as usize]..above[rows.end as usize]]
        }
    }
}
