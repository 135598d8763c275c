//! The list of columns that the user gives in place of a header.

use std::str::FromStr;

use super::map::{ColumnError, ColumnMap, Wanted};
use super::names::Role;
use crate::error::{Error, excerpt};

/// The columns of a file in order, written like `n,row,col,k,value`; `_` skips one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns(Vec<String>);

impl Columns {
    pub(crate) fn to_map(&self, wanted: Wanted) -> Result<ColumnMap, Error> {
        // Parsing has checked all but the value column, which a file of cases may lack.
        let cause = "the list of columns has no value column; add one, as in n,k,row,col,value";
        ColumnMap::chosen(&self.0, wanted).map_err(|_| Error::File(cause.to_owned()))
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
        let error = match ColumnMap::chosen(&columns.0, Wanted::Results) {
            Ok(_) | Err(ColumnError::Missing(Role::Value)) => return Ok(columns),
            Err(ColumnError::Results { .. }) => "more than one column is the value".to_owned(),
            Err(error) => error.to_string(),
        };
        Err(format!("{error}; list each column once, as in n,k,row,col,value"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
        assert!(columns.to_map(Wanted::Cases).is_ok());
        assert!(columns.to_map(Wanted::Results).unwrap_err().to_string().contains("no value"));
    }
}
