//! What each computation will cost, from sizes alone. The same figures choose among the methods.
//! `docs/limits.md` says how the constants are measured.

use knight_board::{Board, Case};
pub use knight_machine::Cost;

use crate::counts::limbs_to_keep;
use crate::folded_board::{FoldedBoard, cannot_fall};
use crate::limbs::{LIMB_BITS, LIMBS};

/// Seconds to advance one line of limbs by one move, carries included.
const LINE_MOVE: f64 = 5e-9;
/// Seconds that one plane takes for one move, however few its nodes.
const PLANE_MOVE: f64 = 30e-9;
/// Seconds to find and link one node.
const NODE_SETUP: f64 = 150e-9;
/// Seconds for one big-integer operation, however short.
const OPERATION: f64 = 60e-9;
/// Seconds for one product of two words in a schoolbook multiplication.
const WORD_PRODUCT: f64 = 0.8e-9;
/// Seconds for one word and one level of a transform-based multiplication.
const WORD_TRANSFORM: f64 = 35e-9;
/// Seconds for one step of Berlekamp–Massey modulo a prime.
const MODULAR_STEP: f64 = 3e-9;
/// Seconds to find one prime.
const PRIME_SEARCH: f64 = 100e-6;
/// Seconds for one `BigRational` addition: fixed, for each bit, and for each bit squared.
const RATIONAL_SUM: [f64; 3] = [300e-9, 8e-9, 1e-12];

/// A node's cell, found twice, and its neighbours.
const NODE_BYTES: f64 = 64.0;
const SLOT_BYTES: f64 = 4.0;
/// One node in one plane: two cache lines.
const PLANE_BYTES: f64 = 128.0;
const RATIONAL_BYTES: f64 = 128.0;
/// How many polynomials of the final size the recurrence holds at its peak, scratch space included.
const POLYNOMIAL_COPIES: f64 = 8.0;

const PLANE_BITS: f64 = (LIMB_BITS * LIMBS as u64) as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// No edge is in reach.
    Trivial,
    Stepping,
    Recurrence,
}

pub(crate) fn plan_count(case: Case) -> (Method, Cost) {
    let bits = count_bits(case.moves());
    if cannot_fall(case) {
        return (Method::Trivial, Cost::new(bits / 64.0 * WORD_PRODUCT, bits / 8.0));
    }
    // Two halves, each with numbers half as long, and then their products.
    let (folded, nodes) = in_reach(case);
    let half =
        stepping(folded, nodes, case.moves() as f64 / 2.0, bits / 4.0, bits / 2.0).active(folded);
    let join = Cost::new(nodes * product(bits / 2.0, bits / 2.0), bits);
    cheaper(half.beside(half).beside(join), by_recurrence(case, bits / 2.0, 2.0))
}

/// Whether an enclosure of `bits` is the exact count. One that is obviously 1 needs no count.
pub(crate) fn is_enclosed_by_counting(case: Case, bits: u64) -> bool {
    bits >= 3 * case.moves() && !cannot_fall(case)
}

pub(crate) fn plan_enclosure(case: Case, bits: u64) -> (Method, Cost) {
    if cannot_fall(case) {
        return (Method::Trivial, Cost::default());
    }
    let (folded, nodes) = in_reach(case);
    let kept = kept_bits(bits, case.moves());
    let step = stepping(folded, nodes, case.moves() as f64, kept, kept).active(folded);
    // The guard bits of `Recurrence::enclose`, and about as many again that cancel.
    let (rows, cols) = folded.extent();
    let guard = 100.0 + 3.0 * rows.max(cols) as f64 + 6.0 * folded.cells();
    let squarings = (case.moves() as f64 + 1.0).log2();
    cheaper(step, by_recurrence(case, bits as f64 + guard, 2.0 * squarings))
}

fn cheaper(step: Cost, recurrence: Cost) -> (Method, Cost) {
    if step.seconds() <= recurrence.seconds() {
        (Method::Stepping, step)
    } else {
        (Method::Recurrence, recurrence)
    }
}

/// [`probability`](crate::probability).
pub fn probability(case: Case) -> Cost {
    plan_count(case).1
}

/// [`enclose`](crate::enclose).
pub fn enclose(case: Case, bits: u64) -> Cost {
    if is_enclosed_by_counting(case, bits) {
        probability(case)
    } else {
        plan_enclosure(case, bits).1
    }
}

/// [`digits`](crate::digits), unless the answer lies unusually close to a tie.
pub fn digits(case: Case, count: usize) -> Cost {
    let bits = bits_for_digits(count);
    let power_of_ten =
        (case.moves() as f64 + count as f64).log2() * 8.0 * plain_product(bits as f64);
    enclose(case, bits).beside(Cost::new(power_of_ten, 4.0 * bits as f64))
}

pub(crate) fn bits_for_digits(count: usize) -> u64 {
    (count as f64 * std::f64::consts::LOG2_10 + 64.0) as u64
}

/// Writing the fraction of a case with `moves` moves in decimal.
pub fn fraction_text(moves: u64) -> Cost {
    Cost::new(8.0 * plain_product(count_bits(moves)), 3.0 * count_bits(moves))
}

/// [`AllStarts`](crate::AllStarts), advanced to `last_move`.
pub fn all_starts(board: Board, last_move: u64) -> Cost {
    let (folded, bits) = (FoldedBoard::new(board, last_move), count_bits(last_move));
    stepping(folded, folded.cells(), last_move as f64, bits / 2.0, bits).0
}

