//! The processes and folders that must not outlive us, whether we finish or are interrupted.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;

type Child = Box<dyn ChildWrapper>;

/// What an interrupt has to clear away.
struct Live {
    /// Our children by their numbers. On Unix each leads a process group with the same number.
    leaders: BTreeMap<u32, Arc<Mutex<Child>>>,
    folders: Vec<PathBuf>,
}

fn live() -> MutexGuard<'static, Live> {
    static LIVE: Mutex<Live> = Mutex::new(Live { leaders: BTreeMap::new(), folders: Vec::new() });
    lock(&LIVE)
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Windows refuses to remove a folder until the processes that were killed in it are quite gone.
fn remove(folder: &Path) {
    const TRIES: usize = if cfg!(windows) { 100 } else { 1 };
    for _ in 0..TRIES {
        if std::fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Does `work` to its end before an interrupt takes effect, so that it can leave nothing half done.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    end_children_on_interrupt();
    let _held = live();
    work()
}

/// A temporary folder that is removed when dropped, or on an interrupt.
#[derive(Debug)]
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let mut live = live();
        let folder = TempDir::with_prefix("verify-")?;
        live.folders.push(folder.path().to_owned());
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Removed under the lock, so that an interrupt cannot cut the removal short.
        let mut live = live();
        remove(self.path());
        live.folders.retain(|folder| folder != self.path());
    }
}

/// A child and its descendants, all of which are killed when this is dropped.
pub(super) struct ProcessGroup {
    child: Arc<Mutex<Child>>,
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
        {
            use process_wrap::std::{CreationFlags, JobObject, KillOnDrop};
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            // With `KillOnDrop`, the system ends the job when we are gone, even if we were killed.
            command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
        }
        let child = command.spawn()?;
        let (leader, child) = (child.id(), Arc::new(Mutex::new(child)));
        live.leaders.insert(leader, Arc::clone(&child));
        Ok(Self { child, ended: false })
    }

    pub(super) fn child(&self) -> MutexGuard<'_, Child> {
        lock(&self.child)
    }

    /// Whether the child itself has ended. It is not reaped, so its number cannot be reused yet.
    #[cfg(unix)]
    pub(super) fn has_exited(&mut self) -> io::Result<bool> {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let child =
            Pid::from_raw(self.child().id().cast_signed()).ok_or(io::ErrorKind::NotFound)?;
        Ok(waitid(WaitId::Pid(child), peek)?.is_some())
    }

    /// Whether the child itself has ended.
    #[cfg(not(unix))]
    pub(super) fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.child().inner_mut().try_wait()?.is_some())
    }

    /// Kills whatever is left, and tells how the child ended.
    pub(super) fn end(&mut self) -> io::Result<ExitStatus> {
        self.ended = true;
        let mut live = live();
        let mut group = self.child();
        let leader = group.id();
        // This fails only where nothing is left that we may kill.
        let _ = group.start_kill();
        let child = group.inner_mut();
        let status = match child.start_kill() {
            Ok(()) => child.wait(),
            // Waiting for a child that we may not kill, such as `sudo`, could take forever.
            Err(error) => child.try_wait().and_then(|status| status.ok_or(error)),
        };
        live.leaders.remove(&leader);
        // An orphan in another group may serve a child that still runs, so it is killed only once
        // no child is left.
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

/// From now on, a signal that asks us to stop first ends our children and removes our folders.
/// It then ends us as it would have anyway, so that a shell's loop stops too.
///
/// The children have process groups of their own, so the terminal's Ctrl-C does not reach them.
pub fn end_children_on_interrupt() {
    static WATCH: Once = Once::new();
    WATCH.call_once(watch_signals);
}

/// The caller keeps the lock until we exit: nothing new starts, and nobody reports our kill as a crash.
fn clear_away() -> MutexGuard<'static, Live> {
    let live = live();
    for child in live.leaders.values() {
        // This fails only where nothing is left that we may kill.
        let _ = lock(child).start_kill();
    }
    #[cfg(target_os = "linux")]
    super::orphans::end_groups(|_| true);
    live.folders.iter().for_each(|folder| remove(folder));
    live
}

#[cfg(unix)]
fn watch_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // A handler would undo `nohup`.
    let hangup = (!knight_machine::ignores_hangup()).then_some(SIGHUP);
    let wanted = [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hangup);
    let (ready, is_ready) = std::sync::mpsc::channel::<()>();
    // Without the thread or the handlers, the signals keep their usual effect.
    let _ = std::thread::Builder::new().spawn(move || {
        let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
        drop(ready);
        let Some(signal) = signals.forever().next() else { return };
        let _held = clear_away();
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    });
    let _ = is_ready.recv();
}

#[cfg(windows)]
fn watch_signals() {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    // Without the handler, Ctrl-C keeps its usual effect.
    let _ = ctrlc::set_handler(|| {
        let _held = clear_away();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    });
}
