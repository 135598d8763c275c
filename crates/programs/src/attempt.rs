//! Asking one process some cases, and putting into words what went wrong.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use knight_board::Case;
use knight_judge::claim::{Fault, FaultKind};
use knight_judge::wording::plural;

use super::greeting::Greeting;
use super::output::{Output, Surplus};
use super::process::{Control, Ending, Process, describe_exit};
use super::{Error, Program, ProgramKind};

/// One process's reply to some cases.
pub(super) struct Attempt {
    pub(super) output: Output,
    /// What was wrong, unless the process printed one answer for each case and exited with 0.
    pub(super) fault: Option<Fault>,
    /// Whether it was killed because it gave no answer within `patience`.
    pub(super) stalled: bool,
    pub(super) patience: Duration,
    pub(super) elapsed: Duration,
    /// The time from its last answer, or else its start, to its end.
    pub(super) silence: Duration,
}

impl Attempt {
    /// Allows `patience` for each answer, and tells `on_count` how many have come so far.
    pub(super) fn new(
        program: &Program,
        cases: &[Case],
        patience: Duration,
        on_count: &mut dyn FnMut(usize),
    ) -> Result<Self, Error> {
        let (argv, input) = program.invocation(cases)?;
        let (name, arguments) = argv.split_first().ok_or(Error::NoProgram)?;
        let command = program.surroundings.command(name, arguments);
        let process = Process::start(command).map_err(|error| Error::Start {
            program: name.clone(),
            reason: explain(name, &error),
        })?;

        let batch = cases.len() > 1;
        let mut output = Output::expecting(cases.len());
        if program.grid {
            output.areas = Some(cases.iter().map(|case| case.board().area()).collect());
            output.reads_bits = program.kind == ProgramKind::Driver;
        }
        let mut last_answer = Instant::now();
        let mut greeting = (program.kind == ProgramKind::Driver).then(Greeting::default);
        let finished = process.finish(input, patience, &mut |bytes| {
            let bytes = greeting.as_mut().map_or(bytes, |greeting| greeting.strip(bytes));
            let before = output.answers.len();
            output.push(bytes);
            on_count(output.answers.len());
            // A process with one case may go on after stray words, which may precede a crash.
            if output.is_flood() || (batch && output.surplus.is_some()) {
                Control::Kill
            } else if batch && output.answers.len() > before {
                last_answer = Instant::now();
                Control::RestartClock
            } else {
                Control::Wait
            }
        })?;
        greeting.as_ref().map_or(Ok(()), Greeting::check)?;
        if matches!(finished.ending, Ending::Exited(status) if status.success()) {
            output.end_word();
            if program.kind == ProgramKind::Main && program.each && !program.grid {
                output.look_in_text();
            }
        }
        let after = match batch || output.is_blank() {
            true => String::new(),
            false => format!(" after printing {}", output.quote()),
        };
        let fault = match finished.ending {
            Ending::Exited(status) if !status.success() => {
                Some((FaultKind::Crash, describe_exit(status) + &after))
            }
            Ending::Exited(_) if output.is_complete() => None,
            Ending::Stalled if output.surplus.is_none() => {
                let awaited = if output.is_complete() { "exit" } else { "answer" };
                let time = patience.as_secs_f64();
                Some((FaultKind::Timeout, format!("did not {awaited} within {time} s{after}")))
            }
            _ => Some((FaultKind::BadOutput, bad_output(program, cases, &output))),
        };
        let fault = fault.map(|(kind, detail)| Fault {
            kind,
            detail,
            stderr: finished.stderr.last_lines(),
        });
        let (stalled, elapsed) = (finished.ending == Ending::Stalled, finished.elapsed);
        Ok(Self { output, fault, stalled, patience, elapsed, silence: last_answer.elapsed() })
    }
}

/// Says how `output` differs from one answer for each of `cases`.
fn bad_output(program: &Program, cases: &[Case], output: &Output) -> String {
    let (is_driver, quote) = (program.kind == ProgramKind::Driver, output.quote());
    match (cases, output.surplus) {
        _ if output.is_flood() => format!("flooded its output, starting with {quote}"),
        _ if output.is_blank() => "printed nothing".to_owned(),
        ([case], surplus) if program.grid => {
            let verb = if is_driver { "returned" } else { "printed" };
            let given = match surplus {
                Some(Surplus::NotANumber) => output.quote_surplus(),
                Some(Surplus::OneTooMany) => "too many numbers".to_owned(),
                None => format!("only {}", plural(output.cells.len() as u64, "number")),
            };
            let (rows, cols) = (case.board().rows(), case.board().cols());
            format!(
                "{verb} {given} instead of {} of {}",
                plural(rows, "row"),
                plural(cols, "number")
            )
        }
        ([_], Some(Surplus::NotANumber)) if is_driver => {
            format!("returned {quote}, which is not a number")
        }
        ([_], _) => format!("printed {quote} where one number was expected"),
        (_, Some(Surplus::NotANumber)) => format!("printed more than numbers ({quote})"),
        (_, Some(Surplus::OneTooMany)) => format!("printed too many numbers ({quote})"),
        (_, None) => format!("answered only {}", output.answers.len()),
    }
}

/// Why `name` did not start, and the likely fix.
fn explain(name: &OsStr, error: &io::Error) -> String {
    let path = Path::new(name);
    let is_bare = path.parent() == Some(Path::new(""));
    let reason = match error.kind() {
        io::ErrorKind::NotFound if path.is_file() && is_bare => {
            "it is not on the PATH; put ./ before a file in this folder"
        }
        io::ErrorKind::NotFound if path.is_file() => "the interpreter that it names was not found",
        io::ErrorKind::NotFound if name.as_encoded_bytes().contains(&b' ') => {
            "not found; no shell is used, so give each argument as a word of its own"
        }
        io::ErrorKind::NotFound => "not found",
        io::ErrorKind::PermissionDenied => "it is not executable",
        _ => &error.to_string(),
    };
    let if_source = "; a source file goes after --solution, or after the name of its interpreter";
    format!("{reason}{}", if path.is_file() { if_source } else { "" })
}
