//! The options of `verify run`, and what they mean together.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use knight_judge::Error;
use knight_judge::cases::{Indexing, Range, Shard, Size};
use knight_judge::judge::Judge;
use knight_judge::report::escape::shell;
use knight_sources::case_list::{CaseList, CaseSource};
use knight_sources::files;
use knight_sources::program::Program;
use knight_sources::solution::{CompilerFlags, Entry, Signature, Solution, Target};

use crate::options::{FloatArg, InputArgs, JudgingArgs, SelectionArgs, read_case, values};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The program and its arguments, which may hold placeholders such as {k}
    #[arg(last = true, value_name = "PROGRAM")]
    pub(super) program: Vec<OsString>,
    /// A source file that defines knightProbability, or a folder of them: Python, JavaScript,
    /// TypeScript, C, C++, Java, Kotlin, C#, Go, Ruby or Rust. With --input, its own main is run
    #[arg(long, value_name = "FILE", conflicts_with = "program")]
    pub(super) solution: Option<PathBuf>,
    /// The function of the solution to judge, like stay or 'Chess.findProb(n, row, col, k)'
    #[arg(long, value_name = "NAME", requires = "solution", conflicts_with_all = ["program", "input", "count_first"])]
    function: Option<Signature>,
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
    compiler_flags: Option<CompilerFlags>,
    #[command(flatten)]
    selection: SelectionArgs,
    /// Exactly the cases of this file or folder, such as `verify cases` writes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["boards", "moves", "sample", "seed", "all", "case"], hide_short_help = true)]
    pub(super) cases: Option<PathBuf>,
    /// Exactly this case
    #[arg(long, value_name = "BOARD,K,ROW,COL", conflicts_with_all = ["boards", "moves", "sample", "seed", "all"], hide_short_help = true)]
    case: Option<String>,
    /// Judge only part I of N: whole boards, balanced by cost
    #[arg(long, value_name = "I/N", hide_short_help = true)]
    pub(super) shard: Option<Shard>,
    #[command(flatten)]
    input: InputArgs,
    /// Start one process for each case
    #[arg(long, hide_short_help = true)]
    pub(super) each: bool,
    /// The time that one case may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds, allow_negative_numbers = true)]
    pub(super) timeout: Duration,
    #[command(flatten)]
    pub(super) float: FloatArg,
    #[command(flatten)]
    pub(super) judging: JudgingArgs,
}

impl Args {
    /// What is judged in a solution file, and how the file is compiled.
    pub(super) fn entry(&self) -> Entry {
        let target = match &self.function {
            Some(signature) => Target::Function(signature.clone()),
            None if self.input.input.is_some() || self.input.count_first => Target::Main,
            None if self.each => Target::UsualOrMain,
            None => Target::Usual,
        };
        Entry { target, flags: self.compiler_flags.clone() }
    }

    /// The cases to ask. Those that a solution's function could not be told are refused.
    pub(super) fn case_list(
        &self,
        indexing: Indexing,
        judge: &Judge<'_>,
    ) -> Result<CaseList, Error> {
        let format = self.input.get(indexing);
        let source = match (&self.case, &self.cases) {
            (Some(case), _) => {
                CaseSource::One(read_case(&case.split(',').collect::<Vec<_>>(), indexing)?)
            }
            (None, Some(path)) => CaseSource::Path(path, &format),
            (None, None) => CaseSource::Range { is_default: !self.selection.is_given() },
        };
        let is_each = self.each || Program::new(self.program.clone()).has_placeholders();
        let size = if is_each { Size::Short } else { Size::Default };
        let list = CaseList::new(source, self.selection.get(size), self.shard, judge)?;
        if self.solution.is_some() {
            self.entry().check_boards(&list, &format)?;
        }
        Ok(list)
    }

    /// The program to ask: that of `solution`, or else the one after `--`.
    pub(super) fn program(&self, solution: Option<&Solution>, indexing: Indexing) -> Program {
        let input = self.input.get(indexing);
        let mut program = match solution {
            Some(solution) => solution.program(input),
            None => Program::reading(self.program.clone(), input),
        };
        (program.each, program.timeout) = (self.each, self.timeout);
        program
    }

    /// The program, and the cases where they are not the usual ones.
    pub(super) fn subject(&self) -> String {
        let mut subject =
            self.solution.as_deref().map_or_else(|| self.command_words().join(" "), files::name);
        let range = self.selection.get(Size::Default).range;
        subject.extend(
            (range != Range::default())
                .then(|| format!(", boards {}, moves {}", range.boards, range.moves)),
        );
        subject.extend(
            self.cases.as_ref().map(|path| format!(", the cases of {}", files::name(path))),
        );
        subject.extend(self.case.as_ref().map(|case| format!(", case {case}")));
        subject
    }

    /// The options that say how to ask the solution in `file`, or else the program.
    pub(super) fn program_options(&self, file: Option<&Path>) -> Vec<String> {
        let quoted = |name, value: String| format!("--{name}={}", shell(&value));
        let is_usual_timeout = self.timeout == Program::new(Vec::new()).timeout;
        let options = [
            self.input.input.as_ref().map(|template| quoted("input", template.to_string())),
            self.input.count_first.then(|| "--count-first".to_owned()),
            self.each.then(|| "--each".to_owned()),
            (!is_usual_timeout).then(|| format!("--timeout {}", self.timeout.as_secs_f64())),
            self.function.as_ref().map(|function| quoted("function", function.to_string())),
            self.compiler_flags.as_ref().map(|flags| quoted("compiler-flags", flags.to_string())),
            Some(file.map_or("--".to_owned(), |file| quoted("solution", files::name(file)))),
        ];
        options.into_iter().flatten().chain(self.command_words()).collect()
    }

    fn command_words(&self) -> Vec<String> {
        self.program.iter().map(|word| shell(&word.to_string_lossy())).collect()
    }
}
