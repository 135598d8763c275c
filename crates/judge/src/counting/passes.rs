//! Counts the mirror images of a square in one vector, if they plainly pass and set no record.
//!
//! That is so for nearly every cell of a sound table. Such a cell needs no claim and no truth in
//! long integers, only its error from a [`Pair`]. `docs/enclosures.md` proves that the counts are
//! those of the plain twin, `count`, which takes every square that is turned down here.

use std::ops::Range;

use core_f64::Scaled;
use core_f64::bounds::Bound;
use knight_board::{Board, Case};
use knight_machine::Backend;

use super::distribution::end_of;
use super::error_map::Squares;
use super::error_sums::ErrorSums;
use super::images::{Group, IMAGES, Images, ones};
use super::lanes::{Bins, Lanes, Measuring, Sums, Target};
use super::records::Records;
use super::tally::{Counts, Digests, Point, Tally};
use crate::digest;
use crate::judge::Judge;
use crate::reference::AllStarts;
use crate::verdict::{Limits, Magnitude, Pair};

/// The most groups whose targets are found at once.
pub(super) const BLOCK: usize = 128;
/// The largest relative error that is measured from a pair.
const FURTHEST: f64 = 0.25;

/// The results of a whole board as binary floats.
#[derive(Clone, Copy, Debug)]
pub struct Floats<'a> {
    /// Row by row. A NaN leaves its square to [`Layers::value`](super::Layers::value).
    pub values: &'a [f64],
    /// For results whose exponent has no limit, the power of two that multiplies the values.
    pub twos: Option<i64>,
}

/// A layer of floats, and all that they are judged by.
pub(super) struct Vectors<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) backend: Backend,
    pub(super) pass: &'a AllStarts,
    pub(super) floats: Floats<'a>,
    /// The layer's first case. Every start that can both move and fall has the same proven bound.
    pub(super) corner: Case,
    /// Where the signed errors go, if they are kept.
    pub(super) map: Option<Squares<'a>>,
}

/// The cells of one board that are counted in vectors, until they are added to a tally.
pub(super) struct Passes {
    /// For each group of the current block.
    targets: Vec<Option<Target>>,
    errors: Vec<Lanes>,
    layer: Layer,
    bins: Box<Bins>,
    /// The lanes with no error, which `bins` includes.
    exact: u64,
    /// The lanes that repeated another. They are counted as exact cells, and then taken off.
    repeats: u64,
    counts: Counts,
    digests: Digests,
}

/// What has been counted at the current number of moves.
#[derive(Default)]
struct Layer {
    cells: u64,
    sums: Sums,
    /// Without the factor for the moves.
    digests: Digests,
}

impl Vectors<'_> {
    /// What the results of `group` are held to, if a pair can stand for their truth. `rounding` is
    /// the relative error that `bound` allows.
    #[inline(always)]
    fn target(&self, group: &Group, bound: Bound, rounding: f64) -> Option<Target> {
        let (rule, twos) = (&self.judge.rule, self.floats.twos);
        // The first of a set of mirror images is nearest to the top or the left edge.
        let is_certain = group.first.row().min(group.first.col()) >= 2 * self.corner.moves();
        let head = if is_certain { Pair::ONE } else { self.pass.head(group.first, group.class)? };
        let truth = Pair::new(head, rule.precision)?;
        let unit = truth.log2 + 1 - i128::from(rule.precision.bits());
        // At a tie both neighbours count as correctly rounded, but of two wide results only one does.
        // Other results have to be normal floats.
        let is_plain =
            if twos.is_some() { truth.fraction != 0.5 } else { unit > rule.precision.tiniest() };
        let shift = i128::from(twos.unwrap_or(0)) - unit;
        if !is_plain || !(-1022..=1023).contains(&shift) {
            return None;
        }
        let in_ulps = truth.whole + truth.fraction;
        let limits = Limits::new(rule, bound, rounding, in_ulps, truth.log2)?;
        let digest = || digest::of_truth(truth.log2, truth.leading);
        Some(Target {
            scale: f64::from_bits(((shift + 1023) as u64) << 52),
            whole: truth.whole,
            fraction: truth.fraction,
            // A start that cannot fall may have a tighter bound than the corner.
            accepted: if is_certain { 0.0 } else { limits.widest().min(FURTHEST) * truth.whole },
            is_vacuous: limits.is_vacuous()?,
            digest: if self.judge.needs_fingerprints { digest()? } else { 0 },
        })
    }

    /// The fingerprints of the truth and the results of `group`, without the factor for the moves.
    fn digests(&self, group: &Group, target: &Target) -> Digests {
        let starts = Images::of(self.corner.board(), group.first).squares;
        let of_image = |lane: usize| {
            let value = self.floats.values[group.places[lane] as usize];
            let value = Scaled::from_parts(value, self.floats.twos.unwrap_or(0));
            let value = value.map_or(0, |value| digest::of_float(value.parts()));
            digest::of_start(starts[lane]).wrapping_mul(digest::factor([value]))
        };
        Digests {
            cases: 0,
            reference: group.digest.wrapping_mul(digest::factor([target.digest])),
            results: ones(group.distinct).map(of_image).fold(0, u64::wrapping_add),
        }
    }
}

