//! Running several copies of a program at once.
//!
//! If any copy has a fault, a single copy is asked everything again. So the fault is pinned on the
//! same case however many copies there were.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use knight_board::Case;
use knight_judge::claim::FaultKind;
use knight_judge::parallel::Progress;
use knight_machine::Cost;

use super::attempt::Attempt;
use super::order;
use super::reply::Replies;
use super::{Error, Program};

/// Does `work` on up to `jobs` items at once, and hands the results to `each` in the order of the
/// items. No item is begun after an error from either.
///
/// The work waits for processes, so it has threads of its own and leaves Rayon's to the judge.
pub fn in_order<Item: Sync, Done: Send, Stop: Send + From<Error>>(
    items: &[Item],
    jobs: usize,
    work: impl Fn(&Item) -> Result<Done, Stop> + Sync,
    mut each: impl FnMut(Done) -> Result<(), Stop>,
) -> Result<(), Stop> {
    if jobs <= 1 {
        return items.iter().try_for_each(|item| each(work(item)?));
    }
    let jobs = jobs.min(items.len());
    if !has_room_for(jobs) {
        return Err(Error::NoRoomForJobs(jobs).into());
    }
    let (next, work) = (&AtomicUsize::new(0), &work);
    let stop = move || next.store(items.len(), Relaxed);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; jobs] {
            let started = thread::Builder::new().spawn_scoped(scope, move || {
                while let index = next.fetch_add(1, Relaxed)
                    && let Some(item) = items.get(index)
                {
                    let _ = sender.send((index, work(item).inspect_err(|_| stop())));
                }
            });
            started.map_err(Error::NoThread).inspect_err(|_| stop())?;
        }
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&due) {
                result.and_then(&mut each).inspect_err(|_| stop())?;
                due += 1;
            }
        }
        Ok(())
    })
}

/// Whether the threads of `jobs` fit under `ulimit -v`. One that starts and then finds no room for
/// its first allocation would abort the process.
fn has_room_for(jobs: usize) -> bool {
    const STACK_BYTES: usize = 3 << 20;
    /// glibc reserves such a heap for each thread, up to 8 for each core.
    const HEAP_BYTES: f64 = (64 << 20) as f64;
    #[cfg(target_os = "linux")]
    let is_limited = rustix::process::getrlimit(rustix::process::Resource::As).current.is_some();
    #[cfg(not(target_os = "linux"))]
    let is_limited = false;
    // A job has its own thread, and one for each of its three pipes.
    let threads = 4 * jobs;
    let heaps = threads.min(8 * thread::available_parallelism().map_or(1, usize::from));
    let bytes = (threads * STACK_BYTES) as f64 + (heaps + 1) as f64 * HEAP_BYTES;
    !is_limited || Cost::new(0.0, bytes).can_allocate()
}

/// Shares ascending `questions` among the copies of `program`. They cover `cases` cases, which the
/// progress line counts. Each list in `second` holds indices of questions that one copy gets again.
pub(super) fn answer(
    program: &Program,
    questions: &[Case],
    second: &[Vec<usize>],
    cases: usize,
    progress: &Progress,
) -> Result<Replies, Error> {
    let total = (cases + second.concat().len() * cases / questions.len().max(1)) as u64;
    let advance = || progress.advance((cases / questions.len()) as u64);
    let alone = || {
        progress.begin(total, 0.0);
        program.answer(questions, &second.concat(), &advance)
    };
    let jobs = program.jobs.min(questions.len());
    if jobs <= 1 {
        return alone();
    }
    program.check(questions)?;
    progress.begin(total, 0.0);
    // The questions are dealt out in turn, so that each copy gets its share of the slow ones.
    let order = order::small_first(questions);
    let count = if program.takes_one_case() { order.len() } else { jobs };
    let has_failed = AtomicBool::new(false);
    let ask = |&copy: &usize| {
        if has_failed.load(Relaxed) {
            return Ok(None);
        }
        let mut turns: Vec<usize> = order[copy..].iter().copied().step_by(count).collect();
        let (first, mut done) = (turns.len(), 0);
        turns.extend(second.iter().skip(copy).step_by(count).flatten());
        let asked: Vec<Case> = turns.iter().map(|&index| questions[index]).collect();
        let run = Attempt::new(program, &asked, program.timeout, &mut |now| {
            (std::mem::replace(&mut done, now)..now).for_each(|_| advance());
        })?;
        has_failed.fetch_or(run.fault.is_some(), Relaxed);
        Ok::<_, Error>(Some((turns, first, run)))
    };
    let (mut found, mut faults) = (Replies::unjudged(order.len()), Vec::new());
    in_order(&Vec::from_iter(0..count), jobs, ask, |done| {
        let Some((turns, first, run)) = done else { return Ok(()) };
        faults.extend(run.fault);
        let (heard_anything, had_text) = (!run.output.is_blank(), run.output.had_text);
        let replies = run.output.answers;
        let theirs = Replies { replies, heard_anything, had_text, ..Replies::default() };
        found.add(turns, first, theirs);
        Ok(())
    })?;
    if faults.is_empty() {
        return Ok(found);
    }
    let mut again = alone()?;
    if again.has_fault() {
        return Ok(again);
    }
    // Copies slow each other down, so only a timeout may go away without a reason.
    if let Some(fault) = faults.into_iter().find(|fault| fault.kind != FaultKind::Timeout) {
        return Err(Error::OnlyWithJobs { detail: fault.detail, jobs });
    }
    again.others.extend(found.replies.into_iter().enumerate().chain(found.others));
    Ok(again)
}
