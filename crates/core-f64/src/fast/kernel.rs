//! One move on one block of squares, in vectors of any width.

use std::ops::Range;

use knight_machine::simd::{Column, Columns, ColumnsMut, Simd};

use super::region::Cone;
use crate::fold::Fold;

/// How many rows, each two below the last, are computed side by side. Such rows read the same rows
/// for H and for V, and four of them fill the registers of AVX2.
const GROUP: usize = 4;

/// How many cells to the side of a square its terms lie.
trait Stencil {
    /// One column to the left, two rows away.
    const H_LEFT: usize;
    /// One column to the right, two rows away.
    const H_RIGHT: usize;
    /// Two columns to either side, one row away.
    const V: usize;
}

/// Rows that hold every square.
struct BothColours;
/// Rows of one colour: cell j is column 2j, and two rows away it was column 2j + 1.
struct EvenColumns;
/// Rows of one colour: cell j is column 2j + 1, and two rows away it was column 2j.
struct OddColumns;

impl Stencil for BothColours {
    const H_LEFT: usize = 1;
    const H_RIGHT: usize = 1;
    const V: usize = 2;
}

impl Stencil for EvenColumns {
    const H_LEFT: usize = 1;
    const H_RIGHT: usize = 0;
    const V: usize = 1;
}

impl Stencil for OddColumns {
    const H_LEFT: usize = 0;
    const H_RIGHT: usize = 1;
    const V: usize = 1;
}

/// Two layers of a fold, both from the cell `offset` on.
pub(super) struct Move<'a> {
    pub(super) fold: &'a Fold,
    pub(super) last: &'a [f64],
    pub(super) next: &'a mut [f64],
    pub(super) offset: usize,
    /// Which move of the walk this is, from 1.
    pub(super) number: u64,
}

impl Move<'_> {
    /// Computes the squares of `rows` × `cols` that `cone` asks for, and perhaps some more. The
    /// columns begin with a whole vector. Unless `DIVIDES`, the sums are not divided by 8.
    #[inline(always)]
    pub(super) fn block<S: Simd, const DIVIDES: bool>(
        self,
        simd: S,
        cone: &Cone<'_>,
        rows: Range<usize>,
        cols: Range<usize>,
    ) {
        let Self { fold, last, next, offset, number } = self;
        let mut top = rows.start;
        while top < rows.end {
            let bottom = rows.end.min(top + 2 * GROUP);
            let wanted = cone.changing(top..bottom);
            let left = cols.start.max(wanted.start & !(S::LANES * fold.spacing() - 1));
            let vectors =
                fold.width(cols.end.min(wanted.end).saturating_sub(left)).div_ceil(S::LANES);
            for row in (top..bottom.min(top + 2)).filter(|_| vectors > 0) {
                let (first, rows) = (fold.cell(row, left) - offset, (bottom - row).div_ceil(2));
                let group = Group::<DIVIDES> { last, next, first, stride: fold.stride, vectors };
                match fold.first_column(row, number) {
                    None => group.compute::<S, BothColours>(simd, rows),
                    Some(0) => group.compute::<S, EvenColumns>(simd, rows),
                    Some(_) => group.compute::<S, OddColumns>(simd, rows),
                }
            }
            top = bottom;
        }
        fold.update_ghosts(next, offset, number, rows, cols);
    }
}

/// `vectors` vectors of each of some rows, two apart, from the cell `first` rightward.
struct Group<'a, const DIVIDES: bool> {
    last: &'a [f64],
    next: &'a mut [f64],
    first: usize,
    stride: usize,
    vectors: usize,
}

impl<const DIVIDES: bool> Group<'_, DIVIDES> {
    #[inline(always)]
    fn compute<S: Simd, T: Stencil>(self, simd: S, rows: usize) {
        match rows {
            1 => self.compute_rows::<S, T, 1>(simd),
            2 => self.compute_rows::<S, T, 2>(simd),
            3 => self.compute_rows::<S, T, 3>(simd),
            _ => self.compute_rows::<S, T, GROUP>(simd),
        }
    }

    #[inline(always)]
    fn compute_rows<S: Simd, T: Stencil, const ROWS: usize>(self, simd: S) {
        let Self { last, next, first, stride, vectors } = self;
        // What is read begins two rows up, and five cells before the first V on the right.
        let read = &last[first - 2 * stride + T::V - 5..];
        let mut from = Columns::new(simd, read, stride, 2 * ROWS + 3, vectors);
        let mut h_queues = [simd.four(from.first_four(0, 0)); GROUP + 2];
        for (row, queue) in h_queues[..ROWS + 2].iter_mut().enumerate() {
            *queue = simd.four(from.first_four(2 * row, 0));
        }
        let mut v_queues = [h_queues[0]; ROWS];
        for (row, queue) in v_queues.iter_mut().enumerate() {
            let (above, below) = (from.first_four(2 * row + 1, 1), from.first_four(2 * row + 3, 1));
            *queue = simd.add_four(simd.four(above), simd.four(below));
        }
        let mut to = ColumnsMut::new(simd, &mut next[first..], 2 * stride, ROWS, vectors);

        while let (Some(s), Some(mut result)) = (from.advance(), to.advance()) {
            let mut h_above = h::<S, T>(simd, &s, 0, &mut h_queues[0]);
            let mut h_level = h::<S, T>(simd, &s, 2, &mut h_queues[1]);
            let mut right_above = s.load(1, 5);
            for (row, v_queue) in v_queues.iter_mut().enumerate() {
                let h_below = h::<S, T>(simd, &s, 2 * row + 4, &mut h_queues[row + 2]);
                let right_below = s.load(2 * row + 3, 5);
                let v_right = simd.add(right_above, right_below);
                // V two to the left of a square is V two to the right of the square four columns back.
                let v_left = simd.delay(v_queue, v_right, 2 * T::V);
                let sum = simd.add(simd.add(h_above, h_below), simd.add(v_left, v_right));
                result.store(row, if DIVIDES { simd.scale(sum, 0.125) } else { sum });
                (h_above, h_level, right_above) = (h_level, h_below, right_below);
            }
        }
    }
}

/// H in `row`. A vector of eight lanes that is off its alignment always straddles two cache lines,
/// so there the left terms are the right ones, delayed. Narrower sets lack the registers for that.
#[inline(always)]
fn h<S: Simd, T: Stencil>(
    simd: S,
    s: &Column<'_, S>,
    row: usize,
    queue: &mut S::Four,
) -> S::Vector {
    let own = 5 - T::V;
    let right = s.load(row, own + T::H_RIGHT);
    let is_delayed = S::LANES == 8 && T::H_LEFT + T::H_RIGHT == 2;
    let left = if is_delayed { simd.delay(queue, right, 2) } else { s.load(row, own - T::H_LEFT) };
    simd.add(left, right)
}
