//! Choosing the runs that give every case its own answer or its own fault.
//!
//! All cases go to one process first. If that run is sound, we are done. If not, its output says
//! little about the culprit, since buffers lose answers and stray numbers shift them. So the
//! batch is asked again in smaller parts, and a fault counts once a case shows it alone.
//!
//! If a batch fails although all its parts pass, that is a fault too. But if the times of the parts
//! show that the batch was only slow, it is asked whole again, with enough time.
//! If a case is asked more than once, all its answers are judged.
//!
//! Our drivers flush each answer, so when one hangs, the first unanswered case is to blame.

use std::ops::Range;
use std::time::Duration;

use knight_board::Case;
use knight_judge::claim::{Fault, FaultKind};

use super::attempt::Attempt;
use super::batching::BatchSizer;
use super::order::small_first;
use super::reply::{Replies, Reply};
use super::{Error, Program, ProgramKind};

/// After this many faults, the remaining cases are not asked.
pub(super) const MOST_FAULTS: usize = 5;

/// A driver that crashes after more than timeout / `SLOW_CRASH` ends the run, as a timeout does.
/// A solution that stores every walk crashes like that when it runs out of memory.
const SLOW_CRASH: u32 = 4;

impl Program {
    /// Asks every case, or with `grid` the board and k of every case. Then it asks the cases at the
    /// indices `second` again, in the same process.
    ///
    /// `on_answer` is called at most once for each answer. No process is left when this returns.
    pub fn answer(
        &self,
        cases: &[Case],
        second: &[usize],
        on_answer: &dyn Fn(),
    ) -> Result<Replies, Error> {
        self.check(cases)?;
        // Reordering helps only if we know which case is running when the time is up.
        let is_reordered = self.kind == ProgramKind::Driver || self.takes_one_case();
        let first = if is_reordered { small_first(cases) } else { (0..cases.len()).collect() };
        let (turns, mut found) = ([&first, second].concat(), Replies::unjudged(cases.len()));
        let asked: Vec<Case> = turns.iter().map(|&index| cases[index]).collect();
        found.add(turns, first.len(), isolate(self, &asked, on_answer)?);
        Ok(found)
    }
}

/// Asks `cases` in their order.
pub(super) fn isolate(
    program: &Program,
    cases: &[Case],
    on_answer: &dyn Fn(),
) -> Result<Replies, Error> {
    let mut isolator = FaultIsolator {
        program,
        cases,
        on_answer,
        found: Replies::unjudged(cases.len()),
        sound_runs: Vec::new(),
        reported: 0,
        faults: 0,
        stopped: false,
        sizer: None,
    };
    let size = if program.takes_one_case() { 1 } else { cases.len().max(1) };
    for start in (0..cases.len()).step_by(size) {
        isolator.settle(start..start + size, false)?;
    }
    Ok(isolator.found)
}

struct FaultIsolator<'a> {
    program: &'a Program,
    cases: &'a [Case],
    on_answer: &'a dyn Fn(),
    found: Replies,
    /// The cases and the time of each run that had no fault.
    sound_runs: Vec<(Range<usize>, Duration)>,
    /// The calls of `on_answer` so far.
    reported: usize,
    faults: usize,
    stopped: bool,
    /// Sizes the batches, once a batch has stalled.
    sizer: Option<BatchSizer>,
}

