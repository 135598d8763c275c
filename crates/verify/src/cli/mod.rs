//! The `verify` command: parse, call, print.

mod annotations;
mod args;
mod command_line;
mod commands;
mod context;
mod listed_cases;
mod options;
mod publish;
mod reporter;
mod terminal;

use std::ffi::OsString;

use clap::CommandFactory;
use knight_judge::Error;
use knight_report::Outcome;
use rayon::ThreadPoolBuilder;

use args::{Cli, Command};
use commands::{cases, check, compare, map, one_case, run, solve, sweep};
use context::Context;

/// Runs the command line `words`, whose first is the name of the command, and gives the exit code.
pub fn main(words: Vec<OsString>) -> u8 {
    // A preloaded library may have changed the mode. The threads that we start inherit this one.
    knight_machine::in_default_mode(|| parse_and_run(words))
}

fn parse_and_run(words: Vec<OsString>) -> u8 {
    // A write past `ulimit -f` then fails like any other, where the signal would kill us halfway.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    let outcome = match args::parse(&words) {
        Ok(cli) => in_pool(&cli),
        Err(help) if !help.use_stderr() => {
            terminal::print(&help.to_string()).map(|()| Outcome::Pass)
        }
        Err(error) => {
            terminal::print_escaped(&error.to_string());
            annotate(&error.to_string());
            Ok(Outcome::Error)
        }
    };
    let complain = |error: &Error| {
        terminal::complain(&error.to_string());
        annotate(&error.to_string());
    };
    match outcome.inspect_err(complain) {
        Ok(Outcome::Pass) => 0,
        Ok(Outcome::Fail) => 1,
        Ok(Outcome::Error) | Err(_) => 2,
    }
}

fn annotate(error: &str) {
    if terminal::is_github_actions() {
        terminal::print_aside(&annotations::trouble(error));
    }
}

fn in_pool(cli: &Cli) -> Result<Outcome, Error> {
    // The main thread does the reading. Under `ulimit -v`, another may get no heap of its own, and
    // would then spend a page on each allocation.
    let threads = cli.general.threads.unwrap_or(0) as usize;
    let pool = ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build();
    let pool = pool
        .map_err(|error| Error::Limit(format!("cannot start threads: {error}; use --threads 1")))?;
    pool.install(|| dispatch(cli, &Context::new(&cli.general, cli.command_line.clone())))
}

fn dispatch(cli: &Cli, context: &Context) -> Result<Outcome, Error> {
    let done = |()| Outcome::Pass;
    match &cli.command {
        None => one_case::run(&cli.one_case, context),
        Some(Command::Sweep(args)) => sweep::run(args, context),
        Some(Command::Check(args)) => check::run(args, context),
        Some(Command::Run(args)) => run::run(args, context),
        Some(Command::Compare(args)) => compare::run(args, context),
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
