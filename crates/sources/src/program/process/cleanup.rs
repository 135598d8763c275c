//! The processes and folders that must not outlive us, whether we finish or are interrupted.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;

/// What an interrupt has to clear away.
struct Live {
    /// Our children. On Unix each leads a process group with the same number.
    leaders: Vec<u32>,
    folders: Vec<PathBuf>,
}

fn live() -> MutexGuard<'static, Live> {
    static LIVE: Mutex<Live> = Mutex::new(Live { leaders: Vec::new(), folders: Vec::new() });
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does `work` to its end before an interrupt takes effect, so that it can leave nothing half done.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    end_children_on_interrupt();
    let _held = live();
    work()
}

/// A temporary folder that is removed when dropped, or on an interrupt.
#[derive(Debug)]
pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub(crate) fn new() -> io::Result<Self> {
        let mut live = live();
        let folder = TempDir::with_prefix("verify-")?;
        live.folders.push(folder.path().to_owned());
        Ok(Self(folder))
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Removed under the lock, so that an interrupt cannot cut the removal short.
        let mut live = live();
        let _ = std::fs::remove_dir_all(self.path());
        live.folders.retain(|folder| folder != self.path());
    }
}

/// A child and its descendants, all of which are killed when this is dropped.
pub(super) struct ProcessGroup {
    pub(super) child: Box<dyn ChildWrapper>,
    ended: bool,
}

impl ProcessGroup {
    pub(super) fn spawn(command: Command) -> io::Result<Self> {
        let mut live = live();
        #[cfg(target_os = "linux")]
        super::orphans::adopt();
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = command.spawn()?;
        live.leaders.push(child.id());
        Ok(Self { child, ended: false })
    }

    /// Whether the child itself has ended. It is not reaped, so its number cannot be reused yet.
    #[cfg(unix)]
    pub(super) fn has_exited(&mut self) -> io::Result<bool> {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let child = Pid::from_raw(self.child.id().cast_signed()).ok_or(io::ErrorKind::NotFound)?;
        Ok(waitid(WaitId::Pid(child), peek)?.is_some())
    }

    /// Whether the child itself has ended.
    #[cfg(not(unix))]
    pub(super) fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.child.inner_mut().try_wait()?.is_some())
    }

    /// Kills whatever is left, and tells how the child ended.
    pub(super) fn end(&mut self) -> io::Result<ExitStatus> {
        self.ended = true;
        let mut live = live();
        let leader = self.child.id();
        // This fails only where nothing is left that we may kill.
        let _ = self.child.start_kill();
        let child = self.child.inner_mut();
        let status = match child.start_kill() {
            Ok(()) => child.wait(),
            // Waiting for a child that we may not kill, such as `sudo`, could take forever.
            Err(error) => child.try_wait().and_then(|status| status.ok_or(error)),
        };
        live.leaders.retain(|&other| other != leader);
        // An orphan in another group may work for a child that still runs, so the last child ends it.
        #[cfg(target_os = "linux")]
        super::orphans::end_groups(|group| group == leader || live.leaders.is_empty());
        status
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if !self.ended {
            let _ = self.end();
        }
    }
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
        // This fails only where nothing is left that we may kill.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

/// From now on, a signal that asks us to stop first ends our children and removes our folders.
/// It then ends us as it would have anyway, so that a shell's loop stops too.
///
/// The children have process groups of their own, so the terminal's Ctrl-C does not reach them.
#[cfg(unix)]
pub fn end_children_on_interrupt() {
    static WATCH: std::sync::Once = std::sync::Once::new();
    WATCH.call_once(watch_signals);
}

#[cfg(unix)]
fn watch_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let hangup = (!ignores_hangup()).then_some(SIGHUP);
    let wanted = [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hangup);
    let (ready, is_ready) = std::sync::mpsc::channel::<()>();
    // Without the thread or the handlers, the signals keep their usual effect.
    let _ = std::thread::Builder::new().spawn(move || {
        let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
        drop(ready);
        let Some(signal) = signals.forever().next() else { return };
        // The lock is never released: nothing new starts, and nobody reports our kill as a crash.
        let live = live();
        live.leaders.iter().copied().for_each(kill_group);
        #[cfg(target_os = "linux")]
        super::orphans::end_groups(|_| true);
        for folder in &live.folders {
            let _ = std::fs::remove_dir_all(folder);
        }
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    });
    let _ = is_ready.recv();
}

/// Does nothing: the console sends Ctrl-C to the children as well.
#[cfg(not(unix))]
pub fn end_children_on_interrupt() {}

/// Whether we run under `nohup`, which a handler would undo. Only Linux tells.
#[cfg(unix)]
fn ignores_hangup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok())
        .is_some_and(|mask| mask & 1 == 1)
}
