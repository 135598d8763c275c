//! The time and memory of each method. `docs/internals/costs.md` explains the constants.

use std::f64::consts::LN_2;

use knight_board::{Board, Case, Square};
use knight_machine::Cost;

use super::spectrum::leading_zeros;
use crate::chebyshev::{self, Accuracy, BLOCK, SeriesLayout, StartSet};
use crate::counts::limbs_to_keep;
use crate::folded_board::FoldedBoard;
use crate::limbs::{LIMB_BITS, LIMBS};
use crate::snapshot::SnapshotMethod;
use crate::trivial::{has_one_walk, is_sure_to_survive};

/// Seconds to advance one line of limbs by one move, carries included.
const LINE_MOVE: f64 = 5e-9;
/// Seconds that one plane takes for one move, however few its nodes.
const PLANE_MOVE: f64 = 30e-9;
/// Seconds to find and link one node.
const NODE_SETUP: f64 = 150e-9;
/// Seconds for one big-integer operation, however short.
const OPERATION: f64 = 60e-9;
/// Seconds for one product of two words in a schoolbook multiplication.
pub(super) const WORD_PRODUCT: f64 = 0.8e-9;
/// Seconds for one word and one level of a transform-based multiplication.
const WORD_TRANSFORM: f64 = 35e-9;
/// Seconds for one step of Berlekamp–Massey modulo a prime.
const MODULAR_STEP: f64 = 3e-9;
/// Seconds to find one prime.
const PRIME_SEARCH: f64 = 100e-6;
/// Seconds for one `BigRational` addition: fixed, for each bit, and for each bit squared.
const RATIONAL_SUM: [f64; 3] = [300e-9, 8e-9, 1e-12];
/// Seconds for one step of a series: for one limb of one cell, for each limb of a row, for each
/// row, and for the step itself with its coefficient.
const SERIES_STEP: [f64; 4] = [0.55e-9, 7e-9, 15e-9, 400e-9];
/// Seconds to clear and first touch one byte.
const FRESH_BYTE: f64 = 0.3e-9;
/// The big-integer operations for one node of a snapshot, and as many again for its ratios.
const SNAPSHOT_OPERATIONS: f64 = 10.0;

/// A node's cell, found twice, and its neighbours.
const NODE_BYTES: f64 = 64.0;
const SLOT_BYTES: f64 = 4.0;
/// One node in one plane: two cache lines.
const PLANE_BYTES: f64 = 128.0;
/// One big integer, apart from its digits.
const NUMBER_BYTES: f64 = 56.0;
const RATIONAL_BYTES: f64 = 128.0;
/// How many polynomials of the final size the recurrence holds at its peak, scratch space included.
const POLYNOMIAL_COPIES: f64 = 8.0;

const PLANE_BITS: f64 = (LIMB_BITS * LIMBS as u64) as f64;

pub(super) fn literal(squares: f64, moves: u64) -> Cost {
    let bits = count_bits(moves);
    let sum = RATIONAL_SUM[0] + RATIONAL_SUM[1] * bits / 2.0 + RATIONAL_SUM[2] * bits * bits / 3.0;
    Cost::new(8.0 * squares * moves as f64 * sum, 2.0 * squares * (RATIONAL_BYTES + bits / 4.0))
}

pub(super) fn count_bits(moves: u64) -> f64 {
    3.0 * moves as f64 + 1.0
}

/// The most bits that the count of `case` can have.
pub(super) fn walk_bits(case: Case) -> f64 {
    let is_short = is_sure_to_survive(case) == Some(false) || has_one_walk(case);
    if is_short { 1.0 } else { count_bits(case.moves()) }
}

/// A trimmed count has its highest limb, the kept ones, and room to grow until the next trim.
pub(super) fn kept_bits(bits: u64, moves: u64) -> f64 {
    ((limbs_to_keep(bits, moves) as f64 + 3.0) * LIMB_BITS as f64).min(count_bits(moves))
}

/// The folded board of a case, and how many of its cells the knight might reach.
pub(super) fn in_reach(case: Case) -> (FoldedBoard, f64) {
    let folded = FoldedBoard::new(case.board(), case.moves());
    (folded, folded.cells().min(FoldedBoard::unfolded(case).cells()))
}

