//! Orders the work so that rows are reused while they are in the cache, and shares it among threads.
//!
//! A *batch* is a run of consecutive steps that go down the board together. To compute a row, a step
//! needs the previous step's rows up to two above and two below. So each step stays two rows behind
//! the previous one. It then finds its inputs ready, and overwrites only rows that are no longer needed.
//!
//! For threads, the board is split into *bands* of consecutive rows, and a *cut* is where two bands
//! meet. A thread cannot compute the rows next to a cut, as they need rows of the other band, and
//! with each step more rows are affected. The rows that are left out around a cut, step by step,
//! form a *wedge*. First the bands are computed in parallel, and then the wedges.

use std::ops::Range;

use knight_machine::simd::Simd;
use knight_machine::{Backend, Kernel};
use rayon::prelude::*;

use super::kernel::{BLOCK, RowStep};
use super::layout::GHOST_REACH;
use super::shape::Shape;

/// The sizes of batches and bands. They affect only the speed, and never the result.
#[derive(Clone, Copy, Debug)]
pub(super) struct Batching {
    /// The steps in a batch.
    pub(super) steps: usize,
    /// How many rows a step computes before the next step of the batch has its turn.
    pub(super) rows: i64,
    /// The largest number of bands.
    pub(super) bands: usize,
    /// Fewer bands are used if each would compute fewer words than this in a batch.
    pub(super) words_a_band: usize,
}

impl Batching {
    /// Less work than this does not pay for waking a thread.
    const WORDS_A_BAND: usize = 50_000;
    /// Vectors with fewer words than this fit in the L2 cache, so each step simply does all rows.
    const CACHED_WORDS: usize = 40_000;
    /// A longer batch would work on more rows at once than the L2 cache holds.
    const MOST_STEPS: usize = 32;

    pub(super) fn suited_to(shape: &Shape) -> Self {
        let (steps, words_a_band) = (Self::MOST_STEPS, Self::WORDS_A_BAND);
        let rows = shape.layout.rows();
        if shape.words() < Self::CACHED_WORDS {
            return Self { steps, rows: i64::MAX / 2, bands: 1, words_a_band };
        }
        // Each step of a batch adds 7 rows to a wedge. With one step for every 24 rows of a band,
        // a wedge grows to about 7/24 of a band, so most of the work stays in the bands.
        let bands = rayon::current_num_threads();
        Self {
            steps: (rows as usize / (24 * bands)).clamp(1, steps),
            rows: 16,
            bands,
            words_a_band,
        }
    }
}

/// The steps `first`, `first` − 1 and so on, one for each of `constants`.
pub(super) struct StepBatch<'a> {
    pub(super) shape: &'a Shape,
    pub(super) backend: Backend,
    pub(super) batching: Batching,
    pub(super) first: u64,
    /// The coefficient p_j of each step, cut into limbs.
    pub(super) constants: &'a [Vec<u64>],
}

/// The consecutive rows that one thread may read and write.
struct Strip<'a> {
    /// These rows of the vector for even steps, and of the vector for odd steps.
    vectors: [&'a mut [u64]; 2],
    /// The index in a whole vector of the first word of these rows.
    offset: usize,
}

/// The rows of the wedge at the cut just above `row`, in the step of a batch that has the index `at`.
///
/// Each step adds 2 rows at the top, since a move spans two rows. At the bottom it adds
/// `GHOST_REACH` more, because the ghosts in those rows copy cells that lie inside the wedge.
fn wedge(row: i64, at: usize) -> Range<i64> {
    let at = at as i64;
    row - 2 * (at + 1)..row + GHOST_REACH + (2 + GHOST_REACH) * at
}