impl FaultIsolator<'_> {
    /// Gives each case of `range` its reply, unless the work stops first.
    ///
    /// If `was_answered`, a failed batch has answered these cases already. Should they fail again,
    /// the number of answers evidently does not point to the fault, so they are cut in halves.
    fn settle(&mut self, range: Range<usize>, was_answered: bool) -> Result<(), Error> {
        if self.stopped || range.is_empty() {
            return Ok(());
        }
        let patience = match &self.sizer {
            Some(sizer) if range.len() > 1 => sizer.patience(range.len()),
            _ => self.program.timeout,
        };
        let run = self.run(range.clone(), patience)?;
        let is_known_to_be_slow = self.program.kind == ProgramKind::Driver
            && (run.stalled || run.silence > patience / SLOW_CRASH);
        let last_asked = (range.start + run.output.answers.len()).min(range.end - 1);
        match run.fault.clone() {
            None => {
                if let Some(sizer) = &mut self.sizer {
                    sizer.answered(range.len(), run.elapsed);
                    self.sound_runs.push((range.clone(), run.elapsed));
                }
                self.keep(range.start, run.output.answers);
            }
            Some(fault) if is_known_to_be_slow => {
                self.keep_aligned(range.start, run.output.answers);
                (self.found.gave_up_at, self.stopped) = (Some(self.cases[last_asked]), true);
                self.blame(last_asked, fault);
            }
            Some(fault) if range.len() == 1 => {
                // A stall ends the run, because the next case could take as long.
                self.stopped |= run.stalled;
                self.blame(range.start, fault);
            }
            Some(fault) => {
                let suspect = if was_answered { range.start } else { last_asked };
                self.investigate(range, run, fault, suspect)?;
            }
        }
        Ok(())
    }

    /// Settles a batch whose `run` ended in `fault`, probably at the case `suspect`.
    fn investigate(
        &mut self,
        batch: Range<usize>,
        run: Attempt,
        fault: Fault,
        suspect: usize,
    ) -> Result<(), Error> {
        if run.stalled && self.sizer.is_none() {
            self.sizer = Some(BatchSizer::new(self.program.timeout));
        }
        let (faults_before, patience) = (self.faults, run.patience);
        let (stalled, unanswered) = (run.stalled, batch.start + run.output.answers.len());
        // A stray or missing number shifts the answers after it, and equal answers hide the shift.
        // So the cases before the suspect are asked again, unless a driver has kept them in place.
        if self.program.kind != ProgramKind::Driver || fault.kind != FaultKind::Crash {
            self.settle(batch.start..suspect, true)?;
        }
        self.settle_in_parts(suspect..batch.end, suspect > batch.start)?;

        let silent_until = if run.output.is_flushed() { unanswered + 1 } else { batch.end };
        let (elapsed, parts_failed) = (run.elapsed, self.stopped || self.faults > faults_before);
        self.keep_aligned(batch.start, run.output.answers);
        if parts_failed {
            return Ok(());
        }
        // Times vary, so the batch counts as merely slow if its parts took half the allowed time.
        let was_slow = stalled && self.time_of(unanswered..silent_until) >= patience / 2;
        if was_slow && batch.len() == self.cases.len() {
            return self.ask_whole(elapsed + self.time_of(batch));
        }
        match &mut self.sizer {
            // A part gets less than the timeout, so its silence proves no hang.
            Some(sizer) if was_slow || stalled && patience < self.program.timeout => {
                sizer.misjudged()
            }
            _ => self.blame_batch(&batch, unanswered, fault),
        }
        Ok(())
    }

    /// Settles `range` in halves, or in parts that the sizer allows. If `suspect_first`, its first
    /// case goes alone.
    fn settle_in_parts(&mut self, range: Range<usize>, suspect_first: bool) -> Result<(), Error> {
        let (faults_before, mut next) = (self.faults, range.start);
        while next < range.end && !self.stopped {
            let left = range.end - next;
            let size = match (suspect_first && next == range.start, self.faults > faults_before) {
                (true, _) => 1,
                (false, false) => left.div_ceil(2),
                (false, true) => left,
            };
            let size = self.sizer.as_ref().map_or(size, |sizer| size.min(sizer.size()));
            self.settle(next..next + size, false)?;
            next += size;
        }
        Ok(())
    }

    /// Asks all cases in one process again, now that their parts have shown that they take `needed`.
    fn ask_whole(&mut self, needed: Duration) -> Result<(), Error> {
        let all = 0..self.cases.len();
        let run = self.run(all.clone(), self.program.timeout.saturating_add(2 * needed))?;
        let (fault, unanswered) = (run.fault, run.output.answers.len());
        self.keep(0, run.output.answers);
        self.found.was_slow = fault.is_none();
        fault.into_iter().for_each(|fault| self.blame_batch(&all, unanswered, fault));
        Ok(())
    }

    /// How long one process would take over `range`, going by the sound runs of its cases.
    fn time_of(&self, range: Range<usize>) -> Duration {
        let startup = self.sizer.as_ref().map_or(Duration::ZERO, BatchSizer::startup);
        let shares = self.sound_runs.iter().map(|(cases, elapsed)| {
            let shared = cases.end.min(range.end).saturating_sub(cases.start.max(range.start));
            elapsed.saturating_sub(startup).mul_f64(shared as f64 / cases.len() as f64)
        });
        startup + shares.sum::<Duration>()
    }

    fn run(&mut self, range: Range<usize>, patience: Duration) -> Result<Attempt, Error> {
        let (program, cases) = (self.program, &self.cases[range.clone()]);
        let run =
            Attempt::new(program, cases, patience, &mut |count| self.report(range.start + count))?;
        self.found.heard_anything |= !run.output.is_blank();
        self.found.had_text |= run.output.had_text;
        Ok(run)
    }

    /// Keeps the answers of a failed run, as far as no stray or missing number has shifted them.
    fn keep_aligned(&mut self, start: usize, mut answers: Vec<Reply>) {
        let shifts =
            |reply: &Reply| matches!(reply, Reply::Fault(it) if it.kind == FaultKind::BadOutput);
        let replies = &self.found.replies[start..start + answers.len()];
        answers.truncate(replies.iter().position(shifts).unwrap_or(replies.len()));
        self.keep(start, answers);
    }

    /// Keeps `answers` to the cases from `start` on, beside any others that those cases have.
    fn keep(&mut self, start: usize, answers: Vec<Reply>) {
        self.report(start + answers.len());
        for (index, answer) in (start..).zip(answers) {
            match &mut self.found.replies[index] {
                slot @ Reply::Unjudged => *slot = answer,
                Reply::Fault(_) => {}
                held if held.is_same_answer(&answer) => {}
                _ => self.found.others.push((index, answer)),
            }
        }
    }

    fn blame(&mut self, index: usize, fault: Fault) {
        self.report(index + 1);
        if fault.kind == FaultKind::Timeout {
            self.found.gave_up_at = Some(self.cases[index]);
        }
        let held = std::mem::replace(&mut self.found.replies[index], Reply::Fault(fault));
        self.faults += usize::from(!matches!(held, Reply::Fault(_)));
        self.stopped |= self.faults >= MOST_FAULTS;
    }

    /// For a batch that fails although its parts pass. The blame goes to the first case that it left
    /// `unanswered`, or to its last case if it answered all.
    fn blame_batch(&mut self, batch: &Range<usize>, unanswered: usize, mut fault: Fault) {
        let size = batch.len();
        fault.detail +=
            &format!(" when given {size} cases in one process, but not when given fewer");
        self.found.fails_only_in_batch = true;
        self.stopped = true;
        self.blame(unanswered.min(batch.end - 1), fault);
    }

    /// Reports progress up to `done` cases. Cases that are asked again do not count again.
    fn report(&mut self, done: usize) {
        (self.reported..done).for_each(|_| (self.on_answer)());
        self.reported = self.reported.max(done);
    }
}
