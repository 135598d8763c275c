//! The `verify` command: parse, run, print.

mod args;
mod cases;
mod check;
mod files;
mod gate;
mod map;
mod one_case;
mod options;
mod run;
mod solve;
mod sweep;
mod terminal;
mod test_folder;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches};
use rayon::ThreadPoolBuilder;

use crate::Error;
use crate::base::Base;
use crate::limits::Limits;
use crate::summary::Outcome;
use crate::work::Progress;
use args::{Cli, Command};
use terminal::Terminal;

/// What every command is given.
struct Context {
    base: Base,
    limits: Limits,
    terminal: Terminal,
}

impl Context {
    /// Does `work` under a progress line, once the SIMD back end is known to exist.
    fn work<T>(&self, work: impl FnOnce(&Progress) -> Result<T, Error>) -> Result<T, Error> {
        knight_machine::Backend::selected().map_err(core_f64::Error::from)?;
        self.terminal.with_progress(work)
    }
}

/// Runs the command line. It is public only so that the binary can call it.
pub fn main() -> ExitCode {
    let outcome = match parse() {
        Ok(cli) => in_pool(&cli),
        Err(error) => explain(&error),
    };
    let outcome = outcome.unwrap_or_else(|error| {
        terminal::complain(&error.to_string());
        Outcome::Error
    });
    ExitCode::from(match outcome {
        Outcome::Pass => 0,
        Outcome::Fail => 1,
        Outcome::Error => 2,
    })
}

fn parse() -> Result<Cli, clap::Error> {
    let mut command = Cli::command();
    let matches = command.try_get_matches_from_mut(std::env::args_os())?;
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
    Cli::from_arg_matches(&matches)
}

/// Prints help, a version, or why the arguments make no sense.
fn explain(error: &clap::Error) -> Result<Outcome, Error> {
    let message = error.render().to_string();
    if !error.use_stderr() {
        return terminal::print(&message).map(|()| Outcome::Pass);
    }
    if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        terminal::print_aside(&message);
        return Ok(Outcome::Error);
    }
    let lines = message
        .lines()
        .map(str::trim)
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let message = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    Err(Error::Input(message.trim_start_matches("error: ").to_owned()))
}

fn in_pool(cli: &Cli) -> Result<Outcome, Error> {
    let common = &cli.common;
    let context = Context {
        base: if common.one_based { Base::One } else { Base::Zero },
        limits: Limits { max_bytes: common.max_memory, time_is_limited: !common.no_time_limit },
        terminal: Terminal::new(common.color, common.quiet),
    };
    // The main thread does the reading. Under `ulimit -v`, another may get no heap of its own, and
    // would then spend a page on each allocation.
    let pool = ThreadPoolBuilder::new()
        .num_threads(common.threads.unwrap_or(0) as usize)
        .use_current_thread();
    let pool = pool
        .build()
        .map_err(|error| Error::Limit(format!("cannot start threads: {error}; use --threads 1")))?;
    pool.install(|| dispatch(cli, &context))
}

fn dispatch(cli: &Cli, context: &Context) -> Result<Outcome, Error> {
    let done = |()| Outcome::Pass;
    match &cli.command {
        None => one_case::run(&cli.one_case, context),
        Some(Command::Sweep(args)) => sweep::run(args, context),
        Some(Command::Check(args)) => check::run(args, context),
        Some(Command::Run(args)) => run::run(args, context),
        Some(Command::Cases(args)) => cases::run(args, context).map(done),
        Some(Command::Solve(args)) => solve::run(args, context).map(done),
        Some(Command::Map(args)) => map::run(args, context).map(done),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "verify", &mut script);
            terminal::print(&String::from_utf8_lossy(&script)).map(done)
        }
    }
}
