//! A block of a row-major grid, checked once and then walked one vector at a time.

use std::marker::PhantomData;

use super::vector::Simd;

/// How many cells past its vectors a block may be read.
const OVERHANG: usize = 5;

/// Panics unless `rows` runs of `vectors` vectors and `extra` cells, `stride` apart, fit in `cells`.
#[inline(always)]
fn check<S: Simd>(cells: usize, stride: usize, rows: usize, vectors: usize, extra: usize) {
    // A size that saturates is refused, because no slice of f64 has `usize::MAX` cells.
    let last_row = rows.saturating_sub(1).saturating_mul(stride);
    let width = vectors.saturating_mul(S::LANES).saturating_add(extra);
    assert!(last_row.saturating_add(width) <= cells, "the block does not fit in its cells");
}

/// `top`, one vector to the right.
///
/// Left to itself, the compiler gives each row a pointer of its own to advance, and on x86 these do
/// not fit in the registers. Hiding the step from it leaves one pointer and fixed offsets.
#[inline(always)]
#[allow(unused_mut)]
fn step<S: Simd>(top: *const f64) -> *const f64 {
    let mut top = top.wrapping_add(S::LANES);
    // SAFETY: there is no instruction, so the pointer comes back as it went in.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::asm!("/* {0} */", inout(reg) top, options(pure, readonly, nostack, preserves_flags));
    }
    top
}

/// One vector of each row of a block, and the five cells after it.
#[derive(Clone, Copy)]
pub struct Column<'a, S> {
    top: *const f64,
    stride: usize,
    rows: usize,
    borrow: PhantomData<(&'a [f64], S)>,
}

impl<S: Simd> Column<'_, S> {
    /// The vector of `row`, moved `shift` cells to the right. With constants, the check is free.
    #[inline(always)]
    pub fn load(&self, row: usize, shift: usize) -> S::Vector {
        assert!(row < self.rows && shift <= OVERHANG);
        // SAFETY: `Columns` checked the whole block, and hands out only columns inside it.
        unsafe { self.top.add(row * self.stride + shift).cast::<S::Vector>().read_unaligned() }
    }
}

/// The columns of a block that is read, from left to right.
pub struct Columns<'a, S> {
    next: Column<'a, S>,
    left: usize,
}

impl<'a, S: Simd> Columns<'a, S> {
    /// `rows` rows, `stride` cells apart, each of `vectors` vectors and five more cells.
    #[inline(always)]
    pub fn new(_: S, cells: &'a [f64], stride: usize, rows: usize, vectors: usize) -> Self {
        check::<S>(cells.len(), stride, rows, vectors, OVERHANG);
        Self {
            next: Column { top: cells.as_ptr(), stride, rows, borrow: PhantomData },
            left: vectors,
        }
    }

    /// Four cells of what is left of `row`, from its first or, with a `shift` of 1, its second.
    #[inline(always)]
    pub fn first_four(&self, row: usize, shift: usize) -> [f64; 4] {
        assert!(row < self.next.rows && shift <= OVERHANG - 4);
        // SAFETY: even with no vector left, each row has its overhang.
        unsafe { self.next.top.add(row * self.next.stride + shift).cast::<[f64; 4]>().read() }
    }

    /// The next column.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<Column<'a, S>> {
        self.left = self.left.checked_sub(1)?;
        let column = self.next;
        self.next.top = step::<S>(column.top);
        Some(column)
    }
}

/// One vector of each row of a block that is written.
pub struct ColumnMut<'a, S> {
    top: *mut f64,
    stride: usize,
    rows: usize,
    borrow: PhantomData<(&'a mut [f64], S)>,
}

impl<S: Simd> ColumnMut<'_, S> {
    /// Writes the vector of `row`.
    #[inline(always)]
    pub fn store(&mut self, row: usize, vector: S::Vector) {
        assert!(row < self.rows);
        // SAFETY: `ColumnsMut` borrows and checked the whole block, and hands out only columns
        // inside it.
        unsafe { self.top.add(row * self.stride).cast::<S::Vector>().write_unaligned(vector) }
    }
}

/// The columns of a block that is written, from left to right.
pub struct ColumnsMut<'a, S> {
    next: ColumnMut<'a, S>,
    left: usize,
}

impl<'a, S: Simd> ColumnsMut<'a, S> {
    /// `rows` rows, `stride` cells apart, each of `vectors` vectors.
    #[inline(always)]
    pub fn new(_: S, cells: &'a mut [f64], stride: usize, rows: usize, vectors: usize) -> Self {
        check::<S>(cells.len(), stride, rows, vectors, 0);
        Self {
            next: ColumnMut { top: cells.as_mut_ptr(), stride, rows, borrow: PhantomData },
            left: vectors,
        }
    }

    /// The next column.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<ColumnMut<'_, S>> {
        self.left = self.left.checked_sub(1)?;
        let column = ColumnMut { borrow: PhantomData, ..self.next };
        self.next.top = step::<S>(column.top).cast_mut();
        Some(column)
    }
}
