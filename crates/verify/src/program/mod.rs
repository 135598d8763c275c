//! Getting answers out of somebody's program.
//!
//! [`process`] runs it once, [`output`] reads what it prints, [`run`] says what that run was
//! worth, and [`inquiry`] chooses the runs that pin each fault on its case.

mod cleanup;
mod inquiry;
mod output;
mod pace;
mod process;
mod run;
#[cfg(target_os = "linux")]
mod strays;
mod template;
#[cfg(all(test, unix))]
mod tests;

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use knight_board::{Board, Case};

use crate::base::Base;
use crate::claim::{Fault, FaultKind};
use crate::value::Value;

pub(crate) use cleanup::Scratch;
pub(crate) use cleanup::{end_children_on_interrupt, uninterrupted};
pub(crate) use process::{Ending, Heard, Process, describe_exit};
pub(crate) use template::Template;

/// A command that answers cases, and how to talk to it.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// The executable and its arguments. No shell sees them.
    pub(crate) argv: Vec<OsString>,
    /// What a case looks like on standard input.
    pub(crate) input: Template,
    /// Whether each case gets a process of its own. A placeholder in an argument implies it.
    pub(crate) each: bool,
    /// Whether a line with the number of cases comes before them.
    pub(crate) count_first: bool,
    /// How the program counts squares.
    pub(crate) base: Base,
    /// The time that one case may take, the start of the process included.
    pub(crate) timeout: Duration,
    /// Whether `argv` starts a driver of ours, whose arguments are paths and never placeholders.
    is_driver: bool,
}

/// All that a program said to some cases.
#[derive(Debug, Default)]
pub(crate) struct Answers {
    /// One for each case, in the same order.
    pub(crate) outcomes: Vec<Outcome>,
    /// Where a case was asked again and got a different answer, its index and that answer.
    pub(crate) others: Vec<(usize, Outcome)>,
    /// Whether the first run was ended for its silence, and a longer one then answered every case.
    pub(crate) was_slow: bool,
}

/// What became of one case.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    /// The program printed `text`, which reads as `value`.
    Answer { text: String, value: Value },
    /// The program gave no usable answer.
    Fault(Fault),
    /// Faults on other cases ended the work first.
    Unjudged,
}

/// Why a program could not be asked at all.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("no program to run; name one after --, or use --solution FILE")]
    NoProgram,
    #[error("cannot start {program:?}: {reason}")]
    Start { program: OsString, reason: String },
    #[error("{{n}} cannot describe the {0} board; write {{rows}} and {{cols}} in its place")]
    Rectangle(Board),
    #[error("lost contact with the program: {0}")]
    Io(#[from] io::Error),
}

impl Program {
    /// The program `argv`, fed all cases in one process, with ten seconds for each.
    pub(crate) fn new(argv: Vec<OsString>) -> Self {
        Self {
            argv,
            input: Template::default(),
            each: false,
            count_first: false,
            base: Base::Zero,
            timeout: Duration::from_secs(10),
            is_driver: false,
        }
    }

    /// The same for a driver around a solution.
    pub(crate) fn driver(argv: Vec<OsString>) -> Self {
        Self { is_driver: true, ..Self::new(argv) }
    }

    /// Asks every case.
    ///
    /// `on_answer` is called as the work advances, at most once for each case. Every process that
    /// this starts has ended when it returns.
    pub(crate) fn answer(&self, cases: &[Case], on_answer: &dyn Fn()) -> Result<Answers, Error> {
        if let Some(&rectangle) = cases.iter().find(|case| !case.board().is_square()) {
            // A template that cannot describe it is refused before any time is spent.
            self.invocation(&[rectangle])?;
        }
        inquiry::answers(self, cases, on_answer)
    }

    fn has_placeholders(&self) -> bool {
        !self.is_driver
            && self.argv.iter().skip(1).any(|word| Template::in_argument(word).is_some())
    }

    /// The command line and the standard input that ask `cases`.
    fn invocation(&self, cases: &[Case]) -> Result<(Vec<OsString>, String), Error> {
        let mut argv = self.argv.clone();
        let in_arguments = self.has_placeholders();
        if in_arguments && let [case] = cases {
            for word in &mut argv[1..] {
                if let Some(template) = Template::in_argument(word) {
                    *word = template.render(*case, self.base)?.into();
                }
            }
        }
        let mut input = if self.count_first { format!("{}\n", cases.len()) } else { String::new() };
        for &case in cases {
            match self.input.render(case, self.base) {
                Ok(text) => input.extend([&text, "\n"]),
                // The arguments carry the rectangle, and nobody asked for it on standard input.
                Err(_) if in_arguments && self.input == Template::default() => {}
                Err(error) => return Err(error),
            }
        }
        Ok((argv, input))
    }
}
