//! The options that say how a program or a solution is built and asked.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use knight_judge::Error;
use knight_judge::cases::Indexing;
use knight_judge::wording::shell;
use knight_programs::{Program, Template};
use knight_solutions::{CompilerFlags, Entry, EntryPoint, Signature, Solution};

use crate::cli::options::{InputArgs, values};

/// Each job holds a few pipes, and many systems let a process have only 1,024 files open.
const MOST_JOBS: u64 = 128;

#[derive(clap::Args, Clone, Default)]
pub(crate) struct AskingArgs {
    /// The program and its arguments, which may hold placeholders such as {k}
    #[arg(last = true, value_name = "PROGRAM")]
    pub(crate) program: Vec<OsString>,
    /// The function of the solution to judge, like stay or 'Chess.findProb(n, row, col, k)'
    #[arg(long, value_name = "NAME", requires = "solution", conflicts_with_all = ["program", "input", "count_first"])]
    pub(crate) function: Option<Signature>,
    /// Build a C, C++ or Rust solution with these flags in place of ours, like '-O3 -ffast-math -I
    /// include'. They may name further sources
    #[arg(
        long,
        value_name = "FLAGS",
        requires = "solution",
        conflicts_with = "program",
        allow_hyphen_values = true,
        hide_short_help = true
    )]
    pub(crate) compiler_flags: Option<CompilerFlags>,
    #[command(flatten)]
    pub(crate) input: InputArgs,
    /// Start one process for each case
    #[arg(long, hide_short_help = true)]
    pub(crate) each: bool,
    /// The time that one case may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds, allow_negative_numbers = true)]
    pub(crate) timeout: Duration,
    /// Ask for a board and k, and take the chances of all its squares, row by row
    #[arg(long)]
    pub(crate) grid: bool,
    /// Run N copies of the program, or N files of a folder, at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive, allow_negative_numbers = true, hide_short_help = true)]
    pub(crate) jobs: u64,
}

impl AskingArgs {
    /// What is judged in a solution file, and how the file is compiled.
    pub(crate) fn entry(&self) -> Entry {
        let target = match &self.function {
            Some(signature) => EntryPoint::Function(signature.clone()),
            None if self.input.input.is_some() || self.input.count_first => EntryPoint::Main,
            None if self.each => EntryPoint::UsualOrMain,
            None => EntryPoint::Usual,
        };
        Entry { flags: self.compiler_flags.clone(), grid: self.grid, ..target.into() }
    }

    /// How many programs may run at once.
    pub(super) fn jobs(&self) -> Result<usize, Error> {
        if self.jobs > MOST_JOBS {
            return Err(Error::Input(format!(
                "--jobs is past the limit of {MOST_JOBS}; use fewer"
            )));
        }
        Ok(self.jobs.max(1) as usize)
    }

    /// The program to ask: that of `solution`, or else the one after `--`.
    pub(crate) fn program(&self, solution: Option<&Solution>, indexing: Indexing) -> Program {
        let mut input = self.input.get(indexing);
        if self.input.input.is_none() {
            input.template = Template::usual(self.grid);
        }
        let mut program = match solution {
            Some(solution) => solution.program(input),
            None => Program { input, ..Program::new(self.program.clone()) },
        };
        (program.each, program.timeout, program.grid) = (self.each, self.timeout, self.grid);
        program
    }

    /// The options that say how to ask the solution in `file`, or else the program.
    pub(crate) fn program_options(&self, file: Option<&Path>) -> Vec<String> {
        let quoted = |name, value: String| format!("--{name}={}", shell(&value));
        let is_usual_timeout = self.timeout == Program::new(Vec::new()).timeout;
        let options = [
            self.input.input.as_ref().map(|template| quoted("input", template.to_string())),
            self.input.count_first.then(|| "--count-first".to_owned()),
            self.grid.then(|| "--grid".to_owned()),
            self.each.then(|| "--each".to_owned()),
            (!is_usual_timeout).then(|| format!("--timeout {}", self.timeout.as_secs_f64())),
            self.function.as_ref().map(|function| quoted("function", function.to_string())),
            self.compiler_flags.as_ref().map(|flags| quoted("compiler-flags", flags.to_string())),
            Some(file.map_or("--".to_owned(), |file| quoted("solution", knight_files::name(file)))),
        ];
        options.into_iter().flatten().chain(self.command_words()).collect()
    }

    pub(super) fn command_words(&self) -> Vec<String> {
        self.program.iter().map(|word| shell(&word.to_string_lossy())).collect()
    }
}
