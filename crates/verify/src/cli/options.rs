//! The options that several commands share, and how their values are read.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, ValueEnum};
use knight_board::{Case, parse_whole};

use crate::Error;
use crate::base::Base;
use crate::judge::{Amount, MOST_PLACES, Tolerances};
use crate::method::Method;
use crate::program::Template;
use crate::range::{Boards, Moves, Range};
use crate::selection::Selection;
use crate::truth::Kind;

const DEFAULT_SAMPLE: u64 = 400;
const MOST_THREADS: u64 = 1024;

#[derive(Args)]
#[command(next_help_heading = "General")]
pub(super) struct Common {
    /// Count rows and columns from 1 (JSON reports and baselines always count from 0)
    #[arg(long, global = true)]
    pub(super) one_based: bool,
    /// Use this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = |text: &str| between(text, 1, MOST_THREADS), allow_negative_numbers = true)]
    pub(super) threads: Option<u64>,
    /// Refuse work that needs more memory
    #[arg(long, global = true, value_name = "SIZE", default_value = "4GiB", value_parser = bytes)]
    pub(super) max_memory: f64,
    /// Allow work that takes over ten minutes of one core
    #[arg(long, global = true)]
    pub(super) no_time_limit: bool,
    /// When to use colour; auto honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(super) color: ColorChoice,
    /// Show no progress or remarks, and of a text report only the verdict
    #[arg(long, short, global = true)]
    pub(super) quiet: bool,
}

// Read as text, so that a bad number is reported like any other bad input: in JSON if that is asked.
#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(super) struct CaseArgs {
    /// The side of a square board, or ROWSxCOLS
    board: Option<String>,
    /// The number of moves
    #[arg(value_name = "K")]
    moves: Option<String>,
    /// The row of the start, from 0
    row: Option<String>,
    /// The column of the start, from 0
    col: Option<String>,
}

impl CaseArgs {
    pub(super) fn case(&self, base: Base) -> Result<Case, Error> {
        let words = [&self.board, &self.moves, &self.row, &self.col].into_iter().flatten();
        read_case(&words.map(String::as_str).collect::<Vec<_>>(), base)
    }
}

pub(super) fn read_case(words: &[&str], base: Base) -> Result<Case, Error> {
    let &[board, moves, row, col] = words else {
        return Err(Error::Input(
            "a case is BOARD K ROW COL, like 8 30 6 4; verify --help lists the commands".to_owned(),
        ));
    };
    let named = |name: &'static str| move |error| Error::Input(format!("{name}: {error}"));
    let board = board.parse().map_err(named("BOARD"))?;
    let [moves, row, col] = [("K", moves), ("ROW", row), ("COL", col)]
        .map(|(name, text)| parse_whole(text).map_err(named(name)));
    base.case(board, moves?, row?, col?).map_err(Error::Input)
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Args)]
pub(super) struct ReferenceArg {
    /// What is taken for true; auto is exact where that is cheap, and else a proven enclosure
    #[arg(long = "reference", value_name = "KIND", default_value = "auto", value_parser = ["auto", "exact", "rational", "enclosure"])]
    name: String,
}

impl ReferenceArg {
    pub(super) fn kind(&self) -> Option<Kind> {
        [Kind::Exact, Kind::Rational, Kind::Enclosure]
            .into_iter()
            .find(|kind| kind.name() == self.name)
    }
}

#[derive(Args)]
#[command(
    next_help_heading = "Tolerances (any one passes; with none, the proven rounding bound decides)"
)]
pub(super) struct ToleranceArgs {
    /// Accept a relative error up to E
    #[arg(long, value_name = "E", value_parser = Amount::parse_below_one, allow_hyphen_values = true)]
    rel: Option<Amount>,
    /// Accept an absolute error up to E
    #[arg(long, value_name = "E", value_parser = Amount::parse_below_one, allow_hyphen_values = true)]
    abs: Option<Amount>,
    /// Accept an error up to N units in the last place
    #[arg(long, value_name = "N", value_parser = Amount::parse, allow_hyphen_values = true)]
    ulps: Option<Amount>,
    /// Accept the answer rounded to D decimal places
    #[arg(long, value_name = "D", value_parser = |text: &str| between(text, 0, MOST_PLACES), allow_negative_numbers = true)]
    decimals: Option<u64>,
    /// Accept the answer rounded to D significant digits
    #[arg(long, value_name = "D", value_parser = |text: &str| between(text, 1, MOST_PLACES), allow_negative_numbers = true)]
    digits: Option<u64>,
}

impl ToleranceArgs {
    pub(super) fn get(&self) -> Tolerances {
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
pub(super) struct RangeArgs {
    /// Boards, like 1-25,5x9 [default: 1-25]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    boards: Option<Boards>,
    /// Numbers of moves, like 0-100,500 [default: 0-100]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    moves: Option<Moves>,
}

impl RangeArgs {
    pub(super) fn get(&self) -> Range {
        Range {
            boards: self.boards.clone().unwrap_or_default(),
            moves: self.moves.clone().unwrap_or_default(),
        }
    }
}

#[derive(Args)]
pub(super) struct SelectionArgs {
    #[command(flatten)]
    range: RangeArgs,
    /// At most N cases of the range, chosen to expose faults [default: 400]
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true)]
    sample: Option<u64>,
    /// Choose another sample [default: 0]
    #[arg(long, value_name = "S", value_parser = seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Every case of the range
    #[arg(long, conflicts_with_all = ["sample", "seed"])]
    all: bool,
    /// Leave out cases whose answer is below E
    #[arg(long, value_name = "E", value_parser = Amount::parse, allow_hyphen_values = true)]
    min_answer: Option<Amount>,
}

