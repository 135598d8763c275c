//! What to tell somebody whose file lacks the function that was asked for.
//!
//! The guesses here only fill in an option for the user to read. No verdict rests on them.

use knight_judge::report::escape::shell;

use super::function::{Function, fold};
use super::signature::{BoardShape, Signature, USUAL_PARAMETERS};

/// How many functions are listed.
const LISTED: usize = 12;

/// For each parameter of a signature, the names that people give it.
const SYNONYMS: [(&str, &[&str]); 6] = [
    ("n", &["n", "size", "side", "board", "boardsize", "dim", "dimension"]),
    ("rows", &["rows", "m", "h", "height", "nrows", "numrows"]),
    ("cols", &["cols", "columns", "w", "width", "ncols", "numcols"]),
    ("k", &["k", "step", "steps", "move", "moves", "nummoves", "numsteps", "movesleft", "turns"]),
    ("row", &["row", "r", "x", "i", "sr", "sx"]),
    ("col", &["col", "column", "c", "y", "j", "sc", "sy"]),
];

/// Lines that list `functions` and give the `option` to use.
pub(super) fn advice(functions: &[Function], option: Option<&str>, has_main: bool) -> String {
    let mut lines = vec![String::new()];
    if !functions.is_empty() {
        lines.push("Its functions are:".to_owned());
        lines.extend(functions.iter().take(LISTED).map(|function| format!("  {function}")));
        lines.extend((functions.len() > LISTED).then(|| "  and more".to_owned()));
        lines.push(option.map_or(
            "--function 'NAME(n, k, row, col)' judges one that takes a case as numbers.".into(),
            |option| format!("Say which to judge and what it takes: {option}"),
        ));
    }
    if has_main {
        let option = "--each --input '{n} {k} {row} {col}'";
        lines.push(format!("If its own main reads a case, say how: {option}"));
    }
    lines.join("\n")
}

/// The option that picks the likeliest of `functions`. `named` have the name that was asked for.
pub(super) fn option(functions: &[Function], named: &[&Function]) -> Option<String> {
    let ranked = functions.iter().filter_map(|function| {
        let name = fold(&function.name);
        let sounds_right = ["prob", "knight", "chance"].iter().any(|word| name.contains(word));
        let (is_recognised, signature) = guess(function)?;
        Some(((named.contains(&function), sounds_right, is_recognised), signature))
    });
    let (_, signature) = ranked.rev().max_by_key(|(rank, _)| *rank)?;
    let boards = if signature.board_shape() == BoardShape::Fixed { " --boards 8" } else { "" };
    let call = format!("{}({})", signature.name, signature.parameters.join(", "));
    Some(format!("--function {}{boards}", shell(&call)))
}

/// A signature for `function`, and whether the names of its parameters bear it out.
fn guess(function: &Function) -> Option<(bool, Signature)> {
    let mut roles: Vec<_> = function.required().map(role).collect();
    // Beside `m`, `n` is the number of columns.
    if roles.contains(&"rows") {
        roles.iter_mut().filter(|role| **role == "n").for_each(|role| *role = "cols");
    }
    let is_recognised = BoardShape::of(&roles).is_some();
    let parameters = match roles.len() {
        _ if is_recognised => roles,
        _ if function.takes(4) => USUAL_PARAMETERS.to_vec(),
        3 => vec!["row", "col", "k"],
        _ => return None,
    };
    Some((is_recognised, Signature { name: function.path.clone(), parameters }))
}

/// What a parameter of this name stands for, or nothing.
fn role(name: &str) -> &'static str {
    let name = fold(name).replace("start", "");
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit());
    SYNONYMS.iter().find(|(_, names)| names.contains(&name)).map_or("", |(role, _)| role)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_option_follows_the_names_of_the_parameters() {
        for (line, expected) in [
            ("S.findProb(N, start_x, start_y, steps)", "'S.findProb(n, row, col, k)'"),
            ("findProb(x0, y0, K, memo?)", "'findProb(row, col, k)' --boards 8"),
            ("chance(m, n, k, r, c)", "'chance(rows, cols, k, row, col)'"),
            ("prob(a, b, c, d)", "'prob(n, k, row, col)'"),
        ] {
            let lines = ["inside(x, y)", "dfs(x, y, k)", line];
            let functions = lines.map(|line| Function::from_listing(line).unwrap());
            assert_eq!(option(&functions, &[]), Some(format!("--function {expected}")));
        }
    }
}
