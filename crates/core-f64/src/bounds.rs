//! Proven limits on the rounding error.
//!
//! Let u = 2⁻⁵³. An f64 addition returns its exact sum times 1 + δ, with |δ| ≤ u. Every term here
//! is non-negative, so if no term passes through more than n roundings on its way into the result,
//! the result is the exact one times a weighted mean of products of n such factors. Its relative
//! error is then at most γ(n) = nu / (1 − nu) (Higham, *Accuracy and Stability of Numerical
//! Algorithms*, lemma 3.1). A bound is therefore a count of roundings.

use knight_board::Case;
use knight_machine::in_default_mode;

use crate::trivial;

/// Walk counts are at most 8^k, so up to this many moves every sum fits in 53 bits.
const EXACT_MOVES: u64 = 17;

/// |error| ≤ γ(`roundings`) × exact + `underflows` × 2⁻¹⁰⁷⁴.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    roundings: u128,
    underflows: u128,
}

impl Bound {
    /// The bound for [`fast`](crate::fast), on the result with its true exponent.
    ///
    /// A move adds its eight terms as a balanced tree, three additions deep. Its division by 8 is
    /// exact, because the exponent has no limit. With no edge in reach, it adds only ones.
    pub fn fast(case: Case) -> Self {
        let inexact = if trivial::answer(case).is_some() {
            0
        } else {
            case.moves().saturating_sub(EXACT_MOVES)
        };
        Self { roundings: 3 * u128::from(inexact), underflows: 0 }
    }

    /// The bound for any f64 program that goes move by move, sums non-negative terms and does not
    /// overflow. The [`textbook`](crate::textbook) methods are such programs.
    ///
    /// Whatever its order, a move puts a term through at most seven additions and one scaling.
    /// Adding up the S squares in reach at the end takes S − 1 more, and a last division one.
    ///
    /// Sums of subnormal numbers are exact, but each of the 8kS scalings may lose up to 2⁻¹⁰⁷⁵. A
    /// loss reaches the result with a weight of at most 1, times the later roundings, which the
    /// factor 2 in 2⁻¹⁰⁷⁴ covers.
    pub fn sound(case: Case) -> Self {
        let moves = u128::from(trivial::effective_moves(case));
        let reach = |side: u64| u128::from(side).min(4 * moves + 1);
        let squares = reach(case.board().rows()) * reach(case.board().cols());
        Self { roundings: 8 * moves + squares, underflows: (8 * moves).saturating_mul(squares) }
    }

    /// The n of γ(n).
    pub fn roundings(self) -> u128 {
        self.roundings
    }

    /// How many times 2⁻¹⁰⁷⁴ underflow may cost.
    pub fn underflows(self) -> u128 {
        self.underflows
    }

    /// γ(`roundings`) to the nearest f64, or infinity where so many roundings prove nothing.
    pub fn relative(self) -> f64 {
        in_default_mode(|| {
            let roundings = self.roundings as f64;
            roundings / (2f64.powi(53) - roundings).max(0.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use knight_board::Square;

    fn case(board: &str, moves: u64) -> Case {
        Case::new(board.parse().unwrap(), moves, Square::new(0, 0)).unwrap()
    }

    #[test]
    fn fast_rounds_three_times_a_move_after_the_seventeenth() {
        let roundings = [0, 17, 18, 30].map(|moves| Bound::fast(case("8", moves)).roundings());
        assert_eq!(roundings, [0, 0, 3, 39]);
        assert_eq!(format!("{:.2e}", Bound::fast(case("8", 30)).relative()), "4.33e-15");
        assert_eq!(Bound::fast(case("8", 5000)).underflows(), 0);
        let inland = |moves| Case::new("81".parse().unwrap(), moves, Square::new(40, 40)).unwrap();
        assert_eq!([20, 21].map(|moves| Bound::fast(inland(moves)).roundings()), [0, 12]);
    }

    #[test]
    fn sound_counts_only_the_squares_in_reach() {
        let bound = Bound::sound(case("5x1000", 3));
        assert_eq!((bound.roundings(), bound.underflows()), (24 + 5 * 13, 24 * 5 * 13));
    }

    #[test]
    fn gamma_grows_without_limit_and_never_turns_negative() {
        assert_eq!(Bound { roundings: 1 << 52, underflows: 0 }.relative(), 1.0);
        assert_eq!(Bound::sound(case("1e18", knight_board::LIMIT)).relative(), f64::INFINITY);
    }
}
