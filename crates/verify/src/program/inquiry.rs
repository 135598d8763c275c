//! Choosing the runs that give every case its own answer or its own fault.
//!
//! All cases go to one process first. If that run is sound, we are done. If not, its output says
//! little about the culprit, since buffers lose answers and stray numbers shift them. So the
//! batch is asked again in smaller parts, and a fault counts once a case shows it alone. A batch
//! that fails although all its parts pass is a fault too.

use std::ops::Range;
use std::time::Duration;

use knight_board::Case;

use super::pace::Pace;
use super::run::Run;
use super::{Error, Fault, FaultKind, Outcome, Program};

/// The faults after which the remaining cases are left unjudged.
pub(super) const MOST_FAULTS: usize = 5;

pub(super) fn outcomes(
    program: &Program,
    cases: &[Case],
    on_answer: &dyn Fn(),
) -> Result<Vec<Outcome>, Error> {
    let mut inquiry = Inquiry {
        program,
        cases,
        on_answer,
        outcomes: vec![Outcome::Unjudged; cases.len()],
        reported: 0,
        faults: 0,
        stopped: false,
        heard_anything: false,
        sound_time: Duration::ZERO,
        pace: None,
    };
    if program.each || program.has_placeholders() {
        (0..cases.len()).try_for_each(|index| inquiry.settle(index..index + 1))?;
    } else {
        inquiry.settle(0..cases.len())?;
    }
    if !inquiry.heard_anything && !program.is_driver {
        inquiry.point_to_solution();
    }
    Ok(inquiry.outcomes)
}

struct Inquiry<'a> {
    program: &'a Program,
    cases: &'a [Case],
    on_answer: &'a dyn Fn(),
    outcomes: Vec<Outcome>,
    /// The calls of `on_answer` so far.
    reported: usize,
    faults: usize,
    stopped: bool,
    heard_anything: bool,
    /// The time of all runs whose answers were taken.
    sound_time: Duration,
    /// Present from the first batch that stalls.
    pace: Option<Pace>,
}

