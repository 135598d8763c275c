//! Explains why a case got two different answers: they depend on the questions that were asked before
//! it, or on chance.
//!
//! A *trial* asks some of the earlier questions and then the case, in one process.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::successors;

use knight_board::Case;

use knight_judge::Error;
use knight_judge::cases::Indexing;
use knight_judge::claim::{Answer, Claim, Number};
use knight_judge::judge::Judge;

use super::cause::Cause;

/// A trial that shows the wrong answer is made this many more times, to tell kept state from chance.
pub const REPEATS: usize = 3;
/// A report lists up to this many earlier questions.
const MOST_LISTED: usize = 8;

/// Asks some questions and then the case, and gives the answer to the case. It gives `None` for a
/// trial that it cannot make, as when the time is up.
pub type Ask<'a> = &'a mut dyn FnMut(&[Case]) -> Result<Option<Claim>, Error>;

/// A case that was answered in two ways.
pub struct Inconsistency {
    pub wrong: Claim,
    /// The other answer, which may be wrong too.
    pub other: Claim,
    /// The questions that were asked before the wrong answer.
    pub before: Vec<Case>,
    pub processes: Processes,
    /// Whether a question is a whole board.
    pub grid: bool,
    pub indexing: Indexing,
}

/// Where the two answers and the trials come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Processes {
    /// All from one process, as for a library. No trial starts from a clean state.
    Shared,
    /// Each trial has a new process, and so had `other`. If `is_exact`, the process that gave `wrong`
    /// was asked all of `before`. If not, it may have been restarted on the way.
    New { is_exact: bool },
}

impl Inconsistency {
    /// The earlier questions of each trial. The first trial repeats only the latest question on the
    /// same board. The others repeat the latest 1, 4, 16 and so on, up to all of them.
    pub fn trials(&self) -> impl Iterator<Item = &[Case]> {
        let (before, board) = (&self.before, self.wrong.case.board());
        let same_board = before.iter().rposition(|case| case.board() == board);
        let same_board = same_board.filter(|at| at + 1 < before.len()).map(|at| &before[at..=at]);
        let counts = successors(Some(1), |&count| (count < before.len()).then_some(4 * count));
        same_board
            .into_iter()
            .chain(counts.map(|count| &before[before.len().saturating_sub(count)..]))
    }

    /// The cause and its explanation, if the trials show one.
    pub fn explain(
        &self,
        judge: &Judge<'_>,
        ask: Ask<'_>,
    ) -> Result<Option<(Cause, String)>, Error> {
        let is_other_right = judge.failing(vec![self.other.clone()])?.is_empty();
        let verdicts = vec![(self.wrong.clone(), true), (self.other.clone(), !is_other_right)];
        let mut trials = Trials { judge, ask, verdicts, made: Vec::new(), have_varied: false };
        if let Processes::New { is_exact } = self.processes {
            trials.record(&[], self.other.clone())?;
            if is_exact {
                trials.record(&self.before, self.wrong.clone())?;
            }
        }
        let mut showing = None;
        for earlier in self.trials() {
            if trials.is_wrong(earlier)? {
                showing = Some(earlier);
                break;
            }
        }
        let mut is_confirmed = false;
        for _ in 0..REPEATS {
            is_confirmed |= showing.map_or(Ok(false), |earlier| trials.is_wrong(earlier))?;
            trials.is_wrong(&[])?;
        }
        let is_unexplained = showing.is_none() && self.processes == Processes::Shared;
        if trials.have_varied || is_unexplained {
            return Ok(Some((Cause::NotDeterministic, self.by_chance())));
        }
        let Some(earlier) = showing.filter(|_| is_other_right && is_confirmed) else {
            return Ok(None);
        };
        Ok(Some((Cause::KeepsState, self.by_state(&trials.shorten(earlier.to_vec())?))))
    }

    fn by_chance(&self) -> String {
        let case = self.indexing.describe(self.wrong.case);
        match self.processes {
            Processes::New { .. } => format!(
                "a program that is not deterministic, as with a data race or memory that was never \
                 set: the same questions in the same order got different answers for {case}"
            ),
            Processes::Shared => format!(
                "a function that is not deterministic, or that keeps changing what it stores between \
                 calls: it gave different answers for {case}"
            ),
        }
    }

