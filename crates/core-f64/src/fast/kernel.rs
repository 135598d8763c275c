//! One move on one block of squares, in vectors of any width.

use std::ops::Range;

use knight_machine::simd::{Column, Columns, ColumnsMut, Simd};

use super::region::Cone;
use crate::fold::Fold;

/// How many rows, each two below the last, are computed side by side. Such rows read the same rows
/// for H and for V, and four of them fill the registers of AVX2.
const GROUP: usize = 4;

/// Two layers of a fold, both from the cell `offset` on.
pub(super) struct Move<'a> {
    pub(super) fold: &'a Fold,
    pub(super) last: &'a [f64],
    pub(super) next: &'a mut [f64],
    pub(super) offset: usize,
}

impl Move<'_> {
    /// Computes the squares of `rows` × `cols` that `cone` asks for, and perhaps some more. The
    /// columns begin at a multiple of the vector width.
    #[inline(always)]
    pub(super) fn block<S: Simd>(
        self,
        simd: S,
        cone: &Cone<'_>,
        rows: Range<usize>,
        cols: Range<usize>,
    ) {
        let Self { fold, last, next, offset } = self;
        let mut top = rows.start;
        while top < rows.end {
            let bottom = rows.end.min(top + 2 * GROUP);
            let wanted = cone.changing(top..bottom);
            let left = cols.start.max(wanted.start / S::LANES * S::LANES);
            let vectors = cols.end.min(wanted.end).saturating_sub(left).div_ceil(S::LANES);
            for row in (top..bottom.min(top + 2)).filter(|_| vectors > 0) {
                let (first, stride) = (fold.cell(row, left) - offset, fold.stride);
                match (bottom - row).div_ceil(2) {
                    1 => group::<S, 1>(simd, last, next, first, stride, vectors),
                    2 => group::<S, 2>(simd, last, next, first, stride, vectors),
                    3 => group::<S, 3>(simd, last, next, first, stride, vectors),
                    _ => group::<S, GROUP>(simd, last, next, first, stride, vectors),
                }
            }
            top = bottom;
        }
        fold.update_ghosts(next, offset, rows, cols);
    }
}

/// Computes `vectors` vectors of each of `ROWS` rows, two apart, from the cell `first` rightward.
#[inline(always)]
fn group<S: Simd, const ROWS: usize>(
    simd: S,
    last: &[f64],
    next: &mut [f64],
    first: usize,
    stride: usize,
    vectors: usize,
) {
    // What is read begins two rows up and two columns to the left, and is four columns wider.
    let read = &last[first - 2 * stride - 2..];
    let mut from = Columns::new(simd, read, stride, 2 * ROWS + 3, vectors);
    let mut ahead = [from.first_four(0); ROWS];
    for (row, ahead) in ahead.iter_mut().enumerate() {
        *ahead = simd.add_four(from.first_four(2 * row + 1), from.first_four(2 * row + 3));
    }
    let mut to = ColumnsMut::new(simd, &mut next[first..], 2 * stride, ROWS, vectors);

    while let (Some(s), Some(mut result)) = (from.advance(), to.advance()) {
        let (mut h_above, mut h_level) = (h(simd, &s, 0), h(simd, &s, 2));
        let mut right_above = s.load(1, 4);
        for (row, ahead) in ahead.iter_mut().enumerate() {
            let (h_below, right_below) = (h(simd, &s, 2 * row + 4), s.load(2 * row + 3, 4));
            let v_right = simd.add(right_above, right_below);
            // V two to the left of a square is V two to the right of the fourth square back.
            let v_left = simd.delay(ahead, v_right);
            let sum = simd.add(simd.add(h_above, h_below), simd.add(v_left, v_right));
            result.store(row, simd.scale(sum, 0.125));
            (h_above, h_level, right_above) = (h_level, h_below, right_below);
        }
    }
}

#[inline(always)]
fn h<S: Simd>(simd: S, s: &Column<'_, S>, row: usize) -> S::Vector {
    simd.add(s.load(row, 1), s.load(row, 3))
}
