//! A walk count for each node of a graph, advanced move by move.

use std::ops::Range;

use knight_interval::{Dyadic, Interval};
use knight_machine::Backend;
use num_bigint::BigUint;
use rayon::prelude::*;

use crate::graph::{Graph, START};
use crate::head::{HEAD_BITS, Heads};
use crate::limbs::{self, Carry, Gather, LIMB_BITS, LIMBS, LimbLine, MOVES_A_CARRY};

/// The lines of one task. Less work than this does not pay for waking a thread.
const LINES_A_TASK: usize = 8192;
/// In this many moves a count grows by less than a limb.
const MOVES_A_TRIM: u64 = 3 * MOVES_A_CARRY;

/// What is counted.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Walks {
    /// The walks from each node, as far as they matter to the start's count at this move.
    Surviving { until: u64 },
    /// The walks from the start to each node.
    Arriving,
}

/// The same limbs of every node, after the latest even move and the latest odd move.
type Plane = [Vec<LimbLine>; 2];

#[derive(Debug)]
pub(crate) struct WalkCounts {
    backend: Backend,
    walks: Walks,
    moves: u64,
    /// Lowest limbs first. Planes meet only when they carry, so each makes its moves in the cache.
    planes: Vec<Plane>,
    /// How many limbs under its highest each count keeps, if not all.
    keep: Option<u64>,
    /// The power of two that the lowest limb stands for, before the division by 8^moves.
    unit: i128,
    /// How many of the dropped limbs were not 0 on every node.
    losses: u64,
}

/// How many limbs to keep under the highest, for an enclosure that is tight to `bits` after `moves`.
pub(crate) fn limbs_to_keep(bits: u64, moves: u64) -> u64 {
    (bits.saturating_add(u64::from(moves.max(1).ilog2())).saturating_add(2)).div_ceil(LIMB_BITS)
}

impl WalkCounts {
    pub(crate) fn new(graph: &Graph, walks: Walks, keep: Option<u64>, backend: Backend) -> Self {
        let mut plane = Self::blank(graph);
        let ones = match walks {
            Walks::Surviving { until } => graph.within(until),
            Walks::Arriving => graph.within(0),
        };
        plane[0][ones].iter_mut().for_each(|line| line.0[0] = 1);
        Self { backend, walks, moves: 0, planes: vec![plane], keep, unit: 0, losses: 0 }
    }

    /// Goes back to move 0 of a whole graph, where the nodes now have the chances `values` ×
    /// 2^`exponent`, none above 1.
    pub(crate) fn restart(&mut self, graph: &Graph, values: &[BigUint], exponent: i128) {
        (self.moves, self.unit, self.losses) = (0, exponent, 0);
        self.planes = vec![Self::blank(graph)];
        for (node, value) in values.iter().enumerate() {
            for (plane, line) in limbs::split(value).enumerate() {
                if plane == self.planes.len() {
                    self.planes.push(Self::blank(graph));
                }
                self.planes[plane][0][node] = line;
            }
        }
    }

    fn blank(graph: &Graph) -> Plane {
        std::array::from_fn(|_| vec![LimbLine::default(); graph.neighbours.len().max(START + 1)])
    }

    pub(crate) fn moves(&self) -> u64 {
        self.moves
    }

    pub(crate) fn advance_to(&mut self, graph: &Graph, target: u64) {
        while self.moves < target {
            let end = target.min((self.moves + 1).next_multiple_of(MOVES_A_CARRY));
            let (walks, backend, moves) = (self.walks, self.backend, self.moves + 1..=end);
            let advance = |plane: &mut Plane| {
                for at in moves.clone() {
                    gather(plane, graph, walks.active(graph, at), at, backend);
                }
            };
            let (planes, active) = (&mut self.planes, walks.active(graph, end));
            // With few nodes, each thread takes whole planes. With many, `gather` splits each move.
            if planes.len() * active.len() >= LINES_A_TASK && active.len() < 2 * LINES_A_TASK {
                planes.par_iter_mut().for_each(advance);
            } else {
                planes.iter_mut().for_each(advance);
            }
            self.moves = end;
            if end.is_multiple_of(MOVES_A_CARRY) {
                self.carry(graph, active.clone());
            }
            if let Some(keep) = self.keep.filter(|_| end.is_multiple_of(MOVES_A_TRIM)) {
                self.trim(active, keep);
            }
        }
    }

    fn side(&self) -> usize {
        (self.moves % 2) as usize
    }

    fn carry(&mut self, graph: &Graph, active: Range<usize>) {
        let (side, top) = (self.side(), self.planes.len() - 1);
        if self.planes[top][side][active.clone()].iter().any(|line| line.overflow() != 0) {
            self.planes.push(Self::blank(graph));
        }
        // From the top down, so that the plane below has not yet let go of its carries.
        let mut rest = self.planes.as_mut_slice();
        while let Some((plane, lower)) = rest.split_last_mut() {
            let below = lower.last().map_or(&[][..], |plane| &plane[side][active.clone()]);
            self.backend.run(Carry { lines: &mut plane[side][active.clone()], below });
            rest = lower;
        }
    }

