use std::fmt;

use knight_interval::{Dyadic, Interval};
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::One;

/// A count of walks, over all 8^k of them. It is displayed in lowest terms: `1/16`, `0/1`, `1/1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exact {
    walks: BigUint,
    moves: u64,
}

impl Exact {
    pub(crate) fn new(walks: BigUint, moves: u64) -> Self {
        Self { walks, moves }
    }

    /// The number of walks.
    pub fn walks(&self) -> &BigUint {
        &self.walks
    }

    /// The number of moves, k.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The fraction in lowest terms. Only twos can cancel, so this needs no greatest common divisor.
    pub fn to_rational(&self) -> BigRational {
        let twos = self.walks.trailing_zeros().unwrap_or(3 * self.moves);
        BigRational::new_raw((&self.walks >> twos).into(), BigInt::one() << (3 * self.moves - twos))
    }

    /// The nearest f64, ties to even.
    pub fn to_f64(&self) -> f64 {
        Interval::from(self.clone()).lower().to_f64()
    }
}

impl From<Exact> for BigRational {
    fn from(exact: Exact) -> Self {
        exact.to_rational()
    }
}

impl From<Exact> for Interval {
    fn from(exact: Exact) -> Self {
        Dyadic::new(exact.walks, -3 * i128::from(exact.moves)).into()
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fraction = self.to_rational();
        write!(f, "{}/{}", fraction.numer(), fraction.denom())
    }
}
