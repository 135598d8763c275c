//! Which field of a row is which, and the case that they make.

use knight_board::{Board, Case, parse_whole};

use super::columns::{Role, is_label, is_reference};
use super::error::{Error, excerpt};
use super::fields::{Fields, with_decimal_point};
use crate::base::Base;

/// The columns of a file with no header.
const BARE: [&str; 5] = ["n", "k", "row", "col", "value"];

/// What the caller takes from each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    Results,
    Cases,
}

/// Why some column names allow no reading, or more than one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum PlanError {
    #[error("no column is named {:?}", .0.name())]
    Missing(Role),
    #[error("the columns {first:?} and {second:?} could both be {what}")]
    Clash { first: String, second: String, what: &'static str },
    #[error("{found} columns with no header can be read in more than one way")]
    Bare { found: usize },
}

impl PlanError {
    pub(super) fn at(self, line: u64) -> Error {
        Error::Columns { line, cause: self.to_string() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sides {
    Together(usize),
    Apart(usize, usize),
}

/// The position of each part of a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Plan {
    sides: Sides,
    moves: usize,
    row: usize,
    col: usize,
    value: Option<usize>,
    /// The number of columns up to the last that is read.
    used: usize,
    /// The number of columns up to the last that has a name.
    named: usize,
    /// The number of columns, with those that only a trailing separator makes.
    listed: usize,
    /// Which column is judged, where another might have been meant.
    pub(super) note: Option<String>,
}

impl Plan {
    /// The plan for columns with these names. Unknown names are extra columns.
    pub(super) fn new<'a>(
        names: impl Iterator<Item = &'a str>,
        wanted: Wanted,
    ) -> Result<Self, PlanError> {
        let names: Vec<&str> = names.collect();
        let roles: Vec<Option<Role>> = names.iter().map(|name| Role::named(name)).collect();
        let clash = |first: usize, second: usize, what| PlanError::Clash {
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
        let need = |role| find(role)?.ok_or(PlanError::Missing(role));
        let (sides, last_side) = match (find(Role::Board)?, find(Role::Rows)?.or(find(Role::Cols)?))
        {
            (Some(board), Some(side)) => return Err(clash(board, side, "the size of the board")),
            (Some(board), None) => (Sides::Together(board), board),
            (None, None) => return Err(PlanError::Missing(Role::Board)),
            (None, Some(_)) => {
                let (rows, cols) = (need(Role::Rows)?, need(Role::Cols)?);
                (Sides::Apart(rows, cols), rows.max(cols))
            }
        };
        let (moves, row, col) = (need(Role::Moves)?, need(Role::Row)?, need(Role::Col)?);
        let value = match wanted {
            Wanted::Cases => None,
            Wanted::Results => Some(match find(Role::Value)? {
                Some(value) => value,
                None => find(Role::Fraction)?.ok_or(PlanError::Missing(Role::Value))?,
            }),
        };
        let unknown =
            (0..names.len()).find(|&place| roles[place].is_none() && !is_label(names[place]));
        let mut note = None;
        if let Some((value, unknown)) = value.zip(unknown) {
            // Judging the right answers in place of the results beside them would be a false pass.
            if is_reference(names[value]) {
                return Err(clash(value, unknown, "the results to judge"));
            }
            note = Some(format!(
                "the column {:?} is judged, and {:?} is not; --columns chooses",
                excerpt(names[value]),
                excerpt(names[unknown])
            ));
        }
        let used = 1 + last_side.max(moves).max(row).max(col).max(value.unwrap_or(0));
        let named = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        Ok(Self { sides, moves, row, col, value, used, named, listed: names.len(), note })
    }

    /// The plan for `width` columns with no header.
    pub(super) fn bare(width: usize, wanted: Wanted) -> Result<Self, PlanError> {
        let names = BARE.get(..width);
        let plan = names.and_then(|names| Self::new(names.iter().copied(), wanted).ok());
        plan.ok_or(PlanError::Bare { found: width })
    }

    /// The number of columns.
    pub(super) fn width(&self) -> usize {
        self.named
    }

    /// Whether there are neither too few nor too many `fields`.
    ///
    /// An empty field at the end counts as surplus where an extra column comes last, since a
    /// split number may have pushed it there.
    pub(super) fn fits(&self, fields: &Fields) -> bool {
        fields.len() >= self.used
            && fields.filled() <= self.named
            && (fields.len() <= self.listed || self.used == self.named)
    }

    /// Whether there is a field for every column, and no more.
    pub(super) fn fits_exactly(&self, fields: &Fields) -> bool {
        self.fits(fields) && fields.len() >= self.named
    }

    /// Whether the claim is a bare 0 or 1 and the next field reads like the rest of its digits.
    pub(super) fn has_split_value(&self, fields: &Fields) -> bool {
        self.value.is_some_and(|value| {
            let next = fields.get(value + 1);
            matches!(fields.get(value), "0" | "1")
                && next.len() > 1
                && next.starts_with('0')
                && next.bytes().all(|byte| byte.is_ascii_digit())
        })
    }

    /// Why `fields` are too few or too many.
    pub(super) fn misfit(&self, fields: &Fields) -> String {
        let (found, named) = (fields.len(), self.named);
        let fix = if found > named {
            "quote any field that holds the separator, or list every column with --columns"
        } else {
            "complete or remove it"
        };
        let plural = if found == 1 { "" } else { "s" };
        format!("the row has {found} field{plural} for {named} columns; {fix}")
    }

    /// The case in `fields` and the text of its claim.
    pub(super) fn read<'a>(
        &self,
        fields: &'a Fields,
        base: Base,
    ) -> Result<(Case, &'a str), String> {
        if !self.fits(fields) {
            return Err(self.misfit(fields));
        }
        let whole = |role, place| self.number(fields, role, place, parse_whole);
        let board = match self.sides {
            Sides::Together(board) => self.number(fields, Role::Board, board, str::parse)?,
            Sides::Apart(rows, cols) => {
                Board::new(whole(Role::Rows, rows)?, whole(Role::Cols, cols)?)
                    .map_err(|error| error.to_string())?
            }
        };
        let moves = whole(Role::Moves, self.moves)?;
        let case =
            base.case(board, moves, whole(Role::Row, self.row)?, whole(Role::Col, self.col)?)?;
        Ok((case, self.value.map_or("", |value| fields.get(value))))
    }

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
        parse(&with_decimal_point(text)).map_err(|error| format!("{name}: {error}"))
    }

    /// Whether the whole row is printed like `8.000`, which shows that these are no thousands.
    fn has_three_decimals(&self, fields: &Fields) -> bool {
        [self.moves, self.row, self.col].into_iter().all(|place| {
            let text = fields.get(place);
            text.ends_with(".000") || text.ends_with(",000")
        })
    }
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
