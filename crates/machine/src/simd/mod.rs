//! The SIMD layer: the few vector operations that the float kernel needs, behind a safe interface.
//!
//! All `unsafe` code of the project is here, for two reasons. Instructions beyond the baseline may
//! run only after they are detected. And the kernel does little more than one addition for each read, so
//! checking each read against its slice, rather than each block once, slows it greatly.

#![allow(unsafe_code)]

mod columns;
mod portable;
mod vector;
#[cfg(target_arch = "x86_64")]
pub(crate) mod x86;

pub use columns::{Column, ColumnMut, Columns, ColumnsMut};
pub use portable::Portable;
pub use vector::{Kernel, Simd};

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::Backend;

    /// Writes twice the sum of two rows, by way of a queue that delays it by 2 or 4 places.
    struct Probe<'a>(&'a [f64], &'a mut [f64], usize);

    impl Kernel for Probe<'_> {
        #[inline(always)]
        fn run<S: Simd>(self, simd: S) {
            let mut from = Columns::new(simd, self.0, 20, 2, 16 / S::LANES);
            let mut to = ColumnsMut::new(simd, self.1, 16, 1, 16 / S::LANES);
            let mut queue = simd.add_four(from.first_four(0), from.first_four(1));
            while let (Some(column), Some(mut result)) = (from.advance(), to.advance()) {
                let sum = simd.add(column.load(0, 4), column.load(1, 4));
                result.store(0, simd.scale(simd.delay(&mut queue, sum, self.2), 2.0));
            }
        }
    }

    #[test]
    fn every_back_end_computes_what_plain_numbers_do() {
        let cells: [f64; 40] = from_fn(|at| (at * at) as f64);
        for by in [2, 4] {
            let expected: [f64; 16] =
                from_fn(|at| 2.0 * (cells[at + 4 - by] + cells[at + 24 - by]));
            for backend in Backend::available() {
                let mut result = [0.0; 16];
                backend.run(Probe(&cells, &mut result, by));
                assert_eq!(result, expected, "{backend}");
            }
        }
    }

    #[test]
    fn a_block_that_does_not_fit_is_refused() {
        for (cells, results) in [(39, 16), (40, 15)] {
            let run = || Probe(&vec![0.0; cells], &mut vec![0.0; results], 4).run(Portable::<4>);
            assert!(std::panic::catch_unwind(run).is_err());
        }
    }
}
