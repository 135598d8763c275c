//! Once a walk has settled, two ratios bracket all later moves. `docs/internals/enclosures.md` has the proof.
//!
//! Let B make two moves, and let v have no negative entry. If lo × v ≤ Bv ≤ hi × v in every entry,
//! then lo^t × v ≤ B^t v ≤ hi^t × v for every t, because B has no negative entry either. That holds
//! for any v. The nearer v is to the shape that the chances settle into, the nearer lo is to hi.

use knight_board::Case;
use knight_interval::{Dyadic, Interval};
use knight_machine::Backend;
use num_bigint::BigUint;
use num_traits::Zero;

use crate::chebyshev::StartSet;
use crate::error::Error;
use crate::folded_board::FoldedBoard;
use crate::graph::{Graph, START};
use crate::snapshot::{Snapshot, SnapshotMethod};

/// The bits to compute with, so that a power for up to `moves` moves is still good to `bits`.
pub(crate) fn working_bits(bits: u64, moves: u64) -> u64 {
    bits.saturating_add(u64::from(moves.max(1).ilog2()) + 8)
}

/// From lo to hi for these `values` of the nodes, rounded outward to `bits` bits.
pub(crate) fn two_move_ratios(graph: &Graph, values: &[BigUint], bits: u64) -> Interval {
    let sum_around = |node: usize, values: &[BigUint]| -> BigUint {
        graph.neighbours[node].iter().map(|&neighbour| &values[neighbour as usize]).sum()
    };
    let after_one: Vec<BigUint> = (0..values.len()).map(|node| sum_around(node, values)).collect();
    let mut range: Option<(BigUint, BigUint)> = None;
    for (node, value) in values.iter().enumerate() {
        let after_two = sum_around(node, &after_one) << bits;
        if value.is_zero() {
            assert!(after_two.is_zero(), "no ratio bounds a value that grows from 0");
            continue;
        }
        let down = &after_two / value;
        let up = &down + u8::from(&down * value != after_two);
        range = Some(match range {
            Some((lo, hi)) => (lo.min(down), hi.max(up)),
            None => (down, up),
        });
    }
    // Where every value is 0, any ratio is true. Two moves divide the counts by 2⁶.
    let ((lo, hi), exponent) = (range.unwrap_or_default(), -6 - i128::from(bits));
    Interval::new(Dyadic::new(lo, exponent), Dyadic::new(hi, exponent))
}

/// Bounds on the chance of `case`, from a snapshot after `settled` moves, which have the parity of
/// its own. They are wide if that is too early, and `None` if the `source` is far too coarse.
pub(crate) fn enclose(
    case: Case,
    settled: u64,
    source: SnapshotMethod,
    bits: u64,
    backend: Backend,
) -> Result<Option<Interval>, Error> {
    let (board, start, moves) = (case.board(), case.start(), case.moves());
    assert!(settled <= moves && settled % 2 == moves % 2, "the ratios make two moves at a time");
    let graph = Graph::around(FoldedBoard::new(board, moves), start, u64::MAX)?;
    let snapshot =
        Snapshot::new(board, &graph, StartSet::ColourOf(start), settled, source, backend);
    Ok(snapshot.map(|snapshot| {
        let bits = working_bits(bits, moves);
        let ratios = two_move_ratios(&graph, &snapshot.values, bits);
        let later = ratios.power(((moves - settled) / 2).into(), bits);
        let value = Interval::from(Dyadic::new(snapshot.values[START].clone(), snapshot.exponent));
        value.times(&snapshot.factor, bits).times(&later, bits)
    }))
}
