//! Calls the user's function, and makes claims of what it returns.

use knight_board::{Board, Case};
use knight_judge::cases::{Indexing, sides};
use knight_judge::claim::{Answer, Claim, Fault, FaultKind, Number};
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList};

/// A function that is written in C never looks for signals, so we do after this many cases.
const SIGNAL_CHECK_CASES: usize = 64;

/// The class `Function` of `_functions.py`.
#[derive(FromPyObject)]
pub(crate) struct Function<'py> {
    pub(crate) name: String,
    call: Bound<'py, PyAny>,
    /// Whether it takes `rows, cols` in place of `n`.
    takes_sides: bool,
    read_number: Bound<'py, PyAny>,
    read_board: Bound<'py, PyAny>,
}

impl<'py> Function<'py> {
    /// One claim for each of the sorted `cases`. With `grid`, they hold every start of each board
    /// and k, and the function returns a whole board at a time.
    pub(crate) fn ask(&self, cases: &[Case], grid: bool) -> PyResult<Vec<Claim>> {
        if let Some(case) = cases.iter().find(|case| !self.takes_sides && !case.board().is_square())
        {
            let start = if grid { "" } else { ", row, col" };
            return Err(PyValueError::new_err(format!(
                "a function of n cannot be asked about board {}; use square boards, or a function of (rows, cols, k{start})",
                case.board()
            )));
        }
        let (py, mut claims) = (self.call.py(), Vec::with_capacity(cases.len()));
        if grid {
            for layer in cases.chunk_by(|a, b| (a.board(), a.moves()) == (b.board(), b.moves())) {
                let place = || format!("{}, k = {}", sides(layer[0].board()), layer[0].moves());
                self.ask_board(layer, &mut claims).map_err(|error| self.locate(error, &place()))?;
                py.check_signals()?;
            }
            return Ok(claims);
        }
        for batch in cases.chunks(SIGNAL_CHECK_CASES) {
            for &case in batch {
                let answer = self.ask_case(case);
                let answer =
                    answer.map_err(|error| self.locate(error, &Indexing::Zero.describe(case)))?;
                claims.push(Claim { case, answer, origin: None });
            }
            py.check_signals()?;
        }
        Ok(claims)
    }

    fn ask_case(&self, case: Case) -> PyResult<Answer> {
        let (board, k, start) = (case.board(), case.moves(), case.start());
        self.answer(&match self.takes_sides {
            true => self.call.call1((board.rows(), board.cols(), k, start.row(), start.col()))?,
            false => self.call.call1((board.rows(), k, start.row(), start.col()))?,
        })
    }

    fn ask_board(&self, layer: &[Case], claims: &mut Vec<Claim>) -> PyResult<()> {
        let (board, k): (Board, _) = (layer[0].board(), layer[0].moves());
        let returned = match self.takes_sides {
            true => self.call.call1((board.rows(), board.cols(), k))?,
            false => self.call.call1((board.rows(), k))?,
        };
        let cells = self.read_board.call1((returned, board.rows(), board.cols()))?;
        for &case in layer {
            let at = case.start().row() * board.cols() + case.start().col();
            let answer = match cells.cast::<PyList>() {
                Ok(cells) => self.answer(&cells.get_item(at as usize)?)?,
                Err(_) => bad_output(cells.extract()?),
            };
            claims.push(Claim { case, answer, origin: None });
        }
        Ok(())
    }

    fn answer(&self, returned: &Bound<'py, PyAny>) -> PyResult<Answer> {
        let float = |float| Answer::Number { value: Number::Float(float), text: None };
        if let Ok(returned) = returned.cast::<PyFloat>() {
            return Ok(float(returned.value()));
        }
        let number = self.read_number.call1((returned,))?;
        if number.is_none() {
            let type_name = returned.get_type().name()?;
            return Ok(bad_output(format!(
                "returned a value of type {type_name}, which is not a number"
            )));
        }
        if let Ok(number) = number.cast::<PyFloat>() {
            return Ok(float(number.value()));
        }
        let text: String = number.extract()?;
        Ok(match Number::parse(&text) {
            Ok(value) => Answer::Number { value, text: Some(text.into()) },
            Err(error) => bad_output(format!("returned a value that {error}")),
        })
    }

    /// Adds the case to the user's exception. Python before 3.11 has no notes, so there it is printed.
    fn locate(&self, error: PyErr, place: &str) -> PyErr {
        let (py, note) = (self.call.py(), format!("{} was called on {place}", self.name));
        if error.is_instance_of::<PyException>(py)
            && error.value(py).call_method1("add_note", (&note,)).is_err()
        {
            let stderr = py.import("sys").and_then(|sys| sys.getattr("stderr"));
            let _ = stderr.and_then(|stderr| stderr.call_method1("write", (note + "\n",)));
        }
        error
    }
}

fn bad_output(detail: String) -> Answer {
    Answer::Fault(Box::new(Fault { kind: FaultKind::BadOutput, detail, stderr: String::new() }))
}
