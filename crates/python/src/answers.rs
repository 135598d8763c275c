//! The answer to one case or to a whole board, within the limits of `verify solve`.

use std::collections::btree_map::{BTreeMap, Entry};

use knight_board::{Case, Square, parse_whole};
use knight_judge::cases::Indexing;
use knight_judge::limits::Limits;
use knight_judge::parallel::Progress;
use knight_judge::wording::Interface;
use knight_machine::Cost;
use knight_verify::methods::{Form, Method, Solver};
use pyo3::prelude::*;

use crate::options::{named, positive};
use crate::{exception, worker};

/// The board, k, row and column, as the command takes them.
type Words = [String; 4];
/// The count of walks in base 16 for each class of starts, the class of each start row by row, and
/// the k of the denominator 8^k.
type Counts = (BTreeMap<usize, String>, Vec<Vec<usize>>, u64);

/// The chance as a count of walks in base 16, and the k of its denominator 8^k.
#[pyfunction]
pub(crate) fn exact(py: Python<'_>, words: Words) -> PyResult<(String, u64)> {
    let case = case(&words)?;
    if let Some(survives) = core_exact::is_sure_to_survive(case) {
        return Ok((u8::from(survives).to_string(), 0));
    }
    // Python holds the denominator in full, however small the count is.
    let denominator = Cost::new(0.0, case.moves() as f64 * 3.0 / 8.0);
    let instead = "use fewer moves, or knight_verify.digits";
    limits().admit("the exact answer", denominator, instead).map_err(exception)?;
    Ok((solve(py, case, Form::Hex)?, case.moves()))
}

/// The chances of every start. The start in `words` is not used.
#[pyfunction]
pub(crate) fn exact_board(py: Python<'_>, words: Words) -> PyResult<Counts> {
    let corner = case(&words)?;
    let (board, moves) = (corner.board(), corner.moves());
    worker::run(py, move |_| {
        let cost = core_exact::cost::all_starts(board, moves).beside(fractions(corner));
        limits().admit("the exact board", cost, "use a smaller board or fewer moves")?;
        let mut starts = core_exact::AllStarts::new(board, moves)?;
        starts.advance_to(moves)?;
        let mut counts = BTreeMap::new();
        let mut class_of = |start| {
            let (class, chance) = (starts.class(start)?, || starts.get(start));
            if let Entry::Vacant(entry) = counts.entry(class) {
                entry.insert(format!("{:x}", chance()?.walks()));
            }
            Some(class)
        };
        let row = |row| (0..board.cols()).map(|col| class_of(Square::new(row, col))).collect();
        let classes: Option<_> = (0..board.rows()).map(row).collect();
        Ok((counts, classes.expect("every start is on the board"), moves))
    })
}

/// What it takes to hand Python a fraction for each start on the board of `corner`.
fn fractions(corner: Case) -> Cost {
    let (board, moves) = (corner.board(), corner.moves() as f64);
    // Mirror images share a fraction, and so do the starts that are out of reach of an edge.
    let reach = |side: u64| (side.div_ceil(2) as f64).min(2.0 * moves + 1.0);
    let distinct = reach(board.rows()) * reach(board.cols());
    let bits = if core_exact::is_sure_to_survive(corner).is_some() { 0.0 } else { 3.0 * moves };
    let squares = board.area() as f64;
    Cost::new(squares * 1e-7 + distinct * 3e-6, squares * 64.0 + distinct * (400.0 + bits))
}

/// The result of the `fast` method, rounded to the range of f64.
#[pyfunction]
pub(crate) fn probability(py: Python<'_>, words: Words) -> PyResult<f64> {
    let case = case(&words)?;
    worker::run(py, move |_| {
        let instead = "use a smaller board or fewer moves";
        limits().admit("the float loop", Method::Fast.cost(case), instead)?;
        Ok(core_f64::fast::probability(case)?.to_f64())
    })
}

/// The chance to `count` significant digits.
#[pyfunction]
pub(crate) fn digits(py: Python<'_>, words: Words, count: &str) -> PyResult<String> {
    solve(py, case(&words)?, Form::Digits(named("digits", positive(count))?))
}

pub(crate) fn limits() -> Limits {
    Limits { interface: Interface::Python, ..Limits::default() }
}

fn solve(py: Python<'_>, case: Case, form: Form) -> PyResult<String> {
    worker::run(py, move |_| {
        let progress = &Progress::default();
        Solver { limits: limits(), indexing: Indexing::Zero, progress }.solve(case, form)
    })
}

fn case([board, moves, row, col]: &Words) -> PyResult<Case> {
    let [moves, row, col] = [("k", moves), ("row", row), ("col", col)]
        .map(|(name, text)| named(name, parse_whole(text)));
    Case::new(named("board", board.parse())?, moves?, Square::new(row?, col?))
        .map_err(|error| exception(error.into()))
}