impl StepBatch<'_> {
    pub(super) fn run(&self, vectors: [&mut [u64]; 2]) {
        let (mut whole, rows) = (Strip { vectors, offset: 0 }, self.shape.layout.rows());
        let cuts = self.cuts();
        if cuts.is_empty() {
            return self.compute(&mut whole, |_| 0..rows, 0);
        }
        let bands = self.split(&mut whole, cuts.iter().copied());
        bands.into_par_iter().enumerate().for_each(|(band, mut part)| {
            let (above, below) = (band.checked_sub(1).map(|band| cuts[band]), cuts.get(band));
            let rows_of = |at| {
                above.map_or(0, |cut| wedge(cut, at).end)
                    ..below.map_or(rows, |&cut| wedge(cut, at).start)
            };
            self.compute(&mut part, rows_of, 0);
        });
        let wedges = self.split(&mut whole, cuts[1..].iter().map(|&cut| self.touched(cut).start));
        wedges.into_par_iter().zip(&cuts).for_each(|(mut part, &cut)| {
            self.compute(&mut part, |at| wedge(cut, at), GHOST_REACH);
        });
    }

    /// All rows that are read or written while the wedge at `cut` is computed.
    fn touched(&self, cut: i64) -> Range<i64> {
        let widest = wedge(cut, self.constants.len() - 1);
        widest.start - GHOST_REACH..widest.end + GHOST_REACH
    }

    /// Chooses the cuts, each as the row just below it. The bands get about equal work, and no two
    /// wedges touch the same row.
    fn cuts(&self) -> Vec<i64> {
        let (layout, mut cuts) = (&self.shape.layout, Vec::new());
        if self.batching.bands == 1 {
            return cuts;
        }
        let step = self.first - self.constants.len() as u64 / 2;
        let words_a_block = BLOCK * self.constants.len() * self.constants[0].len();
        let words = |row: i64| layout.active_blocks(step, row).len() * words_a_block;
        let total: usize = layout.active_rows(step).map(words).sum();
        let bands = self.batching.bands.min(total / self.batching.words_a_band);
        let (mut done, mut free_from) = (0, 0);
        for row in layout.active_rows(step) {
            if done * bands > total * (cuts.len() + 1) && self.touched(row).start >= free_from {
                cuts.push(row);
                free_from = self.touched(row).end;
            }
            done += words(row);
        }
        cuts
    }

    /// Splits `whole` into parts, with a new part beginning at each of the ascending `rows`.
    fn split<'a>(
        &self,
        whole: &'a mut Strip<'_>,
        rows: impl Iterator<Item = i64>,
    ) -> Vec<Strip<'a>> {
        let [even, odd] = &mut whole.vectors;
        let (mut rest, mut parts) = (Strip { vectors: [even, odd], offset: 0 }, Vec::new());
        for offset in rows.map(|row| self.shape.row_index(Some(row))) {
            let [even, odd] = rest.vectors.map(|words| words.split_at_mut(offset - rest.offset));
            parts.push(Strip { vectors: [even.0, odd.0], offset: rest.offset });
            rest = Strip { vectors: [even.1, odd.1], offset };
        }
        parts.push(rest);
        parts
    }

    /// Makes all steps of the batch within `part`. The step with the index `at` computes the rows
    /// `rows_of(at)`, and then refreshes the ghosts in those rows and in `more_ghosts` rows below.
    fn compute(
        &self,
        part: &mut Strip<'_>,
        rows_of: impl Fn(usize) -> Range<i64>,
        more_ghosts: i64,
    ) {
        let (shape, offset, last) = (self.shape, part.offset, self.constants.len() - 1);
        let active = shape.layout.active_rows(self.first);
        let top = active.start.max(rows_of(0).start);
        let bottom = active.end.min(rows_of(0).end.max(rows_of(last).end) + more_ghosts);
        for lead in (top..bottom + 2 * last as i64).step_by(self.batching.rows as usize) {
            for (at, constant) in self.constants.iter().enumerate() {
                let (step, start) = (self.first - at as u64, lead - 2 * at as i64);
                let (active, wanted) = (shape.layout.active_rows(step), rows_of(at));
                let end = active.end.min(start + self.batching.rows);
                let start = start.max(active.start).max(wanted.start);
                let [even, odd] = &mut part.vectors;
                let (next, previous) =
                    if step.is_multiple_of(2) { (even, odd) } else { (odd, even) };
                let rows = start..end.min(wanted.end);
                self.backend.run(ActiveRows {
                    shape,
                    step,
                    rows,
                    next,
                    previous,
                    offset,
                    constant,
                });
                for &(ghost, original) in
                    shape.ghosts(step, start..end.min(wanted.end + more_ghosts))
                {
                    for limb in (0..constant.len()).map(|limb| limb * shape.stride) {
                        next[ghost + limb - offset] = next[original + limb - offset];
                    }
                }
            }
        }
    }
}

/// One step on some rows of a [`Strip`].
struct ActiveRows<'a> {
    shape: &'a Shape,
    step: u64,
    rows: Range<i64>,
    next: &'a mut [u64],
    previous: &'a [u64],
    offset: usize,
    constant: &'a [u64],
}

impl Kernel for ActiveRows<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { shape, step, rows, next, previous, offset, constant } = self;
        let (layout, stride) = (shape.layout, shape.stride);
        for row in rows {
            let active = layout.active_blocks(step, row);
            let (first, held_cols) = (BLOCK * (active.start + 1), layout.held_cols(step, row));
            let mut around = [0; 4];
            for (index, down) in around.iter_mut().zip([-2, -1, 1, 2]) {
                *index = shape.row_index(layout.canonical_row(row + down)) + first - offset;
            }
            let cells = &mut next[shape.row_index(Some(row)) + first - offset..];
            let blocks = active.len();
            RowStep { cells, previous, around, held_cols, constant, stride, blocks }.step(simd);
        }
    }
}
