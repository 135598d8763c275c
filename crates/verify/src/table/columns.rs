//! What columns are called, in a header and in `--columns`.

use std::str::FromStr;

use super::error::{Error, excerpt};
use super::plan::{Plan, PlanError, Wanted};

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
    LABELS.contains(&plain(name).as_str())
}

impl Role {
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
        Plan::new(self.0.iter().map(String::as_str), wanted)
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
            Err(error) => error,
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
            ("n,k,row,col,value,p", "\"value\" and \"p\""),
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
