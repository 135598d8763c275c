//! A board with one line for each row, perhaps with titles, column names and row labels.
//!
//! A spreadsheet also saves the empty rows and columns around the board. We call those its padding.

use std::collections::HashSet;

use super::{Builder, EMPTY_CELL};
use crate::comments::{COMMENT_IT_OUT, is_decoration, is_total};
use crate::error::{Error, excerpt};
use crate::fields::{Fields, Separator, count_from, is_digits, is_number, words};
use crate::text::{declared_separator, has_room};

const EMPTY_ROW: &str = "the row is empty; give every square a number, or remove the line";
const EMPTY_COLUMN: &str = "the row starts or ends with a separator, so its first or last cell is \
    empty; give every square a number, or remove the separator";

#[derive(Default)]
pub(super) struct Lines {
    separator: Option<Separator>,
    /// The lines so far that may be titles or column names, until the first row comes.
    headings: Vec<(u64, String)>,
    /// The number of empty columns on the left.
    margin: usize,
    has_labels: bool,
    /// The line and the label of the latest row, if the rows have labels.
    label: Option<(u64, String)>,
    /// The first line of bare separators since the last heading or row, and whether they are all tabs.
    gap: Option<(u64, bool)>,
    /// The first line that is padding, and the first row that has some at its start or end.
    empty_row: Option<u64>,
    empty_column: Option<u64>,
    fields: Fields,
}

impl Lines {
    pub(super) fn feed(
        &mut self,
        line: u64,
        text: String,
        builder: &mut Builder<'_>,
    ) -> Result<(), Error> {
        let has_counted_heading = self.headings.last().is_some_and(|(_, text)| is_counted(text));
        if let Some(separator) = declared_separator(&text) {
            self.separator = Some(separator);
        } else if is_decoration(&text) {
            let is_blank = text.trim().is_empty();
            if words(&text).next().is_none() && (!is_blank || text.contains('\t')) {
                self.gap = self.gap.filter(|&(_, is_tabs)| !is_tabs).or(Some((line, is_blank)));
            }
        } else if !builder.grid.lines.is_empty() {
            self.row(line, &text, builder)?;
        } else if is_words(&text) || (is_counted(&text) && !has_counted_heading) {
            self.gap.take_if(|_| is_words(&text) || words(&text).count() > 1);
            self.headings.push((line, text));
            if !has_room(&self.headings) {
                let cause = "no row of numbers has come yet; remove the text above the board";
                return Err(Error::at(line, cause));
            }
        } else {
            self.first_row(line, &text, builder)?;
        }
        Ok(())
    }

    /// Finds the separator, and settles what the headings are.
    fn first_row(&mut self, line: u64, text: &str, builder: &mut Builder<'_>) -> Result<(), Error> {
        let fit = |&separator: &Separator| {
            let fields = Fields::of(text, separator);
            2 * fields.numbers() as isize - fields.texts().count() as isize
        };
        let best = || Separator::USUAL.into_iter().rev().max_by_key(fit);
        let separator = *self.separator.get_or_insert_with(|| best().unwrap_or(Separator::Blanks));
        let (row, mut headings) = (Fields::of(text, separator), std::mem::take(&mut self.headings));
        self.margin = row.margin();
        // `0` and `0,1` are column names only above a row of floats, as pandas writes them.
        let top_row = headings.pop_if(|(_, heading)| {
            ["0", "01"].contains(&words(heading).collect::<String>().as_str())
                && Fields::of(heading, separator).get(self.margin) == "0"
                && row.texts().all(is_digits)
        });
        let mut header = None;
        for (line, text) in headings {
            let heading = Fields::of(&text, separator);
            let names = Vec::from_iter(heading.texts());
            if heading.filled() == row.filled()
                && HashSet::<&&str>::from_iter(&names).len() < names.len()
            {
                let cause = "is neither a number nor the name of one column";
                return Err(no_row(line, names[0], cause));
            }
            builder.notes.add(format!("line {line} is taken for a title or header"));
            if is_counted(&text) || names.len() > 1 || (heading.margin(), row.filled()) == (1, 2) {
                header = Some((heading, is_counted(&text)));
            }
        }
        if let Some((line, text)) = top_row {
            self.row(line, &text, builder)?;
        } else if let Some((header, is_counted)) = header {
            let starts_earlier = header.filled() == row.filled() && header.margin() < self.margin;
            let is_wider = header.filled() > row.filled() || starts_earlier;
            if is_wider && (is_counted || header.len() == row.len()) {
                let cause = "a column has a name, but no cell; give every square a number";
                return Err(Error::at(line, cause));
            }
            if is_total(header.get(row.filled() - 1)) {
                return Err(Error::at(line, "the last column holds totals; remove that column"));
            }
            self.has_labels = header.texts().count() + 1 == row.filled() - self.margin
                && is_label(row.get(self.margin));
        }
        self.row(line, text, builder)
    }

