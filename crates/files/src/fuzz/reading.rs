//! Reads a file of results with and without the fast path, which must agree.

use knight_judge::claim::Claim;
use knight_judge::rows::Row;
use knight_judge::verdict::Rule;

use crate::{Item, Layout, Wanted, read_rows};

/// All that the reading of a file gave.
#[derive(Debug)]
pub(crate) struct Reading {
    /// In the order of the file: the line of each row, and its claims or why it is unreadable.
    pub(crate) rows: Vec<(u64, Result<Vec<Claim>, String>)>,
    /// The notes, or the error.
    pub(crate) end: Result<Vec<String>, String>,
    /// How many of the rows the fast path read.
    pub(crate) fast: usize,
}

/// The reading of `bytes` with the fast path. It panics if the plain twin reads them otherwise.
pub(crate) fn read(bytes: &[u8], layout: &Layout) -> Reading {
    let [fast, plain] = [Some(&Rule::default()), None].map(|rule| read_once(bytes, layout, rule));
    let shown = |reading: &Reading| format!("{:?} {:?}", reading.rows, reading.end);
    assert_eq!(shown(&fast), shown(&plain), "{}", String::from_utf8_lossy(bytes));
    fast
}

fn read_once(mut bytes: &[u8], layout: &Layout, rule: Option<&Rule>) -> Reading {
    let (mut rows, mut fast) = (Vec::new(), 0);
    let claims = |row: Row<'_>| (row.at, Ok(row.claims(&"".into()).collect()));
    let end = read_rows(&mut bytes, layout, Wanted::Results, rule, &mut |item| {
        match item {
            Item::Row(row) => rows.push(claims(row)),
            Item::Unreadable { line, cause } => rows.push((line, Err(cause))),
            Item::Batch(batch) => {
                let before = rows.len();
                rows.extend(batch.rows().map(claims));
                rows[before..].sort_by_key(|row| row.0);
                fast += rows.len() - before;
            }
        }
        Ok(())
    });
    Reading { rows, end: end.map_err(|error| error.to_string()), fast }
}
