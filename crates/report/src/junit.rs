//! JUnit XML, with one test case for each board. GitLab and Jenkins follow a test by its name, so
//! names hold nothing that changes from run to run.

use knight_accuracy::baseline::Trend;
use knight_accuracy::summary::BoardSummary;
use knight_judge::Error;
use knight_judge::cases::sides;
use knight_judge::wording::{count, plural};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::{RunReport, escape, facts, gate, phrases};

pub fn render(report: &RunReport) -> Result<String, Error> {
    let name = format!("verify.{}", report.subject.command);
    let judged = [vec![report.subject.name.clone()], report.subject.rule.options()].concat();
    // Jenkins takes everything before the last dot for a package.
    let class = format!("{name}.{}", escape::line(&judged.join(" ")).replace('.', "_"));
    let remarks: Vec<String> = gate::remarks(report)
        .iter()
        .chain(&phrases::remarks(report))
        .chain(&facts::rms_sentence(report))
        .map(|remark| escape::line(remark))
        .collect();
    let errors = (!report.errors.is_empty())
        .then(|| ("input".to_owned(), problem(NonSuccessKind::Error, "error", &report.errors)));
    let gate = report.gate.as_ref().map(|gate| {
        let failure = || {
            let texts = [&gate::remarks(report)[..], &[phrases::verdict(report)]].concat();
            problem(NonSuccessKind::Failure, "regression", &texts)
        };
        ("baseline".to_owned(), if gate.passes { TestCaseStatus::success() } else { failure() })
    });
    let boards = report
        .summary
        .boards
        .iter()
        .map(|board| (format!("board {}", sides(board.board)), status(report, board)));
    let mut suite = TestSuite::new(&name);
    for (case_name, status) in errors.into_iter().chain(gate).chain(boards) {
        let mut case = TestCase::new(case_name, status);
        case.set_classname(&class);
        // GitLab shows the output of test cases only, and the first is there in every report.
        if suite.test_cases.is_empty() && !remarks.is_empty() {
            case.set_system_out(remarks.join("\n"));
        }
        suite.add_test_case(case);
    }
    document(suite)
}

/// The XML of a report with one suite.
pub(super) fn document(suite: TestSuite) -> Result<String, Error> {
    let skipped = format!(" skipped=\"{}\"", suite.skipped);
    let mut report = Report::new("verify");
    report.add_test_suite(suite);
    let xml = report
        .to_string()
        .map_err(|error| Error::Io(format!("cannot write JUnit XML: {error}")))?;
    // The schema of Jenkins' xUnit allows this attribute on the suite, but not on the root above it.
    Ok(xml.replacen(&skipped, "", 1))
}

fn status(report: &RunReport, board: &BoardSummary) -> TestCaseStatus {
    let counts = board.counts;
    let failure = board.first_failure.as_ref().map(|first| {
        format!(
            "{} of {} failed, first {}",
            count(counts.failed),
            plural(counts.cases(), "case"),
            phrases::failure(report, first)
        )
    });
    let changes = report.changes();
    let change = changes
        .binary_search_by_key(&board.board, |change| change.board)
        .ok()
        .map(|at| &changes[at]);
    let regression = change
        .filter(|change| change.trend == Trend::Regressed)
        .map(|change| gate::change(report, change));
    let kind = if failure.is_some() { "wrong-result" } else { "regression" };
    let mut lines: Vec<String> = failure.into_iter().chain(regression).collect();
    if !lines.is_empty() {
        lines.extend(board.first_failure.as_ref().and_then(|first| first.reproduce.clone()));
        return problem(NonSuccessKind::Failure, kind, &lines);
    }
    if counts.unjudged == 0 {
        return TestCaseStatus::success();
    }
    let mut skipped = TestCaseStatus::skipped();
    let reason = format!("{} not judged", plural(counts.unjudged, "case"));
    // Jenkins reads the reason from the attribute, and GitLab from the element's content.
    skipped.set_message(&reason).set_description(reason);
    skipped
}

/// A failure or an error. The first of `texts` is its message, and all make up its description.
pub(crate) fn problem(severity: NonSuccessKind, kind: &str, texts: &[String]) -> TestCaseStatus {
    let escaped = |text: &String| -> Vec<String> {
        text.lines().map(|line| escape::line(&line.replace('\t', "    "))).collect()
    };
    let lines: Vec<String> = texts.iter().flat_map(escaped).collect();
    let mut status = TestCaseStatus::non_success(severity);
    status
        .set_type(kind)
        .set_message(escaped(&texts[0]).join(" "))
        .set_description(lines.join("\n"));
    status
}
