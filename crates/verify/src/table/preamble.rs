//! Finds where a table starts in delimited text, and tells what the lines above it are.

use super::Error;
use super::columns::{Role, are_counted};
use super::error::excerpt;
use super::fields::{Fields, Separator, is_number};
use super::plan::{Plan, PlanError, Wanted};
use super::short_header;
use super::sink::{Sink, Stop};
use super::source::{LONGEST_LINE, Source};

/// The most lines above a table, not counting comments and empty ones.
pub(super) const LONGEST_PREAMBLE: usize = 100;

/// This many lines below a header show whether it leaves out a column.
const SAMPLE_LINES: usize = 200;

/// A line with this many known column names is meant as a header.
const FEWEST_NAMES: usize = 2;

/// The columns of a case, in the order of a file with no header.
const USUAL_ORDER: [Role; 4] = [Role::Board, Role::Moves, Role::Row, Role::Col];

const SPREADSHEET_ERRORS: [&str; 8] =
    ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#ERROR!"];

/// How the rows of a table are read.
pub(super) struct Dialect {
    pub(super) separator: Separator,
    pub(super) plan: Plan,
}

/// A line of column names.
pub(super) struct Header {
    pub(super) separator: Separator,
    pub(super) plan: Result<Plan, PlanError>,
    pub(super) width: usize,
    names: Fields,
    /// How many of the names are known.
    known: usize,
    /// Whether it names all columns of a case, and in another order than the usual one.
    reorders: bool,
}

impl Header {
    pub(super) fn of(text: &str, separators: &[Separator], wanted: Wanted) -> Option<Self> {
        let names = |fields: &Fields| {
            if are_counted(fields.iter()) {
                fields.numbers()
            } else {
                fields.iter().filter_map(Role::named).count()
            }
        };
        // More names than a case needs are no better: spaces would cut "board size" in two.
        let score = |fields: &Fields| names(fields).min(USUAL_ORDER.len());
        let (separator, fields) = best_split(text, separators, score)?;
        let known = names(&fields);
        let places = USUAL_ORDER.map(|role| words(text).position(|w| Role::named(w) == Some(role)));
        let is_row = fields.may_be_row() && !are_counted(fields.iter());
        (known >= FEWEST_NAMES && !is_row).then(|| Self {
            known,
            reorders: !places.contains(&None) && !places.is_sorted(),
            separator,
            plan: Plan::new(fields.iter(), wanted),
            width: fields.filled(),
            names: fields,
        })
    }

    /// The plan for the rows that come next in `source`, which may have a column with no name.
    pub(super) fn plan_for_rows(
        self,
        source: &mut Source<'_>,
        sink: &Sink<'_>,
    ) -> Result<Result<Plan, PlanError>, Error> {
        let is_header = |fields: &Fields| {
            *fields == self.names || fields.iter().filter_map(Role::named).count() >= FEWEST_NAMES
        };
        let lines = source.preview()?.take(SAMPLE_LINES).filter(|text| comment(text).is_none());
        let rows: Vec<Fields> = lines
            .map(|text| Fields::of(&text, self.separator))
            .take_while(|fields| !is_header(fields))
            .filter(Fields::may_be_row)
            .collect();
        let names: Vec<&str> = self.names.iter().take(self.width).collect();
        let completed =
            short_header::complete(&names, &rows, self.separator, sink.wanted, sink.base);
        Ok(completed.map_or(self.plan, |names| Plan::new(names.into_iter(), sink.wanted)))
    }
}

/// The lines seen before the table is found.
pub(super) struct Preamble {
    given: Option<Plan>,
    separators: Vec<Separator>,
    held: Vec<(u64, String)>,
    /// The comment that names the most columns. NumPy writes its header as one.
    commented: Option<(u64, Header)>,
    /// Why the last header cannot be used.
    bad_header: Option<Error>,
    /// Why the first row of numbers does not start the table.
    bad_row: Option<Error>,
}

/// Where the table starts.
pub(super) enum Start {
    /// Below this line, which is its header.
    Header(Dialect),
    /// At this line, which is a row. The text is the header that `--columns` replaces, if any.
    Row(Dialect, Option<String>),
}