impl Inquiry<'_> {
    /// Gives each case of `range` its outcome, unless the inquiry stops first.
    fn settle(&mut self, range: Range<usize>) -> Result<(), Error> {
        if self.stopped || range.is_empty() {
            return Ok(());
        }
        let patience = match &self.pace {
            Some(pace) if range.len() > 1 => pace.patience(range.len()),
            _ => self.program.timeout,
        };
        let run = self.run(range.clone(), patience)?;
        match run.fault() {
            None => self.accept(range, run),
            Some(fault) if range.len() == 1 => {
                self.stopped = run.stalled();
                self.blame(range.start, fault);
            }
            Some(fault) => self.investigate(range, run, fault, patience)?,
        }
        Ok(())
    }

    /// Settles a batch whose `run` ended in `fault`.
    fn investigate(
        &mut self,
        batch: Range<usize>,
        run: Run,
        fault: Fault,
        patience: Duration,
    ) -> Result<(), Error> {
        let (stalled, flushed) = (run.stalled(), run.output.is_flushed());
        if stalled && self.pace.is_none() {
            self.pace = Some(Pace::new(self.program.timeout));
        }
        let faults_before = self.faults;
        let mut answers = run.output.answers;
        answers.truncate(batch.len() - 1);
        let suspect = batch.start + self.salvage(batch.start, answers)?;

        let time_before = self.sound_time;
        let mut suspect_time = Duration::ZERO;
        let mut next = suspect;
        while next < batch.end && !self.stopped {
            let left = batch.end - next;
            let size = match (next == suspect && suspect > batch.start, self.faults > faults_before)
            {
                (true, _) => 1,
                (false, false) => left.div_ceil(2),
                (false, true) => left,
            };
            let size = self.pace.as_ref().map_or(size, |pace| size.min(pace.size()));
            self.settle(next..next + size)?;
            if next == suspect {
                suspect_time = self.sound_time - time_before;
            }
            next += size;
        }

        if self.stopped || self.faults > faults_before {
            return Ok(());
        }
        if !stalled {
            self.blame_batch(suspect, batch.len(), fault);
            return Ok(());
        }
        let parts_time = self.sound_time - time_before;
        if (if flushed { suspect_time } else { parts_time }) < patience {
            return self.retry(batch, suspect, parts_time);
        }
        if let Some(pace) = &mut self.pace {
            pace.misjudged();
        }
        Ok(())
    }

    /// Keeps the answers that a failed run gave from `start` on, if they are in their places, and
    /// says how many it kept.
    ///
    /// A shift lasts to the end of the output, so it shows in the last answer or, where the last
    /// ones are all equal, in the first of those. Both are asked again alone.
    fn salvage(&mut self, start: usize, answers: Vec<Outcome>) -> Result<usize, Error> {
        let Some(last) = answers.len().checked_sub(1) else { return Ok(0) };
        let differs = |answer: &Outcome| text(answer) != text(&answers[last]);
        let first_equal = answers.iter().rposition(differs).map_or(0, |index| index + 1);
        for index in [last].into_iter().chain((first_equal < last).then_some(first_equal)) {
            let alone = self.run(start + index..start + index + 1, self.program.timeout)?;
            match alone.fault() {
                Some(fault) if alone.stalled() => {
                    self.stopped = true;
                    self.blame(start + index, fault);
                    return Ok(0);
                }
                None if !alone.output.answers.iter().any(differs) => {}
                _ => return Ok(0),
            }
        }
        self.store(start, answers);
        Ok(last + 1)
    }

    /// Gives ample time to a batch that stalled for longer than its parts explain. A busy machine
    /// does that once; a program that trips over its earlier cases does it again.
    fn retry(
        &mut self,
        batch: Range<usize>,
        suspect: usize,
        parts_time: Duration,
    ) -> Result<(), Error> {
        let patience = self.program.timeout.saturating_add(2 * parts_time);
        if let Some(mut fault) = self.run(batch.clone(), patience)?.fault() {
            if fault.kind == FaultKind::Timeout {
                // No case is too slow by itself, so what is wrong is that answers are missing.
                fault.kind = FaultKind::BadOutput;
                fault.detail = "hung".to_owned();
            }
            self.blame_batch(suspect, batch.len(), fault);
        }
        Ok(())
    }

    fn run(&mut self, range: Range<usize>, patience: Duration) -> Result<Run, Error> {
        let (program, cases) = (self.program, &self.cases[range.clone()]);
        let run =
            Run::new(program, cases, patience, &mut |count| self.report(range.start + count))?;
        self.heard_anything |= !run.output.is_blank();
        Ok(run)
    }

    fn accept(&mut self, range: Range<usize>, run: Run) {
        self.sound_time += run.elapsed;
        if let Some(pace) = &mut self.pace {
            pace.answered(range.len(), run.elapsed);
        }
        self.store(range.start, run.output.answers);
    }

    fn store(&mut self, start: usize, outcomes: Vec<Outcome>) {
        self.report(start + outcomes.len());
        for (slot, outcome) in self.outcomes[start..].iter_mut().zip(outcomes) {
            *slot = outcome;
        }
    }

    fn blame(&mut self, index: usize, fault: Fault) {
        self.store(index, vec![Outcome::Fault(fault)]);
        self.faults += 1;
        self.stopped |= self.faults >= MOST_FAULTS;
    }

    /// Puts the fault of a batch of `size` cases, each of which passes, on the one at `index`.
    fn blame_batch(&mut self, index: usize, size: usize, mut fault: Fault) {
        fault.detail += &format!(
            " when given {size} cases in one process, but not when given fewer; \
             if it reads only one case or keeps state between them, add --each"
        );
        self.stopped = true;
        self.blame(index, fault);
    }

    /// Reports progress up to `done` cases. Cases that are asked again do not count again.
    fn report(&mut self, done: usize) {
        (self.reported..done).for_each(|_| (self.on_answer)());
        self.reported = self.reported.max(done);
    }

    /// For a program that never printed anything. A single crash says too little for the hint.
    fn point_to_solution(&mut self) {
        for outcome in &mut self.outcomes {
            if let Outcome::Fault(fault) = outcome
                && (fault.kind == FaultKind::BadOutput || self.faults == MOST_FAULTS)
            {
                fault.detail +=
                    "; for a file that only defines knightProbability, use --solution FILE";
            }
        }
    }
}

fn text(outcome: &Outcome) -> Option<&str> {
    match outcome {
        Outcome::Answer { text, .. } => Some(text),
        Outcome::Fault(_) | Outcome::Unjudged => None,
    }
}
