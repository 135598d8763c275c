//! The JSON for a single case.

use core_f64::Scaled;
use knight_judge::claim::float_text;
use serde_json::json;

use super::one_case::OneCase;
use crate::Outcome;
use crate::json::{FORMAT, case, text, three_digits, without_nulls};

pub fn render(report: &OneCase) -> String {
    let results = report.results.iter().map(|result| {
        let (finding, counts) = (result.finding(), result.report.summary.counts);
        let ours = result.value.as_scaled().filter(|_| result.method.is_some());
        let value =
            |ours: Scaled| if ours == Scaled::ZERO { "0".to_owned() } else { ours.to_string() };
        json!({
            "method": result.name(),
            "verdict": result.report.outcome().name(),
            "f64": ours.map(|ours| ours.to_f64()).or(result.value.as_f64()).map(float_text),
            "value": ours.map_or(finding.claim.clone(), value),
            "abs": finding.errors.abs,
            "rel": finding.errors.rel,
            "ulps": finding.errors.ulps,
            "bound_rel": three_digits(result.bound),
            "correctly_rounded": counts.correctly_rounded > 0,
            "vacuous": counts.vacuous > 0,
            "underflow": result.underflows(),
        })
    });
    text(&json!({
        "format": FORMAT,
        "verdict": report.outcome().name(),
        "case": case(report.case),
        "reference": without_nulls(json!({
            "kind": report.kind.name(),
            "fraction": report.fraction,
            "decimal": report.decimal,
            "nearest_f64": float_text(report.nearest),
        })),
        "results": results.collect::<Vec<_>>(),
        "notes": report.results[0].report.notes,
    }))
}

/// For a single case that could not be judged.
pub fn error(error: &str) -> String {
    text(
        &json!({"format": FORMAT, "verdict": Outcome::Error.name(), "results": [], "errors": [error]}),
    )
}
