//! A board with one line for each row, perhaps with titles, column names and row labels.

use std::collections::HashSet;

use super::Builder;
use crate::files::comments::is_decoration;
use crate::files::error::{Error, excerpt};
use crate::files::fields::{Fields, Separator, is_digits, is_number, words};
use crate::files::text::{declared_separator, has_room};

#[derive(Default)]
pub(super) struct Lines {
    separator: Option<Separator>,
    /// The lines so far that may be titles or column names, until the first row comes.
    headings: Vec<(u64, String)>,
    /// The label of the latest row, if the rows have labels.
    label: Option<String>,
    /// The first line below the headings that holds only separators, and whether they are all tabs.
    empty_row: Option<(u64, bool)>,
    /// The first row that ends with a separator.
    open_end: Option<u64>,
    fields: Fields,
}

impl Lines {
    pub(super) fn feed(
        &mut self,
        line: u64,
        text: &str,
        builder: &mut Builder<'_>,
    ) -> Result<(), Error> {
        if let Some(separator) = declared_separator(text) {
            self.separator = Some(separator);
        } else if is_decoration(text) {
            let is_blank = text.trim().is_empty();
            if words(text).next().is_none() && (!is_blank || text.contains('\t')) {
                self.empty_row =
                    self.empty_row.filter(|&(_, is_tabs)| !is_tabs).or(Some((line, is_blank)));
            }
        } else if !builder.grid.lines.is_empty() {
            self.row(line, text, builder)?;
        } else if is_words(text) || (is_counted(text) && !self.has_counted_heading()) {
            self.empty_row.take_if(|_| is_words(text) || words(text).count() > 1);
            self.headings.push((line, text.to_owned()));
            if !has_room(&self.headings) {
                return Err(Error::at(
                    line,
                    "no row of numbers has come yet; remove the text above the board",
                ));
            }
        } else {
            self.first_row(line, text, builder)?;
        }
        Ok(())
    }

    fn has_counted_heading(&self) -> bool {
        self.headings.last().is_some_and(|(_, text)| is_counted(text))
    }

    /// Finds the separator, and settles what the headings are.
    fn first_row(&mut self, line: u64, text: &str, builder: &mut Builder<'_>) -> Result<(), Error> {
        let fit = |&separator: &Separator| {
            let fields = Fields::of(text, separator);
            2 * fields.numbers() as isize - names(&fields).count() as isize
        };
        let best = || Separator::USUAL.into_iter().rev().max_by_key(fit);
        let separator = *self.separator.get_or_insert_with(|| best().unwrap_or(Separator::Blanks));
        let (row, mut headings) = (Fields::of(text, separator), std::mem::take(&mut self.headings));
        // `0` and `0,1` are column names only above a row of floats, as pandas writes them.
        let could_be_row = |(_, heading): &mut (u64, String)| {
            ["0", "01"].contains(&words(heading).collect::<String>().as_str())
                && Fields::of(heading, separator).get(0) == "0"
                && names(&row).all(is_digits)
        };
        let top_row = headings.pop_if(could_be_row);
        for (line, heading) in &headings {
            let heading = Fields::of(heading, separator);
            let distinct = names(&heading).collect::<HashSet<_>>().len();
            if heading.filled() == row.filled() && distinct < names(&heading).count() {
                let cause = format!(
                    "{:?} is neither a number nor the name of one column",
                    excerpt(heading.get(0))
                );
                return Err(Error::at(
                    *line,
                    format!("{cause}; give every square a number, or start a title with #"),
                ));
            }
            builder.notes.add(format!("line {line} is taken for a title or header"));
        }
        if let Some((line, text)) = top_row {
            self.row(line, &text, builder)?;
        } else if let Some((_, heading)) = headings.last() {
            let header = Fields::of(heading, separator);
            if header.filled() > row.filled() && (is_counted(heading) || header.len() == row.len())
            {
                return Err(Error::at(
                    line,
                    "a column has a name, but no cell; give every square a number",
                ));
            }
            let is_header = header.filled() > 1 || is_counted(heading);
            if is_header && names(&header).count() + 1 == row.filled() && is_label(row.get(0)) {
                self.label = Some(String::new());
            }
        }
        self.row(line, text, builder)
    }

    fn row(&mut self, line: u64, text: &str, builder: &mut Builder<'_>) -> Result<(), Error> {
        let fields = &mut self.fields;
        let split = fields.split(text, self.separator.unwrap_or(Separator::Blanks));
        split.map_err(|error| Error::at(line, error.to_string()))?;
        if let Some(label) = &mut self.label {
            if label == fields.get(0) || !is_label(fields.get(0)) {
                let cause = "the line above the board has no name for the first column, which holds no row labels";
                return Err(Error::at(
                    line,
                    format!("{cause}; if that line is a title, start it with #"),
                ));
            }
            fields.get(0).clone_into(label);
        }
        let ends_open = fields.filled() < fields.len();
        self.open_end = self.open_end.or(ends_open.then_some(line));
        let cells = fields.iter().take(fields.len() - usize::from(ends_open));
        builder.add_row(line, cells.skip(self.label.is_some().into()))
    }

    /// Refuses a board that may have an empty row or column at its edge.
    pub(super) fn finish(mut self, moves: u64, builder: &mut Builder<'_>) -> Result<(), Error> {
        // With no row below it, a line like `0` or `0,1` is the board itself.
        if let Some((line, text)) = self.headings.pop_if(|(_, text)| is_counted(text)) {
            self.first_row(line, &text, builder)?;
        }
        let has_tabs = self.separator == Some(Separator::Byte(b'\t'));
        if let Some((line, _)) = self.empty_row.filter(|&(_, is_tabs)| has_tabs || !is_tabs) {
            return Err(Error::at(
                line,
                "the row is empty; give every square a number, or remove the line",
            ));
        }
        let Some(line) = self.open_end else { return Ok(()) };
        // One more column would change the right answers, so a pass shows that there is none. That
        // does not hold at k = 0 or on a single row or column. A square board is taken to be meant.
        let [rows, cols] = builder.grid.sides();
        if moves == 0 || rows.min(cols) < 2 || rows == cols + 1 {
            let cause = "the row ends with a separator, or its last cell is empty";
            return Err(Error::at(
                line,
                format!("{cause}; remove the separator, or give the square a number"),
            ));
        }
        let width = builder.grid.width;
        builder.notes.add(format!(
            "line {line} ends with a separator; the board is taken to have {width} columns"
        ));
        Ok(())
    }
}

/// The fields that are not empty.
fn names(fields: &Fields) -> impl Iterator<Item = &str> {
    fields.iter().filter(|field| !field.is_empty())
}

/// Whether `text` could be the number or the name of a row.
fn is_label(text: &str) -> bool {
    is_digits(text) || !is_number(text)
}

/// Whether a line is mostly words, and starts with one.
fn is_words(text: &str) -> bool {
    let numbers = words(text).filter(|word| is_number(word)).count();
    2 * numbers < words(text).count() && !words(text).next().is_some_and(is_number)
}

/// Whether a line counts the columns, like `0,1,2` or `1,2`.
fn is_counted(text: &str) -> bool {
    let counts_from =
        |first: u64| words(text).zip(first..).all(|(word, at)| word.parse() == Ok(at));
    counts_from(0) || (counts_from(1) && words(text).count() > 1)
}
