//! Runs a program on some cases, and judges its answers.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use knight_board::Case;
use knight_judge::cases::Selection;
use knight_judge::cases::whole_boards::{count_squares, question};
use knight_judge::claim::{Claim, FaultKind};
use knight_judge::counting::Tally;
use knight_judge::judge::Judge;
use knight_judge::{Error, second_questions};

use super::command::Program;
use super::isolate::isolate;
use super::reply::{Replies, Reply};
use super::run::Run;
use super::{grid, jobs, order, shrink};

const WAS_SLOW: &str = "The program was silent for longer than the timeout, but only slow, so it was \
    asked again with more time. It saves that time if it flushes each answer.";

const HAD_TEXT: &str = "The program prints text too, so its last number was taken for the answer.";

/// Returns an error for replies that are not the program's doing, such as a fault of our driver.
pub(crate) type CheckReplies<'a> = &'a dyn Fn(&[Reply]) -> Result<(), Error>;

/// What came of asking some cases.
pub(super) struct RunOutcome {
    pub(super) tally: Tally,
    pub(super) notes: Vec<String>,
    /// Whether a case took too long, so that the remaining cases were not asked.
    pub(super) gave_up: bool,
    pub(super) elapsed: Duration,
    pub(super) found: Replies,
}

pub(super) struct CaseRunner<'a> {
    pub(super) program: &'a Program,
    pub(super) check_replies: CheckReplies<'a>,
    pub(super) judge: &'a Judge<'a>,
}

