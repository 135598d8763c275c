//! What to tell somebody whose file lacks the function that was asked for.
//!
//! The names of the functions and of their parameters give some guesses. A guess is suggested only
//! after it has answered a few cases correctly.

use knight_board::{Board, Case, Square};
use knight_judge::cases::Indexing;
use knight_judge::wording::shell;
use knight_programs::{InputFormat, Reply};

use super::builder::SolutionBuilder;
use super::function::{Function, normal_form};
use super::signature::{Signature, USUAL_PARAMETERS, describe_a_case};

/// How many guesses are tried. Each may cost a run of the compiler.
const TRIED: usize = 4;

/// The k, row and column of each case that a guess is asked, on a board with 8 columns.
const TRIALS: [(u64, u64, u64); 4] = [(1, 0, 0), (2, 0, 4), (3, 1, 2), (1, 4, 6)];

/// The error that an online judge allows. A trial only has to tell which function is meant.
const TRIAL_TOLERANCE: f64 = 1e-5;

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

const HOW_TO_JUDGE_A_BOARD: &str = "If a function returns the whole board, give --function its \
    name and, in parentheses, the order in which it takes n and k. If its own main prints the board, \
    give --input the line that main reads, such as \"{n} {k}\".";
const HOW_TO_JUDGE_MAIN: &str = "To judge its own main, give --input the line that main reads, with \
    {n}, {k}, {row} and {col} for the numbers. Add --each if main reads only one case.";
const HOW_TO_JUDGE_A_FUNCTION: &str = "If a function returns the chance, give --function its name \
    and, in parentheses, the order in which it takes n, k, row and col.";

/// Lines that list the file's functions and say how to judge it, and a short hint for a table.
pub(super) fn advice(builder: &mut SolutionBuilder) -> (String, Option<String>) {
    let functions = builder.functions.clone();
    let tried = if builder.grid { 0 } else { TRIED };
    let option = guesses(&functions).iter().take(tried).find_map(|guess| try_guess(builder, guess));
    let mut lines = vec![String::new()];
    if !functions.is_empty() {
        lines.push("Its functions are:".to_owned());
        lines.extend(functions.iter().take(LISTED).map(|function| format!("  {function}")));
        lines.extend((functions.len() > LISTED).then(|| "  and more".to_owned()));
    }
    if let Some(option) = option {
        lines.push(format!("This one answered a few small cases correctly: {option}"));
        return (lines.join("\n"), Some(format!("try {option}")));
    }
    if builder.grid {
        lines.push(HOW_TO_JUDGE_A_BOARD.to_owned());
        return (lines.join("\n"), None);
    }
    lines.extend(builder.has_main().then(|| HOW_TO_JUDGE_MAIN.to_owned()));
    lines.extend((!functions.is_empty()).then(|| HOW_TO_JUDGE_A_FUNCTION.to_owned()));
    (lines.join("\n"), builder.has_main().then(|| "--input would run its own main".to_owned()))
}

/// The options that make the function of `guess` answer every one of `TRIALS` correctly.
fn try_guess(builder: &mut SolutionBuilder, guess: &Signature) -> Option<String> {
    let solution = builder.build_function(Some(guess), false).ok()?;
    let takes = |name| guess.parameters.contains(&name);
    let board = Board::new(if takes("rows") { 5 } else { 8 }, 8).ok()?;
    let cases = TRIALS.map(|(moves, row, col)| Case::new(board, moves, Square::new(row, col)).ok());
    let cases: Vec<Case> = cases.into_iter().collect::<Option<_>>()?;
    let is_right = |case: &Case, reply: &Reply| {
        let Reply::Answer { value, .. } = reply else { return None };
        let answer = value.meant(64).enclosure(64)?.lower().to_f64();
        let chance = core_f64::fast::probability(*case).ok()?.to_f64();
        Some(!value.is_negative() && (answer - chance).abs() <= TRIAL_TOLERANCE)
    };
    let passes = |indexing: &Indexing| {
        let program = solution.program(InputFormat { indexing: *indexing, ..Default::default() });
        program.answer(&cases, &[], &|| ()).is_ok_and(|all| {
            cases.iter().zip(&all.replies).all(|(case, reply)| is_right(case, reply) == Some(true))
        })
    };
    let indexing = [Indexing::Zero, Indexing::One].into_iter().find(passes)?;
    let call = format!("{}({})", guess.name, guess.parameters.join(", "));
    let boards = if takes("n") || takes("rows") { "" } else { " --boards 8" };
    let one_based = if indexing == Indexing::One { " --one-based" } else { "" };
    Some(format!("--function {}{boards}{one_based}", shell(&call)))
}

/// The signatures that `functions` might have, likeliest first.
fn guesses(functions: &[Function]) -> Vec<Signature> {
    let mut ranked = Vec::new();
    for function in functions {
        let name = normal_form(&function.name);
        let sounds_right = ["prob", "knight", "chance"].iter().any(|word| name.contains(word));
        let mut roles: Vec<_> = function.required().map(role).collect();
        // In `f(m, n, ...)`, `m` counts the rows, so `n` counts the columns.
        if roles.contains(&"rows") {
            roles.iter_mut().filter(|role| **role == "n").for_each(|role| *role = "cols");
        }
        let is_recognised = roles.contains(&"row") && describe_a_case(&roles);
        let orders = match roles.len() {
            _ if is_recognised => vec![roles],
            _ if function.takes(4) => vec![USUAL_PARAMETERS.to_vec(), vec!["n", "row", "col", "k"]],
            3 => vec![vec!["row", "col", "k"], vec!["k", "row", "col"]],
            _ => Vec::new(),
        };
        let rank = (function.precedence(), !sounds_right, !is_recognised);
        let signature = |parameters| Signature { name: function.path.clone(), parameters };
        ranked.extend(orders.into_iter().map(|order| (rank, signature(order))));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, signature)| signature).collect()
}

/// What a parameter of this name stands for, or nothing.
fn role(name: &str) -> &'static str {
    let name = normal_form(name).replace("start", "");
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit());
    SYNONYMS.iter().find(|(_, names)| names.contains(&name)).map_or("", |(role, _)| role)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_guess_follows_the_names_of_the_parameters() {
        for (line, expected) in [
            ("S.findProb(N, start_x, start_y, steps)", "S.findProb(n, row, col, k)"),
            ("findProb(x0, y0, K, memo?)", "findProb(row, col, k)"),
            ("chance(m, n, k, r, c)", "chance(rows, cols, k, row, col)"),
            ("prob(a, b, c, d)", "prob(n, k, row, col)"),
        ] {
            let lines = ["inside(x, y)", "dfs(x, y, k)", line];
            let functions = lines.map(|line| Function::from_listing(line).unwrap());
            assert_eq!(guesses(&functions)[0], expected.parse().unwrap());
        }
    }
}
