//! Reads keywords. `_arguments.py` has checked their types and written each as the command takes it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;

use knight_board::parse_whole;
use knight_judge::case_list::Request;
use knight_judge::cases::{Range, Sample, Selection, Size};
use knight_judge::claim::Precision;
use knight_judge::verdict::{Amount, MOST_PLACES, Tolerances};
use knight_judge::wording::Interface;
use knight_verify::settings::Settings;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The keywords that were given, and their values.
#[derive(FromPyObject)]
pub(crate) struct Options(BTreeMap<String, PathBuf>);

/// The keywords that choose cases. With none of them, a baseline's own cases are asked.
const SELECTING: [&str; 6] = ["boards", "moves", "sample", "seed", "all", "min_answer"];

impl Options {
    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(crate) fn get<T, E: Display>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> PyResult<Option<T>> {
        self.0.get(name).map(|text| named(name, parse(&text.to_string_lossy()))).transpose()
    }

    /// The settings for judging `name`.
    pub(crate) fn settings(&self, name: String) -> PyResult<Settings> {
        let mut settings = Settings::new(Interface::Python);
        settings.subject.name = name;
        settings.subject.rule.tolerances = self.tolerances()?;
        let precision = |name: &str| Precision::named(name).ok_or(r#"use "f64" or "f32""#);
        settings.subject.rule.precision = self.get("float", precision)?.unwrap_or_default();

        let listed = self.get("max_failures", parse_whole)?;
        settings.max_failures = listed.map(|count| usize::try_from(count).unwrap_or(usize::MAX));
        settings.strict = self.has("strict");
        settings.baseline = self.0.get("baseline").cloned();
        settings.slack = self.get("slack", str::parse)?;
        settings.save_baseline = self.0.get("save_baseline").cloned();
        settings.csv = self.0.get("csv").cloned();
        Ok(settings)
    }

    /// The cases to ask a function.
    pub(crate) fn request(&self) -> PyResult<Request> {
        let boards = self.get("boards", str::parse)?.unwrap_or_default();
        let range = Range { boards, moves: self.get("moves", str::parse)?.unwrap_or_default() };
        let (sample, min_answer) = (self.sample()?, self.get("min_answer", Amount::parse)?);
        Ok(Request {
            selection: Selection { range, sample, min_answer },
            is_default: !SELECTING.iter().any(|name| self.has(name)),
            grid: self.has("grid"),
            ..Request::default()
        })
    }

    fn sample(&self) -> PyResult<Option<Sample>> {
        let seed = |text: &str| text.parse().or_else(|_| parse_whole(text));
        match (self.has("all"), self.get("sample", positive)?, self.get("seed", seed)?) {
            (true, None, None) => Ok(None),
            (true, ..) => named("all", Err("every case is judged, so leave out sample and seed")),
            (false, count, seed) => Ok(Some(Sample {
                size: count.map_or(Size::Default, Size::Count),
                seed: seed.unwrap_or(0),
            })),
        }
    }

    fn tolerances(&self) -> PyResult<Tolerances> {
        let places = |least: u64| {
            move |text: &str| {
                let count = parse_whole(text).ok().filter(|it| (least..=MOST_PLACES).contains(it));
                count.ok_or(format!("use a number from {least} to {MOST_PLACES}"))
            }
        };
        Ok(Tolerances {
            rel: self.get("rel", Amount::parse_below_one)?,
            abs: self.get("abs", Amount::parse_below_one)?,
            ulps: self.get("ulps", Amount::parse)?,
            decimals: self.get("decimals", places(0))?,
            digits: self.get("digits", places(1))?,
        })
    }
}

pub(crate) fn positive(text: &str) -> Result<usize, String> {
    match parse_whole(text).map_err(|error| error.to_string())? {
        0 => Err("use at least 1".to_owned()),
        count => Ok(usize::try_from(count).unwrap_or(usize::MAX)),
    }
}

/// Turns an error into a `ValueError` that names the argument.
pub(crate) fn named<T>(name: &str, parsed: Result<T, impl Display>) -> PyResult<T> {
    parsed.map_err(|error| PyValueError::new_err(format!("{name}: {error}")))
}
