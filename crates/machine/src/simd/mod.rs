//! The SIMD layer: the few vector operations that the float kernel needs, behind a safe interface.
//!
//! All `unsafe` code of the project is here, for two reasons. Instructions beyond the baseline may
//! run only after they are detected. And the kernel does little more than one addition for each read, so
//! checking each read against its slice, rather than each block once, slows it greatly.

#![allow(unsafe_code)]

mod columns;
#[cfg(target_arch = "x86_64")]
pub(crate) mod x86;

use std::array::from_fn;

pub use columns::{Column, ColumnMut, Columns, ColumnsMut};

/// An instruction set. A value of the type proves that the CPU has it.
///
/// # Safety
///
/// `Vector` must be `LANES` f64 and `Four` must be four, with no padding and no invalid values.
pub unsafe trait Simd: Copy {
    /// The numbers in a vector.
    const LANES: usize;
    /// `LANES` numbers.
    type Vector: Copy;
    /// Four numbers.
    type Four: Copy;

    /// The sums, lane by lane.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The same for four numbers.
    fn add_four(self, a: Self::Four, b: Self::Four) -> Self::Four;
    /// Each lane times `factor`.
    fn scale(self, vector: Self::Vector, factor: f64) -> Self::Vector;
    /// Passes `vector` through a queue that holds four numbers, and returns those that come out.
    fn delay(self, queue: &mut Self::Four, vector: Self::Vector) -> Self::Vector;
}

/// Plain arrays, for any CPU. The compiler vectorises them as its baseline allows.
#[derive(Clone, Copy, Debug)]
pub struct Portable<const LANES: usize>;

// SAFETY: the types are arrays of f64 of those lengths.
unsafe impl<const LANES: usize> Simd for Portable<LANES> {
    const LANES: usize = LANES;
    type Vector = [f64; LANES];
    type Four = [f64; 4];

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane] + b[lane])
    }

    #[inline(always)]
    fn add_four(self, a: Self::Four, b: Self::Four) -> Self::Four {
        Portable::<4>.add(a, b)
    }

    #[inline(always)]
    fn scale(self, vector: Self::Vector, factor: f64) -> Self::Vector {
        vector.map(|lane| lane * factor)
    }

    #[inline(always)]
    fn delay(self, queue: &mut Self::Four, vector: Self::Vector) -> Self::Vector {
        let waiting = *queue;
        let in_line = |place: usize| if place < 4 { waiting[place] } else { vector[place - 4] };
        *queue = from_fn(|place| in_line(place + LANES));
        from_fn(in_line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Backend, Kernel};

    /// Writes twice the sum of two rows, by way of a queue.
    struct Probe<'a>(&'a [f64], &'a mut [f64]);

    impl Kernel for Probe<'_> {
        #[inline(always)]
        fn run<S: Simd>(self, simd: S) {
            let mut from = Columns::new(simd, self.0, 20, 2, 16 / S::LANES);
            let mut to = ColumnsMut::new(simd, self.1, 16, 1, 16 / S::LANES);
            let mut queue = simd.add_four(from.first_four(0), from.first_four(1));
            while let (Some(column), Some(mut result)) = (from.advance(), to.advance()) {
                let sum = simd.add(column.load(0, 4), column.load(1, 4));
                result.store(0, simd.scale(simd.delay(&mut queue, sum), 2.0));
            }
        }
    }

    #[test]
    fn every_back_end_computes_what_plain_numbers_do() {
        let cells: [f64; 40] = from_fn(|at| (at * at) as f64);
        let expected: [f64; 16] = from_fn(|at| 2.0 * (cells[at] + cells[at + 20]));
        for backend in Backend::available() {
            let mut result = [0.0; 16];
            backend.run(Probe(&cells, &mut result));
            assert_eq!(result, expected, "{backend}");
        }
    }

    #[test]
    fn a_block_that_does_not_fit_is_refused() {
        for (cells, results) in [(39, 16), (40, 15)] {
            let run = || Probe(&vec![0.0; cells], &mut vec![0.0; results]).run(Portable::<4>);
            assert!(std::panic::catch_unwind(run).is_err());
        }
    }
}
