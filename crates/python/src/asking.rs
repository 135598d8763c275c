//! Hands Python the cases to ask, and makes claims of the answers that it collects.
//!
//! The loop that calls the user's function is in `_functions.py`, because no Python code may run
//! beneath a Rust frame. At exit, Python before 3.14 ends a daemon thread by unwinding its stack,
//! and that aborts the process if it reaches Rust.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use knight_board::Case;
use knight_judge::case_list::CaseList;
use knight_judge::claim::{Answer, Claim, Fault, FaultKind, Number};
use knight_verify::functions;
use knight_verify::run::Run;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList, PyString};

use crate::options::Options;
use crate::{exception, worker};

/// A run, and its cases in ascending order.
#[pyclass(frozen, module = "knight_verify._native")]
pub(crate) struct Questions {
    pub(crate) run: Arc<Run>,
    pub(crate) list: Arc<CaseList>,
    grid: bool,
}

#[pymethods]
impl Questions {
    /// The cases for the function called `name`, or with `None` for a comparison.
    #[new]
    fn new(py: Python<'_>, name: Option<String>, options: Options) -> PyResult<Self> {
        let request = options.request()?;
        let settings = options.settings(name.unwrap_or_default())?;
        let run = Arc::new(Run::new(settings).map_err(exception)?);
        let (choosing, grid) = (Arc::clone(&run), request.grid);
        let list = worker::run(py, move |_| choosing.cases(request))?;
        Ok(Self { run, list, grid })
    }

    /// The first board that is not square.
    fn rectangle(&self) -> Option<String> {
        let mut boards = self.list.cases.iter().map(|case| case.board());
        boards.find(|board| !board.is_square()).map(|board| board.to_string())
    }
}

/// What one function has answered so far, and what it is to be asked next.
#[pyclass(module = "knight_verify._native")]
pub(crate) struct Answers(pub(crate) functions::FunctionAnswers);

#[pymethods]
impl Answers {
    #[new]
    fn new(name: String, questions: &Questions) -> Self {
        Self(functions::FunctionAnswers::new(name, &questions.list, questions.grid))
    }

    /// The rows, columns, k, row and column of up to `count` wanted cases, from the index `first` on.
    fn wanted(&self, first: usize, count: usize) -> Vec<(u64, u64, u64, u64, u64)> {
        let numbers = |case: &Case| {
            let (board, start) = (case.board(), case.start());
            (board.rows(), board.cols(), case.moves(), start.row(), start.col())
        };
        self.0.wanted.iter().skip(first).take(count).map(numbers).collect()
    }

    /// Takes one answer for each wanted case. Other cases may be wanted after that.
    fn add(
        &mut self,
        questions: &Questions,
        given: &Bound<'_, PyList>,
        nanoseconds: u64,
    ) -> PyResult<()> {
        if given.len() != self.0.wanted.len() {
            return Err(PyValueError::new_err("each case needs exactly one answer"));
        }
        let claim = |(&case, given)| Ok(Claim { case, answer: answer(&given)?, origin: None });
        let claims = self.0.wanted.iter().zip(given).map(claim).collect::<PyResult<_>>()?;
        let (run, list) = (Arc::clone(&questions.run), Arc::clone(&questions.list));
        let (answers, elapsed) = (mem::take(&mut self.0), Duration::from_nanos(nanoseconds));
        self.0 = worker::run(given.py(), move |_| run.take(&list, answers, claims, elapsed))?;
        Ok(())
    }
}

/// Reads an `Answer` of `_values.py`: a float, the text of a number, or a `BadOutput`.
fn answer(given: &Bound<'_, PyAny>) -> PyResult<Answer> {
    if let Ok(float) = given.cast::<PyFloat>() {
        return Ok(Answer::Number { value: Number::Float(float.value()), text: None });
    }
    if !given.is_instance_of::<PyString>() {
        let (detail,) = given.extract()?;
        return Ok(bad_output(detail));
    }
    let text: String = given.extract()?;
    Ok(match Number::parse(&text) {
        Ok(value) => Answer::Number { value, text: Some(text.into()) },
        Err(error) => bad_output(format!("returned a value that {error}")),
    })
}

fn bad_output(detail: String) -> Answer {
    Answer::Fault(Box::new(Fault { kind: FaultKind::BadOutput, detail, stderr: String::new() }))
}
