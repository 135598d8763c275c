//! Standard output and standard error. Nothing here panics when a pipe is closed.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use anstream::AutoStream;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use knight_judge::Error;
use knight_judge::limits::duration;
use knight_judge::parallel::Progress;
use knight_judge::wording::count;
use knight_report::escape;

/// Progress is first drawn after this long, and then as often.
const TICK: Duration = Duration::from_millis(400);

pub(crate) struct Terminal {
    pub(crate) color: bool,
    pub(crate) quiet: bool,
}

/// Writes to standard output. A reader that has left is no error, and changes no verdict.
pub(crate) fn print(text: &str) -> Result<(), Error> {
    // This switches on escape sequences in the classic console of Windows, and changes no byte.
    let mut stdout = AutoStream::always(io::stdout().lock());
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Io(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn print_aside(text: &str) {
    let _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
}

/// Writes an error. Any further lines of it are a compiler's, and are marked as quoted.
pub(crate) fn complain(message: &str) {
    let margins = ["error:"].into_iter().chain(std::iter::repeat("  |"));
    let lines = margins
        .zip(message.lines())
        .map(|(margin, line)| format!("{margin} {}\n", escape::line(line)));
    print_aside(&lines.collect::<String>());
}

/// Writes lines that may quote the user to standard error.
pub(crate) fn print_escaped(text: &str) {
    print_aside(&text.lines().map(|line| escape::line(line) + "\n").collect::<String>());
}

/// Whether standard error goes to a log that understands annotations.
pub(crate) fn is_github_actions() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

impl Terminal {
    pub(crate) fn new(color: ColorChoice, quiet: bool) -> Self {
        let color = match color {
            ColorChoice::Auto => AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
            chosen => chosen == ColorChoice::Always,
        };
        Self { color, quiet }
    }

    pub(crate) fn remark(&self, text: &str) {
        if !self.quiet {
            print_aside(&(escape::line(text) + "\n"));
        }
    }

    /// Does `work`, and meanwhile keeps a line of progress on standard error if that is a terminal.
    pub(crate) fn with_progress<T>(&self, work: impl FnOnce(&Progress) -> T) -> T {
        let progress = Arc::new(Progress::default());
        let (bar, watched) = (ProgressBar::no_length(), Arc::clone(&progress));
        if self.quiet || bar.is_hidden() {
            return work(&progress);
        }
        let draw = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            if state.elapsed() >= TICK {
                let _ = out.write_str(&line(&watched, state.elapsed()));
            }
        };
        let style = ProgressStyle::with_template("{line}").expect("the template is valid");
        bar.set_style(style.with_key("line", draw));
        bar.enable_steady_tick(TICK);
        let result = work(&progress);
        bar.finish_and_clear();
        result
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
