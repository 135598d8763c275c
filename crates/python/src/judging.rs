//! Judges one function or several, and renders what was found.

use std::sync::Arc;
use std::time::Duration;

use knight_verify::Report;
use knight_verify::functions::Answers;
use pulldown_cmark::{Parser, html};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::asking::Questions;
use crate::{exception, worker};

/// A report or a comparison as text, JSON, HTML and SVG.
type Texts = (String, String, String, String);
/// The texts of a report, its notes, and the errors of its worst result and of each failure. Those
/// are in ULPs, relative and absolute.
pub(crate) type Rendered = (Texts, Vec<String>, Vec<[f64; 3]>);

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

pub(crate) fn render(report: &Report) -> Rendered {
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
