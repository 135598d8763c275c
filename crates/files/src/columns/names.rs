//! What columns are called, and what their names say of their content.

use crate::decode::is_letter;

/// Stands for the name that a header leaves out.
pub(crate) const UNNAMED: &str = "(unnamed)";

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Board,
    Rows,
    Cols,
    Moves,
    Row,
    Col,
    Value,
    /// The answer as a fraction. It is judged beside the value, or in its place if there is none.
    Fraction,
}

fn plain(name: &str) -> String {
    let letters = name.chars().filter(|&c| !c.is_whitespace() && !"_-.".contains(c));
    letters.map(|c| c.to_ascii_lowercase()).collect()
}

/// Whether a value column of this name is likely to hold right answers rather than results.
pub(crate) fn is_reference(name: &str) -> bool {
    matches!(plain(name).as_str(), "expected" | "fraction")
}

/// Whether an extra column of this name surely holds no results.
pub(crate) fn is_label(name: &str) -> bool {
    const LABELS: &str = "# id index unnamed:0 name case test source note notes comment";
    let plain = plain(name);
    name == UNNAMED || plain.is_empty() || LABELS.split(' ').any(|label| label == plain)
}

/// Whether a column has no name, or only the one that pandas makes up for it.
pub(crate) fn is_unnamed(name: &str) -> bool {
    let name = plain(name);
    matches!(name.as_str(), "" | "0" | UNNAMED) || name.starts_with("unnamed:")
}

/// Whether the names only count the columns from 0, as pandas does where it has no others.
pub(crate) fn are_counted<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let mut names = names.filter(|name| !matches!(*name, "" | "index" | UNNAMED)).enumerate();
    let last = names.try_fold(0, |_, (place, name)| (name.parse() == Ok(place)).then_some(place));
    last.is_some_and(|last| last >= 3)
}

/// What the name of an extra column says of its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    Results,
    SomethingElse,
    Nothing,
}

impl Hint {
    /// The last known word in `name` decides: `my_result` holds results, and `result_error` does not.
    pub(crate) fn of(name: &str) -> Self {
        let mut spaced = String::new();
        for (before, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
            if before.is_lowercase() && letter.is_uppercase() {
                spaced.push(' ');
            }
            spaced.extend(letter.to_lowercase());
        }
        let words = spaced.rsplit(|letter| !is_letter(letter));
        words.map(Self::of_word).find(|&hint| hint != Self::Nothing).unwrap_or(Self::Nothing)
    }

    fn of_word(word: &str) -> Self {
        const RESULTS: &str = "mine my predicted prediction estimate chance";
        const OTHERS: &str = "second sec ms us µs \u{fffd}s ns millisecond microsecond nanosecond \
            milli micro nano minute elapsed duration timing timestamp latency cpu \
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
    pub(crate) fn is_of_case(self) -> bool {
        !matches!(self, Self::Value | Self::Fraction)
    }

    /// The role of the column with this name. Letter case, spaces, `_`, `-` and `.` do not count.
    pub(crate) fn named(name: &str) -> Option<Self> {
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
    pub(crate) fn name(self) -> &'static str {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_ignore_case_and_spacing_but_not_units() {
        assert_eq!(Role::named("Start_Row "), Some(Role::Row));
        assert_eq!(Role::named("Board size"), Some(Role::Board));
        assert_eq!(Role::named("probability (%)"), None);
    }
}
