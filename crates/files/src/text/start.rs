//! Finds where a table starts in delimited text, and tells what the lines above it are.

use super::Dialect;
use super::header::{FEWEST_NAMES, Header, best_split, declared_separator};
use crate::columns::{ColumnError, ColumnMap, are_counted};
use crate::comments::{COMMENT_IT_OUT, comment, is_decoration, note_commented_row};
use crate::decode::trimmed;
use crate::error::{Error, LONGEST_LINE, MOST_LINES_ABOVE, excerpt};
use crate::fields::{Fields, NumberKind, Separator, is_mostly_numbers, is_number, words};
use crate::quotes::whole_row;
use crate::sink::Sink;
use crate::source::ByteReader;

/// How a table starts.
pub(super) struct Start {
    pub(super) dialect: Dialect,
    /// The line and the text of the first row, if the table was recognised by it and not by a header.
    pub(super) first_row: Option<(u64, String)>,
    /// The header that `--columns` replaces.
    pub(super) replaced: Option<String>,
}

/// Consumes the lines up to the header or the first row, and reports those above it.
pub(super) fn find(source: &mut ByteReader<'_>, sink: &mut Sink<'_>) -> Result<Start, Error> {
    let (mut separators, mut above) = (Separator::USUAL.to_vec(), Vec::new());
    // The comment that names the most columns. NumPy writes its header as one.
    let mut commented: Option<(u64, Header)> = None;
    // Why the last header cannot be used, and why the first row of numbers cannot start the table.
    let (mut bad_header, mut bad_row) = (None, None);
    while has_room(&above)
        && let Some((line, text)) = source.read_line()?
    {
        let text = whole_row(text, &separators, source)?;
        if let Some(separator) = declared_separator(&text) {
            separators = vec![separator];
            continue;
        }
        // Under `--columns`, a row with the label `#1` must not be taken for a comment.
        let is_row = sink.given.as_ref().is_some_and(|map| {
            separators.iter().any(|&it| map.read(&Fields::of(&text, it), sink.indexing).is_ok())
        });
        let comment = comment(&text).filter(|_| !is_row);
        let header = Header::of(comment.unwrap_or(&text), &separators, sink.wanted);
        if let Some(comment) = comment {
            let most = commented.as_ref().map_or(FEWEST_NAMES, |(_, best)| best.known);
            commented = header.filter(|it| it.known > most).map(|it| (line, it)).or(commented);
            note_commented_row(line, comment, &mut sink.notes);
            continue;
        } else if is_decoration(&text) {
            continue;
        } else if let Some(header) = header.filter(|_| !is_row) {
            let separator = header.separator;
            match header.map_for_rows(source, sink)? {
                _ if sink.given.is_some() => {}
                Ok(map) => {
                    report_above_header(above, sink)?;
                    let dialect = Dialect { separator, map };
                    return Ok(Start { dialect, first_row: None, replaced: None });
                }
                Err(error) => bad_header = Some(error.at(line)),
            }
        } else if let Some((separator, fields)) = best_split(&text, &separators, Fields::numbers)
            && fields.may_be_row()
        {
            match map_for_row(line, &fields, commented.as_ref(), sink) {
                Ok(map) => {
                    bad_header.map_or(Ok(()), Err)?;
                    let dialect = Dialect { separator, map };
                    let replaced = report_above_row(above, &dialect, fields.filled(), sink)?;
                    return Ok(Start { dialect, first_row: Some((line, text)), replaced });
                }
                Err(NoStart::BadHeader(error)) => return Err(error),
                Err(NoStart::BadRow(error)) => bad_row = bad_row.or(Some(error)),
                Err(NoStart::Prose) => {}
            }
        }
        above.push((line, text));
    }
    let no_table = Error::File(format!(
        "no header or row of numbers in the first {MOST_LINES_ABOVE} lines; \
         write rows like 8,30,6,4,0.00019, or name the columns with --columns"
    ));
    Err(bad_header.or(bad_row).unwrap_or(if above.is_empty() { Error::NoCases } else { no_table }))
}

/// Whether these lines `above` a table or a board are within the limits.
pub(crate) fn has_room(above: &[(u64, String)]) -> bool {
    let size: usize = above.iter().map(|(_, text)| text.len()).sum();
    above.len() <= MOST_LINES_ABOVE && size <= LONGEST_LINE
}

