//! One start, counted move by move. With S cells and k moves, an exact count takes time O(Sk²)
//! and memory O(Sk); an enclosure of b bits takes O(Skb) and O(Sb).

use knight_board::Case;
use knight_interval::Interval;
use knight_machine::Backend;
use num_bigint::BigUint;

use crate::counts::{WalkCounts, Walks, limbs_to_keep};
use crate::error::Error;
use crate::folded_board::FoldedBoard;
use crate::graph::{Graph, START};

/// Up to here counts fill little more than one plane, and shorter ones would be no faster.
const MOVES_WORTH_HALVING: u64 = 200;
/// The nodes times moves from which the two halves get a thread each.
const WORK_WORTH_SHARING: u64 = 100_000;

fn graph(case: Case) -> Result<Graph, Error> {
    Graph::around(FoldedBoard::new(case.board(), case.moves()), case.start(), case.moves())
}

pub(crate) fn count(case: Case, backend: Backend) -> Result<BigUint, Error> {
    let (graph, moves) = (graph(case)?, case.moves());
    let run = |walks: Walks, moves: u64| {
        let mut counts = WalkCounts::new(&graph, walks, None, backend);
        counts.advance_to(&graph, moves);
        counts
    };
    let surviving = Walks::Surviving { until: moves };
    if moves < MOVES_WORTH_HALVING {
        return Ok(run(surviving, moves).count(START));
    }

    // The count meets in the middle: k/2 moves forward from the start, and k/2 back from the end.
    // The numbers of each half are half as long, and neither half waits for the other.
    let half = moves / 2;
    let (first, second) = (|| run(Walks::Arriving, half), || run(surviving, moves - half));
    let share = moves.saturating_mul(graph.neighbours.len() as u64) >= WORK_WORTH_SHARING;
    let (first, second) = if share { rayon::join(first, second) } else { (first(), second()) };
    // On the folded board, the first half set out from every copy of the start.
    let through = |node: usize| first.count(node) * second.count(node) * graph.copies(node);
    Ok(graph.within(half).map(through).sum::<BigUint>() / graph.copies(START))
}

pub(crate) fn enclose(case: Case, bits: u64, backend: Backend) -> Result<Interval, Error> {
    let (graph, until) = (graph(case)?, case.moves());
    let keep = Some(limbs_to_keep(bits, until));
    let mut counts = WalkCounts::new(&graph, Walks::Surviving { until }, keep, backend);
    counts.advance_to(&graph, until);
    Ok(counts.chance(START))
}