impl CaseRunner<'_> {
    /// Judges the answers to ascending `cases`.
    pub(super) fn ask(&self, cases: &[Case]) -> Result<RunOutcome, Error> {
        self.count(cases, self.listen(cases, &[])?)
    }

    /// The same with the second questions, as for a verdict.
    pub(super) fn ask_twice(&self, cases: &[Case]) -> Result<RunOutcome, Error> {
        let second = match self.program.takes_one_case() {
            true => Vec::new(),
            false => second_questions::choose(&self.program.questions(cases)),
        };
        self.count(cases, self.listen(cases, &second)?)
    }

    /// Fills in the tally of `asked`.
    fn count(&self, cases: &[Case], asked: RunOutcome) -> Result<RunOutcome, Error> {
        let (judge, Replies { replies, others, .. }) = (self.judge, &asked.found);
        let questions = self.program.questions(cases);
        // A case that was answered more than once fails if any of its answers does.
        let of_question: Vec<&[Case]> = self.by_question(cases).collect();
        let changed =
            others.iter().filter(|(index, reply)| !reply.is_same_answer(&replies[*index]));
        let changed = claims_of(changed.map(|(index, reply)| (of_question[*index], reply)));
        let wrong = judge.wrong_again(changed.collect())?;
        let is_whole = |boards: &Vec<&[_]>| {
            wrong.is_empty() && boards.iter().map(|cells| cells.len()).sum::<usize>() == cases.len()
        };
        let tally = if let Some(boards) = grid::boards(replies).filter(is_whole)
            && let Some(passes) = grid::Passes::new(&questions, judge)
        {
            passes.judge(judge, &questions, &boards, cases)?
        } else {
            let mut claims = self.claims(cases, replies);
            second_questions::replace(&mut claims, wrong);
            judge.judge_all(&mut claims)?
        };
        Ok(RunOutcome { tally, ..asked })
    }

    /// The answer to `case` from a new process that is asked the `earlier` questions first.
    pub(super) fn answer_after(&self, earlier: &[Case], case: Case) -> Result<Claim, Error> {
        let asked = [earlier, &self.program.questions(&[case])].concat();
        let mut run = Run::new(self.program, &asked, self.program.timeout, &mut |_| ())?;
        let reply = run.fault().map(Reply::Fault).or_else(|| run.output.answers.pop());
        Ok(reply.unwrap_or(Reply::Unjudged).claim(case, true))
    }

    /// Whether every wrong answer that a report shows is wrong again when those cases are asked in
    /// reverse order. If not, a command that asks one of them alone might pass.
    pub(super) fn fail_again(&self, tally: &Tally) -> Result<bool, Error> {
        let of_boards =
            tally.boards.values().flat_map(|board| [&board.first_failure, board.worst()]);
        let of_boards = of_boards.filter_map(|largest| Some(&largest.0.as_ref()?.1));
        let shown = tally.failures.values().chain(of_boards).map(|one| one.claim.clone());
        let wrong = self.judge.failing(shown.filter(|claim| claim.fault().is_none()).collect())?;
        let cases = BTreeSet::from_iter(wrong.iter().map(|claim| claim.case));
        let cases: Vec<Case> = cases.into_iter().rev().collect();
        let replies = isolate(self.program, &self.program.questions(&cases), &|| ())?.replies;
        Ok(self.judge.failing(self.claims(&cases, &replies))?.len() == cases.len())
    }

    /// Asks ascending `cases` and then the `second` questions, and judges nothing yet.
    pub(super) fn listen(
        &self,
        cases: &[Case],
        second: &[Vec<usize>],
    ) -> Result<RunOutcome, Error> {
        let (questions, began) = (self.program.questions(cases), Instant::now());
        let found =
            jobs::answer(self.program, &questions, second, cases.len(), self.judge.progress)?;
        let (elapsed, gave_up) = (began.elapsed(), found.gave_up_at.is_some());
        let was_slow = found.was_slow.then(|| WAS_SLOW.to_owned());
        let had_text = found.had_text.then(|| HAD_TEXT.to_owned());
        let noun = if self.program.grid { "board" } else { "case" };
        let how_far = order::how_far(&questions, &found, noun);
        let notes = [was_slow, had_text, how_far].into_iter().flatten().collect();
        (self.check_replies)(&found.replies)?;
        Ok(RunOutcome { tally: Tally::default(), notes, gave_up, elapsed, found })
    }

    /// What `replies` claim about the `cases` that they answer.
    pub(super) fn claims(&self, cases: &[Case], replies: &[Reply]) -> Vec<Claim> {
        let mut claims = Vec::with_capacity(cases.len());
        claims.extend(claims_of(self.by_question(cases).zip(replies)));
        claims
    }

    /// `cases`, cut into those of each question.
    fn by_question<'a>(&self, cases: &'a [Case]) -> impl Iterator<Item = &'a [Case]> {
        let is_grid = self.program.grid;
        cases.chunk_by(move |&a, &b| is_grid && question(a) == question(b))
    }

    /// Searches the range for a failure smaller than `first`, and lists it. Returns a note on the search.
    pub(super) fn shrink(
        &self,
        first: Case,
        selection: &Selection,
        tally: &mut Tally,
    ) -> Result<&'static str, Error> {
        let mut found = None;
        let mut judge_batch = |cases: Vec<Case>| {
            let limits = self.judge.reference.limits;
            if self.program.grid && count_squares(&self.program.questions(&cases), limits).is_err()
            {
                return Ok(shrink::BatchResult { failure: None, give_up: true });
            }
            let mut outcome = self.ask(&selection.large_enough(cases, &self.judge.reference)?)?;
            let smallest = outcome.tally.failures.pop_first();
            let failure = smallest.as_ref().map(|((case, _), _)| *case);
            found = smallest.or(found.take());
            Ok(shrink::BatchResult { failure, give_up: outcome.gave_up })
        };
        let is_proven = shrink::search_smaller(&selection.range, first, &mut judge_batch)?;
        if let Some(smallest) = found.as_ref().map(|(_, example)| &example.claim)
            && smallest.fault().is_none_or(|fault| fault.kind != FaultKind::Timeout)
            && self.ask(&[smallest.case])?.tally.failures.is_empty()
        {
            return Ok("A smaller case failed among others but passed alone, so it is not listed.");
        }
        tally.list(BTreeMap::from_iter(found), self.judge.listed);
        Ok(if is_proven {
            "No smaller case of the range fails than the first one listed."
        } else {
            "The search for the smallest failure ran out of effort, so a smaller one may exist."
        })
    }
}

/// What each reply claims about the cases of its question.
fn claims_of<'a>(
    answered: impl Iterator<Item = (&'a [Case], &'a Reply)>,
) -> impl Iterator<Item = Claim> {
    answered.flat_map(|(cases, reply)| {
        cases.iter().enumerate().map(move |(index, &case)| reply.claim(case, index == 0))
    })
}
