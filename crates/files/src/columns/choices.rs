//! What the user is told when more than one column could be the one to judge.

use super::map::{ColumnError, ColumnMap};
use super::names::{Role, is_unnamed};
use crate::error::excerpt;

/// The most columns that a message names.
const MOST_CHOICES: usize = 4;

impl ColumnMap {
    /// The error that gives the `--columns` for the value column and for each of its `rivals`.
    pub(crate) fn ambiguity(&self, rivals: impl IntoIterator<Item = usize>) -> ColumnError {
        let places: Vec<usize> = self.value.into_iter().chain(rivals).take(MOST_CHOICES).collect();
        // The rows of a Markdown table start and end with an empty field, as its header does.
        let listed = if self.names()[0].is_empty() { self.names().len() } else { self.width() };
        let width = places.iter().map(|place| place + 1).fold(listed, usize::max);
        let choice = |&chosen: &usize| {
            let word = |place: usize| match Role::named(&self.names()[place]) {
                _ if place == chosen => "value",
                Some(role) if role.is_of_case() => role.name(),
                _ => "_",
            };
            let list: Vec<&str> = (0..width).map(word).collect();
            format!("{}, add --columns {}", self.describe(chosen), list.join(","))
        };
        let choices: Vec<String> = places.iter().map(choice).collect();
        ColumnError::Results { choices: choices.join(" or to judge ") }
    }

    /// The note that says which column is judged, where one of the `others` might have been meant.
    pub(super) fn note(&self, others: &[usize]) -> Option<String> {
        let Some(value) = self.value else {
            let is_value = |name: &String| Role::named(name).is_some_and(|role| !role.is_of_case());
            let note = "its values are not judged here; `verify check` judges them";
            return self.names().iter().any(is_value).then(|| note.to_owned());
        };
        let mut names: Vec<String> = others.iter().map(|&place| self.describe(place)).collect();
        if names.len() > MOST_CHOICES {
            names.splice(MOST_CHOICES.., [format!("{} more", others.len() - MOST_CHOICES)]);
        }
        let (value, verb) = (self.describe(value), if names.len() == 1 { "is" } else { "are" });
        (!names.is_empty()).then(|| {
            format!("{value} is judged, and {} {verb} not; --columns chooses", names.join(", "))
        })
    }

    fn describe(&self, place: usize) -> String {
        match &self.names()[place] {
            name if is_unnamed(name) => format!("column {}", place + 1),
            name => format!("{:?}", excerpt(name)),
        }
    }
}
