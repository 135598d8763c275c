//! The coefficients p_j of x^m as a Chebyshev series, in fixed point.
//!
//! Toss a coin m times, and let p_j be the chance that heads exceed tails by j. Then
//! x^m = Σ p_j T_|j|(x), over all j from −m to m. p_j is 0 unless j and m are both even or both odd,
//! p_−j equals p_j, and p_(j+2) = p_j (m − j) / (m + j + 2).

use num_bigint::BigUint;
use num_traits::One;

/// Where a series is cut off, and how finely it is rounded. A poor choice makes the bounds on a
/// chance wide, but never wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Accuracy {
    /// The highest j that is kept.
    pub(crate) degree: u64,
    /// The unit, of which every number is a whole multiple, is 2^−`fraction_bits`.
    pub(crate) fraction_bits: u64,
}

pub(super) struct Coefficients {
    /// p_j in units, from j = 0 up to the degree.
    pub(super) values: Vec<BigUint>,
    /// A bound in units on the errors of all p_j from −m to m, added up. A p_j past the degree is
    /// taken to be 0, so its whole value counts as an error.
    pub(super) error: BigUint,
}

impl Coefficients {
    /// The exact p_j have m bits, which is too many. So this computes *weights*: shorter integers
    /// in nearly the same proportions as the p_j. Each p_j is then its weight over the sum of all.
    pub(super) fn new(moves: u64, accuracy: Accuracy) -> Self {
        // With these extra bits, rounding the weights changes the p_j by less than a unit in all.
        let guard_bits = 2 * u64::from((moves + 2).ilog2()) + 4;
        Self::from_weights(moves, accuracy, accuracy.fraction_bits + guard_bits)
    }

    /// Starts from a weight of 2^`weight_bits` for j = 0, or for j = 1 if m is odd. The bound on
    /// the error is true for any `weight_bits`, however small.
    pub(super) fn from_weights(moves: u64, accuracy: Accuracy, weight_bits: u64) -> Self {
        let (first, degree) = (moves % 2, accuracy.degree.clamp(moves % 2, moves));
        let mut weight = BigUint::one() << weight_bits;
        let mut weights = vec![BigUint::ZERO; degree as usize + 1];
        let mut j = first;
        while j <= degree {
            let next = &weight * (moves - j) / (moves + j + 2);
            weights[j as usize] = std::mem::replace(&mut weight, next);
            j += 2;
        }
        let total = weights.iter().sum::<BigUint>() * 2u8 - &weights[0];

        // Each division rounds down by less than 1, and its factor below 1 shrinks the earlier
        // errors, so the weight after i divisions is too small by at most i. There are `kept`
        // weights on each side of j = 0, which are too small by less than kept² in all.
        let kept = BigUint::from((j - first) / 2);
        let rounded_off = &kept * &kept;
        // `weight` is now the first one past the degree. The factor from one weight to the next
        // falls as j grows, so a geometric series bounds the sum of all that are left out.
        let cut_off = ((weight + kept) * (moves + j + 2) / (2 * j + 2) + 1u8) * 2u8;
        // What is missing counts twice: once in the weights, and once in the total that divides them.
        let missing = (rounded_off + cut_off) << accuracy.fraction_bits;
        let error_of_weights = missing * 2u8 / &total + 1u8;
        // Rounding to whole units costs each nonzero p_j under a unit, and at most degree + 1 are nonzero.
        let error = error_of_weights + (degree + 1);

        let in_units = |weight: BigUint| (weight << accuracy.fraction_bits) / &total;
        Self { values: weights.into_iter().map(in_units).collect(), error }
    }
}
