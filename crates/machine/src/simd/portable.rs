//! Vectors as plain arrays.

use std::array::from_fn;

use super::vector::Simd;
use super::words::WordSimd;

/// Plain arrays, for any CPU. The compiler vectorises them as its baseline allows.
#[derive(Clone, Copy, Debug)]
pub struct Portable<const LANES: usize>;

// SAFETY: a vector is an array of that many f64.
unsafe impl<const LANES: usize> Simd for Portable<LANES> {
    const LANES: usize = LANES;
    type Vector = [f64; LANES];
    type Four = [f64; 4];

    #[inline(always)]
    fn four(self, numbers: [f64; 4]) -> Self::Four {
        numbers
    }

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
    fn delay(self, queue: &mut Self::Four, vector: Self::Vector, by: usize) -> Self::Vector {
        let waiting = *queue;
        let in_line = |place: usize| if place < 4 { waiting[place] } else { vector[place - 4] };
        *queue = from_fn(|place| in_line(place + LANES));
        from_fn(|lane| in_line(lane + 4 - by))
    }
}

impl<const LANES: usize> WordSimd for Portable<LANES> {
    const WORDS: usize = 2;
    type Words = [u64; 2];

    #[inline(always)]
    fn load_words(self, from: &[u64]) -> [u64; 2] {
        [from[0], from[1]]
    }

    #[inline(always)]
    fn store_words(self, to: &mut [u64], words: [u64; 2]) {
        to[..2].copy_from_slice(&words);
    }

    #[inline(always)]
    fn plus(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        from_fn(|lane| a[lane].wrapping_add(b[lane]))
    }

    #[inline(always)]
    fn minus(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        from_fn(|lane| a[lane].wrapping_sub(b[lane]))
    }

    #[inline(always)]
    fn and(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        from_fn(|lane| a[lane] & b[lane])
    }

    #[inline(always)]
    fn shift_left(self, words: [u64; 2], bits: u32) -> [u64; 2] {
        words.map(|word| word << bits)
    }

    #[inline(always)]
    fn shift_right(self, words: [u64; 2], bits: u32) -> [u64; 2] {
        words.map(|word| word >> bits)
    }

    #[inline(always)]
    fn slide(self, first: [u64; 2], second: [u64; 2], by: usize) -> [u64; 2] {
        [first, [first[1], second[0]], second][by]
    }
}
