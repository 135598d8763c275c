//! A table with one row for each implementation, for a comparison and for a folder of solutions.

use knight_judge::verdict::{estimate, figure};

use super::Implementation;
use crate::markdown;
use crate::{escape, phrases};

/// Gives the text of a cell, not yet escaped.
type Cell = fn(&Implementation) -> Option<String>;

#[derive(Clone, Copy)]
pub(crate) struct Column {
    pub(crate) title: &'static str,
    /// Numbers are aligned on the right.
    pub(crate) is_number: bool,
    pub(crate) cell: Cell,
}

impl Column {
    pub(crate) const fn text(title: &'static str, cell: Cell) -> Self {
        Self { title, is_number: false, cell }
    }

    pub(crate) const fn number(title: &'static str, cell: Cell) -> Self {
        Self { title, is_number: true, cell }
    }
}

pub(crate) const NAME: Column = Column::text("", |one| Some(one.name.clone()));
pub(crate) const VERDICT: Column =
    Column::text("Verdict", |one| Some(one.outcome.name().to_uppercase()));
pub(crate) const RMS: Column = Column::text("RMS", |one| Some(estimate(one.rms?, one.uncertainty)));
pub(super) const RELATIVE: Column =
    Column::number("Relative", |one| Some(figure(one.relative?).to_string()));
pub(super) const WORST: Column =
    Column::number("Worst", |one| Some(figure(one.worst?.0).to_string()));
pub(super) const WORST_CASE: Column = Column::text("at n k row col", |one| {
    Some(one.indexing.arguments(one.worst.filter(|(ulps, _)| *ulps > 0.0)?.1))
});
pub(super) const ROUNDED: Column = Column::number("Correctly rounded", |one| {
    one.worst.map(|_| phrases::percent(one.correctly_rounded as f64 / one.cases.count() as f64))
});
pub(crate) const TIME: Column =
    Column::number("Time", |one| Some(format!("{:.2} s", one.elapsed?.as_secs_f64())));

pub(crate) struct Columns(pub(crate) &'static [Column]);

impl Columns {
    pub(crate) fn titles(&self) -> Vec<String> {
        self.0.iter().map(|column| column.title.to_owned()).collect()
    }

    pub(crate) fn cells(&self, one: &Implementation) -> Vec<String> {
        self.0.iter().map(|column| (column.cell)(one).unwrap_or_default()).collect()
    }

    /// One line of text, without the line break.
    pub(crate) fn line(&self, cells: &[String], widths: &[usize]) -> String {
        let cell = |((cell, &width), column): ((&String, &usize), &Column)| match column.is_number {
            true => format!("{:>width$}", escape::line(cell)),
            false => format!("{:width$}", escape::line(cell)),
        };
        let cells: Vec<String> = cells.iter().zip(widths).zip(self.0).map(cell).collect();
        cells.join("  ").trim_end().to_owned()
    }

    /// The lines of Markdown: the titles, the rule under them, and `rows`.
    pub(crate) fn markdown(
        &self,
        rows: impl Iterator<Item = Vec<String>>,
    ) -> impl Iterator<Item = String> {
        let line = |cells: Vec<String>| {
            let cells: Vec<String> = cells.iter().map(|cell| markdown::text(cell)).collect();
            format!("| {} |\n", cells.join(" | "))
        };
        let rule = self.0.iter().map(|column| if column.is_number { "--:|" } else { "---|" });
        [line(self.titles()), format!("|{}\n", rule.collect::<String>())]
            .into_iter()
            .chain(rows.map(line))
    }
}
