//! Reads a saved JSON report of `sweep`, `check` or `run`, of any release.

use knight_board::{Board, Case, Square};
use knight_judge::case_list::Request;
use knight_judge::cases::{Boards, CaseSet, Indexing, Range, Sample, Selection, Size};
use knight_judge::claim::Precision;
use knight_judge::verdict::Amount;
use serde_json::Value as Json;

use super::Implementation;
use crate::Outcome;
use crate::plot::Errors;

impl Implementation {
    pub fn saved(name: String, json: Json, indexing: Indexing) -> Option<Self> {
        let outcomes = [Outcome::Pass, Outcome::Fail, Outcome::Error];
        let covered = |fields: &Json| {
            let digest =
                fields["covers"].as_str().and_then(|hex| u64::from_str_radix(hex, 16).ok());
            Some((board(fields)?, (whole(&fields["cases"])?, digest)))
        };
        let cases = CaseSet(json["boards"].as_array()?.iter().map(covered).collect::<Option<_>>()?);
        let texts = |name| list(&json[name]).filter_map(Json::as_str).map(str::to_owned).collect();
        let saved = Self {
            name,
            outcome: outcomes.into_iter().find(|outcome| json["verdict"] == outcome.name())?,
            precision: json["float"].as_str().map_or(Some(Precision::F64), Precision::named)?,
            indexing,
            request: request(&json["selection"]).or_else(|| whole_range(&json, &cases)),
            cases,
            sampled_from: json["sampled_from"].as_f64().or_else(|| size(&json["sampled_from"])),
            failed: whole(&json["failed"])?,
            unjudged: whole(&json["unjudged"])?,
            left_out: whole(&json["rms_left_out"]).unwrap_or(0),
            correctly_rounded: whole(&json["correctly_rounded"])?,
            cause: json["cause"].as_str().map(str::to_owned),
            smallest_failure: case(&json["failures"][0]["case"]),
            was_gated: json["baseline"].is_object(),
            rms: size(&json["rms_ulps"]),
            uncertainty: size(&json["rms_uncertainty_ulps"]),
            relative: None,
            drift: json["drift_ulps_per_move"].as_str().and_then(|it| it.parse().ok()),
            worst: size(&json["worst"]["ulps"]).zip(case(&json["worst"]["case"])),
            by_moves: list(&json["by_k"]).map(errors).collect::<Option<_>>()?,
            elapsed: None,
            notes: texts("notes"),
            errors: texts("errors"),
            json,
        };
        Some(saved.without_partial_rms())
    }
}

fn request(fields: &Json) -> Option<Request> {
    let [boards, moves] = ["boards", "moves"].map(|name| fields[name].as_str());
    let range = Range { boards: boards?.parse().ok()?, moves: moves?.parse().ok()? };
    let size = match fields["sample"].as_str() {
        Some("default") => Some(Size::Default),
        Some("short") => Some(Size::Short),
        _ => whole(&fields["sample"]).map(|count| Size::Count(count as usize)),
    };
    let sample = size.zip(whole(&fields["seed"])).map(|(size, seed)| Sample { size, seed });
    let min_answer = fields["min_answer"].as_str().map(Amount::parse).transpose().ok()?;
    let selection = Selection { range, sample, min_answer };
    Some(Request { selection, grid: fields["grid"] == true, ..Request::default() })
}

/// For a report that records no selection: the range of its boards and moves, if it has as many
/// cases as that whole range.
fn whole_range(json: &Json, cases: &CaseSet) -> Option<Request> {
    let run = |point: &Json| Some(format!("{}-{}", whole(&point["k"])?, whole(&point["last_k"])?));
    let moves = list(&json["by_k"]).map(run).collect::<Option<Vec<_>>>()?.join(",");
    let boards = Boards::new(cases.0.keys().copied()).ok()?;
    let range = Range { boards, moves: moves.parse().unwrap_or_default() };
    let selection = Selection { range, ..Selection::default() };
    (selection.range.count() == cases.count() as f64)
        .then(|| Request { selection, ..Request::default() })
}

fn errors(fields: &Json) -> Option<Errors> {
    let [rms, worst] = ["rms_ulps", "worst_ulps"].map(|name| size(&fields[name]).unwrap_or(0.0));
    let (ends, finite) =
        ([whole(&fields["k"])?, whole(&fields["last_k"])?], whole(&fields["cases"])?);
    let moves = (ends[0] as f64).midpoint(ends[1] as f64);
    let weight = size(&fields["weight"]).unwrap_or(finite as f64);
    Some(Errors { moves, ends, finite, weight, infinite: whole(&fields["infinite"])?, rms, worst })
}

fn list(items: &Json) -> impl Iterator<Item = &Json> {
    items.as_array().into_iter().flatten()
}

fn whole(number: &Json) -> Option<u64> {
    number.as_u64().or_else(|| number.as_str()?.parse().ok())
}

/// Reads an error. A finite one that is too large for an f64 becomes [`f64::MAX`], not infinity.
fn size(figure: &Json) -> Option<f64> {
    let text = figure.as_str()?;
    let error = text.parse::<f64>().ok().filter(|error| *error >= 0.0)?;
    Some(if text == "inf" { error } else { error.min(f64::MAX) })
}

fn board(fields: &Json) -> Option<Board> {
    Board::new(whole(&fields["rows"])?, whole(&fields["cols"])?).ok()
}

fn case(fields: &Json) -> Option<Case> {
    let start = Square::new(whole(&fields["row"])?, whole(&fields["col"])?);
    Case::new(board(fields)?, whole(&fields["k"])?, start).ok()
}
