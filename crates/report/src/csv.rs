//! One line of CSV for each judged case.

use knight_accuracy::summary::REFERENCE_DIGITS;
use knight_judge::Error;
use knight_judge::cases::Indexing;
use knight_judge::claim::Claim;
use knight_judge::counting::TallyEntry;
use knight_judge::judge::Judge;
use knight_judge::verdict::{Magnitude, decimal};

use super::escape;

pub const HEADER: &str = "rows,cols,k,row,col,value,expected,ulps,rel,verdict,signed_ulps\n";
/// The header of a folder's table.
pub const GRADES: &str = "file,verdict,cases,failed,cause,rms_ulps,seconds,problem";

/// The line of one case. It is empty if the case was not judged.
pub fn line(
    judge: &Judge<'_>,
    claim: &Claim,
    entry: &TallyEntry,
    indexing: Indexing,
) -> Result<String, Error> {
    let Some(measurement) = &entry.measurement else { return Ok(String::new()) };
    let (case, digits) = (claim.case, |truth: &_| decimal(truth, REFERENCE_DIGITS));
    let expected = judge.reference.refine_until(case, &mut entry.truth().clone(), digits)?;
    let (board, (row, col)) = (case.board(), indexing.show(case.start()));
    let signed_ulps = entry.signed_ulps().map_or(String::new(), |_| {
        let is_too_low = !measurement.is_too_high && measurement.ulps != Magnitude::ZERO;
        format!("{}{:.6}", if is_too_low { "-" } else { "" }, measurement.ulps)
    });
    Ok(format!(
        "{},{},{},{row},{col},{},{expected},{:.6},{:.6},{},{signed_ulps}\n",
        board.rows(),
        board.cols(),
        case.moves(),
        cell(&claim.text()),
        measurement.ulps,
        measurement.rel,
        if entry.fails() { "fail" } else { "pass" }
    ))
}

/// A plain decimal stays a number. Any other text begins with `'`, so that a spreadsheet takes
/// neither `1/16` for a date nor `-inf` for a formula.
fn cell(text: &str) -> String {
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    if text.is_empty()
        || text.parse::<f64>().is_ok() && (has_digit || !text.starts_with(['+', '-']))
    {
        return text.to_owned();
    }
    format!("\"'{}\"", escape::line(text).replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plain_numbers_are_left_for_a_spreadsheet_to_read() {
        assert_eq!(
            ["0.0625", "-1e-17", "nan", "", "1/16", "-inf", "0,25", "+1/2"].map(cell),
            ["0.0625", "-1e-17", "nan", "", "\"'1/16\"", "\"'-inf\"", "\"'0,25\"", "\"'+1/2\""]
        );
    }
}
