//! The signed error of every cell of an array, for the Python package.

use knight_board::Square;
use knight_judge::Error;
use knight_judge::counting::ErrorMap;
use knight_judge::judge::Judge;
use knight_judge::verdict::Amount;
use memmap2::MmapMut;

use super::judging::Plan;
use super::npy::{Array, zeroed};
use super::table::BoardStack;

/// The errors in ULPs as f64, each in the place that its cell has in `array`, and a note if the
/// array does not begin as expected. `grid` is the k of its first or only board.
pub fn signed_errors(
    array: Array,
    grid: Option<u64>,
    judge: &Judge<'_>,
) -> Result<(MmapMut, Option<String>), Error> {
    let table = BoardStack::of_array("".into(), array, grid, judge.rule.interface);
    let (table, note) = table.map_err(Error::Input)?;
    let no_memory = || Error::Limit("there is no memory for the errors; give a part".to_owned());
    let map = ErrorMap::of_every_layer(table.board).ok_or_else(no_memory)?;
    let mut judge = Judge { error_map: Some(&map), ..judge.aside() };
    // No verdict is asked for, so any tolerance will do where the proven bound does not.
    if judge.rule.is_too_loose(table.case(*table.moves.end(), Square::new(0, 0))) {
        judge.rule.tolerances.rel = Amount::parse("0.5").ok();
    }
    let plan = Plan::new(table, &judge)?;
    let mut bytes =
        zeroed(plan.table.len() as usize * size_of::<f64>()).map_err(|_| no_memory())?;
    let (errors, [layer, row, col]) = (bytemuck::cast_slice_mut(&mut bytes), plan.table.strides);
    plan.count(&judge, |moves| {
        for (down, found) in (0..).zip(map.rows()) {
            let places =
                errors[(plan.table.layer(moves) * layer + down * row) as usize..].iter_mut();
            places.step_by(col as usize).zip(found).for_each(|(place, error)| *place = error);
        }
    })?;
    Ok((bytes, note))
}
