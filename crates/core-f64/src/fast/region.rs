//! Which folded squares a move has to compute.

use std::ops::Range;

use super::Fold;

#[derive(Clone, Copy, Debug)]
pub(super) struct Region {
    pub(super) fold: Fold,
    /// The one start that is asked for, and after how many moves.
    goal: Option<((usize, usize), u64)>,
}

/// The squares within `moves` of a start: at most two a move along an axis, and three in all.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    fold: Fold,
    start: (usize, usize),
    moves: usize,
    /// Squares this far from both edges have not yet met one, and hold the 1 that they began with.
    untouched: usize,
}

impl Region {
    pub(super) fn all(fold: Fold) -> Self {
        Self { fold, goal: None }
    }

    pub(super) fn toward(fold: Fold, start: (usize, usize), moves: u64) -> Self {
        Self { fold, goal: Some((start, moves)) }
    }

    /// The squares whose value after move `moves` still matters. Folding never moves two squares
    /// further apart, so the cone on the folded board holds the folded cone.
    #[inline(always)]
    pub(super) fn after(&self, moves: u64) -> Cone {
        let everywhere = (self.fold.rows + self.fold.cols) as u64;
        let (start, left) =
            self.goal.map_or(((0, 0), everywhere), |(start, last)| (start, last - moves));
        let untouched = 2 * moves.min(everywhere) as usize;
        Cone { fold: self.fold, start, moves: left.min(everywhere) as usize, untouched }
    }
}

impl Cone {
    /// The places in the cone along one axis, at `aside` from the start on the other.
    #[inline(always)]
    fn span(&self, centre: usize, aside: usize, length: usize) -> Range<usize> {
        if aside > 2 * self.moves {
            return 0..0;
        }
        let reach = (2 * self.moves).min(3 * self.moves - aside);
        centre.saturating_sub(reach)..length.min(centre + reach + 1)
    }

    /// The squares of `row` that matter.
    pub(super) fn cols(&self, row: usize) -> Range<usize> {
        let length = if self.fold.is_triangle() { row + 1 } else { self.fold.cols };
        self.span(self.start.1, row.abs_diff(self.start.0), length)
    }

    /// How many squares of `row` matter and can have changed.
    pub(super) fn work(&self, row: usize) -> usize {
        let cols = self.cols(row);
        let end = if row < self.untouched { cols.end } else { cols.end.min(self.untouched) };
        end.saturating_sub(cols.start)
    }

    /// The rows in which some square of the columns `cols` matters and can have changed.
    #[inline(always)]
    pub(super) fn rows(&self, cols: Range<usize>) -> Range<usize> {
        let aside =
            cols.start.saturating_sub(self.start.1).max(self.start.1.saturating_sub(cols.end - 1));
        let rows = self.span(self.start.0, aside, self.fold.rows);
        let first = if self.fold.is_triangle() { rows.start.max(cols.start) } else { rows.start };
        first..if cols.start < self.untouched { rows.end } else { rows.end.min(self.untouched) }
    }
}
