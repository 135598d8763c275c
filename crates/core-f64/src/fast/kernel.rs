//! One move on one block of squares, in vectors of any width.

use std::array::from_fn;
use std::ops::Range;

use knight_machine::Kernel;

use super::Fold;
use super::region::Cone;

/// Computes the squares of `rows` × `cols` that `cone` asks for. Both layers begin at cell `offset`.
pub(super) struct Block<'a> {
    pub(super) fold: &'a Fold,
    pub(super) cone: Cone,
    pub(super) last: &'a [f64],
    pub(super) next: &'a mut [f64],
    pub(super) offset: usize,
    pub(super) rows: Range<usize>,
    /// Begins at a multiple of every vector width.
    pub(super) cols: Range<usize>,
}

impl Kernel for Block<'_> {
    #[inline(always)]
    fn run<const LANES: usize>(self) {
        let Self { fold, cone, last, next, offset, rows, cols } = self;
        for col in cols.clone().step_by(LANES) {
            let wanted = cone.rows(col..col + LANES);
            let (top, bottom) = (wanted.start.max(rows.start), wanted.end.min(rows.end));
            if top < bottom {
                strip::<LANES>(last, next, fold.cell(top, col) - offset, fold.stride, bottom - top);
            }
        }
        fold.mend_ghosts(next, offset, rows, cols);
    }
}

#[inline(always)]
fn add<const LANES: usize>(a: [f64; LANES], b: [f64; LANES]) -> [f64; LANES] {
    from_fn(|lane| a[lane] + b[lane])
}

/// What the recurrence takes from one row: H, and the squares two to the left and to the right.
#[derive(Clone, Copy)]
struct Row<const LANES: usize> {
    h: [f64; LANES],
    left: [f64; LANES],
    right: [f64; LANES],
}

impl<const LANES: usize> Row<LANES> {
    /// From the cells that begin two to the left of the strip.
    #[inline(always)]
    fn read(cells: &[f64]) -> Self {
        let cells = &cells[..LANES + 4];
        let shifted = |by: usize| from_fn(|lane| cells[lane + by]);
        Self { h: add(shifted(1), shifted(3)), left: shifted(0), right: shifted(4) }
    }
}

/// Walks down `height` rows, one vector wide, from the cell `top`. Each row is read once, and what
/// later rows need of it stays in registers.
#[inline(always)]
fn strip<const LANES: usize>(
    last: &[f64],
    next: &mut [f64],
    top: usize,
    stride: usize,
    height: usize,
) {
    let first = top - 2 * stride - 2;
    let read = |row: usize| Row::<LANES>::read(&last[first + row * stride..]);
    let (mut two_up, mut one_up, mut level, mut one_down) = (read(0), read(1), read(2), read(3));
    for row in 0..height {
        let two_down = read(row + 4);
        let v_left = add(one_up.left, one_down.left);
        let v_right = add(one_up.right, one_down.right);
        let sum = add(add(two_up.h, two_down.h), add(v_left, v_right));
        next[top + row * stride..][..LANES].copy_from_slice(&sum.map(|lane| lane / 8.0));
        (two_up, one_up, level, one_down) = (one_up, level, one_down, two_down);
    }
}
