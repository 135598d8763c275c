//! The command line and the standard input that ask a program some cases.

use std::borrow::Cow;
use std::ffi::OsString;
use std::time::Duration;

use knight_board::Case;
use knight_judge::cases::whole_boards;

use super::error::Error;
use super::process::Surroundings;
use super::template::{InputFormat, Template};

/// A command that answers cases, and how to talk to it.
#[derive(Clone, Debug)]
pub struct Program {
    /// The executable and its arguments. No shell sees them.
    pub argv: Vec<OsString>,
    pub input: InputFormat,
    /// Whether each case gets a process of its own. A placeholder in an argument implies it.
    pub each: bool,
    /// The time that one case may take, the start of the process included.
    pub timeout: Duration,
    /// Whether it is asked for a board and k, and prints a number for each square, row by row.
    pub grid: bool,
    /// How many copies may run at once.
    pub jobs: usize,
    pub surroundings: Surroundings,
    pub kind: ProgramKind,
}

/// Where a program comes from, which tells how far its output can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgramKind {
    /// The user's command line. Only its arguments can hold placeholders.
    Command,
    /// A solution's own main.
    Main,
    /// A driver of ours around a function. It prints a known value, and then flushes each answer.
    Driver,
}

impl Program {
    /// The program `argv`, fed all cases in one process, with ten seconds for each.
    pub fn new(argv: Vec<OsString>) -> Self {
        Self {
            argv,
            input: InputFormat::default(),
            each: false,
            timeout: Duration::from_secs(10),
            grid: false,
            jobs: 1,
            surroundings: Surroundings::default(),
            kind: ProgramKind::Command,
        }
    }

    pub(super) fn takes_one_case(&self) -> bool {
        self.each || self.has_placeholders()
    }

    pub fn has_placeholders(&self) -> bool {
        self.argument_templates().next().is_some()
    }

    fn argument_templates(&self) -> impl Iterator<Item = Template> {
        let arguments = self.argv.iter().skip(1).filter(|_| self.kind == ProgramKind::Command);
        arguments.filter_map(|word| Template::in_argument(word))
    }

    /// The questions for `cases`. Each case is a question, but with `grid` each board and k is one.
    pub(super) fn questions<'a>(&self, cases: &'a [Case]) -> Cow<'a, [Case]> {
        if self.grid { whole_boards::questions(cases).into() } else { cases.into() }
    }

    /// Refuses templates that cannot describe `cases`, before any time is spent.
    pub fn check(&self, cases: &[Case]) -> Result<(), Error> {
        let mut templates = self.argument_templates().chain([self.input.template.clone()]);
        if self.grid && templates.any(|it| it.has_any(&["{row}", "{col}"])) {
            return Err(Error::StartInGrid);
        }
        let rectangle = cases.iter().find(|case| !case.board().is_square());
        rectangle.map_or(Ok(()), |&rectangle| self.invocation(&[rectangle]).map(drop))
    }

    /// The command line and the standard input that ask `cases`.
    pub(super) fn invocation(&self, cases: &[Case]) -> Result<(Vec<OsString>, String), Error> {
        let mut argv = self.argv.clone();
        let in_arguments = self.has_placeholders();
        if in_arguments && let [case] = cases {
            for word in &mut argv[1..] {
                if let Some(template) = Template::in_argument(word) {
                    *word = template.render(*case, self.input.indexing)?.into();
                }
            }
        }
        let mut input =
            if self.input.count_first { format!("{}\n", cases.len()) } else { String::new() };
        for &case in cases {
            match self.input.template.render(case, self.input.indexing) {
                Ok(text) => input.extend([&text, "\n"]),
                // The default template cannot describe a rectangle, but the arguments already do.
                Err(_) if in_arguments && self.input.template == Template::usual(self.grid) => {}
                Err(error) => return Err(error),
            }
        }
        Ok((argv, input))
    }
}
