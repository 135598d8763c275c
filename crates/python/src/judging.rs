//! Judges one function or several, and renders what was found when Python asks for it.

use std::mem;
use std::sync::Arc;

use knight_verify::Report;
use pulldown_cmark::{Options, Parser, html};
use pyo3::prelude::*;

use crate::asking::{Answers, Questions};
use crate::{exception, worker};

/// Renders a report or a comparison as `text`, `json`, `html` or `svg`.
#[pyclass(frozen, module = "knight_verify._native")]
pub(crate) struct Renderer(Box<dyn Fn(&str) -> String + Send + Sync>);

#[pymethods]
impl Renderer {
    fn render(&self, form: &str) -> String {
        self.0(form)
    }
}

/// The [`Renderer`] of a report or a comparison, and whether that passed.
macro_rules! renderer {
    ($found:expr) => {{
        let (passed, found) = ($found.passed(), $found.clone());
        let render = move |form: &str| match form {
            "json" => found.to_json(),
            "html" => to_html(&found.to_markdown()),
            "svg" => found.to_svg(),
            _ => found.to_string(),
        };
        (Renderer(Box::new(render)), passed)
    }};
}

type Found = (Renderer, bool);
/// A report, its notes, and the errors of its worst result and of each failure. Those errors are in
/// ULPs, relative and absolute.
pub(crate) type Rendered = (Found, Vec<String>, Vec<[f64; 3]>);

#[pyfunction]
pub(crate) fn judge(
    py: Python<'_>,
    questions: &Questions,
    answers: &mut Answers,
) -> PyResult<Rendered> {
    let (run, list) = (Arc::clone(&questions.run), Arc::clone(&questions.list));
    let answers = mem::take(&mut answers.0);
    let judged = worker::run(py, move |stop| run.judge_answers(&list, answers, Some(stop)))?;
    Ok(render(&questions.run.finish(judged).map_err(exception)?))
}

/// Gives the comparison, and the name and the report of each function, best first.
#[pyfunction]
pub(crate) fn compare(
    py: Python<'_>,
    questions: &Questions,
    answered: Vec<PyRefMut<'_, Answers>>,
) -> PyResult<(Found, Vec<(String, Rendered)>)> {
    let answers = answered.into_iter().map(|mut answers| mem::take(&mut answers.0)).collect();
    let (run, list) = (Arc::clone(&questions.run), Arc::clone(&questions.list));
    let found = worker::run(py, move |stop| run.compare(&list, answers, Some(stop)))?;
    let reports = found.reports().map(|(name, report)| (name.to_owned(), render(report))).collect();
    Ok((renderer!(found), reports))
}

pub(crate) fn render(report: &Report) -> Rendered {
    let findings = report.worst().into_iter().chain(report.failures());
    (
        renderer!(report),
        report.notes(),
        findings.map(|it| [it.ulps(), it.rel(), it.abs()]).collect(),
    )
}

fn to_html(markdown: &str) -> String {
    let mut page = String::new();
    html::push_html(&mut page, Parser::new_ext(markdown, Options::ENABLE_TABLES));
    page
}
