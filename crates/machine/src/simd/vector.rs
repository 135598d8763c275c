//! What an instruction set offers to a kernel.

use super::words::WordSimd;

/// An instruction set. A value of the type proves that the CPU has it.
///
/// # Safety
///
/// `Vector` must be `LANES` f64, with no padding and no invalid values.
pub unsafe trait Simd: WordSimd {
    /// The numbers in a vector.
    const LANES: usize;
    /// `LANES` numbers.
    type Vector: Copy;
    /// Four numbers, held as [`Simd::delay`] needs them.
    type Four: Copy;

    /// These numbers as a queue.
    fn four(self, numbers: [f64; 4]) -> Self::Four;
    /// The sums, lane by lane.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The same for four numbers.
    fn add_four(self, a: Self::Four, b: Self::Four) -> Self::Four;
    /// Each lane times `factor`.
    fn scale(self, vector: Self::Vector, factor: f64) -> Self::Vector;
    /// The lanes that begin `by` places before `vector` in a run of numbers, where `by` is 2 or 4.
    /// `queue` holds the four numbers before `vector`, and is moved on past it.
    fn delay(self, queue: &mut Self::Four, vector: Self::Vector, by: usize) -> Self::Vector;
}

/// A loop that is written once for vectors of any width.
pub trait Kernel {
    /// Runs the loop. Mark it, and all that it calls, `#[inline(always)]`: only inlined code is
    /// compiled for the back end's instructions.
    fn run<S: Simd>(self, simd: S);
}
