//! Workflow commands that make GitHub Actions show failures beside the commit.

use super::{escape, phrases};
use crate::summary::Summary;

/// GitHub shows no more errors, or notices, than this for one step.
const MOST: usize = 10;

pub(crate) fn render(summary: &Summary) -> String {
    let message = |text: &str| escape::line(text).replace('%', "%25");
    let property = |text: &str| message(text).replace(':', "%3A").replace(',', "%2C");
    let failures = summary.failures.iter().map(|failure| {
        let origin = failure
            .origin
            .as_ref()
            .map(|origin| format!("file={},line={},", property(&origin.file), origin.line));
        format!(
            "::error {}title=Wrong result::{}\n",
            origin.unwrap_or_default(),
            message(&phrases::failure(summary, failure))
        )
    });
    let regressions = summary.regressions().map(|change| {
        format!(
            "::error title=Worse than the baseline::{}\n",
            message(&phrases::change(summary, change))
        )
    });
    let notes =
        summary.notes.iter().map(|note| format!("::notice title=Note::{}\n", message(note)));
    failures.chain(regressions).take(MOST).chain(notes.take(MOST)).collect()
}
