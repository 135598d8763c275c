//! Vectors as plain arrays.

use std::array::from_fn;

use super::vector::Simd;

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
    fn delay(self, queue: &mut Self::Four, vector: Self::Vector, by: usize) -> Self::Vector {
        let waiting = *queue;
        let in_line = |place: usize| if place < 4 { waiting[place] } else { vector[place - 4] };
        *queue = from_fn(|place| in_line(place + LANES));
        from_fn(|lane| in_line(lane + 4 - by))
    }
}
