//! Finds the column that a header leaves out: an index at the start of each row, or the last one.

use std::collections::HashSet;

use knight_judge::cases::Indexing;

use crate::columns::{ColumnMap, Role, UNNAMED, Wanted};
use crate::fields::{Fields, NumberKind, Separator, count_from, may_be_one_number};

/// If most of the first `rows` have one field more than `names`, adds a name at the start or the end.
///
/// If the cases can be read either way, the first column must look like an index, or none is added.
pub(super) fn complete<'a>(
    names: &[&'a str],
    rows: &[Fields],
    separator: Separator,
    wanted: Wanted,
    indexing: Indexing,
) -> Option<Vec<&'a str>> {
    let last = names.len();
    let longer: Vec<&Fields> = rows.iter().filter(|row| row.filled() == last + 1).collect();
    let is_counted = (0..2).any(|first| count_from(first, longer.iter().map(|row| row.get(0))));

    // The extra field may be half of a value that the separator has split: `0,25` or `6.25 %`.
    let value =
        names.iter().position(|name| Role::named(name).is_some_and(|role| !role.is_of_case()));
    let is_split = |row: &&Fields| {
        let (value, next) = value.map_or(("", ""), |place| (row.get(place), row.get(place + 1)));
        next == "%" || (separator == Separator::COMMA && may_be_one_number(value, next))
    };
    if 2 * longer.len() <= rows.len()
        || (longer.iter().all(is_split) && !(is_counted && longer.len() > 2))
    {
        return None;
    }

    // Count the valid cases under each reading. The values prove nothing, since they may be wrong.
    let cases = |names: &[&str]| match ColumnMap::new(names.iter().copied(), Wanted::Cases) {
        Ok(map) => longer.iter().filter(|row| map.read(row, indexing).is_ok()).count(),
        Err(_) => 0,
    };
    let first = if is_counted { "index" } else { UNNAMED };
    let (with_index, with_last) = ([&[first], names].concat(), [names, &[UNNAMED]].concat());
    let (by_index, by_last) = (cases(&with_index), cases(&with_last));
    let is_key = longer.iter().map(|row| row.get(0)).collect::<HashSet<_>>().len() == longer.len();
    let ends_with_chance =
        longer.iter().any(|row| NumberKind::of(row.get(last)) == Some(NumberKind::Chance));
    let lacks_value = value.is_none() && wanted == Wanted::Results;
    if 2 * by_index.max(by_last) <= longer.len() {
        None
    } else if by_last > by_index || (by_last == by_index && lacks_value) {
        // If other columns follow the value, any of them could be the one with no name.
        value.is_none_or(|place| place + 1 == last).then_some(with_last)
    } else {
        let looks_indexed = is_counted || (is_key && ends_with_chance && longer.len() > 1);
        (by_index > by_last || looks_indexed).then_some(with_index)
    }
}
