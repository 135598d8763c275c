//! Which folded squares a move has to compute.

use std::ops::Range;

use crate::fold::Fold;

#[derive(Clone, Copy, Debug)]
pub(super) struct Region {
    pub(super) fold: Fold,
    /// The one start that is asked for, and after how many moves.
    goal: Option<((usize, usize), u64)>,
}

/// The squares within `moves` of a start: at most two a move along an axis, and three in all.
#[derive(Clone, Copy)]
pub(super) struct Cone<'a> {
    fold: &'a Fold,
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
    pub(super) fn after(&self, moves: u64) -> Cone<'_> {
        let everywhere = (self.fold.rows + self.fold.cols) as u64;
        let (start, left) = self.goal.map_or(((0, 0), everywhere), |(start, last)| {
            (start, last.checked_sub(moves).expect("no move is made past the last"))
        });
        let untouched = 2 * moves.min(everywhere) as usize;
        Cone { fold: &self.fold, start, moves: left.min(everywhere) as usize, untouched }
    }
}

impl Cone<'_> {
    /// Whether some squares have not yet met an edge. A fold has no more rows than columns.
    pub(super) fn has_untouched(&self) -> bool {
        self.untouched < self.fold.rows
    }

    /// The columns in which some square of `rows` matters.
    #[inline(always)]
    pub(super) fn needed(&self, rows: Range<usize>) -> Range<usize> {
        let (row, col) = self.start;
        let aside = rows.start.saturating_sub(row).max(row.saturating_sub(rows.end - 1));
        if aside > 2 * self.moves {
            return 0..0;
        }
        let reach = (2 * self.moves).min(3 * self.moves - aside);
        let cols = if self.fold.is_triangle() { rows.end } else { self.fold.cols };
        col.saturating_sub(reach)..cols.min(col + reach + 1)
    }

    /// The columns in which some square of `rows` matters and can have changed.
    #[inline(always)]
    pub(super) fn changing(&self, rows: Range<usize>) -> Range<usize> {
        let touched = if rows.start < self.untouched { usize::MAX } else { self.untouched };
        let cols = self.needed(rows);
        cols.start..cols.end.min(touched)
    }
}
