//! A ranking as text, Markdown and JSON.

use knight_judge::verdict::figure;
use knight_judge::wording::plural;
use serde_json::{Value as Json, json};

use super::table::{Columns, NAME, RELATIVE, RMS, ROUNDED, TIME, VERDICT, WORST, WORST_CASE};
use super::{Implementation, Ranking};
use crate::{escape, facts, text};
use crate::{json, markdown};

pub(super) const PLAIN_LOOPS: &str = "plain loops";
const TABLE: Columns = Columns(&[NAME, VERDICT, RMS, RELATIVE, WORST, WORST_CASE, ROUNDED, TIME]);

impl Ranking {
    fn heading(&self) -> String {
        let cases = plural(self.cases(), "case");
        format!("Errors in ULPs of {} on {cases}, best first", self.unit.name())
    }

    /// The cells of the implementations, and then of the rows for scale, which have no verdict.
    fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        let ours = self.for_scale.iter().map(|one| {
            let mut cells = TABLE.cells(one);
            cells[1].clear();
            cells
        });
        let plain = self.yardstick.iter().map(|yardstick| {
            let mut cells = vec![String::new(); TABLE.0.len()];
            (cells[0], cells[2]) = (PLAIN_LOOPS.to_owned(), facts::range(yardstick));
            cells
        });
        self.implementations.iter().map(|one| TABLE.cells(one)).chain(ours).chain(plain)
    }

    /// The last line of the text.
    pub fn verdict(&self, color: bool) -> String {
        let conclusion = self.conclusion().unwrap_or_default();
        format!("{}: {}\n", text::stamp(self.outcome(), color), escape::line(&conclusion))
    }

    pub fn text(&self, color: bool) -> String {
        let rows: Vec<Vec<String>> = [TABLE.titles()].into_iter().chain(self.rows()).collect();
        let width = |at: usize| rows.iter().map(|row| escape::line(&row[at]).chars().count()).max();
        let widths: Vec<usize> = (0..TABLE.0.len()).filter_map(width).collect();
        let mut text = self.heading() + "\n";
        for (index, row) in rows.iter().enumerate() {
            text += if index == 1 + self.implementations.len() { "For scale\n" } else { "" };
            text += &format!("  {}\n", TABLE.line(row, &widths));
        }
        let notes: String = self.notes.iter().map(|note| escape::line(note) + "\n").collect();
        let gap = if notes.is_empty() { "" } else { "\n" };
        format!("{text}\n{notes}{gap}{}", self.verdict(color))
    }

    pub fn markdown(&self) -> String {
        let conclusion = self.conclusion().map(|it| format!(": {}", markdown::text(&it)));
        let verdict = self.outcome().name().to_uppercase();
        let mut page = format!("## {verdict}{}\n\n", conclusion.unwrap_or_default());
        page.extend(self.errors.iter().map(|error| markdown::error(error) + "\n"));
        if !self.implementations.is_empty() {
            page += &format!("{}.\n\n", self.heading());
            page.extend(TABLE.markdown(self.rows()));
        }
        page.extend(self.notes.iter().map(|note| format!("\n{}\n", markdown::text(note))));
        page
    }

    pub fn json(&self) -> String {
        let entry = |one: &Implementation| {
            let six_digits =
                |number: Option<f64>| number.map(|number| format!("{:.6}", figure(number)));
            let mut entry = json!({
                "name": one.name,
                "compared_rms_ulps": six_digits(one.rms),
                "uncertainty_ulps": six_digits(one.uncertainty),
                "relative": six_digits(one.relative),
                "seconds": one.elapsed.map(|elapsed| format!("{:.3}", elapsed.as_secs_f64())),
            });
            for (name, value) in one.json.as_object().into_iter().flatten() {
                if entry.get(name).is_none() {
                    entry[name] = value.clone();
                }
            }
            entry
        };
        let sample = if self.lacks_interval { "uneven" } else { "even" };
        json::text(&json!({
            "format": json::FORMAT,
            "verdict": self.outcome().name(),
            "float": self.unit.name(),
            "cases": json::whole(self.cases()),
            "sample": self.sampled_from.map(|_| sample),
            "sampled_from": self.sampled_from.map(json::vast),
            "winner": self.winner().map(|winner| &winner.name),
            "lead_is_within_spread": self.winner().map(|_| self.is_lead_within_spread()),
            "plain_loops": self.yardstick.as_deref().map(json::plain_loops),
            "implementations": self.implementations.iter().map(entry).collect::<Vec<Json>>(),
            "for_scale": self.for_scale.iter().map(entry).collect::<Vec<Json>>(),
            "notes": self.notes,
            "errors": self.errors,
        }))
    }
}
