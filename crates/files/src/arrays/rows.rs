//! A 2D array read as rows of results.

use knight_board::{LIMIT, parse_whole};
use knight_judge::rows::{Numbers, Row};
use knight_judge::wording::Interface;

use super::npy::Array;
use crate::columns::{ColumnMap, Role, Wanted};
use crate::rows::Layout;

/// Each row of `array`, or why it cannot be read.
pub(crate) fn read_rows(
    array: &Array,
    layout: &Layout,
    interface: Interface,
) -> Result<impl Iterator<Item = Result<Row<'static>, String>>, String> {
    let (height, width) = (array.header.shape[0], array.header.shape[1]);
    let [grid, columns] = [interface.option("grid", "K"), interface.option("columns", "LIST")];
    let not_rows = || {
        format!(
            "the {height}x{width} array is not rows of n,k,row,col,value; if it is a board after K \
             moves, add {grid}, or else list its columns with {columns}"
        )
    };
    let map = match &layout.columns {
        Some(columns) => columns.to_map(Wanted::Results).map_err(|error| error.to_string())?,
        None => ColumnMap::bare(width as usize, Wanted::Results).map_err(|_| not_rows())?,
    };
    if map.width() as u64 != width {
        return Err(format!("{columns} lists {} columns, but the array has {width}", map.width()));
    }
    let value = map.value.expect("a map for results has a value");
    let read = move |at| {
        let cell = |place: usize| array.get(&[at, place as u64]);
        let number = |role: Role, place| {
            whole(cell(place)).map_err(|error| format!("{}: {error}", role.name()))
        };
        let case = map.case(layout.indexing, number, |_| None)?;
        Ok(Row { case, at, numbers: Numbers::Binary(cell(value), map.fraction.map(cell)) })
    };
    let is_chance = |col| (0.0..=1.0).contains(&array.get(&[0, col]));
    if read(0).is_err() && (0..width).all(is_chance) {
        return Err(not_rows());
    }
    Ok((0..height).map(read))
}

/// The whole number that a cell holds. For any other, the parser of text words the error.
fn whole(cell: f64) -> Result<u64, knight_board::Error> {
    let whole = cell as u64;
    if whole as f64 == cell && whole <= LIMIT {
        Ok(whole)
    } else {
        parse_whole(&format!("{cell:e}"))
    }
}
