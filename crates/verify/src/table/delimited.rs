//! Reads CSV, TSV and whitespace-separated text, line by line.

use knight_board::Case;

use super::decimal_comma::DecimalCommas;
use super::fields::{Fields, Separator, SplitError};
use super::plan::{Plan, PlanError};
use super::preamble::{
    Dialect, Header, Preamble, Start, comment, declared_separator, is_decoration,
    note_commented_row,
};
use super::sink::{Sink, Stop};
use super::source::{LONGEST_LINE, Source, decode};
use crate::base::Base;

/// The most lines that the quoted fields of one row may span.
const TALLEST_ROW: u64 = 100;

pub(super) fn read(
    source: &mut Source<'_>,
    given: Option<Plan>,
    sink: &mut Sink<'_>,
) -> Result<(), Stop> {
    let follows_headers = given.is_none();
    let mut preamble = Preamble::new(given);
    let mut body: Option<Body> = None;
    let mut bytes = Vec::new();
    while let Some(line) = source.read_line(&mut bytes)? {
        let text = decode(&bytes);
        // Files that were joined keep their byte-order marks.
        let text = text.trim_start_matches('\u{feff}');
        match &mut body {
            Some(body) => body.feed(line, text, source, sink)?,
            None => match preamble.feed(line, text, source, sink)? {
                Some(Start::Header(dialect)) => body = Some(Body::new(dialect, true, None)),
                Some(Start::Row(dialect, replaced)) => {
                    body.insert(Body::new(dialect, follows_headers, replaced))
                        .feed(line, text, source, sink)?;
                }
                None => {}
            },
        }
    }
    let mut body = body.ok_or_else(|| preamble.failure())?;
    body.abandon_open_row(sink)?;
    Ok(body.commas.finish()?)
}

/// The table from its first row on.
struct Body {
    dialect: Dialect,
    /// Whether a further header sets the columns anew, as it does without `--columns`.
    follows_headers: bool,
    /// The header that `--columns` replaces, which may come again.
    replaced: Option<String>,
    /// A row that ends inside quotes, and its first line.
    open: Option<(u64, String)>,
    fields: Fields,
    commas: DecimalCommas,
}

impl Body {
    fn new(dialect: Dialect, follows_headers: bool, replaced: Option<String>) -> Self {
        Self {
            dialect,
            follows_headers,
            replaced,
            open: None,
            fields: Fields::default(),
            commas: DecimalCommas::default(),
        }
    }

    fn feed(
        &mut self,
        line: u64,
        text: &str,
        source: &mut Source<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        if let Some((first, mut row)) = self.open.take_if(|(first, row)| {
            line - *first < TALLEST_ROW
                && row.len() + text.len() < LONGEST_LINE
                && !may_be_row(text, self.dialect.separator)
        }) {
            row.push('\n');
            row.push_str(text);
            return self.row(first, &row, source, sink);
        }
        self.abandon_open_row(sink)?;
        self.row(line, text, source, sink)
    }

    fn abandon_open_row(&mut self, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let Some((line, _)) = self.open.take() else { return Ok(()) };
        sink.unreadable(line, SplitError::OpenQuote.to_string())
    }

    /// Tries `text` as a row first, so that nothing that reads as one is passed over.
    fn row(
        &mut self,
        line: u64,
        text: &str,
        source: &mut Source<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        let split = self.fields.split(text, self.dialect.separator);
        let row = split
            .map_err(|error| error.to_string())
            .and_then(|()| self.dialect.read(&self.fields, sink.base));
        let Dialect { separator, plan } = &self.dialect;
        let cause = match row {
            Ok(row) => {
                if *separator == Separator::COMMA
                    && let Err(cause) = self.commas.add(line, plan, &self.fields)
                {
                    return sink.unreadable(line, cause);
                }
                return sink.accept(line, plan, &self.fields, row);
            }
            Err(cause) => cause,
        };
        if self.passes_over(line, text, source, sink)? {
            return Ok(());
        }
        if split == Err(SplitError::OpenQuote) {
            self.open = Some((line, text.to_owned()));
            return Ok(());
        }
        sink.unreadable(line, cause)
    }

    /// Whether `text` is a line of some other kind than a row. A header takes effect.
    fn passes_over(
        &mut self,
        line: u64,
        text: &str,
        source: &mut Source<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<bool, Stop> {
        if is_decoration(text) || declared_separator(text).is_some() {
            return Ok(true);
        }
        let comment = comment(text);
        if let Some(comment) = comment {
            note_commented_row(line, comment, sink);
        }
        if !self.follows_headers {
            return Ok(comment.is_some() || self.replaced.as_deref() == Some(text));
        }
        let separators: Vec<_> =
            [self.dialect.separator].into_iter().chain(Separator::USUAL).collect();
        let Some(header) = Header::of(comment.unwrap_or(text), &separators, sink.wanted) else {
            return Ok(comment.is_some());
        };
        let (separator, plan) = match comment {
            None => (header.separator, header.plan_for_rows(source, sink)?),
            Some(_) if header.width == self.dialect.plan.width() => {
                (self.dialect.separator, header.plan)
            }
            // A comment with more words than there are columns is prose.
            Some(_) => return Ok(true),
        };
        let plan = match plan {
            Ok(plan) => plan,
            Err(error @ PlanError::Results { .. }) => return Err(error.at(line).into()),
            Err(_) => return Ok(comment.is_some()),
        };
        if plan != self.dialect.plan {
            std::mem::take(&mut self.commas).finish()?;
        }
        self.dialect = Dialect { separator, plan };
        Ok(true)
    }
}

impl Dialect {
    /// The case in `fields` and the text of its claim. Spaces cannot mark a field that is left out.
    fn read<'a>(&self, fields: &'a Fields, base: Base) -> Result<(Case, &'a str), String> {
        if self.separator == Separator::Blanks && !self.plan.fits_exactly(fields) {
            return Err(self.plan.misfit(fields));
        }
        self.plan.read(fields, base)
    }
}

/// Whether a line inside quotes may be a row that a stray quote would swallow.
fn may_be_row(text: &str, separator: Separator) -> bool {
    Fields::of(&text.replace('"', ""), separator).may_be_row()
}
