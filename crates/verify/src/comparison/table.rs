//! A ranking as text, Markdown and JSON.

use knight_judge::report::{escape, phrases, text};
use knight_judge::wording::plural;
use serde_json::{Value as Json, json};

use super::{Implementation, Ranking, Sampling};
use crate::output::{json, markdown};

const TITLES: [&str; 8] =
    ["", "Verdict", "RMS", "Relative", "Worst", "at n k row col", "Correctly rounded", "Time"];
/// Whether each column holds numbers, which are aligned on the right.
const IS_NUMBER: [bool; 8] = [false, false, false, true, true, false, true, true];

/// A figure to three significant digits.
pub(super) fn figure(number: f64) -> String {
    match number {
        0.0 => "0".to_owned(),
        f64::INFINITY => "inf".to_owned(),
        f64::MAX => "over 1e308".to_owned(),
        0.001..999.5 => format!("{number:.*}", (2.0 - number.log10().floor()) as usize),
        _ => format!("{number:.2e}"),
    }
}

impl Ranking {
    fn heading(&self) -> String {
        format!(
            "Errors in ULPs of {} on {}, best first",
            self.unit.name(),
            plural(self.cases(), "case")
        )
    }

    /// The RMS of `one` over that of the first implementation.
    fn relative(&self, one: &Implementation) -> Option<f64> {
        let (rms, best) = (one.rms?, self.implementations.first()?.rms?);
        if rms == best { Some(1.0) } else { (best > 0.0).then(|| rms / best) }
    }

    /// One cell for each of [`TITLES`]. Only the first holds text of the user's.
    fn cells(&self, one: &Implementation, is_ours: bool) -> [String; 8] {
        let doubt = self.uncertainty(one).filter(|&doubt| doubt > 0.0).map(|doubt| match one.rms {
            Some(rms @ 0.001..999.5) => {
                format!(" ± {doubt:.*}", (2.0 - rms.log10().floor()) as usize)
            }
            _ => format!(" ± {doubt:.1e}"),
        });
        [
            Some(one.name.clone()),
            (!is_ours).then(|| one.outcome.name().to_uppercase()),
            one.rms.map(|rms| figure(rms) + &doubt.unwrap_or_default()),
            self.relative(one).map(figure),
            one.worst.map(|(ulps, _)| figure(ulps)),
            one.worst
                .filter(|(ulps, _)| *ulps > 0.0)
                .map(|(_, case)| self.indexing.arguments(case)),
            one.worst.map(|_| phrases::percent(one.rounded)),
            one.elapsed.map(|elapsed| format!("{:.2} s", elapsed.as_secs_f64())),
        ]
        .map(Option::unwrap_or_default)
    }

    fn rows(&self) -> impl Iterator<Item = [String; 8]> {
        let theirs = self.implementations.iter().map(|one| self.cells(one, false));
        theirs.chain(self.for_scale.iter().map(|one| self.cells(one, true)))
    }

    /// The last line of the text.
    pub(crate) fn verdict(&self, color: bool) -> String {
        let conclusion = self.conclusion().unwrap_or("The table has the figures.".to_owned());
        format!("{}: {}\n", text::stamp(self.outcome(), color), escape::line(&conclusion))
    }

    pub(crate) fn text(&self, color: bool) -> String {
        let rows = self.rows().map(|row| row.map(|cell| escape::line(&cell)));
        let rows: Vec<[String; 8]> = [TITLES.map(str::to_owned)].into_iter().chain(rows).collect();
        let width =
            |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let mut text = self.heading() + "\n";
        for (index, row) in rows.iter().enumerate() {
            let cell = |column: usize| match (IS_NUMBER[column], &row[column], width(column)) {
                (true, cell, width) => format!("  {cell:>width$}"),
                (false, cell, width) => format!("  {cell:width$}"),
            };
            text += if index == 1 + self.implementations.len() { "For scale\n" } else { "" };
            text += (0..TITLES.len()).map(cell).collect::<String>().trim_end();
            text.push('\n');
        }
        let notes: String = self.notes.iter().map(|note| escape::line(note) + "\n").collect();
        format!(
            "{text}\n{notes}{}{}",
            if notes.is_empty() { "" } else { "\n" },
            self.verdict(color)
        )
    }

    pub(crate) fn markdown(&self) -> String {
        let conclusion =
            self.conclusion().map(|conclusion| format!(": {}", markdown::text(&conclusion)));
        let mut page = format!(
            "## {}{}\n\n",
            self.outcome().name().to_uppercase(),
            conclusion.unwrap_or_default()
        );
        page.extend(self.errors.iter().map(|error| markdown::error(error) + "\n"));
        if !self.implementations.is_empty() {
            let rule = IS_NUMBER.map(|is_number| if is_number { "--:" } else { "---" });
            page += &format!(
                "{}.\n\n| {} |\n|{}|\n",
                self.heading(),
                TITLES.join(" | "),
                rule.join("|")
            );
            page.extend(
                self.rows().map(|row| {
                    format!("| {} |\n", row.map(|cell| markdown::text(&cell)).join(" | "))
                }),
            );
        }
        page.extend(self.notes.iter().map(|note| format!("\n{}\n", markdown::text(note))));
        page
    }

    pub(crate) fn json(&self) -> String {
        let entry = |one: &Implementation| {
            let six_digits = |number: Option<f64>| number.map(|number| format!("{number:.5e}"));
            let mut entry = json!({
                "name": one.name,
                "compared_rms_ulps": six_digits(one.rms),
                "uncertainty_ulps": six_digits(self.uncertainty(one)),
                "relative": six_digits(self.relative(one)),
                "seconds": one.elapsed.map(|elapsed| format!("{:.3}", elapsed.as_secs_f64())),
            });
            for (name, value) in one.report.as_object().into_iter().flatten() {
                entry
                    .as_object_mut()
                    .map(|fields| fields.entry(name).or_insert_with(|| value.clone()));
            }
            entry
        };
        let (sample, sampled_from) = match self.sampling {
            Sampling::None => (None, None),
            Sampling::Even(all) => (Some("even"), Some(json::vast(all))),
            Sampling::Uneven(all) => (Some("uneven"), Some(json::vast(all))),
        };
        json::text(&json!({
            "format": json::FORMAT,
            "verdict": self.outcome().name(),
            "float": self.unit.name(),
            "cases": json::whole(self.cases()),
            "sample": sample,
            "sampled_from": sampled_from,
            "winner": self.winner().map(|winner| &winner.name),
            "implementations": self.implementations.iter().map(entry).collect::<Vec<Json>>(),
            "for_scale": self.for_scale.iter().map(entry).collect::<Vec<Json>>(),
            "notes": self.notes,
            "errors": self.errors,
        }))
    }
}
