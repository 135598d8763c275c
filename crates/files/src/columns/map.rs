//! Which field of a row is which, and the case that they make.

use std::sync::Arc;

use knight_board::{Board, Case, parse_whole};
use knight_judge::cases::Indexing;
use knight_judge::claim::{plain_whole, usual_spelling};

use super::names::{Hint, Role, UNNAMED, are_counted, is_label, is_reference, is_unnamed};
use crate::error::{Error, excerpt};
use crate::fields::{Fields, is_digits};

/// The columns of a file with no header.
const BARE: [&str; 5] = ["n", "k", "row", "col", "value"];

/// The case of a row and the text of its value, or why the row is unreadable.
type Reading<'a> = Result<(Case, &'a str), String>;

/// What the caller takes from each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Results,
    Cases,
}

/// Why some column names allow no reading, or more than one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ColumnError {
    #[error("no column is named {:?}", .0.name())]
    Missing(Role),
    #[error("the columns {first:?} and {second:?} could both be {what}")]
    Clash { first: String, second: String, what: &'static str },
    #[error("{found} columns with no header can be read in more than one way")]
    Bare { found: usize },
    #[error("more than one column could hold the results; to judge {choices}")]
    Results { choices: String },
}

impl ColumnError {
    pub(crate) fn at(self, line: u64) -> Error {
        match self {
            Self::Results { .. } => Error::at(line, self.to_string()),
            _ => Error::of_columns(line, self),
        }
    }
}

/// The position of each part of a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ColumnMap {
    /// The columns of the height and the width. They are the same if one column gives the board.
    sides: [usize; 2],
    moves: usize,
    row: usize,
    col: usize,
    pub value: Option<usize>,
    /// A second answer beside the value, as `verify cases` writes it.
    pub fraction: Option<usize>,
    /// The other columns whose names leave open whether they hold results.
    pub(crate) extras: Vec<usize>,
    names: Arc<Vec<String>>,
    /// The number of columns up to the last that is read.
    used: usize,
    /// The number of columns up to the last that has a name.
    named: usize,
    /// Whether the user listed the columns.
    pub(crate) is_chosen: bool,
}

