//! One run of a command, watched so that it can neither block us nor fill our memory.
//!
//! Each pipe has a thread, so the order in which the command reads and writes does not matter.
//! The threads are never joined: a descendant that we could not kill may hold a pipe for good.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::cleanup::ProcessGroup;
use super::stderr::Ends;
use crate::error::Error;

/// How often a quiet command is checked for having exited.
const TICK: Duration = Duration::from_millis(10);

/// How long descendants, such as a `tee`, may go on writing once the command has exited.
const GRACE: Duration = Duration::from_millis(100);

/// How long the pipes may take to close once every process has been killed.
const CLOSING: Duration = Duration::from_secs(1);

/// What to do after a piece of standard output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// The clock runs on.
    Wait,
    /// The clock starts again.
    RestartClock,
    /// The command is to be killed.
    Kill,
}

/// Why a run is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    /// It made no progress in the time allowed.
    Stalled,
    /// The listener had it killed.
    Cut,
}

/// A run that is over, with none of its processes left.
pub struct Finished {
    pub ending: Ending,
    pub elapsed: Duration,
    pub stderr: Ends,
}

/// A running command.
pub struct Process {
    group: ProcessGroup,
    started: Instant,
}

enum Chunk {
    Out(Vec<u8>),
    Err(Vec<u8>),
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(Self { group: ProcessGroup::spawn(command)?, started: Instant::now() })
    }

    /// Sends `input`, and passes standard output to `listen` until the command exits or goes for
    /// `patience` without progress.
    pub fn finish(
        mut self,
        input: String,
        patience: Duration,
        listen: &mut dyn FnMut(&[u8]) -> Control,
    ) -> io::Result<Finished> {
        let chunks = self.connect(input)?;
        let mut stderr = Ends::default();
        let mut handle = |chunk| match chunk {
            Chunk::Out(bytes) => listen(&bytes),
            Chunk::Err(bytes) => {
                stderr.push(&bytes);
                Control::Wait
            }
        };
        let mut early = self.watch(&chunks, patience, &mut handle)?;
        let elapsed = self.started.elapsed();
        if early.is_none() {
            early = drain(&chunks, GRACE, &mut handle);
        }
        let status = self.group.end()?;
        let late = drain(&chunks, CLOSING, &mut handle);
        Ok(Finished { ending: early.or(late).unwrap_or(Ending::Exited(status)), elapsed, stderr })
    }

    fn connect(&mut self, input: String) -> io::Result<Receiver<Chunk>> {
        let mut child = self.group.child();
        let (sender, chunks) = sync_channel(4);
        if let Some(mut stdin) = child.stdin().take() {
            // A command is free to exit without reading.
            detach(move || drop(stdin.write_all(input.as_bytes())))?;
        }
        if let Some(stdout) = child.stdout().take() {
            forward(stdout, Chunk::Out, sender.clone())?;
        }
        if let Some(stderr) = child.stderr().take() {
            forward(stderr, Chunk::Err, sender)?;
        }
        Ok(chunks)
    }

    /// Waits until the command exits, stalls or is to be killed.
    fn watch(
        &mut self,
        chunks: &Receiver<Chunk>,
        patience: Duration,
        handle: &mut dyn FnMut(Chunk) -> Control,
    ) -> io::Result<Option<Ending>> {
        let mut progress = self.started;
        let mut nap = Duration::from_micros(50);
        loop {
            match chunks.recv_timeout(TICK).map(&mut *handle) {
                Ok(Control::Kill) => return Ok(Some(Ending::Cut)),
                Ok(Control::RestartClock) => progress = Instant::now(),
                Ok(Control::Wait) | Err(RecvTimeoutError::Timeout) => {}
                // Closed pipes nearly always mean that the exit is a moment away.
                Err(RecvTimeoutError::Disconnected) => {
                    thread::sleep(nap);
                    nap = TICK.min(2 * nap);
                }
            }
            if self.group.has_exited()? {
                return Ok(None);
            }
            if progress.elapsed() >= patience {
                return Ok(Some(Ending::Stalled));
            }
        }
    }
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    label: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    detach(move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(size) if size > 0 && sender.send(label(buffer[..size].to_vec())).is_ok() => {}
                _ => return,
            }
        }
    })
}

fn detach(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let started = thread::Builder::new().spawn(work);
    started.map(drop).map_err(|error| io::Error::other(Error::NoThread(error)))
}

/// Handles what is left in the pipes, waiting no longer than `limit` in all for them to close.
fn drain(
    chunks: &Receiver<Chunk>,
    mut limit: Duration,
    handle: &mut dyn FnMut(Chunk) -> Control,
) -> Option<Ending> {
    let mut cut = None;
    while !limit.is_zero() {
        let asked = Instant::now();
        let Ok(chunk) = chunks.recv_timeout(limit) else { break };
        // Only waiting uses up the limit, but each chunk costs a little, so that a flood ends too.
        limit = limit.saturating_sub(asked.elapsed().max(Duration::from_micros(100)));
        if handle(chunk) == Control::Kill {
            cut = Some(Ending::Cut);
        }
    }
    cut
}

/// "exited with status 1", or the signal or the exception of Windows that killed it.
pub fn describe_exit(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        let name = signal_hook::low_level::signal_name(signal);
        return format!("was killed by {}", name.unwrap_or(&format!("signal {signal}")));
    }
    match status.code().map(i32::cast_unsigned) {
        Some(0xC000_0005) => "was killed by an access violation".to_owned(),
        Some(0xC000_0094) => "was killed by an integer division by zero".to_owned(),
        Some(0xC000_00FD) => "was killed by a stack overflow".to_owned(),
        Some(code @ 0xC000_0000..0xD000_0000) => format!("was killed by exception {code:#X}"),
        Some(code) => format!("exited with status {}", code.cast_signed()),
        None => format!("ended with {status}"),
    }
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn an_exception_of_windows_is_named() {
        use std::os::windows::process::ExitStatusExt;
        assert_eq!(
            [0xC000_00FD, 0xC000_0409, u32::MAX].map(ExitStatus::from_raw).map(describe_exit),
            [
                "was killed by a stack overflow",
                "was killed by exception 0xC0000409",
                "exited with status -1"
            ]
        );
    }
}