    /// Drops the lowest limb, if every count that is not 0 then still has `keep` under its highest.
    /// Having just carried, that limb is less than one unit of the next. So no count loses more
    /// than 2^(−48 × `keep`) of what is left of it.
    fn trim(&mut self, active: Range<usize>, keep: u64) {
        let side = self.side();
        let is_short = |node: usize| {
            let mut lines = self.planes.iter().map(|plane| &plane[side][node].0).enumerate().rev();
            let highest = lines.find_map(|(plane, line)| {
                Some(plane * LIMBS + line.iter().rposition(|&limb| limb != 0)?)
            });
            highest.is_some_and(|highest| highest as u64 <= keep)
        };
        if active.clone().any(is_short) {
            return;
        }
        let mut lost = 0;
        for node in active {
            lost |= self.planes.iter_mut().rev().fold(0, |from_above, plane| {
                let old = plane[side][node].0;
                plane[side][node].0 =
                    std::array::from_fn(|limb| *old.get(limb + 1).unwrap_or(&from_above));
                old[0]
            });
        }
        self.unit += i128::from(LIMB_BITS);
        self.losses += u64::from(lost != 0);
    }

    /// The count of `node`, less any dropped limbs.
    pub(crate) fn count(&self, node: usize) -> BigUint {
        limbs::join(self.planes.iter().map(|plane| &plane[self.side()][node]))
    }

    /// The heads of [`WalkCounts::chance`], unless too few limbs are kept for them.
    pub(crate) fn heads(&self) -> Option<Heads<'_>> {
        let mut lost = 0;
        if self.losses > 0 {
            // A kept count is under 2^121 units of its head, and each loss may add 2δ of that.
            let spare_bits = (LIMB_BITS * self.keep?).checked_sub(HEAD_BITS as u64 + 2)?;
            lost = (self.losses >> spare_bits.min(63)) + 1;
        }
        Some(Heads { planes: &self.planes, side: self.side(), exponent: self.exponent(), lost })
    }

    /// The power of two that turns a count into a chance.
    pub(crate) fn exponent(&self) -> i128 {
        self.unit - 3 * i128::from(self.moves)
    }

    /// Bounds on each true count over the kept one.
    ///
    /// Counts are sums of earlier counts, so n losses of a fraction δ leave each true count between
    /// the kept one and (1 + δ)ⁿ times it. That factor is at most 1 + 2nδ, as nδ ≤ 1.
    pub(crate) fn loss_factor(&self) -> Interval {
        let bits = LIMB_BITS * self.keep.unwrap_or(0);
        let upper = (BigUint::from(1u8) << bits) + 2 * self.losses;
        Interval::new(Dyadic::new(1u8, 0), Dyadic::new(upper, -i128::from(bits)))
    }

    /// Bounds on the chance of `node`: its count times [`WalkCounts::loss_factor`], in fewer steps.
    pub(crate) fn chance(&self, node: usize) -> Interval {
        let (lower, exponent) = (self.count(node), self.exponent());
        match self.keep.filter(|_| self.losses > 0 && lower != BigUint::ZERO) {
            None => Dyadic::new(lower, exponent).into(),
            Some(keep) => {
                let upper = &lower + ((&lower * (2 * self.losses)) >> (LIMB_BITS * keep)) + 1u8;
                let upper = Dyadic::new(upper, exponent);
                let upper = if upper.floor_log2() < Some(0) { upper } else { Dyadic::new(1u8, 0) };
                Interval::new(Dyadic::new(lower, exponent), upper)
            }
        }
    }
}

impl Walks {
    /// The nodes that have to be counted in move `at`.
    fn active(self, graph: &Graph, at: u64) -> Range<usize> {
        match self {
            Self::Surviving { until } => graph.within(until - at),
            Self::Arriving => graph.within(at),
        }
    }
}

/// Makes move `at` on the nodes `active` of one plane, on several threads if they are many.
fn gather(plane: &mut Plane, graph: &Graph, active: Range<usize>, at: u64, backend: Backend) {
    let [even, odd] = plane;
    let (last, next) = if at.is_multiple_of(2) { (&*odd, even) } else { (&*even, odd) };
    let (next, neighbours) = (&mut next[active.clone()], &graph.neighbours[active]);
    if next.len() < 2 * LINES_A_TASK {
        return backend.run(Gather { last, neighbours, next });
    }
    let tasks = next.par_chunks_mut(LINES_A_TASK).zip(neighbours.par_chunks(LINES_A_TASK));
    tasks.for_each(|(next, neighbours)| backend.run(Gather { last, neighbours, next }));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::folded_board::FoldedBoard;

    fn counted(moves: u64, keep: u64) -> WalkCounts {
        let graph = Graph::whole(FoldedBoard::new("6".parse().unwrap(), moves)).unwrap();
        let mut counts = WalkCounts::new(
            &graph,
            Walks::Surviving { until: moves },
            Some(keep),
            Backend::selected().unwrap(),
        );
        counts.advance_to(&graph, moves);
        counts
    }

    #[test]
    fn trimmed_counts_stay_short() {
        assert_eq!([3, 12].map(|keep| counted(3000, keep).planes.len()), [1, 2]);
    }

    #[test]
    fn the_upper_bound_allows_for_every_loss_twice_and_rounds_up() {
        let mut counts = WalkCounts { losses: 3, ..counted(0, 1) };
        counts.moves = 100;
        counts.planes[0][0][START].0[..2].copy_from_slice(&[7, 5]);
        let bounds = counts.chance(START);
        assert_eq!(bounds.upper().mantissa() - bounds.lower().mantissa(), (2 * 3 * 5 + 1u8).into());
    }
}
