//! Sharing work among threads, and telling how far it has come.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use knight_machine::in_default_mode;
use rayon::prelude::*;

use crate::Error;

/// How far the work has come, for a progress line.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    expected_seconds: AtomicU64,
}

impl Progress {
    /// Begins a stage of `cases` cases, which the cost model expects to take `seconds`.
    pub fn begin(&self, cases: u64, seconds: f64) {
        self.done.store(0, Relaxed);
        self.total.store(cases, Relaxed);
        self.expected_seconds.store(seconds as u64, Relaxed);
    }

    pub fn advance(&self, cases: u64) {
        self.done.fetch_add(cases, Relaxed);
    }

    /// The cases done, the cases in all, and the expected seconds.
    pub fn state(&self) -> [u64; 3] {
        [&self.done, &self.total, &self.expected_seconds].map(|number| number.load(Relaxed))
    }
}

/// Does `work` on each item, on at most `workers` at a time, and hands each result to `collect`.
/// The first error ends it. The pool's threads do it in the default floating-point mode.
pub fn share<Item, Output>(
    items: impl Iterator<Item = Item> + Send,
    workers: usize,
    work: impl Fn(Item) -> Result<Output, Error> + Sync,
    mut collect: impl FnMut(Output) + Send,
) -> Result<(), Error> {
    if workers == 1 {
        return items.map(work).try_for_each(|output| output.map(&mut collect));
    }
    let (items, collect, failed) = (Mutex::new(items), Mutex::new(collect), AtomicBool::new(false));
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    (0..workers).into_par_iter().with_max_len(1).try_for_each(|_| {
        in_default_mode(|| {
            while !failed.load(Relaxed)
                && let Some(item) = next()
            {
                let output = work(item).inspect_err(|_| failed.store(true, Relaxed))?;
                collect.lock().unwrap_or_else(PoisonError::into_inner)(output);
            }
            Ok(())
        })
    })
}
