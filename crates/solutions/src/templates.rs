//! Filling in the templates of a language, which are written in Jinja.

use std::sync::LazyLock;

use minijinja::{Environment, ErrorKind, UndefinedBehavior, Value};
use regex_lite::Regex;

use super::error::Error;

static ENGINE: LazyLock<Environment> = LazyLock::new(|| {
    let mut engine = Environment::new();
    engine.set_undefined_behavior(UndefinedBehavior::Strict);
    engine.add_test("matching", matching);
    engine.add_filter("capture", capture);
    engine.add_filter("replace_all", replace_all);
    engine
});

/// Fills in `template`. The values are never read as templates themselves.
pub(crate) fn render(template: &str, variables: &Value) -> Result<String, Error> {
    ENGINE.render_str(template, variables.clone()).map_err(|error| Error::Driver(error.to_string()))
}

fn regex(pattern: &str) -> Result<Regex, minijinja::Error> {
    Regex::new(pattern)
        .map_err(|error| minijinja::Error::new(ErrorKind::InvalidOperation, error.to_string()))
}

fn matching(text: &str, pattern: &str) -> Result<bool, minijinja::Error> {
    Ok(regex(pattern)?.is_match(text))
}

/// The first group of the first match, or nothing.
fn capture(text: &str, pattern: &str) -> Result<String, minijinja::Error> {
    let group = regex(pattern)?.captures(text).and_then(|groups| groups.get(1));
    Ok(group.map_or("", |group| group.as_str()).to_owned())
}

fn replace_all(text: &str, pattern: &str, with: &str) -> Result<String, minijinja::Error> {
    Ok(regex(pattern)?.replace_all(text, with).into_owned())
}