    fn row(&mut self, line: u64, text: &str, builder: &mut Builder<'_>) -> Result<(), Error> {
        let split = self.fields.split(text, self.separator.unwrap_or(Separator::Blanks));
        split.map_err(|error| Error::at(line, error.to_string()))?;
        match self.take_gap() {
            Some(gap) if !builder.grid.lines.is_empty() => return Err(Error::at(gap, EMPTY_ROW)),
            gap => self.empty_row = self.empty_row.or(gap),
        }
        let (margin, end) = (self.fields.margin(), self.fields.filled());
        let first = self.fields.get(margin);
        if self.has_labels && margin > self.margin {
            return Err(no_row(line, first, "is in a row that has no label"));
        } else if self.has_labels {
            check_label(self.label.replace((line, first.to_owned())), line, first)?;
        } else if !is_number(first) && first != "..." {
            return Err(no_row(line, first, "is not a number, and every square needs one"));
        }
        if margin < self.margin {
            return Err(Error::at(builder.grid.lines.first().map_or(line, |&top| top), EMPTY_CELL));
        }
        if self.margin > 0 || end < self.fields.len() {
            self.empty_column.get_or_insert(line);
        }
        let start = self.margin + usize::from(self.has_labels);
        builder.add_row(line, self.fields.iter().take(end).skip(start))
    }

    /// The line of an empty row since the last heading or row. Tabs make one only if they separate.
    fn take_gap(&mut self) -> Option<u64> {
        let (line, is_tabs) = self.gap.take()?;
        (!is_tabs || self.separator == Some(Separator::Byte(b'\t'))).then_some(line)
    }

    /// Ends the board. It is refused if its padding could be a row or a column of lost results.
    pub(super) fn finish(mut self, moves: u64, builder: &mut Builder<'_>) -> Result<(), Error> {
        // With no row below it, a line like `0` or `0,1` is the board itself.
        if let Some((line, text)) = self.headings.pop_if(|(_, text)| is_counted(text)) {
            self.first_row(line, &text, builder)?;
        }
        let [rows, cols] = builder.grid.sides();
        // One more row or column changes the right answers, so a pass shows that none is lost. That
        // does not hold at k = 0, or on a single row or column.
        let is_blind = moves == 0 || rows.min(cols) < 2;
        // A board that is one row or column short of a square has probably lost it.
        for (padding, is_short, cause) in [
            (self.empty_row.or(self.take_gap()), rows + 1 == cols, EMPTY_ROW),
            (self.empty_column, cols + 1 == rows, EMPTY_COLUMN),
        ] {
            let Some(line) = padding else { continue };
            if is_blind || is_short {
                return Err(Error::at(line, cause));
            }
            builder
                .notes
                .add(format!("empty cells around the board are skipped, so it is {rows}x{cols}"));
        }
        Ok(())
    }
}

/// Refuses the `label` of a row unless it is another one of the same kind as the label `before` it.
fn check_label(before: Option<(u64, String)>, line: u64, label: &str) -> Result<(), Error> {
    const UNLIKE: &str = "is not the label of a row of the board";
    // Labels like `3`, `row 3` or `c` count the rows.
    let counts = |label: &str| label.len() == 1 || label.contains(|it: char| it.is_ascii_digit());
    match before {
        _ if is_total(label) => Err(no_row(line, label, UNLIKE)),
        Some((_, before)) if before == label || !is_label(label) => {
            let cause = "the line above the board has no name for the first column, which holds no \
                row labels; if that line is a title, start it with #";
            Err(Error::at(line, cause))
        }
        Some((_, before)) if counts(&before) && !counts(label) => Err(no_row(line, label, UNLIKE)),
        Some((line, before)) if counts(label) && !counts(&before) => {
            Err(no_row(line, &before, UNLIKE))
        }
        _ => Ok(()),
    }
}

/// The error for a line that starts with `word`, and may be no part of the board.
fn no_row(line: u64, word: &str, cause: &str) -> Error {
    Error::at(line, format!("{:?} {cause}; {COMMENT_IT_OUT}", excerpt(word)))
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
    count_from(0, words(text)) || (count_from(1, words(text)) && words(text).count() > 1)
}
