//! Reads the rows of one file, whatever its format.

use std::io::Read;
use std::ops::ControlFlow;

use knight_board::Case;
use knight_judge::cases::Indexing;
use knight_judge::claim::Number;

use super::columns::{Columns, Wanted};
use super::error::{Error, excerpt};
use super::sink::{Each, Entry, Sink, Stop, Unreadable};
use super::source::Source;
use super::{json, text};

/// What the user says about a file, where its content cannot.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The columns in order. They take the place of a header.
    pub columns: Option<Columns>,
    pub indexing: Indexing,
}

/// One claimed result.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row<'a> {
    pub case: Case,
    /// The claim as written, which is a number.
    pub text: &'a str,
    /// The number in the column `fraction` beside it, or nothing.
    pub fraction: &'a str,
    /// The line on which the row starts, from 1.
    pub line: u64,
}

/// Hands every row of `input` to `each`, in order, until it breaks.
///
/// Returns notes on what was passed over. An error may come after some rows.
pub(crate) fn read_results(
    mut input: impl Read,
    layout: &Layout,
    mut each: impl FnMut(Result<Row<'_>, Unreadable>) -> ControlFlow<()>,
) -> Result<Vec<String>, Error> {
    read(&mut input, layout, Wanted::Results, &mut |entry| each(entry.and_then(claim)))
}

/// As [`read_results`], for a file that needs no value column. One that is there is ignored.
pub(crate) fn read_cases(
    mut input: impl Read,
    layout: &Layout,
    mut each: impl FnMut(Result<Case, Unreadable>) -> ControlFlow<()>,
) -> Result<Vec<String>, Error> {
    read(&mut input, layout, Wanted::Cases, &mut |entry| each(entry.map(|entry| entry.case)))
}

fn read(
    input: &mut dyn Read,
    layout: &Layout,
    wanted: Wanted,
    each: &mut Each<'_>,
) -> Result<Vec<String>, Error> {
    let given = layout.columns.as_ref().map(|columns| columns.to_map(wanted)).transpose()?;
    let mut source = Source::open(input)?;
    let mut sink = Sink::new(wanted, layout.indexing, each);
    let outcome = match json::framing(&source.head()) {
        Some(framing) => json::read(source, framing, given, &mut sink),
        None => text::read(&mut source, given, &mut sink),
    };
    match outcome {
        Ok(()) | Err(Stop::Asked) => sink.finish(),
        Err(Stop::Failed(error)) => Err(error),
    }
}

#[inline]
fn claim(Entry { case, text, fraction, line }: Entry<'_>) -> Result<Row<'_>, Unreadable> {
    let cause = match Number::check(text) {
        Ok(()) => return Ok(Row { case, text, fraction, line }),
        Err(_) if text.is_empty() => "the value is empty; fill it in or remove the row".to_owned(),
        Err(error) => format!("the value {:?} {error}", excerpt(text)),
    };
    Err(Unreadable { line, cause })
}