/// Why a line of numbers does not start a table.
enum NoStart {
    Prose,
    /// A later row may still start it.
    BadRow(Error),
    /// The comment that is the header of this row cannot be used.
    BadHeader(Error),
}

/// The map of a table that starts with these `fields`, and has no header but perhaps a `commented` one.
fn map_for_row(
    line: u64,
    fields: &Fields,
    commented: Option<&(u64, Header)>,
    sink: &Sink<'_>,
) -> Result<ColumnMap, NoStart> {
    let width = fields.filled();
    let count = |kind| fields.iter().filter(|text| NumberKind::of(text) == Some(kind)).count();
    let chances = count(NumberKind::Chance);
    // The last cells of the row may be empty, and between spaces an empty cell does not show.
    let is_its_header = |header: &Header| {
        (width..=fields.len()).contains(&header.width)
            || (header.width == width + 1 && matches!(header.map, Err(ColumnError::Results { .. })))
    };
    let refuse = |cause: String| NoStart::BadRow(Error::of_columns(line, cause));
    match (&sink.given, commented) {
        (Some(map), _) if map.fits_exactly(fields) => Ok(map.clone()),
        (Some(map), _) => {
            Err(refuse(format!("the row has {width} fields, but --columns lists {}", map.width())))
        }
        _ if chances > 1 && chances + count(NumberKind::ZeroOrOne) == fields.texts().count() => {
            let fix = "if the file is a board after K moves, add --grid K";
            Err(NoStart::BadRow(Error::File(format!("line {line} holds only chances; {fix}"))))
        }
        (_, Some((line, header))) if is_its_header(header) => {
            header.map.clone().map_err(|error| NoStart::BadHeader(error.at(*line)))
        }
        (_, Some((line, header))) if header.reorders => Err(refuse(format!(
            "the comment on line {line} suggests another order than n,k,row,col"
        ))),
        _ if 2 * fields.numbers() <= width => Err(NoStart::Prose),
        _ => ColumnMap::bare(width, sink.wanted).map_err(|error| refuse(error.to_string())),
    }
}

/// Reports the lines `above` a header: each is a title, unless it is mostly numbers.
fn report_above_header(above: Vec<(u64, String)>, sink: &mut Sink<'_>) -> Result<(), Error> {
    for (line, text) in above {
        if is_mostly_numbers(&text) {
            sink.unreadable(line, "a row stands above the header; move it down or remove it")?;
        } else {
            sink.notes.add(format!("line {line} is taken for a title"));
        }
    }
    Ok(())
}

/// Reports the lines `above` a first row of `width` fields. Any may be a damaged row, so only prose
/// counts as a title. Returns the header that `--columns` replaces.
fn report_above_row(
    above: Vec<(u64, String)>,
    Dialect { separator, map }: &Dialect,
    width: usize,
    sink: &mut Sink<'_>,
) -> Result<Option<String>, Error> {
    let mut replaced = None;
    for (line, text) in above {
        let fields = Fields::of(&text, *separator);
        let numbers = words(&text).filter(|word| is_number(word)).count();
        let one_text = *separator == Separator::Blanks || fields.filled() == 1;
        let has_names =
            fields.numbers() == 0 || Header::of(&text, &[*separator], sink.wanted).is_some();
        if sink.given.is_some()
            && ((has_names && !is_mostly_numbers(&text)) || are_counted(fields.iter()))
        {
            sink.notes.add(format!("line {line} is taken for a title or header"));
            replaced = Some(text);
        } else if fields.numbers() == 0 && fields.filled() == width {
            let cause = format!("the names in {:?} are not known", excerpt(&text));
            return Err(Error::of_columns(line, cause));
        } else if one_text && numbers <= 1 && !trimmed(&text).starts_with(char::is_numeric) {
            sink.notes.add(format!("line {line} is taken for a title"));
        } else if let Err(cause) = map.read_full(&fields, sink.indexing) {
            sink.unreadable(line, format!("{cause}; {COMMENT_IT_OUT}"))?;
        } else {
            sink.row(line, map, &fields)?;
        }
    }
    Ok(replaced)
}
