//! How the cases of a run were chosen.

use knight_board::Case;

use super::selection::Selection;

/// All that it takes to choose the same cases again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coverage {
    /// The range that the cases come from, if any, and how they were picked from it.
    pub selection: Option<Selection>,
    /// The cases that were asked, unless they are the whole range.
    pub cases: Vec<Case>,
    /// For each of `cases`, how many cases of the range it stands for. It is empty unless they are a
    /// sample that was drawn to stand for it.
    pub weights: Vec<f64>,
    /// Whether the cases were widened to whole boards.
    pub grid: bool,
}

impl Coverage {
    pub fn weight(&self, case: Case) -> f64 {
        let place = Some(&self.cases)
            .filter(|_| !self.weights.is_empty())
            .and_then(|it| it.binary_search(&case).ok());
        place.map_or(1.0, |at| self.weights[at])
    }

    /// Whether the cases are a sample with no weights, as a baseline of format 1 or 2 lists it.
    pub fn is_unweighted_sample(&self) -> bool {
        let is_sample =
            |it: &Selection| it.sample.is_some() && it.range.count() > self.cases.len() as f64;
        self.weights.is_empty() && self.selection.as_ref().is_some_and(is_sample)
    }
}
