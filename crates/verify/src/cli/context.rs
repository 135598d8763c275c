//! What every command is given.

use knight_judge::Error;
use knight_judge::cases::Indexing;
use knight_judge::limits::Limits;
use knight_judge::parallel::Progress;
use knight_programs::process::uninterrupted;

use crate::cli::options::GeneralArgs;
use crate::cli::terminal::Terminal;
use crate::methods::Solver;
use crate::output_file::Writer;
use crate::settings::CommandLine;

pub(crate) struct Context {
    pub(crate) indexing: Indexing,
    pub(crate) limits: Limits,
    pub(crate) terminal: Terminal,
    pub(crate) command_line: Option<CommandLine>,
}

impl Context {
    pub(crate) fn new(args: &GeneralArgs, command_line: Option<CommandLine>) -> Self {
        Self {
            indexing: if args.one_based { Indexing::One } else { Indexing::Zero },
            limits: Limits {
                max_bytes: args.max_memory,
                time_is_limited: !args.no_time_limit,
                ..Limits::default()
            },
            terminal: Terminal::new(args.color, args.quiet),
            command_line,
        }
    }

    /// Writes files, each to its end before an interrupt takes effect.
    pub(crate) fn writer(&self) -> Writer {
        Writer { shield: Some(|work| uninterrupted(work)), ..Writer::default() }
    }

    /// Does `work` under a progress line, once the SIMD back end is known to exist.
    pub(crate) fn work<T>(
        &self,
        work: impl FnOnce(&Progress) -> Result<T, Error>,
    ) -> Result<T, Error> {
        knight_machine::Backend::selected().map_err(core_f64::Error::from)?;
        self.terminal.with_progress(work)
    }

    /// Like [`Self::work`], for work on a single case or board.
    pub(crate) fn solve<T>(
        &self,
        work: impl FnOnce(Solver<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.work(|progress| {
            work(Solver { limits: self.limits, indexing: self.indexing, progress })
        })
    }
}
