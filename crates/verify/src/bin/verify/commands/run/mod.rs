//! `verify run`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use knight_board::Case;
use knight_judge::Error;
use knight_judge::cases::{Range, Shard};
use knight_judge::pipeline::Judged;
use knight_judge::report::Outcome;
use knight_judge::report::escape::shell;
use knight_judge::summary::Reproduce;
use knight_judge::verdict::BoundKind;
use knight_sources::case_list::{CaseList, CaseSource};
use knight_sources::files;
use knight_sources::program::{Answered, Program, judge_program, process};
use knight_sources::solution::{Solution, check_driver};

use crate::context::Context;
use crate::judging::Judging;
use crate::options::{FloatArg, InputArgs, JudgingArgs, SelectionArgs, read_case, values};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The program and its arguments, which may hold placeholders such as {k}
    #[arg(last = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
    /// A .py, .js, .c, .cpp, .java or .rs file that defines knightProbability
    #[arg(long, value_name = "FILE", conflicts_with_all = ["program", "input", "count_first"])]
    solution: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionArgs,
    /// Exactly the cases of this file or folder, such as `verify cases` writes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["boards", "moves", "sample", "seed", "all", "case"], hide_short_help = true)]
    cases: Option<PathBuf>,
    /// Exactly this case
    #[arg(long, value_name = "BOARD,K,ROW,COL", conflicts_with_all = ["boards", "moves", "sample", "seed", "all"], hide_short_help = true)]
    case: Option<String>,
    /// Judge only part I of N: whole boards, balanced by cost
    #[arg(long, value_name = "I/N", hide_short_help = true)]
    shard: Option<Shard>,
    #[command(flatten)]
    input: InputArgs,
    /// Start one process for each case
    #[arg(long, hide_short_help = true)]
    each: bool,
    /// The time that one case may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds, allow_negative_numbers = true)]
    timeout: Duration,
    #[command(flatten)]
    float: FloatArg,
    #[command(flatten)]
    judging: JudgingArgs,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<Outcome, Error> {
    process::end_children_on_interrupt();
    let mut judging = Judging::new("run", subject(args), BoundKind::Sound, &args.judging, context);
    judging.subject.rule.precision = args.float.float.unwrap_or_default();
    judging.shard = args.shard;
    let inputs = args.solution.iter().chain(&args.cases).map(Path::new);
    judging.inputs = inputs.chain(args.program.iter().map(Path::new)).collect();
    let options = [judging.options(), program_options(args)].concat().join(" ");
    let reproduce: Reproduce<'_> = Box::new(|case| {
        format!(
            "verify run --case {} {options}",
            context.indexing.arguments(case).replace(' ', ",")
        )
    });

    judging.run(|judge| {
        let format = args.input.get(context.indexing);
        let source = match (&args.case, &args.cases) {
            (Some(case), _) => {
                CaseSource::One(read_case(&case.split(',').collect::<Vec<_>>(), context.indexing)?)
            }
            (None, Some(path)) => CaseSource::Path(path, &format),
            (None, None) => CaseSource::Range { is_default: !args.selection.is_given() },
        };
        let list = CaseList::new(source, args.selection.get(), args.shard, judge)?;
        let (program, _built) = prepare(args, context, &list.cases)?;
        let screen = |replies: &[_]| Ok(check_driver(replies)?);
        let Answered { tally, notes, fails_alone } =
            judge_program(&program, &screen, judge, &list.cases, list.searchable.as_ref())?;
        Ok(Judged {
            tally,
            coverage: list.coverage,
            notes: [list.notes, notes].concat(),
            reproduce: fails_alone.then_some(reproduce),
            ..Judged::default()
        })
    })
}

/// The program, and the cases where they are not the usual ones.
fn subject(args: &Args) -> String {
    let mut subject =
        args.solution.as_deref().map_or_else(|| command_words(args).join(" "), files::name);
    let range = args.selection.get().range;
    subject.extend(
        (range != Range::default())
            .then(|| format!(", boards {}, moves {}", range.boards, range.moves)),
    );
    subject.extend(args.cases.as_ref().map(|path| format!(", the cases of {}", files::name(path))));
    subject.extend(args.case.as_ref().map(|case| format!(", case {case}")));
    subject
}

/// The program to ask, and the built solution that has to outlive it.
fn prepare(
    args: &Args,
    context: &Context,
    cases: &[Case],
) -> Result<(Program, Option<Solution>), Error> {
    if let Some((_, rectangle)) =
        args.solution.as_ref().zip(cases.iter().find(|case| !case.board().is_square()))
    {
        let board = rectangle.board();
        return Err(Error::Input(format!(
            "knightProbability takes one side, so --solution cannot judge board {board}; use square boards"
        )));
    }
    let solution = args.solution.as_deref().map(Solution::build).transpose()?;
    let mut program =
        solution.as_ref().map_or_else(|| Program::new(args.program.clone()), Solution::program);
    (program.input, program.each, program.timeout) =
        (args.input.get(context.indexing), args.each, args.timeout);
    Ok((program, solution))
}

fn command_words(args: &Args) -> Vec<String> {
    args.program.iter().map(|word| shell(&word.to_string_lossy())).collect()
}

/// The options that say which program to ask and how.
fn program_options(args: &Args) -> Vec<String> {
    let mut options = Vec::new();
    options.extend(
        args.input
            .input
            .as_ref()
            .map(|template| format!("--input={}", shell(&template.to_string()))),
    );
    options.extend(args.input.count_first.then(|| "--count-first".to_owned()));
    options.extend(args.each.then(|| "--each".to_owned()));
    options.extend(
        (args.timeout != Program::new(Vec::new()).timeout)
            .then(|| format!("--timeout {}", args.timeout.as_secs_f64())),
    );
    match &args.solution {
        Some(path) => options.push(format!("--solution={}", shell(&files::name(path)))),
        None => options.extend(["--".to_owned()].into_iter().chain(command_words(args))),
    }
    options
}
