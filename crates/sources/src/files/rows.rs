//! Reads the rows of one file, whatever its format.

use std::io::Read;
use std::ops::ControlFlow;

use knight_board::Case;
use knight_judge::cases::Indexing;
use knight_judge::verdict::Rule;

use super::columns::{Columns, Wanted};
use super::error::Error;
use super::sink::{Each, Item, Sink, Stop, Unreadable};
use super::source::Source;
use super::{json, text};

/// What the user says about the columns of a file, and about how it counts squares.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The columns in order. They take the place of a header.
    pub columns: Option<Columns>,
    pub indexing: Indexing,
}

/// Hands every row of `input` to `each`, in order, until `each` returns `Break`. If the `rule` that
/// will judge them is given, runs of plain rows come as batches.
///
/// Returns notes on what was passed over. An error may come after some rows.
pub(crate) fn read_results(
    mut input: impl Read,
    layout: &Layout,
    rule: Option<&Rule>,
    mut each: impl FnMut(Item<'_>) -> ControlFlow<()>,
) -> Result<Vec<String>, Error> {
    read(&mut input, layout, Wanted::Results, rule, &mut each)
}

/// As [`read_results`], for a file that needs no value column. Any values are ignored.
pub(crate) fn read_cases(
    mut input: impl Read,
    layout: &Layout,
    mut each: impl FnMut(Result<Case, Unreadable>) -> ControlFlow<()>,
) -> Result<Vec<String>, Error> {
    read(&mut input, layout, Wanted::Cases, None, &mut |item| match item {
        Item::Row(row) => each(Ok(row.case)),
        Item::Unreadable(row) => each(Err(row)),
        Item::Batch(batch) => batch.rows().try_for_each(|row| each(Ok(row.case))),
    })
}

fn read(
    input: &mut dyn Read,
    layout: &Layout,
    wanted: Wanted,
    rule: Option<&Rule>,
    each: &mut Each<'_>,
) -> Result<Vec<String>, Error> {
    let given = layout.columns.as_ref().map(|columns| columns.to_map(wanted)).transpose()?;
    let mut source = Source::open(input)?;
    let mut sink = Sink::new(wanted, layout.indexing, rule, each);
    let outcome = match json::framing(&source.head()) {
        Some(framing) => json::read(source, framing, given, &mut sink),
        None => text::read(&mut source, given, &mut sink),
    };
    match outcome {
        Ok(()) | Err(Stop::Asked) => sink.finish(),
        Err(Stop::Failed(error)) => Err(error),
    }
}
