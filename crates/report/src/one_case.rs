//! What was found for a single case, and its text.

use core_f64::Scaled;
use knight_accuracy::summary::Finding;
use knight_board::Case;
use knight_judge::cases::Indexing;
use knight_judge::claim::{Number, float_text};
use knight_judge::reference::ReferenceKind;
use knight_judge::verdict::Figures;

use crate::json::three_digits;
use crate::text::stamp;
use crate::{Outcome, RunReport, escape};

/// A longer fraction is shown with the middle of its numbers left out.
const LONGEST_SHOWN: usize = 200;

pub struct OneCase {
    pub case: Case,
    pub kind: ReferenceKind,
    pub fraction: Option<String>,
    pub decimal: String,
    pub nearest: f64,
    /// Whether the answer is known only to be just under 1, so that an error may be an upper bound.
    pub is_nearly_one: bool,
    pub results: Vec<MethodResult>,
}

pub struct MethodResult {
    /// The name of our method, or `None` for a value of the user's.
    pub method: Option<&'static str>,
    pub value: Number,
    /// The proven bound on the relative error.
    pub bound: f64,
    pub report: RunReport,
}

impl MethodResult {
    pub(crate) fn name(&self) -> &'static str {
        self.method.unwrap_or("given")
    }

    pub(crate) fn finding(&self) -> &Finding {
        self.report.summary.worst.as_ref().expect("the one case was judged")
    }

    pub(crate) fn underflows(&self) -> bool {
        self.report.summary.counts.underflow > 0
    }
}

impl OneCase {
    pub fn outcome(&self) -> Outcome {
        self.results.iter().map(|result| result.report.outcome()).max().unwrap_or(Outcome::Error)
    }
}

pub fn text(found: &OneCase, indexing: Indexing, full: bool, color: bool) -> String {
    let mut lines = vec![format!(
        "The chance that the knight stays on the board: {}",
        indexing.describe(found.case)
    )];
    let mut row = |label: &str, text: String| lines.push(format!("  {label:<14}{text}"));
    if let [only] = found.results.as_slice() {
        let text = escape::line(&escape::shortened(&only.finding().claim, LONGEST_SHOWN));
        match only.method {
            None => row("your result", text),
            Some(_) if is_beyond_f64(only) => row(
                "result",
                format!("{text} (method fast, which has the 53 bits of f64 and a wider exponent)"),
            ),
            Some(_) => row("f64 result", format!("{text} (method {})", only.name())),
        }
    }
    match (&found.fraction, found.kind) {
        (_, ReferenceKind::Enclosure) => {
            row("reference", "a proven enclosure; all 20 digits below are certain".to_owned())
        }
        (Some(fraction), _) if full || fraction.len() <= LONGEST_SHOWN => {
            row("exact", fraction.clone())
        }
        (Some(fraction), _) => row("exact", format!("{}; --full prints it all", elided(fraction))),
        (None, _) => row("exact", "a fraction of over 10,000 digits; --full prints it".to_owned()),
    }
    row("to 20 digits", found.decimal.clone());
    if let [only] = found.results.as_slice() {
        let Figures { abs, rel, ulps } = &only.finding().errors;
        let at_most = if found.is_nearly_one && only.value.as_scaled() == Some(Scaled::ONE) {
            "at most "
        } else {
            ""
        };
        row(
            "error",
            format!(
                "{at_most}{abs} absolute, {rel} relative, {ulps} ULP (units in the last place)"
            ),
        );
        row(
            "rounding",
            match only.bound {
                0.0 => "is proven to cause no error in this case".to_owned(),
                bound => format!(
                    "is proven to cause a relative error of at most {}",
                    three_digits(bound)
                ),
            },
        );
        let float = only.value.as_scaled().map(|value| value.to_f64());
        if only.report.outcome() == Outcome::Fail {
            float.into_iter().for_each(|float| row("result bits", bits(float)));
            row("nearest f64", bits(found.nearest));
        } else if let Some(float) = float.filter(|_| is_beyond_f64(only)) {
            row("as plain f64", format!("{}, since f64 underflows", float_text(float)));
        }
        let diagnosis = only.report.summary.diagnosis.as_ref().filter(|_| only.method.is_none());
        diagnosis
            .and_then(|diagnosis| diagnosis.explanation())
            .into_iter()
            .for_each(|cause| row("likely cause", cause));
    } else {
        lines.extend(side_by_side(found));
    }
    lines.join("\n") + "\n" + &verdict(found, color)
}

/// Whether the result is one of the `fast` method that an f64 would hold only as a subnormal or as 0.
fn is_beyond_f64(result: &MethodResult) -> bool {
    matches!(result.value, Number::Wide(wide) if wide != Scaled::ZERO && !wide.to_f64().is_normal())
}

fn side_by_side(found: &OneCase) -> Vec<String> {
    let head = ["method", "result", "absolute", "relative", "ULP", "proven bound", "verdict"]
        .map(str::to_owned);
    let rows = found.results.iter().map(|result| {
        let Figures { abs, rel, ulps } = result.finding().errors.clone();
        let verdict = result.report.outcome().name().to_owned()
            + if result.underflows() { " (underflow)" } else { "" };
        [
            result.name().to_owned(),
            result.finding().claim.clone(),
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
pub fn verdict(found: &OneCase, color: bool) -> String {
    let rule = &found.results[0].report.subject.rule;
    let mut reason = match (found.outcome(), rule.tolerances.are_given().then_some(rule)) {
        (Outcome::Pass, None)
            if found.results.iter().all(|result| result.finding().errors.abs == "0") =>
        {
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
    if found.results.iter().any(|result| result.report.summary.counts.vacuous > 0) {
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