impl ColumnMap {
    /// The map for columns with these names. Unknown names are extra columns.
    pub(crate) fn new<'a>(
        names: impl Iterator<Item = &'a str>,
        wanted: Wanted,
    ) -> Result<Self, ColumnError> {
        let mut names: Vec<&str> = names.collect();
        if are_counted(names.iter().copied()) {
            let counted: Vec<_> = names.iter_mut().filter(|name| is_digits(name)).collect();
            Self::bare(counted.len(), wanted)?;
            counted.into_iter().zip(BARE).for_each(|(name, usual)| *name = usual);
        }
        let mut map = Self::of_case(&names)?;
        if wanted == Wanted::Results {
            map.find_value(&names)?;
        }
        Ok(map)
    }

    /// The map for `--columns`. A skipped column is named `id`, so that it is never taken for results.
    pub(crate) fn chosen(names: &[String], wanted: Wanted) -> Result<Self, ColumnError> {
        let skipped = |name| if name == "_" { "id" } else { name };
        let map = Self::new(names.iter().map(String::as_str).map(skipped), wanted)?;
        Ok(Self { is_chosen: true, ..map })
    }

    fn of_case(names: &[&str]) -> Result<Self, ColumnError> {
        let roles: Vec<Option<Role>> = names.iter().map(|name| Role::named(name)).collect();
        let clash = |first: usize, second: usize, what| ColumnError::Clash {
            first: excerpt(names[first]),
            second: excerpt(names[second]),
            what,
        };
        let find = |role: Role| {
            let mut places = (0..roles.len()).filter(|&place| roles[place] == Some(role));
            match (places.next(), places.next()) {
                (Some(first), Some(second)) => Err(clash(first, second, role.name())),
                (place, _) => Ok(place),
            }
        };
        let need = |role| find(role)?.ok_or(ColumnError::Missing(role));
        let sides = match (find(Role::Board)?, find(Role::Rows)?.or(find(Role::Cols)?)) {
            (Some(board), Some(side)) => return Err(clash(board, side, "the size of the board")),
            (_, None) => [need(Role::Board)?; 2],
            (None, Some(_)) => [need(Role::Rows)?, need(Role::Cols)?],
        };
        let (moves, row, col) = (need(Role::Moves)?, need(Role::Row)?, need(Role::Col)?);
        Ok(Self {
            sides,
            moves,
            row,
            col,
            value: None,
            fraction: None,
            extras: Vec::new(),
            names: Arc::new(names.iter().map(|&name| name.to_owned()).collect()),
            used: 1 + sides[0].max(sides[1]).max(moves).max(row).max(col),
            named: names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1),
            is_chosen: false,
        })
    }

    /// Chooses the column to judge, and lists those that may turn out to hold results as well.
    fn find_value(&mut self, names: &[&str]) -> Result<(), ColumnError> {
        let places = |role| -> Vec<usize> {
            (0..names.len()).filter(|&place| Role::named(names[place]) == role).collect()
        };
        let (values, fractions) = (places(Some(Role::Value)), places(Some(Role::Fraction)));
        let unknown = places(None);
        let unnamed_last = unknown.iter().find(|&&place| {
            place >= self.used && place + 1 >= self.named && is_unnamed(names[place])
        });
        let value = values.first().or(fractions.first()).or(unnamed_last);
        let &value = value.ok_or(ColumnError::Missing(Role::Value))?;
        self.value = Some(value);
        self.used = self.used.max(value + 1);
        self.named = self.named.max(self.used);
        self.fraction = fractions.first().copied().filter(|&place| place != value);
        let seconds = values.iter().skip(1).chain(fractions.iter().skip(1));
        if seconds.clone().next().is_some() {
            return Err(self.ambiguity(seconds.copied()));
        }
        // If we added a name at the start of a short header, the names of the extra columns that
        // follow it may be one place off. So those names do not excuse their columns.
        let may_be_shifted =
            |place: usize| names[0] == UNNAMED && unknown.get(place) == Some(&place);
        for &place in unknown.iter().filter(|&&place| place != value) {
            match Hint::of(names[place]) {
                Hint::SomethingElse if may_be_shifted(place) => self.extras.push(place),
                Hint::SomethingElse => {}
                _ if is_label(names[place]) => self.extras.push(place),
                Hint::Nothing if !is_reference(names[value]) => self.extras.push(place),
                _ => return Err(self.ambiguity([place])),
            }
        }
        Ok(())
    }

    /// The same as `==`, but quick for a clone.
    #[inline]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.names, &other.names) || self == other
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    /// The map for `width` columns with no header.
    pub(crate) fn bare(width: usize, wanted: Wanted) -> Result<Self, ColumnError> {
        let names = BARE.get(..width);
        let map = names.and_then(|names| Self::new(names.iter().copied(), wanted).ok());
        map.ok_or(ColumnError::Bare { found: width })
    }

    /// The leftmost column that holds a part of the case.
    pub(crate) fn first_of_case(&self) -> usize {
        self.sides.into_iter().chain([self.moves, self.row]).fold(self.col, usize::min)
    }

    /// The number of columns.
    pub(crate) fn width(&self) -> usize {
        self.named
    }

    /// Whether there are neither too few nor too many `fields`.
    ///
    /// If the last column is an extra one, an empty field after it is one too many: a decimal comma
    /// may have split the value and moved the later fields along.
    fn fits(&self, fields: &Fields) -> bool {
        fields.len() >= self.used
            && fields.filled() <= self.names.len()
            && (fields.len() <= self.names.len() || self.used == self.named)
    }

    /// Whether there is a field for every column, and no more.
    pub(crate) fn fits_exactly(&self, fields: &Fields) -> bool {
        self.fits(fields) && fields.len() >= self.named
    }

    /// Whether a row may leave out a column at its end.
    pub(crate) fn ends_with_extra(&self) -> bool {
        self.names.len() > self.used
    }

    /// Why `fields` are too few or too many.
    pub(crate) fn misfit(&self, fields: &Fields) -> String {
        let (found, named) = (fields.len(), self.named);
        let fix = if found > named {
            "quote any field that holds the separator, or list every column with --columns"
        } else {
            "complete or remove it"
        };
        let plural = if found == 1 { "" } else { "s" };
        format!("the row has {found} field{plural} for {named} columns; {fix}")
    }

    /// As [`Self::read`], for a row that may not leave out extra columns at its end.
    pub(crate) fn read_full<'a>(&self, fields: &'a Fields, indexing: Indexing) -> Reading<'a> {
        if self.fits_exactly(fields) {
            self.read(fields, indexing)
        } else {
            Err(self.misfit(fields))
        }
    }

    pub(crate) fn read<'a>(&self, fields: &'a Fields, indexing: Indexing) -> Reading<'a> {
        if !self.fits(fields) {
            return Err(self.misfit(fields));
        }
        let plain = |place| unambiguous_whole(fields.get(place));
        let whole = |role, place| {
            plain(place).map_or_else(|| self.number(fields, role, place, parse_whole), Ok)
        };
        let board = |place| {
            plain(place).is_none().then(|| self.number(fields, Role::Board, place, str::parse))
        };
        Ok((self.case(indexing, whole, board)?, self.value.map_or("", |value| fields.get(value))))
    }

    /// The case of a row. `whole` reads the whole number in a column, and `board` reads a board that
    /// is written in another way, such as `5x9`.
    #[inline(always)]
    pub(crate) fn case(
        &self,
        indexing: Indexing,
        whole: impl Fn(Role, usize) -> Result<u64, String>,
        board: impl Fn(usize) -> Option<Result<Board, String>>,
    ) -> Result<Case, String> {
        let square = |place| {
            Board::square(whole(Role::Board, place)?).map_err(|error| format!("n: {error}"))
        };
        let board = match self.sides {
            [place, same] if place == same => board(place).unwrap_or_else(|| square(place))?,
            [rows, cols] => Board::new(whole(Role::Rows, rows)?, whole(Role::Cols, cols)?)
                .map_err(|error| error.to_string())?,
        };
        let moves = whole(Role::Moves, self.moves)?;
        indexing.case(board, moves, whole(Role::Row, self.row)?, whole(Role::Col, self.col)?)
    }

    #[cold]
    fn number<T>(
        &self,
        fields: &Fields,
        role: Role,
        place: usize,
        parse: impl Fn(&str) -> Result<T, knight_board::Error>,
    ) -> Result<T, String> {
        let (text, name) = (fields.get(place), role.name());
        if may_be_grouped(text) && !self.has_three_decimals(fields) {
            return Err(format!(
                "{name}: {text:?} could have a thousands separator or decimals; write plain digits"
            ));
        }
        // A message quotes the text as it was written.
        let respelled = parse(&usual_spelling(text));
        respelled
            .or_else(|error| parse(text).and(Err(error)))
            .map_err(|error| format!("{name}: {error}"))
    }

    /// Whether the whole row is printed like `8.000`, so that `.000` does not mean thousands.
    fn has_three_decimals(&self, fields: &Fields) -> bool {
        [self.moves, self.row, self.col].into_iter().all(|place| {
            let text = fields.get(place);
            text.ends_with(".000") || text.ends_with(",000")
        })
    }
}

/// The whole number that `text` spells in the usual way, unless it is like `1.000`.
#[inline(always)]
pub(crate) fn unambiguous_whole(text: &str) -> Option<u64> {
    plain_whole(text).filter(|_| text.len() < 5 || !may_be_grouped(text))
}

/// Whether `text` is like `1.000` or `12,500`.
fn may_be_grouped(text: &str) -> bool {
    match text.as_bytes() {
        [b'1'..=b'9', more @ .., b'.' | b',', a, b, c] => {
            more.len() <= 2 && more.iter().chain([a, b, c]).all(u8::is_ascii_digit)
        }
        _ => false,
    }
}
