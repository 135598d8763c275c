//! Does long work on other threads, so that Python's own threads run and Ctrl-C is noticed.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;
use std::{mem, process};

use knight_judge::Error;
use knight_judge::claim::Claim;
use knight_judge::counting::{Observer, TallyEntry};
use knight_judge::judge::Judge;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::exception;

const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// A pool that no call is using, and the process that has its threads. Rayon's global pool would
/// hang in a forked child, and would make new work wait behind interrupted work.
static IDLE_POOL: Mutex<Option<(u32, ThreadPool)>> = Mutex::new(None);

/// Ends judging at the next case once the user has interrupted it.
#[derive(Default)]
pub(crate) struct Interruption(AtomicBool);

impl Observer for Interruption {
    fn observe(&self, _: &Judge<'_>, _: &Claim, _: &TallyEntry) -> Result<(), Error> {
        if self.0.load(Relaxed) { Err(Error::Limit("interrupted".to_owned())) } else { Ok(()) }
    }
}

/// Waits for `work` without the GIL. If a signal handler raises, that exception is returned at
/// once and the work is left to end by itself, so it must change nothing that the user can see.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Interruption) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let (pool, interruption) = (take_pool()?, Arc::new(Interruption::default()));
    let (sender, mut receiver) = mpsc::channel();
    let shared = Arc::clone(&interruption);
    pool.spawn(move || drop(sender.send(panic::catch_unwind(AssertUnwindSafe(|| work(&shared))))));
    loop {
        let receiver = &mut receiver;
        if let Ok(done) = py.detach(move || receiver.recv_timeout(SIGNAL_CHECK_INTERVAL)) {
            *IDLE_POOL.lock().unwrap_or_else(PoisonError::into_inner) = Some((process::id(), pool));
            return done.unwrap_or_else(|payload| panic::resume_unwind(payload)).map_err(exception);
        }
        py.check_signals().inspect_err(|_| interruption.0.store(true, Relaxed))?;
    }
}

fn take_pool() -> PyResult<ThreadPool> {
    match IDLE_POOL.lock().unwrap_or_else(PoisonError::into_inner).take() {
        Some((owner, pool)) if owner == process::id() => return Ok(pool),
        // Dropping a parent's pool would take locks that its threads may have held at the fork.
        inherited => mem::forget(inherited),
    }
    let pool = ThreadPoolBuilder::new().build();
    pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))
}
