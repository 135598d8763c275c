//! The report for a GitHub job summary, which may hold 1 MiB.

use knight_judge::wording::count;

use crate::escape::{line, markdown, shortened};
use crate::{RunReport, facts, gate, phrases, worked};

/// These limits on a section keep the report within 1 MiB, however much of it has to be escaped.
const MOST_ITEMS: usize = 50;
const LONGEST_ITEM: usize = 400;

pub fn render(report: &RunReport) -> String {
    let verdict = report.outcome().name().to_uppercase();
    let gate: String = gate::remarks(report)
        .iter()
        .map(|remark| markdown(&shortened(remark, 10 * LONGEST_ITEM)) + "\n\n")
        .collect();
    let mut page = format!(
        "## {verdict}: {}\n\n{gate}Judged {}.\n",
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
    section("Errors", "", report.errors.iter().map(|message| error(message)).collect());
    let diagnosis = phrases::diagnosis(report);
    section("Diagnosis", "", diagnosis.iter().map(|line| format!("- {}", text(line))).collect());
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
        section(title, "", lines.iter().map(|line| code(&line[line.len().min(2)..])).collect());
    }
    section(
        "Boards that are worse than the baseline",
        "",
        gate::changes(report).map(|change| format!("- {}", text(&change))).collect(),
    );
    let shown = report.summary.failures.first().or(report
        .summary
        .worst
        .as_ref()
        .filter(|_| report.gate.is_none()));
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
    let remarks = phrases::caveats(report).into_iter().map(|remark| text(&remark)).chain(command);
    section("Remarks", "", remarks.map(|remark| format!("- {remark}")).collect());
    let facts = [
        facts::subject(report),
        Vec::from_iter(facts::tolerance(report)),
        facts::figures(report),
        facts::details(report),
    ]
    .into_iter()
    .flatten()
    .map(|(label, fact)| format!("| {} | {} |", label.trim(), text(&fact)));
    section("Figures", "| Figure | Value |\n|---|---|\n", facts.collect());
    let bins =
        phrases::bins(report).map(|(label, cases)| format!("| {label} | {} |", count(cases)));
    if !report.summary.is_plainly_wrong() && !report.fails_gate() {
        section("Cases by error", "| ULPs | Cases |\n|---|--:|\n", bins.collect());
    }
    page
}

/// An error as a paragraph. Further lines, such as a compiler's, follow as a code block.
pub fn error(message: &str) -> String {
    let message = shortened(message, 5 * LONGEST_ITEM);
    let (first, rest) = message.split_once('\n').unwrap_or((&message, ""));
    let rest: String = rest.lines().map(|line| format!("\n{}", code(line))).collect();
    format!("Error: {}\n{rest}{}", text(first), if rest.is_empty() { "" } else { "\n" })
}

/// One line of an indented code block, which no text in it can end.
pub(crate) fn code(raw: &str) -> String {
    format!("    {}", line(&raw.replace('\t', "    "))).trim_end().to_owned()
}

pub fn text(raw: &str) -> String {
    markdown(&shortened(raw, LONGEST_ITEM))
}
