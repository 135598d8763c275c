//! Reads the rows of one file, whatever its format.

use std::io::Read;
use std::path::Path;

use knight_board::Case;
use knight_judge::cases::Indexing;
use knight_judge::limits::{Budget, CLAIM_BYTES, Limits};
use knight_judge::verdict::Rule;

use super::columns::{Columns, Wanted};
use super::error::Error;
use super::notes::{self, Notes};
use super::open::{name, open};
use super::sink::{Each, Item, Sink};
use super::source::ByteReader;
use super::{json, text};

/// What the user says about the columns of a file, and about how it counts squares.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The columns in order. They take the place of a header.
    pub columns: Option<Columns>,
    pub indexing: Indexing,
}

/// Hands every row of `input` to `each`, in order, until `each` returns an error. If the `rule` that
/// will judge them is given, runs of plain rows come as batches.
///
/// Returns notes on what was passed over. An error may come after some rows.
pub(crate) fn read_rows(
    input: &mut dyn Read,
    layout: &Layout,
    wanted: Wanted,
    rule: Option<&Rule>,
    each: &mut Each<'_>,
) -> Result<Vec<String>, Error> {
    let given = layout.columns.as_ref().map(|columns| columns.to_map(wanted)).transpose()?;
    let source = ByteReader::open(input)?;
    let (indexing, notes) = (layout.indexing, Notes::default());
    let sink = Sink { wanted, given, indexing, rule, each, notes, any_rows: false, table: None };
    match json::framing(&source.head()) {
        Some(framing) => json::read(source, framing, sink),
        None => text::read(source, sink),
    }
}

/// The cases of a file, and notes on what was passed over. One unreadable row refuses them all.
pub fn read_cases(
    path: &Path,
    indexing: Indexing,
    limits: Limits,
) -> Result<(Vec<Case>, Vec<String>), knight_judge::Error> {
    let (file, layout) = (name(path), Layout { columns: None, indexing });
    let (mut cases, mut budget) = (Vec::new(), Budget::default());
    let notes = read_rows(&mut open(path)?, &layout, Wanted::Cases, None, &mut |item| match item {
        Item::Row(row) => budget.spend(CLAIM_BYTES, limits).map(|()| cases.push(row.case)),
        Item::Unreadable { line, cause } => {
            Err(knight_judge::Error::Input(format!("{file}:{line}: {cause}")))
        }
        Item::Batch(_) => unreachable!("there are no batches without a rule"),
    });
    Ok((cases, notes::on(&file, notes.map_err(|error| error.in_file(&file))?).collect()))
}
