//! What each computation will cost, from sizes alone. The same figures choose among the methods.

pub(crate) mod all_starts;
mod methods;
pub(crate) mod one_start;
mod spectrum;

use knight_board::{Board, Case};
pub use knight_machine::Cost;
use knight_machine::in_default_mode;

use crate::folded_board::FoldedBoard;
use crate::trivial::{is_sure_to_survive, moves_that_matter, shortened};
use all_starts::Pass;
use methods::{count_bits, literal, plain_product, stepping, stepping_one, walk_bits};
use one_start::{plan_count, plan_enclosure};

/// [`probability`](crate::probability).
pub fn probability(case: Case) -> Cost {
    in_default_mode(|| plan_count(case).1)
}

/// [`enclose`](crate::enclose).
pub fn enclose(case: Case, bits: u64) -> Cost {
    in_default_mode(|| plan_enclosure(case, bits).1)
}

/// [`digits`](crate::digits), unless the answer lies unusually close to a tie.
pub fn digits(case: Case, count: usize) -> Cost {
    in_default_mode(|| {
        let bits = bits_for_digits(count);
        let power_of_ten =
            (case.moves() as f64 + count as f64).log2() * 8.0 * plain_product(bits as f64);
        enclose(case, bits).beside(Cost::new(power_of_ten, 4.0 * bits as f64))
    })
}

/// With the bits to spare, about one answer in a million is too close to a tie for the first try.
pub(crate) fn bits_for_digits(count: usize) -> u64 {
    (count as f64 * std::f64::consts::LOG2_10 + 24.0) as u64
}

/// Writing the fraction of a case with `moves` moves in decimal.
pub fn fraction_text(moves: u64) -> Cost {
    in_default_mode(|| decimal_text(count_bits(moves)))
}

/// Writing the number of walks of `case` in base `radix`.
pub fn walks_text(case: Case, radix: u32) -> Cost {
    in_default_mode(|| {
        let bits = walk_bits(case);
        if radix.is_power_of_two() { Cost::new(0.0, 2.0 / 3.0 * bits) } else { decimal_text(bits) }
    })
}

fn decimal_text(bits: f64) -> Cost {
    Cost::new(8.0 * plain_product(bits), 3.0 * bits)
}

/// [`AllStarts`](crate::AllStarts), advanced to `last_move`.
pub fn all_starts(board: Board, last_move: u64) -> Cost {
    in_default_mode(|| {
        let last_move = moves_that_matter(board, last_move);
        let (folded, bits) = (FoldedBoard::new(board, last_move), count_bits(last_move));
        stepping(folded, folded.cells(), last_move as f64, [bits / 2.0, bits])
    })
}

/// [`EnclosedStarts`](crate::EnclosedStarts), advanced to `last_move` at once.
pub fn enclosed_starts(board: Board, last_move: u64, bits: u64) -> Cost {
    enclosed_starts_with_stops(board, [last_move; 2], 1, bits)
}

/// [`EnclosedStarts`](crate::EnclosedStarts), advanced to `stops` different numbers of moves from
/// `first` to `last`.
pub fn enclosed_starts_with_stops(
    board: Board,
    [first, last]: [u64; 2],
    stops: u64,
    bits: u64,
) -> Cost {
    in_default_mode(|| Pass::new(board, last, bits).cost(first, stops))
}

/// [`SummedBoard`](crate::SummedBoard), if it serves this board.
#[doc(hidden)]
pub fn summed_board(board: Board, moves: u64, bits: u64) -> Option<Cost> {
    in_default_mode(|| Some(all_starts::summed(board, moves, bits)?.1))
}

/// [`Landing`](crate::Landing).
pub fn landing(case: Case) -> Cost {
    in_default_mode(|| {
        let case = shortened(case);
        let (folded, bits) = (FoldedBoard::unfolded(case), count_bits(case.moves()));
        stepping_one(folded, folded.cells(), case.moves() as f64, [bits / 2.0, bits])
    })
}

/// [`rational::probability`](crate::rational::probability).
pub fn rational(case: Case) -> Cost {
    in_default_mode(|| {
        if is_sure_to_survive(case).is_some() {
            return Cost::default();
        }
        literal(FoldedBoard::unfolded(case).cells(), case.moves())
    })
}

/// [`rational::AllStarts`](crate::rational::AllStarts), advanced to `last_move`.
pub fn rational_all_starts(board: Board, last_move: u64) -> Cost {
    in_default_mode(|| literal(board.area() as f64, last_move))
}