impl Preamble {
    pub(super) fn new(given: Option<Plan>) -> Self {
        let separators = Separator::USUAL.to_vec();
        Self {
            given,
            separators,
            held: Vec::new(),
            commented: None,
            bad_header: None,
            bad_row: None,
        }
    }

    /// Takes the next line, and tells whether the table starts with it.
    pub(super) fn feed(
        &mut self,
        line: u64,
        text: &str,
        source: &mut Source<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<Option<Start>, Stop> {
        if let Some(separator) = declared_separator(text) {
            self.separators = vec![separator];
            return Ok(None);
        }
        if is_decoration(text) {
            return Ok(None);
        }
        if let Some(comment) = comment(text).filter(|_| !self.reads_as_row(text, sink)) {
            if let Some(header) = Header::of(comment, &self.separators, sink.wanted)
                && header.known
                    > self.commented.as_ref().map_or(FEWEST_NAMES, |(_, best)| best.known)
            {
                self.commented = Some((line, header));
            }
            note_commented_row(line, comment, sink);
            return Ok(None);
        }
        let header = Header::of(text, &self.separators, sink.wanted);
        if let Some(header) = header.filter(|_| !self.reads_as_row(text, sink)) {
            let separator = header.separator;
            match header.plan_for_rows(source, sink)? {
                _ if self.given.is_some() => {}
                Ok(plan) => {
                    self.release_above_header(sink)?;
                    return Ok(Some(Start::Header(Dialect { separator, plan })));
                }
                Err(error) => self.bad_header = Some(error.at(line)),
            }
        } else if let Some((separator, fields)) =
            best_split(text, &self.separators, Fields::numbers)
            && fields.may_be_row()
            && let Some(plan) = self.plan_for_row(line, &fields, sink.wanted)?
        {
            let dialect = Dialect { separator, plan };
            let replaced = self.release_above_row(&dialect, fields.filled(), sink)?;
            return Ok(Some(Start::Row(dialect, replaced)));
        }
        self.held.push((line, text.to_owned()));
        let size: usize = self.held.iter().map(|(_, text)| text.len()).sum();
        if self.held.len() > LONGEST_PREAMBLE || size > LONGEST_LINE {
            return Err(self.failure().into());
        }
        Ok(None)
    }

    /// Why no table was found.
    pub(super) fn failure(&mut self) -> Error {
        let unexplained = if self.held.is_empty() { Error::NoCases } else { Error::NoTable };
        self.bad_header.take().or(self.bad_row.take()).unwrap_or(unexplained)
    }

    /// Whether `text` is a row under `--columns`, as one that starts with a label like `#1` is.
    fn reads_as_row(&self, text: &str, sink: &Sink<'_>) -> bool {
        let mut splits = self.separators.iter().map(|&separator| Fields::of(text, separator));
        self.given.as_ref().is_some_and(|plan| splits.any(|row| plan.read(&row, sink.base).is_ok()))
    }

    /// The plan of a table that starts with these `fields`, unless they cannot start one.
    fn plan_for_row(
        &mut self,
        line: u64,
        fields: &Fields,
        wanted: Wanted,
    ) -> Result<Option<Plan>, Error> {
        let width = fields.filled();
        let plan = match (&self.given, &self.commented) {
            (Some(plan), _) if plan.fits_exactly(fields) => Ok(plan.clone()),
            (Some(_), _) => Err(format!("the row has {width} fields, unlike the list of columns")),
            (None, Some((line, header))) if header.width == width => {
                Ok(header.plan.clone().map_err(|error| error.at(*line))?)
            }
            (None, Some((line, header))) if header.reorders => {
                Err(format!("the comment on line {line} suggests another order than n,k,row,col"))
            }
            (None, _) if 2 * fields.numbers() <= width => return Ok(None),
            (None, _) => Plan::bare(width, wanted).map_err(|error| error.to_string()),
        };
        match plan {
            Ok(plan) => self.bad_header.take().map_or(Ok(Some(plan)), Err),
            Err(cause) => {
                self.bad_row.get_or_insert(Error::Columns { line, cause });
                Ok(None)
            }
        }
    }

    /// Above a header, everything is a title unless most of it is numbers.
    fn release_above_header(&mut self, sink: &mut Sink<'_>) -> Result<(), Stop> {
        for (line, text) in self.held.drain(..) {
            if is_mostly_numbers(&text) {
                sink.unreadable(line, "a row stands above the header; move it down or remove it")?;
            } else {
                sink.note(format!("line {line} is taken for a title"));
            }
        }
        Ok(())
    }

    /// Above a first row, a line may be a damaged row, so only plain prose is a title.
    /// Returns the header that `--columns` replaces.
    fn release_above_row(
        &mut self,
        Dialect { separator, plan }: &Dialect,
        width: usize,
        sink: &mut Sink<'_>,
    ) -> Result<Option<String>, Stop> {
        let mut replaced = None;
        for (line, text) in self.held.drain(..) {
            let fields = Fields::of(&text, *separator);
            let numbers = words(&text).filter(|word| is_number(word)).count();
            let one_text = *separator == Separator::Blanks || fields.filled() == 1;
            let has_names =
                fields.numbers() == 0 || Header::of(&text, &[*separator], sink.wanted).is_some();
            if self.given.is_some()
                && ((has_names && !is_mostly_numbers(&text)) || are_counted(fields.iter()))
            {
                sink.note(format!("line {line} is taken for a title or header"));
                replaced = Some(text);
            } else if fields.numbers() == 0 && fields.filled() == width {
                let cause = format!("the names in {:?} are not known", excerpt(&text));
                return Err(Error::Columns { line, cause }.into());
            } else if one_text && numbers <= 1 && !text.trim_start().starts_with(char::is_numeric) {
                sink.note(format!("line {line} is taken for a title"));
            } else if plan.fits_exactly(&fields) {
                sink.row(line, plan, &fields)?;
            } else {
                let misfit = plan.misfit(&fields);
                sink.unreadable(line, format!("{misfit}; if it is a title, start it with #"))?;
            }
        }
        Ok(replaced)
    }
}

/// The split of `text` with the highest `score`.
fn best_split(
    text: &str,
    separators: &[Separator],
    score: impl Fn(&Fields) -> usize,
) -> Option<(Separator, Fields)> {
    let splits = separators.iter().map(|&separator| (separator, Fields::of(text, separator)));
    splits.rev().max_by_key(|(_, fields)| score(fields))
}

/// The parts of `text` between separators of any kind.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '|', '"', ' ', '\t']).filter(|word| !word.is_empty())
}

