//! Chooses the cheapest method for one case.

use knight_board::Case;
use knight_machine::Cost;

use super::methods::{
    WORD_PRODUCT, by_recurrence, cheaper, in_reach, kept_bits, product, ratio_power, series,
    snapshot, stepping_one, walk_bits,
};
use super::spectrum::moves_to_settle;
use crate::chebyshev::{Accuracy, StartSet};
use crate::ratios::working_bits;
use crate::snapshot::SnapshotMethod;
use crate::trivial::{is_nearly_one, is_sure_to_survive};

/// On boards of up to this many cells a chance can be a power of two for ever, as it is on 3×3.
/// The recurrence finds that exactly, and is quick there.
const TINY_BOARD: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CountMethod {
    Trivial { survives: bool },
    Stepping,
    Recurrence,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EnclosureMethod {
    Trivial {
        survives: bool,
    },
    /// The bits asked for would hold the exact count.
    Count,
    NearlyOne,
    Stepping,
    Recurrence,
    Series(Accuracy),
    /// A snapshot after `settled` moves, and two ratios for the rest.
    Ratios {
        settled: u64,
        source: SnapshotMethod,
    },
}

pub(crate) fn plan_count(case: Case) -> (CountMethod, Cost) {
    let bits = walk_bits(case);
    if let Some(survives) = is_sure_to_survive(case) {
        // The chance 1 is a count of 8^k, which still has to be written down.
        let writing = Cost::new(bits / 64.0 * WORD_PRODUCT, bits / 8.0);
        return (CountMethod::Trivial { survives }, writing);
    }
    // Two halves, each with numbers half as long, and then their products.
    let (folded, nodes) = in_reach(case);
    let half = stepping_one(folded, nodes, case.moves() as f64 / 2.0, [bits / 4.0, bits / 2.0]);
    let join = Cost::new(nodes * product(bits / 2.0, bits / 2.0), bits);
    cheaper(
        (CountMethod::Stepping, half.beside(half).beside(join)),
        (CountMethod::Recurrence, by_recurrence(case, bits / 2.0, 2.0)),
    )
}

pub(crate) fn plan_enclosure(case: Case, bits: u64) -> (EnclosureMethod, Cost) {
    let (board, moves, start) = (case.board(), case.moves(), case.start());
    if let Some(survives) = is_sure_to_survive(case) {
        return (EnclosureMethod::Trivial { survives }, Cost::default());
    }
    if bits >= 3 * moves {
        return (EnclosureMethod::Count, plan_count(case).1);
    }
    if is_nearly_one(case, bits) {
        return (EnclosureMethod::NearlyOne, Cost::new(0.0, bits as f64));
    }

    let (folded, nodes) = in_reach(case);
    let kept = kept_bits(bits, moves);
    let steps = stepping_one(folded, nodes, moves as f64, [kept; 2]);
    // The guard bits of `Recurrence::enclose`, and about as many again that cancel.
    let (rows, cols) = folded.extent();
    let guard = 100.0 + 3.0 * rows.max(cols) as f64 + 6.0 * folded.cells();
    let squarings = (moves as f64 + 1.0).log2();
    let mut best = cheaper(
        (EnclosureMethod::Stepping, steps),
        (EnclosureMethod::Recurrence, by_recurrence(case, bits as f64 + guard, 2.0 * squarings)),
    );
    if folded.cells() <= TINY_BOARD {
        return best;
    }

    let (accuracy, sums) = series(board, moves, bits, StartSet::One(start));
    best = cheaper(best, (EnclosureMethod::Series(accuracy), sums));
    if let Some(settled) = moves_to_settle(board, moves, bits) {
        let (settled, bits) = (moves - (moves - settled) / 2 * 2, working_bits(bits, moves));
        let (source, cost) = snapshot(board, folded, StartSet::ColourOf(start), settled, bits);
        let cost = cost.then(Cost::new(ratio_power(bits, moves), 0.0));
        best = cheaper(best, (EnclosureMethod::Ratios { settled, source }, cost));
    }
    best
}
