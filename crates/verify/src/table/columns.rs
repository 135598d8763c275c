//! What columns are called, in a header and in `--columns`.

use std::str::FromStr;

use super::error::{Error, excerpt};
use super::plan::{Plan, PlanError, Wanted};

/// Stands for the name that a header leaves out.
pub(super) const UNNAMED: &str = "(unnamed)";

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Board,
    Rows,
    Cols,
    Moves,
    Row,
    Col,
    Value,
    /// The claim, unless there is a [`Role::Value`].
    Fraction,
}

fn plain(name: &str) -> String {
    let letters = name.chars().filter(|&c| !c.is_whitespace() && !"_-.".contains(c));
    letters.map(|c| c.to_ascii_lowercase()).collect()
}

/// Whether a value column of this name is likely to hold right answers rather than results.
pub(super) fn is_reference(name: &str) -> bool {
    matches!(plain(name).as_str(), "expected" | "fraction")
}

/// Whether an extra column of this name surely holds no results.
pub(super) fn is_label(name: &str) -> bool {
    const LABELS: [&str; 12] = [
        "",
        "#",
        "id",
        "index",
        "unnamed:0",
        "name",
        "case",
        "test",
        "source",
        "note",
        "notes",
        "comment",
    ];
    name == UNNAMED || LABELS.contains(&plain(name).as_str())
}

/// Whether a column has no name, or only the one that pandas makes up for it.
pub(super) fn is_unnamed(name: &str) -> bool {
    let name = plain(name);
    matches!(name.as_str(), "" | "0" | UNNAMED) || name.starts_with("unnamed:")
}

/// Whether the names only count the columns from 0, as pandas does where it has no others.
pub(super) fn are_counted<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let mut names = names.filter(|name| !matches!(*name, "" | "index" | UNNAMED)).enumerate();
    let last = names.try_fold(0, |_, (place, name)| (name.parse() == Ok(place)).then_some(place));
    last.is_some_and(|last| last >= 3)
}

/// What the name of an extra column says of its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    Results,
    SomethingElse,
    Nothing,
}

impl Hint {
    /// The last word that says anything decides: `my_result` holds results, `result_error` none.
    pub(super) fn of(name: &str) -> Self {
        let mut spaced = String::new();
        for (before, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
            if before.is_lowercase() && letter.is_uppercase() {
                spaced.push(' ');
            }
            spaced.extend(letter.to_lowercase());
        }
        let words = spaced.rsplit(|letter: char| !letter.is_alphabetic());
        words.map(Self::of_word).find(|&hint| hint != Self::Nothing).unwrap_or(Self::Nothing)
    }

    fn of_word(word: &str) -> Self {
        const RESULTS: &str = "mine my predicted prediction estimate chance";
        const OTHERS: &str = "second sec ms us µs ns millisecond microsecond nanosecond milli micro \
            nano minute elapsed duration timing timestamp latency cpu \
            diff difference delta residual deviation ulp tolerance tol eps epsilon bound \
            std stdev stddev sd variance \
            memory mem rss byte kb mb gb kib mib gib size length count thread seed version \
            id index note comment status code ok pass passed";
        let singular = word.strip_suffix('s').unwrap_or(word);
        let is_in = |list: &str| list.split(' ').any(|known| known == word || known == singular);
        let is_value = |word| Role::named(word) == Some(Role::Value);
        if is_in(OTHERS) || ["time", "error", "err"].iter().any(|end| singular.ends_with(end)) {
            Self::SomethingElse
        } else if is_in(RESULTS) || is_value(word) || is_value(singular) {
            Self::Results
        } else {
            Self::Nothing
        }
    }
}

impl Role {
    pub(super) fn is_of_case(self) -> bool {
        !matches!(self, Self::Value | Self::Fraction)
    }

    /// The role of the column with this name. Letter case, spaces, `_`, `-` and `.` do not count.
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match plain(name).as_str() {
            "n" | "size" | "board" | "boardsize" | "side" => Self::Board,
            "rows" | "nrows" | "numrows" | "height" => Self::Rows,
            "cols" | "columns" | "ncols" | "numcols" | "width" => Self::Cols,
            "k" | "moves" | "steps" | "nummoves" | "numsteps" => Self::Moves,
            "row" | "r" | "startrow" => Self::Row,
            "col" | "column" | "c" | "startcol" | "startcolumn" => Self::Col,
            "value" | "val" | "probability" | "prob" | "p" | "result" | "answer" | "ans"
            | "output" | "claim" | "actual" | "got" | "computed" | "expected" | "f64" => {
                Self::Value
            }
            "fraction" => Self::Fraction,
            _ => return None,
        })
    }

    /// The name that messages use.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Board => "n",
            Self::Rows => "rows",
            Self::Cols => "cols",
            Self::Moves => "k",
            Self::Row => "row",
            Self::Col => "col",
            Self::Value => "value",
            Self::Fraction => "fraction",
        }
    }
}

/// The columns of a file in order, written like `n,row,col,k,value`; `_` skips one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Columns(Vec<String>);

impl Columns {
    pub(super) fn plan(&self, wanted: Wanted) -> Result<Plan, Error> {
        // Parsing has checked all but the value column, which a file of cases may lack.
        self.checked_plan(wanted).map_err(|_| Error::NoValueColumn)
    }

    fn checked_plan(&self, wanted: Wanted) -> Result<Plan, PlanError> {
        Plan::chosen(&self.0, wanted)
    }
}

impl FromStr for Columns {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let columns = Self(list.split(',').map(|name| name.trim().to_owned()).collect());
        let unknown = |name: &&String| *name != "_" && Role::named(name).is_none();
        if let Some(name) = columns.0.iter().find(unknown) {
            return Err(format!(
                "{:?} is not a column; use n (or rows and cols), k, row, col, value, \
                 or _ to skip one",
                excerpt(name)
            ));
        }
        let error = match columns.checked_plan(Wanted::Results) {
            Ok(_) | Err(PlanError::Missing(Role::Value)) => return Ok(columns),
            Err(PlanError::Results { .. }) => "more than one column is the value".to_owned(),
            Err(error) => error.to_string(),
        };
        Err(format!("{error}; list each column once, as in n,k,row,col,value"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_ignore_case_and_spacing_but_not_units() {
        assert_eq!(Role::named("Start_Row "), Some(Role::Row));
        assert_eq!(Role::named("Board size"), Some(Role::Board));
        assert_eq!(Role::named("probability (%)"), None);
    }

    #[test]
    fn a_bad_list_says_what_is_wrong() {
        for (list, cause) in [
            ("n,k,x,y,value", "\"x\" is not a column"),
            ("", "\"\" is not a column"),
            ("n,k,row,value", "no column is named \"col\""),
            ("rows,k,row,col", "no column is named \"cols\""),
            ("n,k,row,col,value,p", "more than one column is the value"),
        ] {
            let message = list.parse::<Columns>().unwrap_err();
            assert!(message.contains(cause), "{message}");
        }
    }

    #[test]
    fn only_results_need_a_value() {
        let columns: Columns = "_, N, k, row, col".parse().unwrap();
        assert!(columns.plan(Wanted::Cases).is_ok());
        assert!(matches!(columns.plan(Wanted::Results), Err(Error::NoValueColumn)));
    }
}
