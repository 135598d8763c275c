//! The commands, as clap reads them. Options that several share are in [`super::options`].

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::options::{
    self, CaseArgs, Common, Format, GateArgs, InputArgs, RangeArgs, ReferenceArg, SelectionArgs,
    ToleranceArgs,
};
use crate::method::Method;
use crate::shard::Shard;
use crate::table::Columns;

/// Is this floating-point knight probability right, and by exactly how much is it off?
///
/// A knight makes K uniformly random moves from (ROW, COL). With no command, verify computes the
/// chance that it stays on the board, in f64 and exactly, and compares the two.
///
/// Exit codes: 0, all judged and passed; 1, something failed; 2, could not judge.
#[derive(Parser)]
#[command(
    name = "verify",
    version,
    max_term_width = 100,
    arg_required_else_help = true,
    subcommand_negates_reqs = true
)]
#[command(
    override_usage = "verify [OPTIONS] <BOARD> <K> <ROW> <COL>\n       verify <COMMAND> [OPTIONS]"
)]
#[command(after_help = "Examples:
  verify 8 30 6 4                   One case on the chessboard
  verify 5x9 100 2 4 --method all   The four float methods side by side
  verify run --solution mine.py     Judge your own code")]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) one_case: OneCase,
    #[command(flatten)]
    pub(super) common: Common,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Judge one of our float methods on every start of a range
    #[command(after_help = "Examples:
  verify sweep
  verify sweep --method rolling --boards 1-12,5x9 --moves 0-300 --svg error.svg
  verify sweep --baseline classic.baseline --shard 2/4")]
    Sweep(Sweep),
    /// Judge results from CSV, TSV, text, JSON or JSON Lines files
    #[command(after_help = "Examples:
  verify check results.csv
  verify check rounded.txt --decimals 5 --columns n,row,col,k,value
  echo '8 30 6 4 0.00019052566298333648' | verify check -")]
    Check(Check),
    /// Judge a program or a solution file by feeding it cases (no sandbox)
    #[command(after_help = "Examples:
  verify run --solution Solution.java
  verify run -- python3 knight.py
  verify run --boards 8 --one-based --input '{row} {col} {k}' --each --abs 1e-9 -- ./a.out")]
    Run(Box<Run>),
    /// Write test cases with their right answers
    #[command(after_help = "Examples:
  verify cases --sample 50 > vectors.csv
  verify cases --sample 20 --min-answer 1e-3 --abs 1e-5 --out tests")]
    Cases(Cases),
    /// Print one answer and nothing else
    #[command(after_help = "Examples:
  verify solve 8 30 6 4 --as fraction
  verify solve 8 1e18 0 0 --digits 20")]
    Solve(Solve),
    /// Show every square at once
    #[command(after_help = "Examples:
  verify map 8 10
  verify map 25 30 --from 0,0 --svg landing.svg")]
    Map(Map),
    /// Print completions for a shell
    #[command(after_help = "Example:
  verify completions bash > ~/.local/share/bash-completion/completions/verify")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(super) struct OneCase {
    #[command(flatten)]
    pub(super) case: CaseArgs,
    /// The float method
    #[arg(long, default_value = "fast", value_parser = options::methods())]
    pub(super) method: ::std::vec::Vec<Method>,
    /// Never shorten the fraction
    #[arg(long)]
    pub(super) full: bool,
    /// What standard output gets
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: Format,
    #[command(flatten)]
    pub(super) reference: ReferenceArg,
    #[command(flatten)]
    pub(super) tolerances: ToleranceArgs,
}

#[derive(Args)]
pub(super) struct Sweep {
    /// The float method
    #[arg(long, value_enum, default_value_t)]
    pub(super) method: Method,
    #[command(flatten)]
    pub(super) range: RangeArgs,
    /// Judge only part I of N: whole boards, balanced by cost
    #[arg(long, value_name = "I/N")]
    pub(super) shard: Option<Shard>,
    #[command(flatten)]
    pub(super) gate: GateArgs,
}