fn is_mostly_numbers(text: &str) -> bool {
    let numbers = words(text).filter(|word| is_number(word)).count();
    numbers >= 4 || (numbers >= 2 && 2 * numbers > words(text).count())
}

/// Names a comment that may be a row.
pub(super) fn note_commented_row(line: u64, comment: &str, sink: &mut Sink<'_>) {
    if is_mostly_numbers(comment) && !are_counted(words(comment)) {
        sink.note(format!("line {line} looks like a row, but is a comment and is not judged"));
    }
}

/// The separator that a line like `sep=;` names.
pub(super) fn declared_separator(text: &str) -> Option<Separator> {
    let (key, rest) = text.trim_matches('"').split_at_checked(4)?;
    let separator = *rest.as_bytes().first()?;
    let declared = key.eq_ignore_ascii_case("sep=")
        && rest.trim_end_matches(' ').bytes().all(|byte| byte == separator)
        && separator.is_ascii();
    declared.then_some(if separator == b' ' {
        Separator::Blanks
    } else {
        Separator::Byte(separator)
    })
}

/// What follows the mark of a comment. A spreadsheet's `#N/A` is no comment.
pub(super) fn comment(text: &str) -> Option<&str> {
    let text = text.trim_start();
    if SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error)) {
        return None;
    }
    text.strip_prefix(['#', '%']).or_else(|| text.strip_prefix("//"))
}

/// Whether the line is empty but for separators, or is a rule or a code fence.
pub(super) fn is_decoration(text: &str) -> bool {
    let only = |marks: &str| text.chars().all(|c| c.is_whitespace() || marks.contains(c));
    let fence = text.trim().strip_prefix("```");
    only(",;|\"\u{1a}")
        || (only("-=+|:") && (text.contains("--") || text.contains("==")))
        || fence.is_some_and(|language| language.chars().all(char::is_alphabetic))
}
