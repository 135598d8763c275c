//! Reads one whole board from text: a line or a bracketed list for each row.
//!
//! The number of cells gives the size of the board. So no empty or unreadable cell of the board may
//! be dropped, or the rest would be judged as a smaller board.

mod lines;
mod lists;

use std::io::Read;
use std::ops::Range;

use knight_judge::claim::{Answer, Number, Place};
use knight_judge::limits::{Budget, Limits};

use super::comments::{comment, note_commented_row};
use super::error::{Error, excerpt};
use super::fields::{Fields, Separator, count_from, rough_f64};
use super::notes::Notes;
use super::quotes::whole_row;
use super::source::ByteReader;
use lines::Lines;
use lists::Lists;

const EMPTY_CELL: &str = "a cell is empty; give every square a number";

/// The squares of 2x3, the smallest board on which a knight can move.
const SMALLEST_WITH_MOVES: u64 = 6;

/// The cells of a board as they are written. All are numbers, and all rows are equally long.
#[derive(Default)]
pub(crate) struct Grid {
    /// The cells row by row.
    cells: Fields,
    /// The line on which each row starts.
    lines: Vec<u64>,
    width: usize,
    /// The side of the board, if all its rows are written as one row or one column.
    folded_side: Option<u64>,
}

impl Grid {
    /// The number of rows and of columns.
    pub(super) fn sides(&self) -> [u64; 2] {
        self.folded_side.map_or([self.lines.len() as u64, self.width as u64], |side| [side; 2])
    }

    /// The number in a cell, and its line. Cells are counted row by row.
    pub(super) fn cell(&self, at: usize) -> (Answer, Place) {
        let text = self.cells.get(at);
        let value = Number::parse(text).expect("each cell is checked when it is read");
        let place = Place::Line(self.lines[at / self.width]);
        (Answer::Number { value, text: Some(text.into()) }, place)
    }
}

/// The board after `moves` that `input` holds, and notes on what was passed over.
pub(super) fn read(
    input: &mut dyn Read,
    moves: u64,
    budget: &mut Budget,
    limits: Limits,
) -> Result<(Grid, Vec<String>), Error> {
    let mut source = ByteReader::open(input)?;
    let mut builder = Builder { grid: Grid::default(), notes: Notes::default(), budget, limits };
    let (mut lines, mut lists) = (Lines::default(), Lists::default());
    while let Some((line, text)) = source.read_line()? {
        if let Some(comment) = comment(&text) {
            note_commented_row(line, comment, &mut builder.notes);
        } else if lists.is_open() || text.trim_start().starts_with('[') {
            lists.feed(line, &text, &mut builder)?;
        } else {
            let text = whole_row(text, &Separator::USUAL, &mut source)?;
            lines.feed(line, text, &mut builder)?;
        }
    }
    if lists.is_open() {
        return Err(Error::at(source.line(), "a bracket is not closed; save it again in full"));
    }
    lines.finish(moves, &mut builder)?;
    if builder.grid.width == 0 {
        return Err(Error::NoCases);
    }
    // Such a column is no chances, and to judge it would fail every cell of the wider board.
    let Grid { cells, width, lines, .. } = &builder.grid;
    if lines.len() > 2 && (0..2).any(|first| count_from(first, cells.iter().step_by(*width))) {
        let cause =
            "the first column counts the rows; remove it, or leave its name in the header empty";
        return Err(Error::at(lines[0], cause));
    }
    if !lists.is_nested {
        builder.fold(moves)?;
    }
    Ok((builder.grid, builder.notes.finish()))
}

struct Builder<'a> {
    grid: Grid,
    notes: Notes,
    budget: &'a mut Budget,
    limits: Limits,
}

impl Builder<'_> {
    fn add_row<'a>(&mut self, line: u64, row: impl Iterator<Item = &'a str>) -> Result<(), Error> {
        let (before, grid) = (self.grid.cells.len(), &mut self.grid);
        // A list that grows may take twice what it holds.
        let mut spend = |bytes: usize| self.budget.spend(2.0 * bytes as f64, self.limits);
        for cell in row {
            let cause = |error| match cell {
                "" => EMPTY_CELL.to_owned(),
                "..." => "\"...\" stands for cells that were left out; save them all".to_owned(),
                _ => format!("the cell {:?} {error}", excerpt(cell)),
            };
            Number::check(cell).map_err(|error| Error::at(line, cause(error)))?;
            spend(cell.len() + size_of::<Range<usize>>())?;
            grid.cells.push(cell);
        }
        let found = grid.cells.len() - before;
        if !grid.lines.is_empty() && found != grid.width {
            let cause = format!("the first row has {} cells, and this one {found}", grid.width);
            return Err(Error::at(line, format!("{cause}; give every square a number")));
        }
        spend(size_of::<u64>())?;
        grid.width = found;
        grid.lines.push(line);
        Ok(())
    }

    /// Reads a single row or column of cells as the square board that it holds, if it holds one.
    ///
    /// No knight can move on a board with one row, so after a move such a board has only zeros.
    /// A run of other numbers is a larger board whose rows were not kept apart.
    fn fold(&mut self, moves: u64) -> Result<(), Error> {
        let ([rows, cols], grid) = (self.grid.sides(), &mut self.grid);
        let (cells, line) = (rows * cols, grid.lines[0]);
        if moves == 0 || rows.min(cols) > 1 || cells < SMALLEST_WITH_MOVES {
            return Ok(());
        }
        let zeros = grid.cells.iter().filter(|cell| rough_f64(cell) == Some(0.0));
        let side = Some(cells.isqrt()).filter(|side| side * side == cells);
        let cause = match (side, 2 * zeros.count() as u64 >= cells) {
            (None, true) => return Ok(()),
            (Some(side), false) => {
                grid.folded_side = Some(side);
                self.notes.add(format!("the {cells} cells are taken for {side} rows of {side}"));
                return Ok(());
            }
            (Some(side), true) => format!(
                "the cells could be a board of {rows}x{cols} or of {side}x{side}; put each row on \
                 its own line, or write a list of rows like [[0, 0], [0, 0]]"
            ),
            (None, false) => format!(
                "the {cells} cells stand in one row or column, which does not tell the size of the \
                 board; put each row on its own line"
            ),
        };
        Err(Error::at(line, cause))
    }
}
