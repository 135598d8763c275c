//! The kinds of file that we write, and how to tell each by its content, whichever release wrote it.

use knight_accuracy::baseline::Baseline;
use knight_report::csv::GRADES;
use serde_json::Value as Json;

/// What a report is about. A folder of solutions counts as a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Topic {
    Run,
    Comparison,
    Map,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command writes reports"))]
pub(crate) enum Kind {
    Baseline,
    Cases,
    Grades,
    JUnit,
    Json(Topic),
    Markdown(Topic),
    Svg(Topic),
    /// A file of `cases --out`, which never replaces another.
    Test,
}

impl Kind {
    /// The option that writes this kind, and what the file holds.
    pub(crate) fn described(self) -> (&'static str, String) {
        let of = |what: &str, topic| match topic {
            Topic::Run => format!("{what} of a run"),
            Topic::Comparison => format!("{what} of a comparison"),
            Topic::Map => "a heat map".to_owned(),
        };
        match self {
            Self::Baseline => ("save-baseline", "a baseline".to_owned()),
            Self::Cases => ("csv", "a table of every judged case".to_owned()),
            Self::Grades => ("csv", "a table of a folder's verdicts".to_owned()),
            Self::JUnit => ("junit", "a JUnit report".to_owned()),
            Self::Json(topic) => ("json", of("the JSON report", topic)),
            Self::Markdown(topic) => ("markdown", of("the Markdown report", topic)),
            Self::Svg(topic) => ("svg", of("the plot", topic)),
            Self::Test => ("out", "a test".to_owned()),
        }
    }

    /// How much of a file it takes to tell. JSON is read whole, since a tool may have sorted it.
    pub(crate) fn telling_bytes(self) -> u64 {
        if matches!(self, Self::Json(_)) { 256 << 20 } else { 1 << 20 }
    }

    /// Whether `text` begins a file of this kind.
    pub(crate) fn is_of(self, text: &str) -> bool {
        let mut lines = text.lines();
        let first = lines.next().unwrap_or_default();
        match self {
            Self::Baseline => Baseline::begins(text),
            Self::Cases => first.trim_end_matches(",signed_ulps") == CASES,
            Self::Grades => first == GRADES,
            Self::JUnit => {
                lines.next().is_some_and(|it| it.starts_with("<testsuites name=\"verify\" "))
            }
            Self::Json(topic) => json_topic(text) == Some(topic),
            Self::Markdown(topic) => markdown_topic(first, text) == Some(topic),
            Self::Svg(topic) => svg_topic(first, text) == Some(topic),
            Self::Test => false,
        }
    }
}

/// The columns that the table of cases has in every release.
const CASES: &str = "rows,cols,k,row,col,value,expected,ulps,rel,verdict";

fn json_topic(text: &str) -> Option<Topic> {
    let report: Json =
        serde_json::from_str(Some(text).filter(|it| it.contains("\"verdict\""))?).ok()?;
    let has = |list: &str| {
        report["format"].is_u64() && report["errors"].is_array() && report[list].is_array()
    };
    let of_run = (has("histogram") || has("solutions")).then_some(Topic::Run);
    has("implementations").then_some(Topic::Comparison).or(of_run)
}

fn markdown_topic(first: &str, text: &str) -> Option<Topic> {
    let verdict = first.strip_prefix("## ")?.split(':').next()?;
    let has = |start: &str| {
        ["PASS", "FAIL", "ERROR"].contains(&verdict)
            && text.lines().any(|line| line.starts_with(start))
    };
    let of_comparison = (has("Errors in ULPs of ") || has("Error: ")).then_some(Topic::Comparison);
    has("Judged ").then_some(Topic::Run).or(of_comparison)
}

fn svg_topic(first: &str, text: &str) -> Option<Topic> {
    let title = text.lines().nth(1)?.strip_prefix("<title>")?;
    let is_ours = first.starts_with("<svg ") && text.contains(".page{fill:#fff;");
    is_ours.then(|| match title {
        "Rounding error by the number of moves</title>" => Topic::Comparison,
        _ if title.starts_with("The chance of") || title.starts_with("Where the") => Topic::Map,
        _ => Topic::Run,
    })
}
