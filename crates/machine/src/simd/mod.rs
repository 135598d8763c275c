//! The SIMD layer: the few vector operations that the kernels need, behind a safe interface.
//!
//! It needs `unsafe` code for two separate reasons. Instructions beyond the baseline may
//! run only after they are detected. And the float kernel does little more than one addition for
//! each read, so checking each read against its slice, rather than each block once, slows it greatly.

#![allow(unsafe_code)]

mod columns;
mod portable;
mod vector;
mod words;
#[cfg(target_arch = "x86_64")]
pub(crate) mod x86;

pub use columns::{Column, ColumnMut, Columns, ColumnsMut};
pub use portable::Portable;
pub use vector::{Kernel, Simd};
pub use words::WordSimd;

#[cfg(test)]
mod tests {
    use std::array::from_fn;
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::Backend;

    /// Writes twice the sum of two rows, by way of a queue that delays it by 2 or 4 places.
    struct Probe<'a>(&'a [f64], &'a mut [f64], usize);

    impl Kernel for Probe<'_> {
        #[inline(always)]
        fn run<S: Simd>(self, simd: S) {
            let mut from = Columns::new(simd, self.0, 21, 2, 16 / S::LANES);
            let mut to = ColumnsMut::new(simd, self.1, 16, 1, 16 / S::LANES);
            let [upper, lower] = [from.first_four(0, 1), from.first_four(1, 1)];
            let mut queue = simd.add_four(simd.four(upper), simd.four(lower));
            while let (Some(column), Some(mut result)) = (from.advance(), to.advance()) {
                let sum = simd.add(column.load(0, 5), column.load(1, 5));
                result.store(0, simd.scale(simd.delay(&mut queue, sum, self.2), 2.0));
            }
        }
    }

    #[test]
    fn every_back_end_computes_what_plain_numbers_do() {
        let cells: [f64; 42] = from_fn(|at| (at * at) as f64);
        for by in [2, 4] {
            let expected: [f64; 16] =
                from_fn(|at| 2.0 * (cells[at + 5 - by] + cells[at + 26 - by]));
            for backend in Backend::available() {
                let mut result = [0.0; 16];
                backend.run(Probe(&cells, &mut result, by));
                assert_eq!(result, expected, "{backend}");
            }
        }
    }

    /// Checks each operation on words against plain numbers.
    struct WordProbe([u64; 16]);

    impl Kernel for WordProbe {
        fn run<S: Simd>(self, simd: S) {
            let (words, width) = (self.0, S::WORDS);
            let check = |vector: S::Words, expected: &dyn Fn(usize) -> u64| {
                let mut stored = [0; 9];
                simd.store_words(&mut stored, vector);
                assert_eq!(stored, from_fn(|lane| if lane < width { expected(lane) } else { 0 }));
            };
            let (a, b) = (simd.load_words(&words), simd.load_words(&words[width..]));
            check(simd.repeat(7), &|_| 7);
            check(simd.plus(a, b), &|at| words[at].wrapping_add(words[at + width]));
            check(simd.minus(a, b), &|at| words[at].wrapping_sub(words[at + width]));
            check(simd.and(a, b), &|at| words[at] & words[at + width]);
            for bits in 0..64 {
                check(simd.shift_left(a, bits), &|at| words[at] << bits);
                check(simd.shift_right(a, bits), &|at| words[at] >> bits);
            }
            (0..=width).for_each(|by| check(simd.slide(a, b, by), &|at| words[at + by]));

            let refuses = |work: &dyn Fn()| catch_unwind(AssertUnwindSafe(work)).is_err();
            assert!(refuses(&|| _ = simd.load_words(&words[..width - 1])));
            assert!(refuses(&|| simd.store_words(&mut vec![0; width - 1], a)));
        }
    }

    #[test]
    fn every_back_end_computes_what_plain_words_do() {
        let words = from_fn(|at| (at as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        Backend::available().for_each(|backend| backend.run(WordProbe(words)));
    }

    #[test]
    fn a_block_that_does_not_fit_is_refused() {
        for (cells, results) in [(41, 16), (42, 15)] {
            let run = || Probe(&vec![0.0; cells], &mut vec![0.0; results], 4).run(Portable::<4>);
            assert!(catch_unwind(run).is_err());
        }
    }

    /// The message tells the bounds check from an overflow check, which a release build lacks.
    #[test]
    fn a_block_whose_size_wraps_around_is_refused() {
        const HALF: usize = usize::MAX / 2 + 1;
        let wraps_in_double_width = (usize::MAX, usize::MAX, HALF / 2 * 3);
        for (stride, rows, vectors) in
            [(HALF, 3, 1), (0, 1, HALF), (HALF, 2, HALF / 4), wraps_in_double_width]
        {
            let simd = Portable::<4>;
            let read = || _ = Columns::new(simd, &[0.0; 16], stride, rows, vectors);
            let write = || _ = ColumnsMut::new(simd, &mut [0.0; 16], stride, rows, vectors);
            for panic in [catch_unwind(read).unwrap_err(), catch_unwind(write).unwrap_err()] {
                assert_eq!(panic.downcast_ref(), Some(&"the block does not fit in its cells"));
            }
        }
    }
}
