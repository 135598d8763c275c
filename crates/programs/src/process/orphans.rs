//! Descendants that left their process group, as daemons do.
//!
//! Linux hands orphans to the nearest ancestor that asked for them. We ask, so once a program has
//! ended, whatever it left behind is among our own children.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use rustix::io::{Errno, retry_on_intr};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

/// The children that we had before starting any, as after `helper & exec verify`.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

/// Makes us the parent of every later orphan among our descendants.
pub(super) fn adopt() {
    INHERITED.get_or_init(|| {
        // Where this is refused, process groups still catch all but daemons.
        let _ = process::set_child_subreaper(Some(process::getpid()));
        children().into_iter().map(|(child, _)| child).collect()
    });
}

/// Kills and reaps our children in each process group that `is_over`, but never in our own.
///
/// Each round orphans the next generation, so this goes on until a round finds nobody.
pub(super) fn end_groups(is_over: impl Fn(u32) -> bool) {
    let Some(inherited) = INHERITED.get() else { return };
    let own_group = parent_and_group(Path::new("/proc/self")).map(|(_, group)| group);
    loop {
        let mut killed = Vec::new();
        for (child, group) in children() {
            let spared = Some(group) == own_group || inherited.contains(&child) || !is_over(group);
            if !spared && process::kill_process(child, Signal::KILL).is_ok() {
                killed.push(child);
            }
        }
        if killed.is_empty() {
            return;
        }
        for child in killed {
            let _ = retry_on_intr(|| process::waitpid(Some(child), WaitOptions::empty()));
        }
    }
}

/// Each of our children, with its process group.
fn children() -> Vec<(Pid, u32)> {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    if matches!(process::waitid(WaitId::All, peek), Err(Errno::CHILD)) {
        return Vec::new();
    }
    let child = |entry: fs::DirEntry| {
        let child = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let (parent, group) = parent_and_group(&entry.path())?;
        (parent == std::process::id()).then_some((child, group))
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}

/// Reads a folder of `/proc`. A process outside our container has the number 0.
fn parent_and_group(process: &Path) -> Option<(u32, u32)> {
    // "pid (name) state parent group ...", where the name may hold anything.
    let stat = fs::read(process.join("stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace().skip(1);
    Some((fields.next()?.parse().ok()?, fields.next()?.parse().ok()?))
}
