//! Counts the mirror images of a square in one vector, if each plainly passes or plainly fails, and
//! no report could show it.
//!
//! That is so for nearly every cell of a table. Such a cell needs no claim and no truth in long
//! integers, only its error from a pair of doubles. `docs/internals/enclosures.md` proves that the counts are
//! those of the plain twin, `count`, which takes every square that is turned down here.

use std::mem::take;

use knight_board::Board;
use knight_machine::Backend;

use super::count::fingerprint;
use super::distribution::end_of;
use super::error_sums::ErrorSums;
use super::images::{IMAGES, Images, MirrorGroup, ones};
use super::lanes::{AnswerEnds, Bins, Lanes, Measuring, Sums};
use super::records::RunRecords;
use super::tally::{Digests, Point, Span, Tally};
use super::targets::{FloatLayer, GroupTarget};
use crate::claim::Number;
use crate::digest;
use crate::verdict::Magnitude;

/// The most groups whose targets are found at once.
pub(super) const BLOCK: usize = 128;

/// The cells of one board that are counted in vectors, until they are added to a tally.
pub(super) struct VectorCounts {
    backend: Backend,
    /// The target of each group of the current block.
    pub(super) targets: Vec<Option<GroupTarget>>,
    errors: Vec<Lanes>,
    layer: LayerCounts,
    /// The inexact cells of all layers.
    bins: Box<Bins>,
}

/// What has been counted at the current number of moves.
#[derive(Default)]
struct LayerCounts {
    cells: u64,
    /// The lanes that repeated another. They are counted as exact cells, and then taken off.
    repeats: u64,
    vacuous: u64,
    sums: Sums,
    answers: AnswerEnds,
    /// Without the factor for the moves.
    digests: Digests,
}

impl FloatLayer<'_> {
    /// The fingerprints of the truth and the results of `group`, without the factor for the moves.
    fn digests(&self, group: &MirrorGroup, target: &GroupTarget) -> Digests {
        let starts = Images::of(self.corner.board(), group.first).squares;
        let of_image = |lane: usize| {
            let value = self.floats.values[group.places[lane] as usize];
            let (mantissa, twos) = Magnitude::new(value, self.twos()).parts();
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
    pub(super) fn new(backend: Backend) -> Self {
        let (errors, bins) = (vec![[0.0; IMAGES]; BLOCK], Box::new([[0; IMAGES]; _]));
        Self { backend, targets: vec![None; BLOCK], errors, layer: LayerCounts::default(), bins }
    }

    /// Counts the groups of `block` from the one at `first` on, and stops at one that it turns down.
    /// Returns the index of that one.
    pub(super) fn count(
        &mut self,
        layer: &FloatLayer<'_>,
        records: RunRecords,
        block: &[MirrorGroup],
        first: usize,
    ) -> usize {
        let (groups, targets, mut counted) = (&block[first..], &self.targets[first..], 0);
        self.backend.run(Measuring {
            layer,
            groups,
            targets,
            records,
            sums: &mut self.layer.sums,
            bins: &mut self.bins,
            answers: &mut self.layer.answers,
            errors: &mut self.errors,
            counted: &mut counted,
        });
        // The vector loop leaves out what needs no vector.
        let (mut cells, mut vacuous, mut digests) = (0, 0, self.layer.digests);
        for (group, target) in groups[..counted].iter().zip(targets) {
            let Some(target) = target else { break };
            cells += u64::from(group.count);
            vacuous += u64::from(group.count) * u64::from(target.is_vacuous);
            digests.cases = digests.cases.wrapping_add(group.digest);
            if layer.judge.needs_fingerprints {
                digests.add(layer.digests(group, target));
            }
        }
        if let Some(map) = layer.map {
            for (group, errors) in groups[..counted].iter().zip(&self.errors) {
                group.places.iter().zip(errors).for_each(|(&at, &ulps)| map.set(at as usize, ulps));
            }
        }
        self.layer.cells += cells;
        self.layer.repeats += (IMAGES * counted) as u64 - cells;
        self.layer.vacuous += vacuous;
        self.layer.digests = digests;
        first + counted
    }

    /// Adds the cells of `layer` to `tally`, and returns their number.
    pub(super) fn end_layer(&mut self, layer: &FloatLayer<'_>, tally: &mut Tally) -> u64 {
        let LayerCounts { cells, repeats, vacuous, sums, answers, digests } = take(&mut self.layer);
        if cells == 0 {
            return 0;
        }
        let (board, moves) = (layer.corner.board(), [layer.corner.moves(); 2]);
        let total = |lanes: [u64; IMAGES]| lanes.iter().sum::<u64>();
        let totals = [sums.errors, sums.squares].map(|lanes| lanes.iter().sum());
        let errors =
            ErrorSums::of_floats(cells, sums.worst.into_iter().fold(0.0, f64::max), totals);
        let kept = tally.boards.entry(board).or_default();
        kept.counts.passed += cells - total(sums.failed);
        kept.counts.failed += total(sums.failed);
        kept.counts.accepted_online += total(sums.accepted_online);
        kept.counts.correctly_rounded += total(sums.correctly_rounded) - repeats;
        kept.counts.vacuous += vacuous;
        kept.digests.add(digests.times(digest::factor([moves[0]])));
        kept.sums.merge(&errors);
        tally.point(moves[0]).merge(&Point { moves, errors, bound: layer.rounding });
        tally.add_size(board, Magnitude::ZERO, total(sums.exact) - repeats);
        self.bins[0].iter_mut().zip(sums.exact).for_each(|(count, exact)| *count -= exact);
        for (fails, answers) in [false, true].into_iter().zip(answers) {
            let answers = answers.map(|ends| ends.map(|end| Magnitude::new(end, layer.twos())));
            answers.into_iter().for_each(|answers| tally.cover(fails, Span { moves, answers }));
        }
        cells
    }

    /// Adds the inexact cells to the histograms of `tally`, after the last layer.
    pub(super) fn finish(self, tally: &mut Tally, board: Board) {
        let counts = self.bins.iter().map(|lanes| lanes.iter().sum()).enumerate();
        for (bin, count) in counts.filter(|&(_, count)| count > 0) {
            tally.add_size(board, Magnitude::new(end_of(bin), 0), count);
        }
    }
}
