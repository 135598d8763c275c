//! A *snapshot* encloses the chances of many starts after the same number of moves, all with the
//! same relative width. Longer walks are continued from it, move by move or with `ratios`.
//!
//! The starts are given as a [`Graph`], in which one *node* stands for a square and its mirror images.

use std::ops::Range;

use knight_board::{Board, Square};
use knight_interval::{Dyadic, Interval};
use knight_machine::Backend;
use num_bigint::{BigInt, BigUint};

use crate::chebyshev::{Accuracy, Series, StartSet};
use crate::counts::{WalkCounts, Walks};
use crate::graph::Graph;
use crate::trivial::is_isolated;

/// How a snapshot is computed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SnapshotMethod {
    /// By counting walks move by move. Each count keeps `keep` limbs of 48 bits below its highest
    /// limb, and lower limbs are dropped.
    Stepping { keep: u64 },
    /// By summing a Chebyshev series.
    Series(Accuracy),
}

/// The chance of a node lies in the interval `values[node]` × 2^`exponent` × `factor`.
///
/// In a graph of the whole board, that holds for every node. In a graph that was built around one
/// start, it holds for the nodes that the start can reach in an even number of moves. Any other
/// node may have the value 0, whatever its chance.
pub(crate) struct Snapshot {
    /// A lower bound on the chance of each node, in units of 2^`exponent`.
    pub(crate) values: Vec<BigUint>,
    pub(crate) exponent: i128,
    /// The interval from 1 to 1 + δ, where δ is the relative width that all the bounds share.
    pub(crate) factor: Interval,
}

impl Snapshot {
    /// The snapshot after `moves` moves, which must be at least 1. It is `None` if the error of
    /// `source` is as large as one of the chances, because that leaves no relative bound.
    ///
    /// No move may lead from a node of `graph` to a square that it lacks, and `starts` must include
    /// every node that the snapshot covers.
    pub(crate) fn new(
        board: Board,
        graph: &Graph,
        starts: StartSet,
        moves: u64,
        source: SnapshotMethod,
        backend: Backend,
    ) -> Option<Self> {
        assert!(moves > 0, "before the first move, even an isolated square has a chance");
        let far = 2 * graph.depth();
        let nodes = graph.within(far);
        let mut values = vec![BigUint::ZERO; graph.neighbours.len()];
        match source {
            SnapshotMethod::Stepping { keep } => {
                let walks = Walks::Surviving { until: moves + far };
                let mut counts = WalkCounts::new(graph, walks, Some(keep), backend);
                counts.advance_to(graph, moves);
                nodes.for_each(|node| values[node] = counts.count(node));
                Some(Self { values, exponent: counts.exponent(), factor: counts.loss_factor() })
            }
            SnapshotMethod::Series(accuracy) => {
                let series = Series::new(board, moves, accuracy);
                let (nodes, squares) = movable(board, graph, nodes);
                let error = series.error();
                let signed_error = BigInt::from(error.clone());
                for (&node, sum) in nodes.iter().zip(series.sums(starts, &squares, backend)) {
                    values[node] = BigUint::try_from(sum - &signed_error).ok()?;
                }
                let least = nodes.iter().map(|&node| &values[node]).min();
                let factor = match least {
                    Some(least) => one_plus(&(error * 2u8), least)?,
                    None => Dyadic::new(1u8, 0).into(),
                };
                Some(Self { values, exponent: -i128::from(accuracy.fraction_bits), factor })
            }
        }
    }
}

/// The `nodes` from which the knight has a legal move, and a square for each of them. The other
/// nodes have a chance of exactly 0.
fn movable(board: Board, graph: &Graph, nodes: Range<usize>) -> (Vec<usize>, Vec<Square>) {
    let with_squares = nodes.map(|node| (node, graph.square(node)));
    with_squares.filter(|&(_, square)| !is_isolated(board, square)).unzip()
}

/// The interval from 1 to 1 + `width` / `least`, rounded up. It is `None` if `least` is 0.
fn one_plus(width: &BigUint, least: &BigUint) -> Option<Interval> {
    let bits = least.bits();
    let upper = (bits > 0).then(|| ((least + width) << bits) / least + 1u8)?;
    Some(Interval::new(Dyadic::new(1u8, 0), Dyadic::new(upper, -i128::from(bits))))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::folded_board::FoldedBoard;
    use crate::plain::{self, assert_contains, boards, seeded, sources};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn any_snapshot_contains_every_chance(board in boards(), moves in 1..150u64, source in sources()) {
            let graph = Graph::whole(FoldedBoard::new(board, moves)).unwrap();
            let backend = Backend::selected().unwrap();
            if let Some(snapshot) = Snapshot::new(board, &graph, StartSet::All, moves, source, backend) {
                for (case, exact) in plain::chances(board, moves) {
                    let value = snapshot.values[graph.node(case.start()).unwrap()].clone();
                    let value = Interval::from(Dyadic::new(value, snapshot.exponent));
                    assert_contains(&value.times(&snapshot.factor, 2000), &exact);
                }
            }
        }

        #[test]
        fn the_factor_takes_the_least_value_up_by_the_whole_width(width in 0..99u32, least in 1..99u32) {
            let factor = one_plus(&width.into(), &least.into()).unwrap();
            let reached = factor.times(&Dyadic::new(least, 0).into(), 64);
            prop_assert!(*reached.upper() >= Dyadic::new(least + width, 0));
        }
    }
}