#[derive(Args)]
pub(super) struct Check {
    /// Files of results, or a folder that `cases --out` wrote; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// The columns in order, like n,row,col,k,value; _ skips one
    #[arg(long, value_name = "LIST")]
    pub(super) columns: Option<Columns>,
    #[command(flatten)]
    pub(super) input: InputArgs,
    #[command(flatten)]
    pub(super) gate: GateArgs,
}

#[derive(Args)]
pub(super) struct Run {
    /// The program and its arguments, which may hold placeholders such as {k}
    #[arg(last = true, value_name = "PROGRAM")]
    pub(super) program: Vec<OsString>,
    /// A .py, .js, .c, .cpp, .java or .rs file that defines knightProbability
    #[arg(long, value_name = "FILE", conflicts_with_all = ["program", "input", "count_first"])]
    pub(super) solution: Option<PathBuf>,
    #[command(flatten)]
    pub(super) selection: SelectionArgs,
    /// Exactly the cases of this file or folder, such as `verify cases` writes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["boards", "moves", "sample", "seed", "all", "case"])]
    pub(super) cases: Option<PathBuf>,
    /// Exactly this case
    #[arg(long, value_name = "BOARD,K,ROW,COL", conflicts_with_all = ["boards", "moves", "sample", "seed", "all"])]
    pub(super) case: Option<String>,
    /// Judge only part I of N: whole boards, balanced by cost
    #[arg(long, value_name = "I/N")]
    pub(super) shard: Option<Shard>,
    #[command(flatten)]
    pub(super) input: InputArgs,
    /// Start one process for each case
    #[arg(long)]
    pub(super) each: bool,
    /// The time that one case may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = options::seconds, allow_negative_numbers = true)]
    pub(super) timeout: Duration,
    #[command(flatten)]
    pub(super) gate: GateArgs,
}

#[derive(Args)]
pub(super) struct Cases {
    #[command(flatten)]
    pub(super) selection: SelectionArgs,
    /// What standard output gets
    #[arg(long, value_enum, default_value_t, conflicts_with = "out")]
    pub(super) format: CasesFormat,
    /// Write 001.in, 001.ans and so on into this folder instead
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    #[command(flatten)]
    pub(super) input: InputArgs,
    #[command(flatten)]
    pub(super) tolerances: ToleranceArgs,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(super) enum CasesFormat {
    #[default]
    Csv,
    Jsonl,
}

#[derive(Args)]
pub(super) struct Solve {
    #[command(flatten)]
    pub(super) case: CaseArgs,
    /// The form of the answer
    #[arg(long = "as", value_name = "FORM", value_enum, default_value_t)]
    pub(super) form: Form,
    /// The float method, for --as f64
    #[arg(long, value_enum, default_value_t)]
    pub(super) method: Method,
    /// Print D significant digits instead, correctly rounded and proven
    #[arg(long, value_name = "D", value_parser = options::positive, conflicts_with_all = ["form", "method"], allow_negative_numbers = true)]
    pub(super) digits: Option<u64>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum Form {
    /// The float result, with its true exponent where f64 would underflow
    #[default]
    F64,
    /// The exact fraction in lowest terms
    Fraction,
    /// How many of the 8^K walks stay on the board
    Walks,
    /// That count in base 16
    Hex,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(super) struct Map {
    /// The side of a square board, or ROWSxCOLS
    pub(super) board: String,
    /// The number of moves
    #[arg(value_name = "K")]
    pub(super) moves: String,
    /// Show where the knight stands after K moves from here, not the survival of each start
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    pub(super) from: Option<String>,
    /// What standard output gets
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: MapFormat,
    /// Also draw a heat map
    #[arg(long, value_name = "FILE")]
    pub(super) svg: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum MapFormat {
    /// A grid
    #[default]
    Text,
    /// With the exact fraction and the ULP error of each square
    Csv,
}
