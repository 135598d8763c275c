//! Standard output and standard error. Nothing here panics when a pipe is closed.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use clap::ColorChoice;

use crate::Error;
use crate::limits::duration;
use crate::report::{count, escape};
use crate::work::Progress;

/// Progress is first drawn after this long, and then as often.
const TICK: Duration = Duration::from_millis(400);
const CLEAR_LINE: &str = "\r\u{1b}[K";

pub(super) struct Terminal {
    pub(super) color: bool,
    pub(super) quiet: bool,
}

/// Writes to standard output. A reader that has left is no error, and changes no verdict.
pub(super) fn print(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Io(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub(super) fn print_aside(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Writes an error. Any further lines of it are a compiler's, and are marked as quoted.
pub(super) fn complain(message: &str) {
    let margins = ["error:"].into_iter().chain(std::iter::repeat("  |"));
    let lines = margins
        .zip(message.lines())
        .map(|(margin, line)| format!("{margin} {}\n", escape::line(line)));
    print_aside(&lines.collect::<String>());
}

fn is_capable(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

impl Terminal {
    pub(super) fn new(color: ColorChoice, quiet: bool) -> Self {
        let wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let color = color == ColorChoice::Always
            || color == ColorChoice::Auto && wanted && is_capable(&io::stdout());
        Self { color, quiet }
    }

    pub(super) fn remark(&self, text: &str) {
        if !self.quiet {
            print_aside(&(escape::line(text) + "\n"));
        }
    }

    /// Does `work`, and meanwhile keeps a line of progress on standard error if that is a terminal.
    pub(super) fn with_progress<T>(&self, work: impl FnOnce(&Progress) -> T) -> T {
        let progress = &Progress::default();
        if self.quiet || !is_capable(&io::stderr()) {
            return work(progress);
        }
        std::thread::scope(|scope| {
            let (working, finished) = mpsc::channel::<()>();
            let began = Instant::now();
            // Without the thread there is no progress line, and nothing else is lost.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    print_aside(&format!("{CLEAR_LINE}{}", line(progress, began.elapsed())));
                }
                print_aside(if began.elapsed() < TICK { "" } else { CLEAR_LINE });
            });
            let result = work(progress);
            drop(working);
            result
        })
    }
}

fn line(progress: &Progress, elapsed: Duration) -> String {
    let [done, total, expected] = progress.state();
    let mut line = format!("working for {}", duration(elapsed.as_secs_f64()));
    if done > 0 {
        line += &format!(
            ": {} of {} cases ({:.0}%)",
            count(done),
            count(total),
            (done as f64 / total as f64 * 100.0).floor()
        );
    } else if expected > 0 {
        line += &format!(" of an estimated {} on one core", duration(expected as f64));
    }
    line
}
