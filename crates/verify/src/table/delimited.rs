//! Reads CSV, TSV and whitespace-separated text, line by line.

use super::fields::{Fields, Separator, SplitError};
use super::plan::Plan;
use super::preamble::{
    Dialect, Header, Preamble, Start, comment, declared_separator, is_decoration,
    note_commented_row,
};
use super::sink::{Sink, Stop};
use super::source::{LONGEST_LINE, Source, decode};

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
            Some(body) => body.feed(line, text, sink)?,
            None => match preamble.feed(line, text, sink)? {
                Some(Start::Header(dialect)) => body = Some(Body::new(dialect, true, None)),
                Some(Start::Row(dialect, replaced)) => {
                    body.insert(Body::new(dialect, follows_headers, replaced))
                        .feed(line, text, sink)?;
                }
                None => {}
            },
        }
    }
    body.ok_or_else(|| preamble.failure())?.abandon_open_row(sink)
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
}

impl Body {
    fn new(dialect: Dialect, follows_headers: bool, replaced: Option<String>) -> Self {
        Self { dialect, follows_headers, replaced, open: None, fields: Fields::default() }
    }

    fn feed(&mut self, line: u64, text: &str, sink: &mut Sink<'_>) -> Result<(), Stop> {
        if let Some((first, mut row)) = self.open.take_if(|(first, row)| {
            line - *first < TALLEST_ROW
                && row.len() + text.len() < LONGEST_LINE
                && !may_be_row(text, self.dialect.separator)
        }) {
            row.push('\n');
            row.push_str(text);
            return self.row(first, &row, sink);
        }
        self.abandon_open_row(sink)?;
        self.row(line, text, sink)
    }

    fn abandon_open_row(&mut self, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let Some((line, _)) = self.open.take() else { return Ok(()) };
        sink.unreadable(line, SplitError::OpenQuote.to_string())
    }

    /// Tries `text` as a row first, so that nothing that reads as one is passed over.
    fn row(&mut self, line: u64, text: &str, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let split = self.fields.split(text, self.dialect.separator);
        let row = split
            .map_err(|error| error.to_string())
            .and_then(|()| self.dialect.check(&self.fields))
            .and_then(|()| self.dialect.plan.read(&self.fields, sink.base));
        sink.note_choice(&self.dialect.plan);
        let Err(cause) = row else { return sink.deliver(line, row) };
        if self.passes_over(line, text, sink) {
            return Ok(());
        }
        if split == Err(SplitError::OpenQuote) {
            self.open = Some((line, text.to_owned()));
            return Ok(());
        }
        sink.unreadable(line, cause)
    }

    /// Whether `text` is a line of some other kind than a row. A header takes effect.
    fn passes_over(&mut self, line: u64, text: &str, sink: &mut Sink<'_>) -> bool {
        if is_decoration(text) || declared_separator(text).is_some() {
            return true;
        }
        let comment = comment(text);
        if let Some(comment) = comment {
            note_commented_row(line, comment, sink);
        }
        if !self.follows_headers {
            return comment.is_some() || self.replaced.as_deref() == Some(text);
        }
        let Dialect { separator, plan } = &mut self.dialect;
        let separators: Vec<_> = [*separator].into_iter().chain(Separator::USUAL).collect();
        match Header::of(comment.unwrap_or(text), &separators, sink.wanted) {
            Some(Header { separator, plan: Ok(plan), .. }) if comment.is_none() => {
                self.dialect = Dialect { separator, plan };
            }
            // A comment with more words than there are columns is prose.
            Some(Header { plan: Ok(named), width, .. }) if width == plan.width() => *plan = named,
            _ => return comment.is_some(),
        }
        true
    }
}

impl Dialect {
    /// Refuses fields that this separator may have shifted to other columns.
    fn check(&self, fields: &Fields) -> Result<(), String> {
        match self.separator {
            Separator::Blanks if !self.plan.fits_exactly(fields) => Err(self.plan.misfit(fields)),
            Separator::COMMA if self.plan.has_split_value(fields) && self.plan.fits(fields) => {
                Err("a decimal comma seems to split the value; write a point, or quote it".into())
            }
            _ => Ok(()),
        }
    }
}

/// Whether a line inside quotes may be a row that a stray quote would swallow.
fn may_be_row(text: &str, separator: Separator) -> bool {
    Fields::of(&text.replace('"', ""), separator).may_be_row()
}
