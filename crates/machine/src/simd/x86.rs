//! SSE2, AVX2 and AVX-512.

use std::arch::x86_64::*;
use std::mem::replace;

use super::vector::{Kernel, Simd};
use super::words::WordSimd;

macro_rules! instruction_set {
    (
        $name:ident: $feature:tt, $lanes:literal x $vector:ty, $add:ident, $multiply:ident, $splat:ident;
        four: $four:ty, |$numbers:ident| $from:expr, |$a:ident, $b:ident| $add_four:expr;
        delay: |$queue:ident, $incoming:ident, $by:ident| $delay:expr
    ) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name(());

        impl $name {
            /// Runs `kernel`, compiled for these instructions. Panics if the CPU lacks them.
            #[inline]
            pub(crate) fn run(kernel: impl Kernel) {
                #[target_feature(enable = $feature)]
                fn enabled(kernel: impl Kernel) {
                    kernel.run($name(()));
                }
                assert!(is_x86_feature_detected!($feature));
                // SAFETY: the feature was just detected.
                unsafe { enabled(kernel) }
            }
        }

        // SAFETY: the types have the stated lanes. Each intrinsic below needs only the feature, and
        // `self` is made nowhere but in `run`, after that was detected. `four` reads only its array.
        #[allow(unused_unsafe)]
        unsafe impl Simd for $name {
            const LANES: usize = $lanes;
            type Vector = $vector;
            type Four = $four;

            #[inline(always)]
            fn four(self, numbers: [f64; 4]) -> $four {
                let $numbers = numbers.as_ptr();
                unsafe { $from }
            }

            #[inline(always)]
            fn add(self, a: $vector, b: $vector) -> $vector {
                unsafe { $add(a, b) }
            }

            #[inline(always)]
            fn add_four(self, $a: $four, $b: $four) -> $four {
                unsafe { $add_four }
            }

            #[inline(always)]
            fn scale(self, vector: $vector, factor: f64) -> $vector {
                unsafe { $multiply(vector, $splat(factor)) }
            }

            #[inline(always)]
            fn delay(self, $queue: &mut $four, $incoming: $vector, $by: usize) -> $vector {
                assert!($by == 2 || $by == 4);
                unsafe { $delay }
            }
        }
    };
}

instruction_set! {
    Sse: "sse2", 2 x __m128d, _mm_add_pd, _mm_mul_pd, _mm_set1_pd;
    four: [__m128d; 2], |at| [_mm_loadu_pd(at), _mm_loadu_pd(at.add(2))],
        |a, b| [_mm_add_pd(a[0], b[0]), _mm_add_pd(a[1], b[1])];
    delay: |queue, vector, by| replace(queue, [queue[1], vector])[2 - by / 2]
}

instruction_set! {
    Avx2: "avx2", 4 x __m256d, _mm256_add_pd, _mm256_mul_pd, _mm256_set1_pd;
    four: __m256d, |at| _mm256_loadu_pd(at), |a, b| _mm256_add_pd(a, b);
    delay: |queue, vector, by| {
        let before = replace(queue, vector);
        if by == 4 { before } else { _mm256_permute2f128_pd::<0x21>(before, vector) }
    }
}

instruction_set! {
    Avx512: "avx512f", 8 x __m512d, _mm512_add_pd, _mm512_mul_pd, _mm512_set1_pd;
    // The four numbers are the upper half of a vector, so that a delay is one instruction.
    four: __m512d, |at| _mm512_broadcast_f64x4(_mm256_loadu_pd(at)), |a, b| _mm512_add_pd(a, b);
    delay: |queue, vector, by| {
        let (before, vector) = (_mm512_castpd_si512(replace(queue, vector)), _mm512_castpd_si512(vector));
        _mm512_castsi512_pd(match by {
            4 => _mm512_alignr_epi64::<4>(vector, before),
            _ => _mm512_alignr_epi64::<6>(vector, before),
        })
    }
}

macro_rules! words {
    (
        $name:ident: $lanes:literal x $vector:ty, $add:ident, $subtract:ident, $and:ident, $left:ident, $right:ident;
        slide: |$first:ident, $second:ident, $by:ident| $slide:expr
    ) => {
        // SAFETY: as for `Simd` above. A load or store touches only the words that were just sliced.
        #[allow(unused_unsafe)]
        impl WordSimd for $name {
            const WORDS: usize = $lanes;
            type Words = $vector;

            #[inline(always)]
            fn load_words(self, from: &[u64]) -> $vector {
                unsafe { from[..$lanes].as_ptr().cast::<$vector>().read_unaligned() }
            }

            #[inline(always)]
            fn store_words(self, to: &mut [u64], words: $vector) {
                unsafe { to[..$lanes].as_mut_ptr().cast::<$vector>().write_unaligned(words) }
            }

            #[inline(always)]
            fn plus(self, a: $vector, b: $vector) -> $vector {
                unsafe { $add(a, b) }
            }

            #[inline(always)]
            fn minus(self, a: $vector, b: $vector) -> $vector {
                unsafe { $subtract(a, b) }
            }

            #[inline(always)]
            fn and(self, a: $vector, b: $vector) -> $vector {
                unsafe { $and(a, b) }
            }

            #[inline(always)]
            fn shift_left(self, words: $vector, bits: u32) -> $vector {
                unsafe { $left(words, _mm_cvtsi64_si128(bits.into())) }
            }

            #[inline(always)]
            fn shift_right(self, words: $vector, bits: u32) -> $vector {
                unsafe { $right(words, _mm_cvtsi64_si128(bits.into())) }
            }

            #[inline(always)]
            fn slide(self, $first: $vector, $second: $vector, $by: usize) -> $vector {
                unsafe { $slide }
            }
        }
    };
}

words! {
    Sse: 2 x __m128i, _mm_add_epi64, _mm_sub_epi64, _mm_and_si128, _mm_sll_epi64, _mm_srl_epi64;
    slide: |first, second, by| {
        let middle = _mm_shuffle_pd::<1>(_mm_castsi128_pd(first), _mm_castsi128_pd(second));
        [first, _mm_castpd_si128(middle), second][by]
    }
}

words! {
    Avx2: 4 x __m256i, _mm256_add_epi64, _mm256_sub_epi64, _mm256_and_si256, _mm256_sll_epi64, _mm256_srl_epi64;
    slide: |first, second, by| {
        let middle = _mm256_permute2x128_si256::<0x21>(first, second);
        let (early, late) = (_mm256_alignr_epi8::<8>(middle, first), _mm256_alignr_epi8::<8>(second, middle));
        [first, early, middle, late, second][by]
    }
}

words! {
    Avx512: 8 x __m512i, _mm512_add_epi64, _mm512_sub_epi64, _mm512_and_si512, _mm512_sll_epi64, _mm512_srl_epi64;
    slide: |first, second, by| {
        let lanes = _mm512_add_epi64(_mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7), _mm512_set1_epi64(by as i64));
        _mm512_permutex2var_epi64(first, lanes, second)
    }
}
