//! The text for a single case.

use knight_judge::cases::Indexing;
use knight_judge::claim::{float_text, wide_text};
use knight_judge::reference::ReferenceKind;
use knight_judge::report::Outcome;
use knight_judge::report::text::stamp;
use knight_judge::verdict::Figures;
use knight_sources::methods::{MethodResult, OneCase};

use super::json::three_digits;

/// A longer fraction is shown with the middle of its numbers left out.
const LONGEST_SHOWN: usize = 200;

pub(crate) fn text(found: &OneCase, indexing: Indexing, full: bool, color: bool) -> String {
    let mut lines = vec![format!(
        "The chance that the knight stays on the board: {}",
        indexing.describe(found.case)
    )];
    let mut row = |label: &str, text: String| lines.push(format!("  {label:<14}{text}"));
    if let [only] = found.results.as_slice() {
        row("f64 result", format!("{} (method {})", only.text, only.method));
    }
    match (&found.fraction, found.kind) {
        (_, ReferenceKind::Enclosure) => {
            row("reference", "a proven enclosure; every digit below is certain".to_owned())
        }
        (Some(fraction), _) if full || fraction.len() <= LONGEST_SHOWN => {
            row("exact", fraction.clone())
        }
        (Some(fraction), _) => row("exact", format!("{}; --full prints it all", elided(fraction))),
        (None, _) => row("exact", "a fraction of over 10,000 digits; --full prints it".to_owned()),
    }
    row("to 20 digits", found.decimal.clone());
    if let [only] = found.results.as_slice() {
        let Figures { abs, rel, ulps } = &only.errors;
        row(
            "error",
            format!("{abs} absolute, {rel} relative, {ulps} ULP (units in the last place)"),
        );
        row("proven bound", format!("{} relative", three_digits(only.bound)));
        if only.outcome() == Outcome::Fail {
            row("result bits", bits(only.value.to_f64()));
            row("nearest f64", bits(found.nearest));
        } else if only.text == wide_text(only.value) && only.text != float_text(only.value.to_f64())
        {
            row(
                "as plain f64",
                format!("{}, since f64 underflows", float_text(only.value.to_f64())),
            );
        }
    } else {
        lines.extend(side_by_side(found));
    }
    lines.join("\n") + "\n" + &verdict(found, color)
}

fn side_by_side(found: &OneCase) -> Vec<String> {
    let head = ["method", "result", "absolute", "relative", "ULP", "proven bound", "verdict"]
        .map(str::to_owned);
    let rows = found.results.iter().map(|result| {
        let Figures { abs, rel, ulps } = result.errors.clone();
        let verdict = result.outcome().name().to_owned()
            + if result.underflows() { " (underflow)" } else { "" };
        [
            result.method.to_owned(),
            result.text.clone(),
            abs,
            rel,
            ulps,
            three_digits(result.bound),
            verdict,
        ]
    });
    let table: Vec<[String; 7]> = [head].into_iter().chain(rows).collect();
    let width = |column: usize| table.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let line = |row: &[String; 7]| {
        (0..7).map(|column| format!("  {:1$}", row[column], width(column))).collect::<String>()
    };
    [String::new()]
        .into_iter()
        .chain(table.iter().map(|row| line(row).trim_end().to_owned()))
        .collect()
}

/// The last line of the text.
pub(crate) fn verdict(found: &OneCase, color: bool) -> String {
    let mut reason = match (found.outcome(), &found.tolerances) {
        (Outcome::Pass, None) if found.results.iter().all(|result| result.errors.abs == "0") => {
            "there is no error at all".to_owned()
        }
        (Outcome::Pass, None) if found.results.iter().any(MethodResult::underflows) => {
            "rounding and underflow explain the error".to_owned()
        }
        (Outcome::Pass, None) => "rounding explains the error".to_owned(),
        (_, None) => "the error is larger than rounding can explain".to_owned(),
        (Outcome::Pass, Some(limits)) => format!("the error is within {limits}"),
        (_, Some(limits)) => format!("the error is not within {limits}"),
    };
    if found.results.iter().any(|result| result.measurement.vacuous) {
        reason += "; the check is vacuous here, since 0 would pass too";
    }
    format!("{}: {reason}\n", stamp(found.outcome(), color))
}

fn elided(fraction: &str) -> String {
    let part = |digits: &str| match digits.len() {
        ..=40 => digits.to_owned(),
        length => format!("{}...{} ({length} digits)", &digits[..12], &digits[length - 12..]),
    };
    fraction.split('/').map(part).collect::<Vec<_>>().join(" / ")
}

/// A non-negative f64 in decimal, as a hex float and as its bits.
fn bits(float: f64) -> String {
    let (field, fraction) = ((float.to_bits() >> 52) as i64, float.to_bits() & ((1 << 52) - 1));
    format!(
        "{}, 0x{}.{fraction:013x}p{}, bits {:016x}",
        float_text(float),
        field.min(1),
        field.max(1) - 1023,
        float.to_bits()
    )
}
