//! Long walks on small boards, in log k squarings.
//!
//! Let a_j be the start's count after k mod p + pj moves, where p is the graph's period. The a_j
//! obey a linear recurrence, with a monic polynomial P of degree d. The linear map L that takes x^j
//! to a_j sends every multiple of P to 0, so a_j = L(x^j mod P), which needs only a_0 to a_(d−1).
//!
//! This module computes with `dashu-int`, whose products are several times faster than those of
//! `num-bigint` at millions of bits.

mod find;
mod hankel;
mod polynomial;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use knight_board::Case;
use knight_interval::{Dyadic, Interval};
use knight_machine::Backend;
use num_bigint::BigUint;

use crate::counts::{WalkCounts, Walks};
use crate::error::Error;
use crate::folded_board::FoldedBoard;
use crate::graph::{Graph, START};
use polynomial::{dot, next_power};

/// The proven recurrence of one start's counts.
pub(crate) struct Recurrence {
    moves: u64,
    graph: Graph,
    /// The first a_j: at least 2d of them.
    terms: Vec<IBig>,
    /// P without its leading 1, lowest coefficient first.
    polynomial: Vec<IBig>,
}

impl Recurrence {
    pub(crate) fn new(case: Case, backend: Backend) -> Result<Self, Error> {
        let moves = case.moves();
        let graph = Graph::around(FoldedBoard::new(case.board(), moves), case.start(), u64::MAX)?;
        let period = graph.period() as u64;
        // One period is a linear map on the counts of the start's colour.
        let dimension = graph.within(graph.depth() * period).len();
        let moves_of = |term: usize| moves % period + period * term as u64;
        let walks = Walks::Surviving { until: moves_of(2 * dimension) };
        let mut counts = WalkCounts::new(&graph, walks, None, backend);
        let term = |term: usize| {
            counts.advance_to(&graph, moves_of(term));
            IBig::from(UBig::from_le_bytes(&counts.count(START).to_bytes_le()))
        };
        let terms: Vec<IBig> = (0..2 * dimension).map(term).collect();
        let polynomial = find::shortest_recurrence(&terms).ok_or(Error::Unproven)?;
        Ok(Self { moves, graph, terms, polynomial })
    }

    /// The j of the answer.
    fn index(&self) -> u64 {
        self.moves / self.graph.period() as u64
    }

    /// x^`exponent` mod P, passing each intermediate power through `adjust`.
    fn power(&self, exponent: u64, mut adjust: impl FnMut(&mut [IBig])) -> Vec<IBig> {
        let mut power = vec![IBig::ONE];
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            power = next_power(&power, exponent >> bit & 1 == 1, &self.polynomial);
            adjust(&mut power);
        }
        power
    }

    /// The count. With r = x^⌊j/2⌋ mod P, it is L(r²) or L(xr²), which is a quadratic form in the d
    /// coefficients of r. That form takes d long squares or products, where r² would take 2d − 1.
    pub(crate) fn count(&self) -> BigUint {
        let half = self.power(self.index() / 2, |_| {});
        let terms = &self.terms[(self.index() % 2) as usize..];
        to_num(hankel::quadratic_form(&half, terms))
    }

    /// Bounds on the chance, from powers whose low bits are dropped.
    ///
    /// The move matrix is symmetric, so a_j = Σ w_i μ_i^j over the distinct eigenvalues μ_i of one
    /// period. Each μ_i with w_i ≠ 0 is a root of P, and L(r) = Σ w_i r(μ_i). Let Λ be the largest
    /// |μ_i|, and say that r stands for x^j *within ε* if |r(μ_i) − μ_i^j| ≤ εΛ^j for those i.
    ///
    /// - W = Σ |w_i| is at most 8√S on S squares, by Cauchy–Schwarz.
    /// - Squaring turns 1 + ε into (1 + ε)². Multiplying by x and reducing by P change nothing.
    /// - Λ^j ≥ |L(r)| / 2W while ε ≤ 1. Dropping n bits moves each r(μ_i) by less than 2ⁿ × 8^(pd).
    ///   So n can be chosen to add at most 2^−`precision` to ε, and ε ends below 4j × 2^−`precision`.
    /// - Λ^j is at most the largest count on the graph. That is at most 8^depth × a_j, since the
    ///   start is `depth` moves from there at most, and a move multiplies a count by 1 to 8.
    ///
    /// Hence L(r) is off by at most W × ε × 8^depth of a_j.
    pub(crate) fn enclose(&self, bits: u64) -> Interval {
        let needed = self.bits_to_keep(bits);
        let (mut exponent, mut exact) = (0i128, true);
        let power = self.power(self.index(), |power| {
            let dropped = non_negative(dot(power, &self.terms)).bit_len().saturating_sub(needed);
            exponent = 2 * exponent + dropped as i128;
            for coefficient in power {
                exact &= coefficient.trailing_zeros().is_none_or(|zeros| zeros >= dropped);
                *coefficient >>= dropped;
            }
        });

        let exponent = exponent - 3 * i128::from(self.moves);
        let count = to_num(dot(&power, &self.terms));
        // Off by 2^−(bits + 3) of the truth is off by less than 2^−(bits + 2) of `count`.
        let error = if exact { BigUint::ZERO } else { (&count >> (bits + 2)) + 1u8 };
        Interval::new(Dyadic::new(&count - &error, exponent), Dyadic::new(count + error, exponent))
    }

    /// The bits of L(r) that may not be dropped, by the argument on [`Recurrence::enclose`].
    fn bits_to_keep(&self, bits: u64) -> usize {
        let weight_bits = 6 + u64::from(self.graph.neighbours.len().ilog2());
        let index_bits = 3 + u64::from(self.index().max(1).ilog2());
        let precision = bits + 3 + weight_bits + index_bits + 3 * self.graph.depth();
        let value_bits = 3 * (self.graph.period() * self.polynomial.len()) as u64;
        (precision + value_bits + weight_bits + 2) as usize
    }
}

/// L of a power is a count, or differs from one by a small fraction of it.
fn non_negative(count: IBig) -> UBig {
    UBig::try_from(count).expect("a count of walks is not negative")
}

fn to_num(count: IBig) -> BigUint {
    BigUint::from_bytes_le(&non_negative(count).to_le_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;
    use knight_board::Square;

    #[test]
    #[should_panic(expected = "not negative")]
    fn a_negative_count_stops_the_program() {
        to_num(IBig::NEG_ONE);
    }

    /// Real errors are far below the bounds, so only these figures show a term missing from one.
    #[test]
    fn an_enclosure_has_every_guard_of_its_proof() {
        let case = Case::new("8".parse().unwrap(), 1 << 20, Square::new(0, 0)).unwrap();
        let recurrence = Recurrence::new(case, Backend::selected().unwrap()).unwrap();
        assert_eq!(
            (
                recurrence.polynomial.len(),
                recurrence.graph.neighbours.len(),
                recurrence.graph.depth()
            ),
            (8, 11, 4)
        );
        let (weight, index, depth, values) = (6 + 3, 3 + 20, 3 * 4, 3 * 8);
        assert_eq!(
            recurrence.bits_to_keep(100),
            (100 + 3 + weight + index + depth) + values + weight + 2
        );

        let bounds = recurrence.enclose(100);
        let (lower, upper) = (bounds.lower().mantissa(), bounds.upper().mantissa());
        assert_eq!((upper - lower) >> 1u8, ((upper + lower) >> 103u8) + 1u8);
    }
}
