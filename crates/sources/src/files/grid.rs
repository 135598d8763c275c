//! Reads one whole board from text: a line or a bracketed list for each row.

use std::io::Read;

use knight_judge::claim::Number;

use super::comments::{comment, is_decoration, note_on_comment};
use super::decode;
use super::error::{Error, excerpt};
use super::fields::{Fields, Separator, is_number, words};
use super::source::Source;
use super::text::declared_separator;

/// The cells of a board as they are written. All rows are equally long.
#[derive(Default)]
pub(super) struct Grid {
    /// Row by row.
    cells: Fields,
    /// The line on which each row starts.
    lines: Vec<u64>,
    width: usize,
    pub(super) notes: Vec<String>,
}

impl Grid {
    /// Reads a grid. `spend` is told the size of each line, and ends the reading by refusing it.
    pub(super) fn read(
        input: &mut dyn Read,
        mut spend: impl FnMut(usize) -> bool,
    ) -> Result<Self, Error> {
        let (mut source, mut bytes) = (Source::open(input)?, Vec::new());
        let mut reader = Reader::default();
        while let Some(line) = source.read_line(&mut bytes)?
            && spend(bytes.len())
        {
            reader.feed(line, &decode::text(&bytes))?;
        }
        if reader.depth > 0 {
            return Err(fault(source.line(), "a bracket is not closed; save it again in full"));
        }
        if reader.grid.width == 0 { Err(Error::NoCases) } else { Ok(reader.grid) }
    }

    /// The rows and columns.
    pub(super) fn sides(&self) -> (u64, u64) {
        (self.lines.len() as u64, self.width as u64)
    }

    /// The line and the text of each cell, row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = (u64, &str)> {
        self.cells.iter().enumerate().map(|(at, text)| (self.lines[at / self.width], text))
    }
}

#[derive(Default)]
struct Reader {
    grid: Grid,
    separator: Option<Separator>,
    /// The line above the first row, which may name the columns.
    header: Option<String>,
    /// Whether each row starts with its number or name.
    has_labels: bool,
    /// How many brackets are open, and the row inside them so far, with its line.
    depth: usize,
    open: Option<(u64, String)>,
}

impl Reader {
    fn feed(&mut self, line: u64, text: &str) -> Result<(), Error> {
        if let Some(comment) = comment(text) {
            self.grid.notes.extend(note_on_comment(line, comment));
        } else if let Some(separator) = declared_separator(text) {
            self.separator = Some(separator);
        } else if self.depth > 0 || text.trim_start().starts_with('[') {
            self.feed_lists(line, text)?;
        } else if self.grid.lines.is_empty() && is_heading(text) && !is_decoration(text) {
            self.grid.notes.push(format!("line {line} is taken for a title or header"));
            self.header = Some(text.to_owned());
        } else if !is_decoration(text) {
            self.row(line, text)?;
        }
        Ok(())
    }

    /// Takes a line of JSON, or of a list or array as Python prints it.
    fn feed_lists(&mut self, line: u64, text: &str) -> Result<(), Error> {
        for piece in text.split_inclusive(['[', ']']) {
            let inside = piece.trim_end_matches(['[', ']']);
            match &mut self.open {
                Some((_, row)) if !piece.ends_with('[') => row.extend([" ", inside]),
                open if words(inside)
                    .chain(open.iter().flat_map(|(_, row)| words(row)))
                    .count()
                    > 0 =>
                {
                    return Err(fault(line, "text stands outside the rows; save one list of rows"));
                }
                _ => {}
            }
            if piece.ends_with('[') {
                (self.depth, self.open) = (self.depth + 1, Some((line, String::new())));
            } else if piece.ends_with(']') {
                self.depth = self.depth.saturating_sub(1);
                if let Some((line, row)) = self.open.take() {
                    self.add(line, words(&row))?;
                }
            }
            if self.depth > 2 {
                return Err(fault(line, "the lists hold more than one board; save them as .npy"));
            }
        }
        Ok(())
    }

    fn row(&mut self, line: u64, text: &str) -> Result<(), Error> {
        let fit = |&separator: &Separator| {
            let fields = Fields::of(text, separator);
            2 * fields.numbers() as isize - fields.filled() as isize
        };
        let best = || Separator::USUAL.into_iter().rev().max_by_key(fit);
        let separator = self.separator.or_else(best).unwrap_or(Separator::Blanks);
        self.separator = Some(separator);
        let mut fields = Fields::default();
        fields.split(text, separator).map_err(|error| fault(line, &error.to_string()))?;
        if let Some(header) = self.header.take().map(|text| Fields::of(&text, separator)) {
            let names = header.iter().filter(|name| !name.is_empty()).count();
            self.has_labels = names > 1 && names + 1 == fields.filled();
        }
        self.add(line, fields.iter().take(fields.filled()).skip(self.has_labels.into()))
    }

    fn add<'a>(&mut self, line: u64, row: impl Iterator<Item = &'a str>) -> Result<(), Error> {
        let (before, grid) = (self.grid.cells.len(), &mut self.grid);
        for cell in row {
            if cell == "..." {
                return Err(fault(
                    line,
                    "\"...\" stands for cells that were left out; save them all",
                ));
            }
            Number::check(cell)
                .map_err(|error| fault(line, &format!("the cell {:?} {error}", excerpt(cell))))?;
            grid.cells.push(cell);
        }
        let found = grid.cells.len() - before;
        if !grid.lines.is_empty() && found != grid.width {
            let cause = format!("the first row has {} cells, and this one {found}", grid.width);
            return Err(fault(line, &format!("{cause}; give every square a number")));
        }
        grid.width = found;
        grid.lines.push(line);
        Ok(())
    }
}

/// Whether a line is mostly words, or counts the columns from 0 or from 1.
fn is_heading(text: &str) -> bool {
    let counts_from = |first: u64| {
        let mut numbers = words(text).zip(first..);
        let last = numbers.try_fold(0, |_, (word, at)| (word.parse() == Ok(at)).then_some(at));
        last.is_some_and(|last| last >= 2)
    };
    let starts_with_number = words(text).next().is_some_and(is_number);
    let numbers = words(text).filter(|word| is_number(word)).count();
    (2 * numbers < words(text).count() && !starts_with_number) || counts_from(0) || counts_from(1)
}

fn fault(line: u64, cause: &str) -> Error {
    Error::Grid { line, cause: cause.to_owned() }
}