/// The cost of counting on every node in every move, with counts of these mean and largest lengths.
pub(super) fn stepping(folded: FoldedBoard, nodes: f64, moves: f64, bits: [f64; 2]) -> Cost {
    let [mean_planes, most_planes] = bits.map(|bits| (bits / PLANE_BITS).ceil().max(1.0));
    let seconds = moves * mean_planes * (PLANE_MOVE + nodes * LINE_MOVE);
    Cost::new(seconds, (nodes + 2.0) * most_planes * PLANE_BYTES).beside(graph(folded, nodes))
}

/// The same for one start, which needs only one colour at a time where colours alternate.
pub(super) fn stepping_one(folded: FoldedBoard, nodes: f64, moves: f64, bits: [f64; 2]) -> Cost {
    stepping(folded, nodes, moves, bits).repeated(if folded.alternates() { 0.5 } else { 1.0 })
}

fn graph(folded: FoldedBoard, nodes: f64) -> Cost {
    let slots = folded.extent().0 as f64 * folded.extent().1 as f64;
    Cost::new(nodes * NODE_SETUP, slots * SLOT_BYTES + folded.cells() * NODE_BYTES)
}

/// Finding and proving the recurrence, then `rounds` times the work of one product for each of its
/// coefficients, and of a squaring and a reduction at half that length.
pub(super) fn by_recurrence(case: Case, bits: f64, rounds: f64) -> Cost {
    let folded = FoldedBoard::new(case.board(), case.moves());
    // On a board two squares wide, the knight runs along a path, whose two ends are alike.
    let is_path = case.board().rows().min(case.board().cols()) == 2;
    let cells = if is_path { folded.cells() / 2.0 + 1.0 } else { folded.cells() };
    let order = if folded.alternates() { cells / 2.0 + 1.0 } else { cells };
    let (term_bits, coefficient_bits) = (6.0 * cells, 2.0 * cells);
    let terms = stepping_one(folded, cells, 2.0 * cells, [term_bits / 2.0, term_bits]);
    let primes = coefficient_bits / 31.0 + 2.0;
    let search = primes * (PRIME_SEARCH + 2.0 * order * order * MODULAR_STEP);
    let proof = order * order * product(term_bits, coefficient_bits);
    let square = product(bits / 2.0, bits / 2.0) / 2.0;
    let by_karatsuba = order.powf(3f64.log2()) * square;
    let by_interpolation = 2.0 * order * square + 4.0 * order * order * product(bits, 0.0);
    let round = order * product(bits, bits)
        + by_karatsuba.min(by_interpolation)
        + order * order * product(bits, coefficient_bits) / 2.0;
    let bytes = (order + 2.0) * (POLYNOMIAL_COPIES * bits + 4.0 * term_bits) / 8.0;
    terms.beside(Cost::new(search + proof + rounds * round, bytes))
}

/// Seconds to multiply numbers of these lengths in the recurrence's arithmetic.
pub(super) fn product(one_bits: f64, other_bits: f64) -> f64 {
    let (long, short) = (one_bits.max(other_bits) / 64.0, one_bits.min(other_bits) / 64.0 + 1.0);
    let karatsuba = long / short * plain_product(64.0 * short);
    OPERATION + karatsuba.min(long * (short + 1.0).log2() * WORD_TRANSFORM)
}

/// Seconds to multiply two numbers of this length without a transform.
pub(super) fn plain_product(bits: f64) -> f64 {
    /// The words from which Karatsuba's method takes over.
    const SCHOOLBOOK: f64 = 32.0;
    let words = bits / 64.0;
    WORD_PRODUCT
        * (words * words).min(SCHOOLBOOK * SCHOOLBOOK * (words / SCHOOLBOOK).powf(3f64.log2()))
}

/// The cheaper of two ways to do something, or the first if they cost the same.
pub(super) fn cheaper<Way>(one: (Way, Cost), other: (Way, Cost)) -> (Way, Cost) {
    if one.1.seconds() <= other.1.seconds() { one } else { other }
}