    fn by_state(&self, earlier: &[Case]) -> String {
        let describe = |case: &Case| {
            let text = self.indexing.describe(*case);
            text.split(", from").next().filter(|_| self.grid).unwrap_or(&text).to_owned()
        };
        let listed: Vec<String> = earlier.iter().take(MOST_LISTED).map(describe).collect();
        let (more, is_shared) = (earlier.len() - listed.len(), self.processes == Processes::Shared);
        format!(
            "an answer that depends on earlier questions, as with a stale cache. The case {} passes {}, \
             but fails after {}{}",
            self.indexing.describe(self.wrong.case),
            if is_shared { "at another time" } else { "when it is asked alone" },
            listed.join("; "),
            if more > 0 { format!("; and {more} more") } else { String::new() },
        )
    }
}

/// The trials that have been made.
struct Trials<'a, 'b> {
    judge: &'a Judge<'a>,
    ask: Ask<'b>,
    /// Each different answer so far, and whether it is wrong.
    verdicts: Vec<(Claim, bool)>,
    /// For each trial, a hash of its questions and the index of its answer in `verdicts`.
    made: Vec<(u64, usize)>,
    /// Whether two trials with the same questions got different answers, not both of them right.
    have_varied: bool,
}

impl Trials<'_, '_> {
    /// Whether the case is answered wrongly after the `earlier` questions. Once the answers have
    /// varied, nothing more is asked.
    fn is_wrong(&mut self, earlier: &[Case]) -> Result<bool, Error> {
        let answer = if self.have_varied { None } else { (self.ask)(earlier)? };
        answer.map_or(Ok(false), |answer| self.record(earlier, answer))
    }

    /// Notes a trial, and returns whether its `answer` is wrong.
    fn record(&mut self, earlier: &[Case], answer: Claim) -> Result<bool, Error> {
        let known = self.verdicts.iter().position(|(known, _)| are_alike(known, &answer));
        let at = known.unwrap_or(self.verdicts.len());
        if known.is_none() {
            let is_wrong = !self.judge.failing(vec![answer.clone()])?.is_empty();
            self.verdicts.push((answer, is_wrong));
        }
        let mut hasher = DefaultHasher::new();
        earlier.hash(&mut hasher);
        let (questions, is_wrong) = (hasher.finish(), |at: usize| self.verdicts[at].1);
        self.have_varied |= self.made.iter().any(|&(theirs, other)| {
            theirs == questions && other != at && (is_wrong(at) || is_wrong(other))
        });
        self.made.push((questions, at));
        Ok(is_wrong(at))
    }

    /// Leaves out ever smaller parts of the `earlier` questions, as long as the answer stays wrong.
    fn shorten(&mut self, mut earlier: Vec<Case>) -> Result<Vec<Case>, Error> {
        // Trying every part of a long list would take as many trials as it has questions.
        const MOST_PARTS: usize = 16;
        let mut size = earlier.len();
        while size > 1 && earlier.len() <= size * MOST_PARTS / 2 {
            size = size.div_ceil(2);
            for part in (0..earlier.len()).step_by(size).rev() {
                let rest = [&earlier[..part], &earlier[earlier.len().min(part + size)..]].concat();
                if !rest.is_empty() && self.is_wrong(&rest)? {
                    earlier = rest;
                }
            }
        }
        Ok(earlier)
    }
}

/// Whether two answers are the same number written in the same way, or faults of the same kind.
pub fn are_alike(one: &Claim, other: &Claim) -> bool {
    let is_nan = |value: &Number| value.as_f64().is_some_and(f64::is_nan);
    match (&one.answer, &other.answer) {
        (Answer::Number { value, text }, Answer::Number { value: theirs, text: their_text }) => {
            text == their_text && (value == theirs || is_nan(value) && is_nan(theirs))
        }
        (Answer::Fault(fault), Answer::Fault(theirs)) => fault.kind == theirs.kind,
        _ => false,
    }
}