impl SelectionArgs {
    pub(super) fn get(&self) -> Selection {
        let count = usize::try_from(self.sample.unwrap_or(DEFAULT_SAMPLE)).unwrap_or(usize::MAX);
        let sample = (!self.all).then_some((count, self.seed.unwrap_or(0)));
        Selection { range: self.range.get(), sample, min_answer: self.min_answer.clone() }
    }

    pub(super) fn is_given(&self) -> bool {
        let (range, sample) = (&self.range, self.sample.or(self.seed));
        range.boards.is_some()
            || range.moves.is_some()
            || sample.is_some()
            || self.all
            || self.min_answer.is_some()
    }
}

#[derive(Args)]
pub(super) struct InputArgs {
    // The help cannot spell out the default, because clap turns `{n}` into a line break.
    /// What a case looks like on standard input, with n, rows, cols, k, row and col in braces, like
    /// "{rows} {cols}\n{k} {row} {col}" [default: n, k, row and col on one line]
    #[arg(long, value_name = "TEMPLATE")]
    pub(super) input: Option<Template>,
    /// Put the number of cases on a line before them
    #[arg(long)]
    pub(super) count_first: bool,
}

/// What `sweep`, `check` and `run` share.
#[derive(Args)]
pub(super) struct GateArgs {
    #[command(flatten)]
    pub(super) reference: ReferenceArg,
    #[command(flatten)]
    pub(super) tolerances: ToleranceArgs,
    #[command(flatten)]
    pub(super) reports: ReportArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Reports and baselines")]
pub(super) struct ReportArgs {
    /// What standard output gets
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: Format,
    /// List at most N failures; all are counted
    #[arg(long, value_name = "N", default_value = "20", value_parser = parse_whole, allow_negative_numbers = true)]
    pub(super) max_failures: u64,
    /// Also write a JSON report
    #[arg(long, value_name = "FILE")]
    pub(super) json: Option<PathBuf>,
    /// Also write JUnit XML, one test case for each board
    #[arg(long, value_name = "FILE")]
    pub(super) junit: Option<PathBuf>,
    /// Also write Markdown for a job summary
    #[arg(long, value_name = "FILE")]
    pub(super) markdown: Option<PathBuf>,
    /// Also draw the errors
    #[arg(long, value_name = "FILE")]
    pub(super) svg: Option<PathBuf>,
    /// Fail if any board is worse than this record
    #[arg(long, value_name = "FILE")]
    pub(super) baseline: Option<PathBuf>,
    /// Record this run as a baseline
    #[arg(long, value_name = "FILE")]
    pub(super) save_baseline: Option<PathBuf>,
}

/// One method, or `all`.
pub(super) fn methods() -> impl TypedValueParser<Value = Vec<Method>> {
    let each = Method::value_variants().iter().filter_map(Method::to_possible_value);
    PossibleValuesParser::new(
        each.chain([PossibleValue::new("all").help("All four, side by side")]),
    )
    .map(|name| {
        Method::value_variants()
            .iter()
            .copied()
            .filter(|method| name == "all" || name == method.name())
            .collect()
    })
}

fn between(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let number = parse_whole(text).map_err(|error| error.to_string())?;
    (least..=most)
        .contains(&number)
        .then_some(number)
        .ok_or_else(|| format!("use a number from {least} to {most}"))
}

pub(super) fn positive(text: &str) -> Result<u64, String> {
    Some(parse_whole(text).map_err(|error| error.to_string())?)
        .filter(|&number| number > 0)
        .ok_or("use at least 1".to_owned())
}

fn seed(text: &str) -> Result<u64, knight_board::Error> {
    text.parse().or_else(|_| parse_whole(text))
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (1e-3..=1e6).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("use a number of seconds from 0.001 to 1e6".to_owned())
}

/// `4GiB`, `500MB`, `2G` or a number of bytes. Only a unit like `MB` counts in thousands.
fn bytes(text: &str) -> Result<f64, String> {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = text[number.len()..].to_ascii_lowercase();
    let scale = (1..).zip(["k", "m", "g", "t"]).find_map(|(power, prefix)| {
        match unit.strip_prefix(prefix)? {
            "" | "i" | "ib" => Some(1024f64.powi(power)),
            "b" => Some(1000f64.powi(power)),
            _ => None,
        }
    });
    let scale = scale.or(matches!(unit.as_str(), "" | "b").then_some(1.0));
    let size = number
        .trim()
        .replace('_', "")
        .parse::<f64>()
        .ok()
        .zip(scale)
        .map(|(number, scale)| number * scale);
    size.filter(|size| (1.0..f64::INFINITY).contains(size))
        .ok_or("write a size like 4GiB or 500MB".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_have_binary_and_decimal_units() {
        assert_eq!(
            ["4GiB", "1.5 kb", "2M", "1e6", "1_000B"].map(bytes),
            [4294967296.0, 1500.0, 2097152.0, 1e6, 1e3].map(Ok)
        );
        assert!(
            ["", "GiB", "0", "-1G", "4 gigs", "inf", "1e999"]
                .iter()
                .all(|text| bytes(text).is_err())
        );
    }
}
