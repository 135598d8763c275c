//! The report for a GitHub job summary, which may hold 1 MiB.

use super::escape::{markdown, shortened};
use super::{count, phrases};
use crate::summary::Summary;

/// With these two, the report stays within that limit however much of it has to be escaped.
const MOST_ITEMS: usize = 50;
const LONGEST_ITEM: usize = 400;

pub(crate) fn render(summary: &Summary) -> String {
    let verdict = summary.outcome().name().to_uppercase();
    let mut page = format!(
        "## {verdict}: {}\n\nJudged {}.\n",
        phrases::verdict(summary),
        text(&summary.subject)
    );
    let mut section = |title: &str, head: &str, items: Vec<String>| {
        if !items.is_empty() {
            page += &format!("\n### {title}\n\n{head}");
            page.extend(items.iter().take(MOST_ITEMS).map(|item| format!("{item}\n")));
            if items.len() > MOST_ITEMS {
                page += &format!("\nAnd {} more.\n", items.len() - MOST_ITEMS);
            }
        }
    };
    section(
        "Errors",
        "",
        summary.errors.iter().map(|error| format!("- Error: {}", text(error))).collect(),
    );
    let failures = summary.failures.iter().map(|failure| {
        let (place, cause) =
            (phrases::place(summary, failure), failure.cause.map_or("", |cause| cause.name()));
        format!("| {} | {} | {cause} |", text(&place), text(&phrases::complaint(failure)))
    });
    section(
        "Failures, smallest first",
        "| Case | What is wrong | Cause |\n|---|---|---|\n",
        failures.collect(),
    );
    section(
        "Against the baseline",
        "",
        phrases::changes(summary).map(|change| format!("- {}", text(&change))).collect(),
    );
    let shown = summary.failures.first().or(summary.worst.as_ref());
    let command = shown.and_then(|finding| Some((finding, finding.reproduce.as_ref()?)));
    let command = command.filter(|(_, command)| command.len() <= 10 * LONGEST_ITEM).map(
        |(finding, command)| {
            format!(
                "Reproduce {} with <code>{}</code>",
                summary.base.describe(finding.case),
                markdown(command)
            )
        },
    );
    let remarks = phrases::remarks(summary).into_iter().map(|remark| text(&remark)).chain(command);
    section("Remarks", "", remarks.map(|remark| format!("- {remark}")).collect());
    let facts = phrases::facts(summary)
        .into_iter()
        .map(|(label, fact)| format!("| {label} | {} |", text(&fact)));
    section("Figures", "| Figure | Value |\n|---|---|\n", facts.collect());
    let bins =
        phrases::bins(summary).map(|(label, cases)| format!("| {label} | {} |", count(cases)));
    section("Cases by error", "| ULPs | Cases |\n|---|--:|\n", bins.collect());
    page
}

fn text(raw: &str) -> String {
    markdown(&shortened(raw, LONGEST_ITEM))
}
