//! The report for a GitHub job summary, which may hold 1 MiB.

use knight_judge::report::escape::{line, markdown, shortened};
use knight_judge::report::{RunReport, phrases, worked};
use knight_judge::wording::count;

/// With these two, the report stays within that limit however much of it has to be escaped.
const MOST_ITEMS: usize = 50;
const LONGEST_ITEM: usize = 400;

pub(crate) fn render(report: &RunReport) -> String {
    let verdict = report.outcome().name().to_uppercase();
    let mut page = format!(
        "## {verdict}: {}\n\nJudged {}.\n",
        phrases::verdict(report),
        text(&report.subject.name)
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
        report.errors.iter().map(|error| format!("- Error: {}", text(error))).collect(),
    );
    let failures = report.summary.failures.iter().map(|failure| {
        let (place, cause) =
            (phrases::place(report, failure), failure.cause.map_or("", |cause| cause.name()));
        format!("| {} | {} | {cause} |", text(&place), text(&phrases::complaint(failure)))
    });
    section(
        "Failures, smallest first",
        "| Case | What is wrong | Cause |\n|---|---|---|\n",
        failures.collect(),
    );
    if let [title, lines @ ..] = &worked::section(report)[..] {
        // Indented lines are a code block, which no text in them can end.
        let lines = lines.iter().map(|one| format!("  {}", line(one)).trim_end().to_owned());
        section(title, "", lines.collect());
    }
    section(
        "Against the baseline",
        "",
        phrases::changes(report).map(|change| format!("- {}", text(&change))).collect(),
    );
    let shown = report.summary.failures.first().or(report.summary.worst.as_ref());
    let command = shown.and_then(|finding| Some((finding, finding.reproduce.as_ref()?)));
    let command = command.filter(|(_, command)| command.len() <= 10 * LONGEST_ITEM).map(
        |(finding, command)| {
            format!(
                "Reproduce {} with <code>{}</code>",
                report.subject.indexing.describe(finding.case),
                markdown(command)
            )
        },
    );
    let remarks = phrases::remarks(report).into_iter().map(|remark| text(&remark)).chain(command);
    section("Remarks", "", remarks.map(|remark| format!("- {remark}")).collect());
    let facts = phrases::facts(report)
        .into_iter()
        .map(|(label, fact)| format!("| {} | {} |", label.trim(), text(&fact)));
    section("Figures", "| Figure | Value |\n|---|---|\n", facts.collect());
    let bins =
        phrases::bins(report).map(|(label, cases)| format!("| {label} | {} |", count(cases)));
    section("Cases by error", "| ULPs | Cases |\n|---|--:|\n", bins.collect());
    page
}

pub(super) fn text(raw: &str) -> String {
    markdown(&shortened(raw, LONGEST_ITEM))
}
