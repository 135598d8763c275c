//! The answer to one case, within the limits of `verify solve`.

use knight_board::{Case, Square, parse_whole};
use knight_judge::cases::Indexing;
use knight_judge::limits::Limits;
use knight_judge::parallel::Progress;
use knight_judge::wording::Interface;
use knight_sources::methods::{Form, Method, Solver};
use pyo3::prelude::*;

use crate::options::{named, positive};
use crate::{exception, worker};

/// The board, k, row and column, as the command takes them.
type Words = [String; 4];

/// The chance as a count of walks in base 16, and the k of its denominator 8^k.
#[pyfunction]
pub(crate) fn exact(py: Python<'_>, words: Words) -> PyResult<(String, u64)> {
    let case = case(&words)?;
    if let Some(survives) = core_exact::is_sure_to_survive(case) {
        return Ok((u8::from(survives).to_string(), 0));
    }
    // Python holds the denominator in full, however small the count is.
    let denominator = knight_machine::Cost::new(0.0, case.moves() as f64 * 3.0 / 8.0);
    let instead = "use fewer moves, or knight_verify.digits";
    limits().admit("the exact answer", denominator, instead).map_err(exception)?;
    Ok((solve(py, case, Form::Hex)?, case.moves()))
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
