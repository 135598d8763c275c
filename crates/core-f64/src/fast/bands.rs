//! Shares a batch among threads, by bands of rows.
//!
//! First each band makes the moves on the rows that need nothing from its neighbours: two fewer
//! at each seam with every move. Then the wedges left at the seams are filled in. Each stage cuts
//! the layers into disjoint parts, so the threads need no locks.

use knight_machine::in_default_mode;
use rayon::prelude::*;

use super::tiles::{MoveBatch, RowBand};
use crate::fold::{BORDER, GHOST_REACH};

/// How many rows on each side of a seam belong to its wedge in move `step` of a batch.
fn wedge(step: usize) -> usize {
    GHOST_REACH + 2 * step
}

pub(super) fn run(batch: &MoveBatch<'_>, whole: &mut RowBand<'_>) {
    let fold = &batch.region.fold;
    if batch.tiling.shares(fold) {
        share(batch, whole)
    } else {
        batch.run(whole, &|_| 0..fold.rows)
    }
}

fn share(batch: &MoveBatch<'_>, whole: &mut RowBand<'_>) {
    let (rows, stride) = (batch.region.fold.rows, batch.region.fold.stride);
    // A wedge and its ghosts lie within this many rows of its seam.
    let margin = wedge(batch.moves) + GHOST_REACH;
    let seams = seams(batch, 2 * margin);
    if seams.is_empty() {
        return batch.run(whole, &|_| 0..rows);
    }
    let cell = |row: usize| (row + BORDER) * stride;

    let bands = cut(whole, seams.iter().map(|&seam| cell(seam)));
    bands.into_par_iter().enumerate().for_each(|(band, mut part)| {
        let (above, below) = (band.checked_sub(1).map(|band| seams[band]), seams.get(band));
        let rows_of = |step| {
            above.map_or(0, |seam| seam + wedge(step))
                ..below.map_or(rows, |seam| seam - wedge(step))
        };
        in_default_mode(|| batch.run(&mut part, &rows_of));
    });

    let wedges = cut(whole, seams.iter().map(|&seam| cell(seam - margin)));
    wedges.into_par_iter().skip(1).zip(&seams).for_each(|(mut part, seam)| {
        in_default_mode(|| batch.run(&mut part, &|step| seam - wedge(step)..seam + wedge(step)));
    });
}

/// The rows at which to cut, so that each thread has a like share and each band `least` rows.
fn seams(batch: &MoveBatch<'_>, least: usize) -> Vec<usize> {
    let fold = &batch.region.fold;

    let cone = batch.region.after(batch.made + batch.moves.div_ceil(2) as u64);
    let total: usize = (0..fold.rows).map(|row| cone.changing(row..row + 1).len()).sum();
    let bands =
        rayon::current_num_threads().min(2 * fold.width(total) / batch.tiling.worth_sharing);
    let (mut seams, mut done) = (Vec::new(), 0);
    for row in 0..fold.rows.saturating_sub(least) {
        let band_is_full = done * bands > total * (seams.len() + 1);
        if band_is_full && row >= seams.last().unwrap_or(&0) + least {
            seams.push(row);
        }
        done += cone.changing(row..row + 1).len();
    }
    seams
}

/// Cuts `whole` before each of the ascending `cells`.
fn cut<'a>(whole: &'a mut RowBand<'_>, cells: impl Iterator<Item = usize>) -> Vec<RowBand<'a>> {
    let [even, odd] = &mut whole.layers;
    let mut rest = RowBand { layers: [even, odd], offset: whole.offset };
    let mut parts = Vec::new();
    for cell in cells {
        let [even, odd] = rest.layers.map(|layer| layer.split_at_mut(cell - rest.offset));
        parts.push(RowBand { layers: [even.0, odd.0], offset: rest.offset });
        rest = RowBand { layers: [even.1, odd.1], offset: cell };
    }
    parts.push(rest);
    parts
}
