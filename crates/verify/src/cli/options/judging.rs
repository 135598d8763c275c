//! The options that say how results are judged and reported.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use knight_accuracy::baseline::Slack;
use knight_board::parse_whole;
use knight_judge::claim::Precision;
use knight_judge::reference::ReferenceKind;
use knight_judge::verdict::{Amount, MOST_PLACES, Tolerances};

use super::values::between;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Args, Clone)]
pub(crate) struct ReferenceArg {
    /// How the true answer is found
    #[arg(long = "reference", value_name = "KIND", default_value = "auto", value_parser = reference_kinds(), hide_short_help = true)]
    name: String,
}

fn reference_kinds() -> PossibleValuesParser {
    let kinds = [
        ("auto", "exact where that is cheap, and else enclosure"),
        ("exact", "The exact fraction, from a tuned count of the walks"),
        (
            "rational",
            "The same fraction, from the recurrence as written; far slower, and there to check exact",
        ),
        ("enclosure", "Proven bounds on the answer, tightened until the verdict is certain"),
    ];
    PossibleValuesParser::new(kinds.map(|(name, help)| PossibleValue::new(name).help(help)))
}

impl ReferenceArg {
    pub(crate) fn kind(&self) -> Option<ReferenceKind> {
        [ReferenceKind::Exact, ReferenceKind::Rational, ReferenceKind::Enclosure]
            .into_iter()
            .find(|kind| kind.name() == self.name)
    }
}

#[derive(Args, Clone)]
#[command(
    next_help_heading = "Tolerances (any one passes; with none, the proven rounding bound decides)"
)]
pub(crate) struct ToleranceArgs {
    /// Accept a relative error up to E
    #[arg(long, value_name = "E", value_parser = Amount::parse_below_one, allow_hyphen_values = true)]
    rel: Option<Amount>,
    /// Accept an absolute error up to E
    #[arg(long, value_name = "E", value_parser = Amount::parse_below_one, allow_hyphen_values = true)]
    abs: Option<Amount>,
    /// Accept an error up to N units in the last place
    #[arg(long, value_name = "N", value_parser = Amount::parse, allow_hyphen_values = true, hide_short_help = true)]
    ulps: Option<Amount>,
    /// Accept the answer rounded to D decimal places
    #[arg(long, value_name = "D", value_parser = |text: &str| between(text, 0, MOST_PLACES), allow_negative_numbers = true, hide_short_help = true)]
    decimals: Option<u64>,
    /// Accept the answer rounded to D significant digits
    #[arg(long, value_name = "D", value_parser = |text: &str| between(text, 1, MOST_PLACES), allow_negative_numbers = true, hide_short_help = true)]
    digits: Option<u64>,
}

impl ToleranceArgs {
    pub(crate) fn get(&self) -> Tolerances {
        Tolerances {
            rel: self.rel.clone(),
            abs: self.abs.clone(),
            ulps: self.ulps.clone(),
            decimals: self.decimals,
            digits: self.digits,
        }
    }
}

#[derive(Args)]
pub(crate) struct FloatArg {
    /// The type that the results were computed in [default: f64]
    #[arg(long, value_name = "TYPE", value_parser = precision())]
    pub(crate) float: Option<Precision>,
}

fn precision() -> impl TypedValueParser<Value = Precision> {
    let names = PossibleValuesParser::new(Precision::ALL.map(Precision::name));
    names.map(|name| Precision::named(&name).expect("the name is one of the list"))
}

/// What `sweep`, `check` and `run` share.
#[derive(Args)]
pub(crate) struct JudgingArgs {
    #[command(flatten)]
    pub(crate) reference: ReferenceArg,
    #[command(flatten)]
    pub(crate) tolerances: ToleranceArgs,
    #[command(flatten)]
    pub(crate) reports: ReportArgs,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Reports and baselines")]
pub(crate) struct ReportArgs {
    /// What standard output gets
    #[arg(long, value_enum, default_value_t, hide_short_help = true)]
    pub(crate) format: Format,
    /// Print every figure of a pass
    #[arg(long, short, conflicts_with = "quiet")]
    pub(crate) verbose: bool,
    /// List up to N failures; all are counted [default: 3 of each kind, and 20 in report files]
    #[arg(long, value_name = "N", value_parser = parse_whole, allow_negative_numbers = true, hide_short_help = true)]
    pub(crate) max_failures: Option<u64>,
    /// Also write a JSON report
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub(crate) json: Option<PathBuf>,
    /// Also write JUnit XML, one test case for each board
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub(crate) junit: Option<PathBuf>,
    /// Also write Markdown for a job summary
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub(crate) markdown: Option<PathBuf>,
    /// Also draw the errors
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub(crate) svg: Option<PathBuf>,
    /// Also write every judged case, or each file of a folder, as a line of CSV
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub(crate) csv: Option<PathBuf>,
    /// Fail if errors have grown over this record by more than another order of the moves explains
    #[arg(long, value_name = "FILE")]
    pub(crate) baseline: Option<PathBuf>,
    /// Set the allowance by hand: errors may grow up to F times
    #[arg(
        long,
        value_name = "F",
        requires = "baseline",
        allow_negative_numbers = true,
        hide_short_help = true
    )]
    pub(crate) slack: Option<Slack>,
    /// Allow nothing: fail if any board is worse than the baseline
    #[arg(long, requires = "baseline", conflicts_with = "slack")]
    pub(crate) strict: bool,
    /// Record this run as a baseline, if it passes
    #[arg(long, value_name = "FILE")]
    pub(crate) save_baseline: Option<PathBuf>,
}