/// [`EnclosedStarts`](crate::EnclosedStarts), advanced to `last_move`.
pub fn enclosed_starts(board: Board, last_move: u64, bits: u64) -> Cost {
    let folded = FoldedBoard::new(board, last_move);
    // The halves of a 2×odd board drift apart, and the larger counts keep the limbs of the smaller.
    let length = board.rows().max(board.cols());
    let drifts = board.rows().min(board.cols()) == 2 && length % 2 == 1;
    let drift = if drifts { last_move as f64 * 100.0 / (length as f64).powi(3) } else { 0.0 };
    let kept = (kept_bits(bits, last_move) + drift).min(count_bits(last_move));
    stepping(folded, folded.cells(), last_move as f64, kept, kept).0
}

/// [`Landing`](crate::Landing).
pub fn landing(case: Case) -> Cost {
    let (folded, bits) = (FoldedBoard::unfolded(case), count_bits(case.moves()));
    stepping(folded, folded.cells(), case.moves() as f64, bits / 2.0, bits).active(folded)
}

/// [`rational::probability`](crate::rational::probability).
pub fn rational(case: Case) -> Cost {
    literal(FoldedBoard::unfolded(case).cells(), case.moves())
}

/// [`rational::AllStarts`](crate::rational::AllStarts), advanced to `last_move`.
pub fn rational_all_starts(board: Board, last_move: u64) -> Cost {
    literal(board.area() as f64, last_move)
}

fn literal(squares: f64, moves: u64) -> Cost {
    let bits = count_bits(moves);
    let sum = RATIONAL_SUM[0] + RATIONAL_SUM[1] * bits / 2.0 + RATIONAL_SUM[2] * bits * bits / 3.0;
    Cost::new(8.0 * squares * moves as f64 * sum, 2.0 * squares * (RATIONAL_BYTES + bits / 4.0))
}

fn count_bits(moves: u64) -> f64 {
    3.0 * moves as f64 + 1.0
}

/// A trimmed count has its highest limb, the kept ones, and room to grow until the next trim.
fn kept_bits(bits: u64, moves: u64) -> f64 {
    ((limbs_to_keep(bits, moves) as f64 + 3.0) * LIMB_BITS as f64).min(count_bits(moves))
}

/// The folded board of a case, and how many of its cells the knight might reach.
fn in_reach(case: Case) -> (FoldedBoard, f64) {
    let folded = FoldedBoard::new(case.board(), case.moves());
    (folded, folded.cells().min(FoldedBoard::unfolded(case).cells()))
}

/// The cost of counting on every node in every move.
struct Stepping(Cost);

impl Stepping {
    /// The cost for one start, which needs only one colour at a time where colours alternate.
    fn active(self, folded: FoldedBoard) -> Cost {
        self.0.repeated(if folded.alternates() { 0.5 } else { 1.0 })
    }
}

fn stepping(
    folded: FoldedBoard,
    nodes: f64,
    moves: f64,
    mean_bits: f64,
    most_bits: f64,
) -> Stepping {
    let planes = |bits: f64| (bits / PLANE_BITS).floor() + 1.0;
    let seconds = nodes * NODE_SETUP + moves * planes(mean_bits) * (PLANE_MOVE + nodes * LINE_MOVE);
    let slots = folded.extent().0 as f64 * folded.extent().1 as f64;
    let graph = slots * SLOT_BYTES + folded.cells() * NODE_BYTES;
    Stepping(Cost::new(seconds, graph + (nodes + 2.0) * planes(most_bits) * PLANE_BYTES))
}

/// Finding and proving the recurrence, then `rounds` times the work of one product for each of its
/// coefficients, and of a squaring and a reduction at half that length.
fn by_recurrence(case: Case, bits: f64, rounds: f64) -> Cost {
    let folded = FoldedBoard::new(case.board(), case.moves());
    let cells = folded.cells();
    let order = if folded.alternates() { cells / 2.0 + 1.0 } else { cells };
    let (term_bits, coefficient_bits) = (6.0 * cells, 2.0 * cells);
    let terms = stepping(folded, cells, 2.0 * cells, term_bits / 2.0, term_bits).active(folded);
    let primes = coefficient_bits / 31.0 + 2.0;
    let search = primes * (PRIME_SEARCH + 2.0 * order * order * MODULAR_STEP);
    let proof = order * order * product(term_bits, coefficient_bits);
    let round = order * product(bits, bits)
        + order.powf(3f64.log2()) * product(bits / 2.0, bits / 2.0) / 2.0
        + order * order * product(bits, coefficient_bits) / 2.0;
    let bytes = (order + 2.0) * (POLYNOMIAL_COPIES * bits + 4.0 * term_bits) / 8.0;
    terms.beside(Cost::new(search + proof + rounds * round, bytes))
}

/// Seconds to multiply numbers of these lengths in the recurrence's arithmetic.
fn product(one_bits: f64, other_bits: f64) -> f64 {
    let (long, short) = (one_bits.max(other_bits) / 64.0, one_bits.min(other_bits) / 64.0 + 1.0);
    let karatsuba = long / short * plain_product(64.0 * short);
    OPERATION + karatsuba.min(long * (short + 1.0).log2() * WORD_TRANSFORM)
}

/// Seconds to multiply two numbers of this length without a transform.
fn plain_product(bits: f64) -> f64 {
    /// The words from which Karatsuba's method takes over.
    const SCHOOLBOOK: f64 = 32.0;
    let words = bits / 64.0;
    WORD_PRODUCT
        * (words * words).min(SCHOOLBOOK * SCHOOLBOOK * (words / SCHOOLBOOK).powf(3f64.log2()))
}
