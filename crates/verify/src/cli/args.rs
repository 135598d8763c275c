//! The list of commands, as clap reads it. Each command's own options stand beside its code.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::{ContextKind, ErrorKind};
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use knight_judge::cases::Indexing;
use knight_judge::wording::shell;

use crate::cli::commands::{cases, check, compare, map, one_case, run, solve, sweep};
use crate::cli::options::{GeneralArgs, read_case};
use crate::settings::CommandLine;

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
    override_usage = "verify [OPTIONS] <BOARD> <K> <ROW> <COL> [VALUE]\n       verify <COMMAND> [OPTIONS]"
)]
#[command(after_help = "Examples:
  verify 8 30 6 4                   One case on the chessboard
  verify 3 2 0 0 0.0625             Judge that value
  verify 5x9 100 2 4 --method all   The four float methods side by side
  verify run --solution mine.py     Judge your own code")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) one_case: one_case::Args,
    #[command(flatten)]
    pub(crate) general: GeneralArgs,
    #[arg(skip)]
    pub(crate) command_line: Option<CommandLine>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Judge one of our float methods on every start of a range
    #[command(after_help = "Examples:
  verify sweep
  verify sweep --method rolling --boards 1-12,5x9 --moves 0-300 --svg error.svg
  verify sweep --baseline classic.baseline --shard 2/4")]
    Sweep(sweep::Args),
    /// Judge results from CSV, text, JSON or NumPy files
    #[command(after_help = "Examples:
  verify check results.csv
  verify check table.npy
  verify check rounded.txt --decimals 5 --columns n,row,col,k,value
  echo '8 30 6 4 0.00019052566298333648' | verify check -")]
    Check(check::Args),
    /// Judge a program or a solution file by feeding it cases (no sandbox)
    #[command(after_help = "Examples:
  verify run --solution Solution.java
  verify run -- python3 knight.py
  verify run --boards 8 --one-based --input '{row} {col} {k}' --each --abs 1e-9 -- ./a.out")]
    Run(Box<run::Args>),
    /// Rank solutions, result files and saved reports by their rounding errors
    #[command(after_help = "Examples:
  verify compare textbook.c kahan.c power.py --svg errors.svg
  verify compare mine.c --compiler-flags -O2 --compiler-flags '-O3 -ffast-math'
  verify compare table.npy saved.json")]
    Compare(Box<compare::Args>),
    /// Write test cases with their right answers
    #[command(after_help = "Examples:
  verify cases --sample 50 > vectors.csv
  verify cases --sample 20 --min-answer 1e-3 --abs 1e-5 --out tests")]
    Cases(cases::Args),
    /// Print one answer and nothing else
    #[command(after_help = "Examples:
  verify solve 8 30 6 4 --as fraction
  verify solve 8 1e18 0 0 --digits 20")]
    Solve(solve::Args),
    /// Show every square at once
    #[command(after_help = "Examples:
  verify map 8 10
  verify map 25 30 --from 0,0 --svg landing.svg")]
    Map(map::Args),
    /// Print completions for a shell
    #[command(after_help = "Example:
  verify completions bash > ~/.local/share/bash-completion/completions/verify")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

pub(crate) fn parse(words: &[OsString]) -> Result<Cli, clap::Error> {
    let mut command = Cli::command();
    let matches = command.try_get_matches_from_mut(words).map_err(|mut error| {
        // The usage line would only repeat the arguments that were given.
        error.remove(ContextKind::Usage);
        stray_file(&error, words).unwrap_or(error)
    })?;
    matches.subcommand_matches("check").and_then(case_as_files).map_or(Ok(()), Err)?;
    // An option of the single case, put before a command, would be ignored in silence.
    let is_misplaced = |arg: &&clap::Arg| {
        !arg.is_global_set()
            && matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    let own = |arg: &&clap::Arg| matches.ids().any(|id| id == arg.get_id());
    if let Some((name, arg)) =
        matches.subcommand_name().zip(command.get_arguments().filter(own).find(is_misplaced))
    {
        return Err(clap::Error::raw(
            ErrorKind::ValueValidation,
            format!("put '{arg}' after '{name}'"),
        ));
    }
    let command_line = super::command_line::read(&command, &matches);
    Ok(Cli { command_line, ..Cli::from_arg_matches(&matches)? })
}

/// What to type in place of `verify run mine.py`.
fn stray_file(error: &clap::Error, words: &[OsString]) -> Option<clap::Error> {
    let word = error.get(ContextKind::InvalidArg)?.to_string();
    let is_run =
        words.iter().skip(1).find(|word| !word.as_encoded_bytes().starts_with(b"-"))? == "run";
    let word = shell(Some(&word).filter(|word| !word.starts_with('-'))?);
    (is_run && error.kind() == ErrorKind::UnknownArgument).then(|| {
        let message = format!("to judge a source file, type `verify run --solution {word}`; to judge a program, put it after --, as in `verify run -- {word}`");
        clap::Error::raw(ErrorKind::UnknownArgument, message)
    })
}

/// What to type in place of `verify check 8 30 6 4 0.00019`.
fn case_as_files(check: &ArgMatches) -> Option<clap::Error> {
    let files = check.get_many::<PathBuf>("files")?;
    let words: Vec<&str> =
        files.map(|path| path.to_str().filter(|_| !path.exists())).collect::<Option<_>>()?;
    let is_case = |indexing| {
        words.len() <= 5 && words.get(..4).is_some_and(|case| read_case(case, indexing).is_ok())
    };
    [Indexing::Zero, Indexing::One].into_iter().any(is_case).then(|| {
        let words: Vec<String> = words.iter().map(|word| shell(word)).collect();
        let message = format!("check reads files; for one case, type `verify {}`", words.join(" "));
        clap::Error::raw(ErrorKind::InvalidValue, message)
    })
}
