//! Runs a program on some cases, and judges its answers.

use std::collections::BTreeSet;
use std::time::Instant;

use knight_board::Case;
use knight_judge::cases::whole_boards::question;
use knight_judge::claim::{Claim, FaultKind};
use knight_judge::counting::Tally;
use knight_judge::judge::Judge;
use knight_judge::{Error, second_questions};

use super::attempt::Attempt;
use super::isolate::isolate;
use super::reply::{Replies, Reply};
use super::{Program, grid, jobs};

/// Returns an error for replies that are not the program's doing, such as a fault of our driver.
pub(crate) type CheckReplies<'a> = &'a dyn Fn(&[Reply]) -> Result<(), Error>;

pub(super) struct CaseRunner<'a> {
    pub(super) program: &'a Program,
    pub(super) check_replies: CheckReplies<'a>,
    pub(super) judge: &'a Judge<'a>,
}

impl CaseRunner<'_> {
    /// Judges the answers to ascending `cases`.
    pub(super) fn ask(&self, cases: &[Case]) -> Result<(Tally, Replies), Error> {
        self.count(cases, self.listen(cases, &[])?)
    }

    /// Like [`Self::ask`], but a few cases are asked again at the end, as a verdict requires.
    pub(super) fn ask_twice(&self, cases: &[Case]) -> Result<(Tally, Replies), Error> {
        let second = match self.program.takes_one_case() {
            true => Vec::new(),
            false => second_questions::choose(&self.program.questions(cases)),
        };
        self.count(cases, self.listen(cases, &second)?)
    }

    /// Judges what the program has replied to `cases`.
    fn count(&self, cases: &[Case], found: Replies) -> Result<(Tally, Replies), Error> {
        let (judge, Replies { replies, others, .. }) = (self.judge, &found);
        let questions = self.program.questions(cases);
        // A case that was answered more than once fails if any of its answers does.
        let of_question: Vec<&[Case]> = self.by_question(cases).collect();
        let changed =
            others.iter().filter(|(index, reply)| !reply.is_same_answer(&replies[*index]));
        let changed = changed.flat_map(|(index, reply)| reply.claims(of_question[*index]));
        let wrong = judge.wrong_again(changed.collect())?;
        let tally = if wrong.is_empty()
            && let Some(boards) = grid::boards(replies, cases.len())
            && let Some(passes) = grid::Passes::new(&questions, judge)
        {
            passes.judge(judge, &questions, &boards, cases)?
        } else {
            let mut claims = self.claims(cases, replies);
            second_questions::replace(&mut claims, wrong);
            judge.judge_all(&mut claims)?
        };
        Ok((tally, found))
    }

    /// The answer to `case` from a new process that is asked the `earlier` questions first.
    pub(super) fn answer_after(&self, earlier: &[Case], case: Case) -> Result<Claim, Error> {
        let asked = [earlier, &self.program.questions(&[case])].concat();
        let mut run = Attempt::new(self.program, &asked, self.program.timeout, &mut |_| ())?;
        let reply = run.fault.map(Reply::Fault).or_else(|| run.output.answers.pop());
        Ok(reply.unwrap_or(Reply::Unjudged).claim(case, true))
    }

    /// Asks the cases of the wrong answers that the report shows again, in reverse order, and tells
    /// whether all still fail. If not, the report's command to repeat one of them might pass.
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
    pub(super) fn listen(&self, cases: &[Case], second: &[Vec<usize>]) -> Result<Replies, Error> {
        let (questions, began) = (self.program.questions(cases), Instant::now());
        let found =
            jobs::answer(self.program, &questions, second, cases.len(), self.judge.progress)?;
        let elapsed = began.elapsed();
        (self.check_replies)(&found.replies)?;
        Ok(Replies { elapsed, ..found })
    }

    /// What `replies` claim about the `cases` that they answer.
    pub(super) fn claims(&self, cases: &[Case], replies: &[Reply]) -> Vec<Claim> {
        let mut claims = Vec::with_capacity(cases.len());
        claims.extend(
            replies.iter().zip(self.by_question(cases)).flat_map(|(reply, of)| reply.claims(of)),
        );
        claims
    }

    /// `cases`, cut into those of each question.
    fn by_question<'a>(&self, cases: &'a [Case]) -> impl Iterator<Item = &'a [Case]> {
        let is_grid = self.program.grid;
        cases.chunk_by(move |&a, &b| is_grid && question(a) == question(b))
    }
}

pub(super) fn has_fault(claim: &Claim, kind: FaultKind) -> bool {
    claim.fault().is_some_and(|fault| fault.kind == kind)
}
