//! Asking one process some cases, and putting into words what went wrong.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use knight_board::{Board, Case};
use knight_judge::claim::{Fault, FaultKind};
use knight_judge::wording::plural;

use super::command::{Program, ProgramKind};
use super::error::Error;
use super::greeting::Greeting;
use super::output::{Output, Surplus};
use super::process::{Control, Ending, Process, describe_exit};

/// One process's reply to some cases.
pub(super) struct Run {
    pub(super) output: Output,
    pub(super) elapsed: Duration,
    /// The time from its last answer, or else its start, to its end.
    pub(super) silence: Duration,
    kind: ProgramKind,
    cases: usize,
    /// The board whose squares were asked for, if that was the only question.
    board: Option<Board>,
    pub(super) patience: Duration,
    ending: Ending,
    stderr: String,
}

impl Run {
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
        let mut output = if program.grid {
            let areas = cases.iter().map(|case| case.board().area()).collect();
            Output::expecting_boards(areas, program.kind == ProgramKind::Driver)
        } else {
            Output::expecting(cases.len())
        };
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
        Ok(Self {
            output,
            elapsed: finished.elapsed,
            silence: last_answer.elapsed(),
            kind: program.kind,
            cases: cases.len(),
            board: cases.first().filter(|_| program.grid && !batch).map(|case| case.board()),
            patience,
            ending: finished.ending,
            stderr: finished.stderr.last_lines(),
        })
    }

    pub(super) fn stalled(&self) -> bool {
        self.ending == Ending::Stalled
    }

    /// What was wrong, unless the process printed one answer for each case and exited with 0.
    pub(super) fn fault(&self) -> Option<Fault> {
        let output = &self.output;
        let (kind, detail) = match self.ending {
            Ending::Exited(status) if !status.success() => {
                (FaultKind::Crash, describe_exit(status) + &self.after_printing())
            }
            Ending::Exited(_) if output.is_complete() => return None,
            Ending::Stalled if output.surplus.is_none() => {
                let awaited = if output.is_complete() { "exit" } else { "answer" };
                let (time, after) = (self.patience.as_secs_f64(), self.after_printing());
                (FaultKind::Timeout, format!("did not {awaited} within {time} s{after}"))
            }
            _ => (FaultKind::BadOutput, self.bad_output()),
        };
        Some(Fault { kind, detail, stderr: self.stderr.clone() })
    }

    fn after_printing(&self) -> String {
        if self.cases > 1 || self.output.is_blank() {
            return String::new();
        }
        format!(" after printing {}", self.output.quote())
    }

    fn bad_output(&self) -> String {
        let (output, quote) = (&self.output, self.output.quote());
        if let Some(board) = self.board.filter(|_| !output.is_flood() && !output.is_blank()) {
            return self.bad_board(board);
        }
        match (self.cases, output.surplus) {
            _ if output.is_flood() => format!("flooded its output, starting with {quote}"),
            _ if output.is_blank() => "printed nothing".to_owned(),
            (1, Some(Surplus::NotANumber)) if self.kind == ProgramKind::Driver => {
                format!("returned {quote}, which is not a number")
            }
            (1, _) => format!("printed {quote} where one number was expected"),
            (_, Some(Surplus::NotANumber)) => format!("printed more than numbers ({quote})"),
            (_, Some(Surplus::OneTooMany)) => format!("printed too many numbers ({quote})"),
            (_, None) => format!("answered only {}", output.answers.len()),
        }
    }

    fn bad_board(&self, board: Board) -> String {
        let (rows, cols, output) = (board.rows(), board.cols(), &self.output);
        let wanted = format!("{} of {}", plural(rows, "row"), plural(cols, "number"));
        let verb = if self.kind == ProgramKind::Driver { "returned" } else { "printed" };
        let given = match output.surplus {
            Some(Surplus::NotANumber) => output.quote_surplus(),
            Some(Surplus::OneTooMany) => "too many numbers".to_owned(),
            None => format!("only {}", plural(output.cells.len() as u64, "number")),
        };
        format!("{verb} {given} instead of {wanted}")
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