impl Passes {
    pub(super) fn new() -> Self {
        let (targets, layer, counts, digests) = Default::default();
        let (errors, bins) = (vec![[0.0; IMAGES]; BLOCK], Box::new([[0; IMAGES]; _]));
        Self { targets, errors, layer, bins, exact: 0, repeats: 0, counts, digests }
    }

    /// Finds the targets of a `block` of groups.
    pub(super) fn begin_block(&mut self, vectors: &Vectors<'_>, block: &[Group]) {
        let (rule, corner) = (&vectors.judge.rule, vectors.corner);
        let (bound, rounding) = (rule.bound(corner), rule.relative_bound(corner));
        self.targets.clear();
        for group in block {
            self.targets.push(vectors.target(group, bound, rounding));
        }
    }

    /// Whether group `at` of the block could be counted.
    pub(super) fn has_target(&self, at: usize) -> bool {
        self.targets[at].is_some()
    }

    /// Counts the groups of `block` from the one at `first` on, and stops at one that it turns down.
    /// Returns the index of that one.
    pub(super) fn count(
        &mut self,
        vectors: &Vectors<'_>,
        records: &Records,
        block: &[Group],
        first: usize,
    ) -> usize {
        let &Vectors { judge, floats, corner, .. } = vectors;
        let case = Case::new(corner.board(), corner.moves(), block[first].first).unwrap_or(corner);
        let (rounding, mut counted) = (judge.rule.relative_bound(corner), 0);
        vectors.backend.run(Measuring {
            groups: &block[first..],
            targets: &self.targets[first..],
            values: floats.values,
            precision: judge.rule.precision,
            ceiling: records.ceiling(case, rounding, floats.twos.unwrap_or(0)),
            sums: &mut self.layer.sums,
            bins: &mut self.bins,
            errors: &mut self.errors[first..],
            counted: &mut counted,
        });
        self.note(vectors, block, first..first + counted);
        first + counted
    }

    /// Adds what the vector loop leaves out, for the groups that it has `counted`.
    fn note(&mut self, vectors: &Vectors<'_>, block: &[Group], counted: Range<usize>) {
        let (mut cells, mut vacuous, mut digests) = (0, 0, Digests::default());
        let targets = self.targets[counted.clone()].iter().flatten();
        for (group, target) in block[counted.clone()].iter().zip(targets) {
            cells += u64::from(group.count);
            vacuous += u64::from(group.count) * u64::from(target.is_vacuous);
            digests.cases = digests.cases.wrapping_add(group.digest);
            if vectors.judge.needs_fingerprints {
                digests.add(vectors.digests(group, target));
            }
        }
        if let Some(map) = vectors.map {
            for (group, errors) in block[counted.clone()].iter().zip(&self.errors[counted.clone()])
            {
                group.places.iter().zip(errors).for_each(|(&at, &ulps)| map.set(at as usize, ulps));
            }
        }
        self.layer.cells += cells;
        self.layer.digests.add(digests);
        self.counts.vacuous += vacuous;
        self.repeats += (IMAGES * counted.len()) as u64 - cells;
    }

    /// Adds the errors of the layer to `tally`, and returns the number of its cells.
    pub(super) fn end_layer(&mut self, vectors: &Vectors<'_>, tally: &mut Tally) -> u64 {
        let (Layer { cells, sums, digests }, corner) =
            (std::mem::take(&mut self.layer), vectors.corner);
        if cells > 0 {
            let totals = [sums.errors, sums.squares].map(|lanes| lanes.iter().sum());
            let errors =
                ErrorSums::of_floats(cells, sums.worst.into_iter().fold(0.0, f64::max), totals);
            let bound = vectors.judge.rule.relative_bound(corner);
            tally.add_point(corner.board(), &Point { moves: [corner.moves(); 2], errors, bound });
            self.exact += sums.exact.iter().sum::<u64>();
            self.counts.passed += cells;
            self.counts.correctly_rounded += sums.correctly_rounded.iter().sum::<u64>();
            self.digests.add(digests.times(digest::factor([corner.moves()])));
        }
        cells
    }

    /// Adds all else to `tally`, after the last layer.
    pub(super) fn finish(mut self, tally: &mut Tally, board: Board) {
        let Some(kept) = tally.boards.get_mut(&board) else { return };
        self.counts.correctly_rounded -= self.repeats;
        kept.counts.add(self.counts);
        kept.digests.add(self.digests);
        let mut bins = self.bins.map(|lanes| lanes.iter().sum::<u64>());
        bins[0] -= self.exact;
        let ends = (0..).map(|bin| Magnitude::new(end_of(bin), 0));
        let sizes =
            bins.into_iter().zip(ends).chain([(self.exact - self.repeats, Magnitude::ZERO)]);
        sizes
            .filter(|&(count, _)| count > 0)
            .for_each(|(count, end)| tally.add_size(board, end, count));
    }
}
