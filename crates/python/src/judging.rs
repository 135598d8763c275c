//! Judges a function, several functions or an array, and renders what was found.

use std::io::Read;
use std::iter;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use knight_board::parse_whole;
use knight_judge::claim::Precision;
use knight_judge::parallel::Progress;
use knight_judge::yardstick::Effort;
use knight_machine::Cost;
use knight_sources::files::{self, CheckOptions, Input, Layout};
use knight_verify::Report;
use knight_verify::run::{Answers, Run};
use pulldown_cmark::{Parser, html};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyList;

use crate::answers::limits;
use crate::asking::Questions;
use crate::options::Options;
use crate::{exception, worker};

/// A report or a comparison as text, JSON, HTML and SVG.
type Texts = (String, String, String, String);
/// The texts of a report, its notes, and the errors of its worst result and of each failure. Those
/// are in ULPs, relative and absolute.
type Rendered = (Texts, Vec<String>, Vec<[f64; 3]>);

/// What reports call an array, as in `array[30, 6, 4]`.
const ARRAY: &str = "array";

#[pyfunction]
pub(crate) fn judge(questions: &Questions, answers: &Bound<'_, PyList>) -> PyResult<Rendered> {
    let (run, list) = (Arc::clone(&questions.run), Arc::clone(&questions.list));
    let claims = questions.claims(answers)?;
    let judged =
        worker::run(answers.py(), move |stop| run.judge_claims(&list, claims, Some(stop)))?;
    Ok(render(&questions.run.finish(judged).map_err(exception)?))
}

/// Takes the name, the answers and the nanoseconds of each function. Beside the comparison, it
/// gives the name and the report of each, best first.
#[pyfunction]
pub(crate) fn compare(
    py: Python<'_>,
    questions: &Questions,
    answered: Vec<(String, Bound<'_, PyList>, u64)>,
) -> PyResult<(Texts, Vec<(String, Rendered)>)> {
    let read = |(name, answers, nanoseconds)| {
        let elapsed = Duration::from_nanos(nanoseconds);
        Ok(Answers { name, claims: questions.claims(&answers)?, elapsed })
    };
    let answers = answered.into_iter().map(read).collect::<PyResult<_>>()?;
    let (run, list) = (Arc::clone(&questions.run), Arc::clone(&questions.list));
    let found = worker::run(py, move |stop| run.compare(&list, answers, Some(stop)))?;
    let reports = found.reports().map(|(name, report)| (name.to_owned(), render(report))).collect();
    Ok((
        (found.to_string(), found.to_json(), to_html(&found.to_markdown()), found.to_svg()),
        reports,
    ))
}

/// Judges a `memoryview` as `verify check` judges the same array in a `.npy` file. `dtype` is the
/// type of its cells as NumPy writes it, such as `<f8`.
#[pyfunction]
pub(crate) fn judge_array(
    view: &Bound<'_, PyAny>,
    dtype: &str,
    options: Options,
) -> PyResult<Rendered> {
    let mut settings = options.settings("the array".to_owned())?;
    settings.effort = Effort::Quick;
    if !options.has("float") && dtype.ends_with("f4") {
        settings.subject.rule.precision = Precision::F32;
    }
    let check = CheckOptions {
        layout: Layout { columns: options.get("columns", str::parse)?, ..Layout::default() },
        grid: options.get("grid", parse_whole)?,
        ..CheckOptions::default()
    };
    let run = Arc::new(Run::new(settings).map_err(exception)?);
    let size = Cost::new(0.0, view.getattr("nbytes")?.extract()?);
    limits().admit("the array", size, "judge a part of it").map_err(exception)?;
    let header = npy_header(dtype, &view.getattr("shape")?.repr()?.to_cow()?);
    let cells: PyBackedBytes = view.call_method0("tobytes")?.extract()?;
    let judging = Arc::clone(&run);
    let judged = worker::run(view.py(), move |_| {
        let input = Input::new(Path::new(ARRAY), header.as_slice().chain(&cells[..]), None);
        judging.judge(None, &Progress::default(), |judge| {
            files::check(iter::once(input), &check, judge)
        })
    })?;
    Ok(render(&run.finish(judged).map_err(exception)?))
}

/// The start of a `.npy` file of version 1, for cells in C order. `shape` is a Python tuple.
fn npy_header(dtype: &str, shape: &str) -> Vec<u8> {
    let fields = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {shape}}}\n");
    [b"\x93NUMPY\x01\x00", &(fields.len() as u16).to_le_bytes()[..], fields.as_bytes()].concat()
}

fn render(report: &Report) -> Rendered {
    let texts =
        (report.to_string(), report.to_json(), to_html(&report.to_markdown()), report.to_svg());
    let findings = report.worst().into_iter().chain(report.failures());
    (texts, report.notes(), findings.map(|it| [it.ulps(), it.rel(), it.abs()]).collect())
}

fn to_html(markdown: &str) -> String {
    let mut page = String::new();
    html::push_html(&mut page, Parser::new_ext(markdown, pulldown_cmark::Options::ENABLE_TABLES));
    page
}
