//! Lines that are not rows: comments, rules and empty lines.

use super::columns::are_counted;
use super::fields::{is_mostly_numbers, words};
use super::notes::Notes;

const SPREADSHEET_ERRORS: [&str; 8] =
    ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#ERROR!"];

/// The advice for a line that may be no row. We never skip one ourselves, as it may be a damaged row.
pub(super) const COMMENT_IT_OUT: &str =
    "if the line holds totals, units or a title, comment it out with a # at its start";

/// Whether `label` is what a spreadsheet calls a row of sums, even if the row is commented out.
#[inline]
pub(super) fn is_total(label: &str) -> bool {
    // This is asked of every row, and most start with a short number.
    if label.len() < "total".len() {
        return false;
    }
    let label = label.trim_matches(['#', ' ', '"']);
    ["total", "totals", "grand total"].iter().any(|total| label.eq_ignore_ascii_case(total))
}

/// The text after `#`, `%` or `//`, if the line is a comment. A spreadsheet's `#N/A` is not one.
pub(super) fn comment(text: &str) -> Option<&str> {
    let text = text.trim_start();
    if SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error)) {
        return None;
    }
    text.strip_prefix(['#', '%']).or_else(|| text.strip_prefix("//"))
}

/// Whether the line is empty but for separators, or is a rule or a code fence.
pub(super) fn is_decoration(text: &str) -> bool {
    let only = |marks: &str| text.chars().all(|c| c.is_whitespace() || marks.contains(c));
    let fence = text.trim().strip_prefix("```");
    only(",;|\"\u{1a}")
        || (only("-=+|:") && (text.contains("--") || text.contains("==")))
        || fence.is_some_and(|language| language.chars().all(char::is_alphabetic))
}

/// Adds a note if `comment` may be a row.
pub(super) fn note_commented_row(line: u64, comment: &str, notes: &mut Notes) {
    if is_mostly_numbers(comment) && !are_counted(words(comment)) {
        notes.add(format!("line {line} looks like a row, but is a comment and is not judged"));
    }
}
