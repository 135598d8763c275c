//! Short fingerprints of cases and numbers. Baselines store them, so they can never change.
//!
//! The fingerprint of a set is the wrapping sum of those of its members, which makes it the same in
//! any order and on any number of threads. That of a member is a product of factors for its start,
//! its moves and its number, so starts that share the other two are summed first. They detect accidents, not forgery.

use core_exact::HEAD_BITS;
use knight_board::{Board, Case, Square};

/// The leading bits of an answer that its fingerprint covers.
const TRUTH_BITS: i128 = 96;

/// Folds `word` into `state` with the output function of SplitMix64 (Steele, Lea and Flood, 2014).
#[inline]
fn mix(state: u64, word: u64) -> u64 {
    let seeded = (state ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let stir = |bits: u64, shift: u32, factor: u64| (bits ^ bits >> shift).wrapping_mul(factor);
    stir(stir(stir(seeded, 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb), 31, 1)
}

pub fn of_words(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, mix)
}

/// A factor of a fingerprint. It is odd, so a change in any other factor changes the product.
pub fn factor(words: impl IntoIterator<Item = u64>) -> u64 {
    of_words(words) | 1
}

#[inline]
pub fn of_start(start: Square) -> u64 {
    factor([start.row(), start.col()])
}

/// The part of a fingerprint that identifies a case on its board.
pub(crate) fn of_case(case: Case) -> u64 {
    of_start(case.start()).wrapping_mul(factor([case.moves()]))
}

/// The fingerprint of the cases of every start on `board` after each of `moves`.
pub(crate) fn of_layers(board: Board, moves: impl Iterator<Item = u64>) -> u64 {
    let moves = moves.map(|moves| factor([moves])).fold(0, u64::wrapping_add);
    board.squares().map(of_start).fold(0, u64::wrapping_add).wrapping_mul(moves)
}

/// The fingerprint of an answer whose first `HEAD_BITS` bits lie between two `ends`, if they agree
/// in enough bits.
#[inline]
pub(crate) fn of_truth(log2: i128, ends: [u128; 2]) -> Option<u64> {
    let [lower, upper] = ends.map(|bits| bits >> (HEAD_BITS - TRUTH_BITS));
    (lower == upper).then(|| of_words([log2 as u64, (lower >> 64) as u64, lower as u64]))
}

/// The fingerprint of a binary float, from its mantissa in [1, 2) and its exponent.
#[inline]
pub(crate) fn of_float((mantissa, exponent): (f64, i64)) -> u64 {
    of_words([mantissa.to_bits(), exponent as u64])
}
