//! Counts the mirror images of a square in one vector, if each plainly passes or plainly fails, and
//! no report could show it.
//!
//! That is so for nearly every cell of a table. Such a cell needs no claim and no truth in long
//! integers, only its error from a pair of doubles. `docs/enclosures.md` proves that the counts are
//! those of the plain twin, `count`, which takes every square that is turned down here.

use std::ops::Range;

use knight_board::{Board, Case, Square};

use super::count::fingerprint;
use super::distribution::end_of;
use super::error_sums::ErrorSums;
use super::images::{IMAGES, Images, MirrorGroup, ones};
use super::lanes::{Answers, Bins, Lanes, Measuring, Sums};
use super::records::Records;
use super::tally::{Counts, Digests, ONLINE_JUDGE, Point, Span, Tally, seed_of};
use super::targets::{FloatLayer, Target, Targets};
use crate::claim::Number;
use crate::digest;
use crate::verdict::Magnitude;

/// The most groups whose targets are found at once.
pub(super) const BLOCK: usize = 128;

/// The cells of one board that are counted in vectors, until they are added to a tally.
pub(super) struct VectorCounts {
    /// For each group of the current block.
    targets: Vec<Option<Target>>,
    errors: Vec<Lanes>,
    layer: LayerCounts,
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
struct LayerCounts {
    cells: u64,
    sums: Sums,
    answers: Answers,
    /// Without the factor for the moves.
    digests: Digests,
}

impl FloatLayer<'_> {
    fn twos(&self) -> i64 {
        self.floats.twos.unwrap_or(0)
    }

    /// The records of `tally`, for the starts from `first` on.
    pub(super) fn records(&self, tally: &Tally, first: Square) -> Option<Records> {
        let case = Case::new(self.corner.board(), self.corner.moves(), first).ok()?;
        Records::of(tally, case, self.rounding, self.twos(), self.judge.listed)
    }

    /// The fingerprints of the truth and the results of `group`, without the factor for the moves.
    fn digests(&self, group: &MirrorGroup, target: &Target) -> Digests {
        let starts = Images::of(self.corner.board(), group.first).squares;
        let of_image = |lane: usize| {
            let value = self.floats.values[group.places[lane] as usize];
            let (mantissa, twos) = Magnitude::new(value, self.twos().into()).parts();
            let value = match value >= f64::MIN_POSITIVE {
                true => digest::of_float((mantissa, twos as i64)),
                false => fingerprint(&Number::Float(value)),
            };
            digest::of_start(starts[lane]).wrapping_mul(digest::factor([value]))
        };
        Digests {
            cases: 0,
            reference: group.digest.wrapping_mul(digest::factor([target.digest])),
            results: ones(group.distinct).map(of_image).fold(0, u64::wrapping_add),
        }
    }
}

impl VectorCounts {
    pub(super) fn new() -> Self {
        let (layer, counts, digests) = Default::default();
        let targets = vec![None; BLOCK];
        let (errors, bins) = (vec![[0.0; IMAGES]; BLOCK], Box::new([[0; IMAGES]; _]));
        Self { targets, errors, layer, bins, exact: 0, repeats: 0, counts, digests }
    }

    /// Finds the targets of a `block` of groups.
    pub(super) fn begin_block(&mut self, vectors: &FloatLayer<'_>, block: &[MirrorGroup]) {
        Targets::new(vectors).find(block, &mut self.targets);
    }

    /// Whether group `at` of the block could be counted.
    pub(super) fn has_target(&self, at: usize) -> bool {
        self.targets[at].is_some()
    }

    /// Counts the groups of `block` from the one at `first` on, and stops at one that it turns down.
    /// Returns the index of that one.
    pub(super) fn count(
        &mut self,
        vectors: &FloatLayer<'_>,
        records: Records,
        block: &[MirrorGroup],
        first: usize,
    ) -> usize {
        let &FloatLayer { judge, floats, corner, .. } = vectors;
        let mut counted = 0;
        vectors.backend.run(Measuring {
            groups: &block[first..],
            targets: &self.targets[first..],
            values: floats.values,
            precision: judge.rule.precision,
            records,
            seed: seed_of(corner),
            online: Magnitude::new(ONLINE_JUDGE, (-vectors.twos()).into()).to_f64(),
            sums: &mut self.layer.sums,
            bins: &mut self.bins,
            answers: &mut self.layer.answers,
            errors: &mut self.errors[first..],
            counted: &mut counted,
        });
        self.note(vectors, block, first..first + counted);
        first + counted
    }

    /// Adds what the vector loop leaves out, for the groups that it has `counted`.
    fn note(&mut self, vectors: &FloatLayer<'_>, block: &[MirrorGroup], counted: Range<usize>) {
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
    pub(super) fn end_layer(&mut self, vectors: &FloatLayer<'_>, tally: &mut Tally) -> u64 {
        let (LayerCounts { cells, sums, answers, digests }, corner) =
            (std::mem::take(&mut self.layer), vectors.corner);
        if cells > 0 {
            let totals = [sums.errors, sums.squares].map(|lanes| lanes.iter().sum());
            let errors =
                ErrorSums::of_floats(cells, sums.worst.into_iter().fold(0.0, f64::max), totals);
            let bound = vectors.rounding;
            tally.add_point(corner.board(), &Point { moves: [corner.moves(); 2], errors, bound });
            for (fails, answers) in [false, true].into_iter().zip(answers) {
                let Some(answers) = answers else { continue };
                let answers = answers.map(|answer| Magnitude::new(answer, vectors.twos().into()));
                tally.cover(fails, Span { moves: [corner.moves(); 2], answers });
            }
            let total = |lanes: [u64; IMAGES]| lanes.iter().sum::<u64>();
            self.exact += total(sums.exact);
            self.counts.passed += cells - total(sums.failed);
            self.counts.failed += total(sums.failed);
            self.counts.accepted_online += total(sums.accepted_online);
            self.counts.correctly_rounded += total(sums.correctly_rounded);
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
