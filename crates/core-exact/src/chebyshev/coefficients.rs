//! The coefficients of x^m as a Chebyshev series, in fixed point.
//!
//! Let p_j be the chance that m steps of ±1 end at j. Then x^m = Σ p_j T_|j|(x), over all j from
//! −m to m. Only a j of the parity of m has a chance, and p_(j+2) = p_j (m − j) / (m + j + 2).

use num_bigint::BigUint;
use num_traits::One;

/// Where a series is cut off, and how finely it is rounded. Any choice gives true bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Accuracy {
    /// The highest j that is kept.
    pub(crate) degree: u64,
    /// Numbers are whole multiples of the unit 2^−`fraction_bits`.
    pub(crate) fraction_bits: u64,
}

pub(super) struct Coefficients {
    /// p_j in units, from j = 0 up to the degree.
    pub(super) values: Vec<BigUint>,
    /// In units, a bound on the sum of the errors of all p_j from −m to m, those left out included.
    pub(super) error: BigUint,
}

impl Coefficients {
    /// The binomials would have m bits, so weights in proportion to them stand in for them, and
    /// are then divided by their sum.
    pub(super) fn new(moves: u64, accuracy: Accuracy) -> Self {
        // These extra bits make the rounding of the weights worth less than a unit.
        let guard_bits = 2 * u64::from((moves + 2).ilog2()) + 4;
        Self::from_weights(moves, accuracy, accuracy.fraction_bits + guard_bits)
    }

    /// The first weight is 2^`weight_bits`. The bound on the error holds however few those are.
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

        // Each division loses less than 1 and shrinks the earlier losses, so the i-th weight is
        // short by at most i. The `kept` weights on both sides of 0 are short by under kept².
        let kept = BigUint::from((j - first) / 2);
        let rounded_off = &kept * &kept;
        // The ratios fall as j grows, so a geometric series bounds the weights past the degree.
        let cut_off = ((weight + kept) * (moves + j + 2) / (2 * j + 2) + 1u8) * 2u8;
        // No weight is too large. Dividing by too small a total adds as much error as is missing.
        let missing = (rounded_off + cut_off) << accuracy.fraction_bits;
        let error_of_weights = missing * 2u8 / &total + 1u8;
        // At most degree + 1 coefficients are rounded down to a whole unit.
        let error = error_of_weights + (degree + 1);

        let in_units = |weight: BigUint| (weight << accuracy.fraction_bits) / &total;
        Self { values: weights.into_iter().map(in_units).collect(), error }
    }
}
