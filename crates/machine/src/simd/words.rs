//! What an instruction set offers to a kernel that computes in integers.

/// Vectors of 64-bit words. Sums and differences wrap.
///
/// Loops over plain arrays would be shorter. But given AVX-512, the compiler vectorises them across
/// the wrong loop, with gathers, and they run at less than half the speed.
pub trait WordSimd: Copy {
    /// The words in a vector: 2, 4 or 8.
    const WORDS: usize;
    /// `WORDS` words.
    type Words: Copy;

    /// The first `WORDS` words of `from`. Panics if there are fewer.
    fn load_words(self, from: &[u64]) -> Self::Words;
    /// Writes the first `WORDS` words of `to`. Panics if there are fewer.
    fn store_words(self, to: &mut [u64], words: Self::Words);
    /// `word` in every lane.
    #[inline(always)]
    fn repeat(self, word: u64) -> Self::Words {
        self.load_words(&[word; 8])
    }
    /// The sums, lane by lane.
    fn plus(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// The differences, lane by lane.
    fn minus(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// The bits that are set in both.
    fn and(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// Each lane shifted left by fewer than 64 `bits`.
    fn shift_left(self, words: Self::Words, bits: u32) -> Self::Words;
    /// Each lane shifted right by fewer than 64 `bits`, as an unsigned number.
    fn shift_right(self, words: Self::Words, bits: u32) -> Self::Words;
    /// The vector that begins `by` lanes into `first` and goes on in `second`. `by` is at most
    /// `WORDS`, and should be a constant.
    fn slide(self, first: Self::Words, second: Self::Words, by: usize) -> Self::Words;
}
