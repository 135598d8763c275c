//! A regular expression in a manifest.

use std::ops::Deref;

use regex_lite::Regex;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Pattern(Regex);

impl Pattern {
    /// The first group of the first match; empty if that group took no part in it.
    pub(super) fn capture<'a>(&self, text: &'a str) -> Option<&'a str> {
        Some(self.captures(text)?.get(1).map_or("", |group| group.as_str()))
    }
}

impl TryFrom<String> for Pattern {
    type Error = regex_lite::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Regex::new(&text).map(Self)
    }
}

impl Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}
