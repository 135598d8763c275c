//! A 2D array read as rows of results.

use knight_board::Case;

use super::npy::Array;
use crate::files::columns::{ColumnMap, Wanted};
use crate::files::fields::Fields;
use crate::files::rows::Layout;

/// The case and value of each row, or why it has none.
pub(crate) fn read_rows(
    array: &Array,
    layout: &Layout,
) -> Result<impl Iterator<Item = Result<(Case, f64, Option<f64>), String>>, String> {
    let (height, width) = (array.header.shape[0], array.header.shape[1]);
    let not_rows = || {
        format!(
            "the {height}x{width} array is not rows of n,k,row,col,value; if it is a board after K \
             moves, add --grid K, or else list its columns with --columns"
        )
    };
    let map = match &layout.columns {
        Some(columns) => columns.to_map(Wanted::Results).map_err(|error| error.to_string())?,
        None => ColumnMap::bare(width as usize, Wanted::Results).map_err(|_| not_rows())?,
    };
    if map.width() as u64 != width {
        return Err(format!("--columns lists {} columns, but the array has {width}", map.width()));
    }
    let value = map.value.expect("a map for results has a value") as u64;
    let mut fields = Fields::default();
    let mut read = move |row| {
        fields.clear();
        for col in 0..width {
            fields.push(&if col == value { String::new() } else { spell(array.get(&[row, col])) });
        }
        let fraction = map.fraction.map(|col| array.get(&[row, col as u64]));
        Ok((map.read(&fields, layout.indexing)?.0, array.get(&[row, value]), fraction))
    };
    let is_chance = |col| (0.0..=1.0).contains(&array.get(&[0, col]));
    if read(0).is_err() && (0..width).all(is_chance) {
        return Err(not_rows());
    }
    Ok((0..height).map(read))
}

/// Every digit of a whole number, and the usual text for any other.
fn spell(number: f64) -> String {
    let whole = number as u64;
    if whole as f64 == number { whole.to_string() } else { format!("{number:e}") }
}