/// A series that should give the chances of `starts` to `bits`, and its cost.
pub(super) fn series(board: Board, moves: u64, bits: u64, starts: StartSet) -> (Accuracy, Cost) {
    let least = if let StartSet::One(start) = starts { start } else { Square::new(0, 0) };
    let (rows, cols) = FoldedBoard::new(board, moves).sides();
    let root_bits = (rows as f64 * cols as f64).log2() / 2.0;
    // By Hoeffding's inequality, the coefficients past d add up to at most 2 exp(−d² / 2m).
    let error_bits = bits as f64 + leading_zeros(board, moves, least) + root_bits + 3.0;
    let degree = (2.0 * moves as f64 * LN_2 * error_bits).sqrt().min(moves as f64).ceil();
    let fraction_bits = error_bits + (3.0 * (degree + 1.0)).log2();
    let accuracy = Accuracy { degree: degree as u64, fraction_bits: fraction_bits as u64 };

    // The numbers grow as the coefficients do, and the cells that matter to one start get fewer.
    // A few steps, and a few rows of each, stand for all.
    const SAMPLES: [f64; 4] = [0.125, 0.375, 0.625, 0.875];
    let layout = SeriesLayout::new(board, accuracy.degree, starts);
    let most_bits = fraction_bits + root_bits + (moves as f64 + 1.0).log2() / 2.0 + 2.0;
    let limbs = |bits: f64| (bits / chebyshev::LIMB_BITS as f64).ceil().max(1.0);
    let step_seconds = |share: f64| {
        let step = share * degree;
        let limbs = limbs(most_bits - step * step / (2.0 * LN_2 * moves.max(1) as f64));
        let active = layout.active_rows(step as u64);
        let rows = (active.end - active.start) as f64;
        let row = |share: f64| (active.start + (share * rows) as i64).min(active.end - 1);
        let blocks =
            SAMPLES.map(|share| layout.active_blocks(step as u64, row(share)).len() as f64);
        let cells = blocks.iter().sum::<f64>() / SAMPLES.len() as f64 * BLOCK as f64;
        let [a_cell, a_limb, a_row, a_step] = SERIES_STEP;
        rows * (limbs * (cells * a_cell + a_limb) + a_row) + a_step
    };
    let mean_step = SAMPLES.map(step_seconds).iter().sum::<f64>() / SAMPLES.len() as f64;
    let words = (layout.rows() as f64 + 1.0) * layout.stride() as f64 * limbs(most_bits);
    let bytes = 2.0 * 8.0 * words + degree * (NUMBER_BYTES + fraction_bits / 8.0);
    let a_step = mean_step + plain_product(fraction_bits);
    let seconds = (degree + 1.0) * a_step + bytes * FRESH_BYTE;
    (accuracy, Cost::new(seconds, bytes))
}

/// The cheaper source of a snapshot to `bits` after `moves`, and the cost of both it and its ratios.
/// `folded` is the board of the whole walk.
pub(super) fn snapshot(
    board: Board,
    folded: FoldedBoard,
    starts: StartSet,
    moves: u64,
    bits: u64,
) -> (SnapshotMethod, Cost) {
    let (nodes, kept) = (folded.cells(), kept_bits(bits, moves));
    let stepping = if let StartSet::All = starts { stepping } else { stepping_one };
    let steps = stepping(folded, nodes, moves as f64, [kept; 2]);
    let (accuracy, sums) = series(board, moves, bits, starts);
    let (source, cost) = cheaper(
        (SnapshotMethod::Stepping { keep: limbs_to_keep(bits, moves) }, steps),
        (SnapshotMethod::Series(accuracy), sums.beside(graph(folded, nodes))),
    );
    let a_node = 2.0 * SNAPSHOT_OPERATIONS * OPERATION + 3.0 * plain_product(kept);
    (source, cost.beside(Cost::new(nodes * a_node, nodes * 3.0 * (NUMBER_BYTES + kept / 8.0))))
}

/// Seconds to raise the ratios to the power for `moves` moves.
pub(super) fn ratio_power(bits: u64, moves: u64) -> f64 {
    let squarings = (moves as f64 + 2.0).log2();
    squarings * (12.0 * OPERATION + 3.0 * plain_product(bits as f64 + 2.0 * squarings))
}
