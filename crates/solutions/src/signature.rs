//! The value of `--function`: which function to call, and with what.

use std::fmt;
use std::str::FromStr;

/// The parameters of `knightProbability`.
pub(super) const USUAL_PARAMETERS: [&str; 4] = ["n", "k", "row", "col"];

/// The usual parameters of a function that returns a whole board.
const GRID_PARAMETERS: [&str; 2] = ["n", "k"];

const PARAMETERS: [&str; 6] = ["n", "rows", "cols", "k", "row", "col"];

/// A function's name, and what each of its parameters stands for: `findProb(n, row, col, k)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// With dots between its parts, as in `Solution2.knightProbability`.
    pub(super) name: String,
    pub(super) parameters: Vec<&'static str>,
}

/// Whether `parameters` name each number of a case exactly once. The board and the start may be left out.
pub(super) fn describe_a_case(parameters: &[&str]) -> bool {
    let mut sorted = parameters.to_vec();
    sorted.sort_unstable();
    let with_start = ["col k row", "col k n row", "col cols k row rows"];
    with_start.iter().chain(&["k", "k n", "cols k rows"]).any(|names| *names == sorted.join(" "))
}

/// The parameters to call the function with. They include a square unless `grid` asks for whole
/// boards, and a `wanted` signature that disagrees is refused.
pub(super) fn parameters_for(
    wanted: Option<&Signature>,
    grid: bool,
) -> Result<&[&'static str], String> {
    match wanted.filter(|signature| signature.parameters != USUAL_PARAMETERS) {
        None => Ok(if grid { &GRID_PARAMETERS } else { &USUAL_PARAMETERS }),
        Some(signature) if signature.parameters.contains(&"row") != grid => {
            Ok(&signature.parameters)
        }
        Some(signature) if grid => Err(format!(
            "--grid asks for all squares at once, so {signature} cannot take row and col; leave \
             them out, or leave out --grid"
        )),
        Some(signature) => Err(format!(
            "{signature} takes no square; list row and col too, or add --grid if it returns the \
             whole board"
        )),
    }
}

impl FromStr for Signature {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str = "write a name, or a name and its parameters: 'findProb(n, row, col, k)'";
        let (name, parameters) = match text.trim().split_once('(') {
            Some((name, list)) => (name, parameters(list.strip_suffix(')').ok_or(FORM)?)?),
            None => (text, USUAL_PARAMETERS.to_vec()),
        };
        let name = name.trim().replace("::", ".").replace('#', ".");
        let is_word = |part: &str| {
            !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || "_$?!".contains(c))
        };
        if !name.split('.').all(is_word) {
            return Err(FORM.to_owned());
        }
        Ok(Self { name, parameters })
    }
}

fn parameters(list: &str) -> Result<Vec<&'static str>, String> {
    const RULE: &str = "list k, row and col once each, and for the board n, or rows and cols, or \
                        nothing if the function is for one board; with --grid, leave out row and col";
    let known = |word: &str| match word.trim() {
        "column" => Ok("col"),
        word => (PARAMETERS.into_iter().find(|known| known.eq_ignore_ascii_case(word)))
            .ok_or_else(|| format!("{word:?} does not say what the parameter stands for; {RULE}")),
    };
    let parameters = list.split(',').map(known).collect::<Result<Vec<_>, _>>()?;
    if describe_a_case(&parameters) { Ok(parameters) } else { Err(RULE.to_owned()) }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.parameters == USUAL_PARAMETERS {
            return f.write_str(&self.name);
        }
        write!(f, "{}({})", self.name, self.parameters.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_names_and_orders() {
        for (text, shown) in [
            ("stay", "stay"),
            (" A::b ( N,K, row , column ) ", "A.b"),
            ("f(n,row,col,k)", "f(n, row, col, k)"),
            ("f(rows,cols,k,row,col)", "f(rows, cols, k, row, col)"),
            ("f(row,col,k)", "f(row, col, k)"),
        ] {
            let signature: Signature = text.parse().unwrap();
            assert_eq!(signature.to_string(), shown);
            assert_eq!(shown.parse(), Ok(signature));
        }
    }

    #[test]
    fn refuses_what_describes_no_case() {
        let lists = [
            "f()",
            "f(n,k,x,y)",
            "f(n,k,row,row)",
            "f(rows,k,row,col)",
            "f(n,row,col)",
            "f(n,k,row)",
        ];
        for text in ["", "a..b", "a b", "f(n,k,row,col", "(n,k,row,col)"].into_iter().chain(lists) {
            assert!(text.parse::<Signature>().is_err(), "{text}");
        }
    }
}
