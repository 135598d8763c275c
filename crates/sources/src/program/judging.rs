//! Judges a program's answers, and looks for its smallest failure.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use knight_board::Case;
use knight_judge::Error;
use knight_judge::cases::Selection;
use knight_judge::cases::whole_boards::{count_squares, question};
use knight_judge::claim::{Claim, FaultKind};
use knight_judge::counting::Tally;
use knight_judge::diagnosis::{Cause, questions};
use knight_judge::judge::Judge;

use super::command::{Program, ProgramKind};
use super::isolate::isolate;
use super::reply::{Replies, Reply};
use super::{grid, jobs, limit, order, probe, shrink, variants};

const KEEPS_STATE: &str = "a program that carries something from one case to the next, such as a \
    cache whose key lacks the board: its smallest failure passes when it is asked alone";

const NOT_ALONE: &str = "Some failures do not show when their cases are asked again, so no command \
    for one case is given.";

const PRINTS_NOTHING: &str = "The program never printed anything. A file that only defines \
    knightProbability is no program, and belongs after --solution.";

const WAS_SLOW: &str = "The program was silent for longer than the timeout, but only slow, so it was \
    asked again with more time. It saves that time if it flushes each answer.";

const HAD_TEXT: &str = "The program prints text too, so its last number was taken for the answer.";

const WAS_SPLIT: &str = "With --jobs, no copy of the program was asked all the cases. A program that \
    carries something from one case to the next may get another verdict with --jobs 1.";

/// Returns an error for replies that are not the program's doing, such as a fault of our driver.
pub(crate) type CheckReplies<'a> = &'a dyn Fn(&[Reply]) -> Result<(), Error>;

pub struct Answered {
    pub tally: Tally,
    pub notes: Vec<String>,
    /// Whether the failures showed again when they were asked apart from the other cases.
    pub fails_alone: bool,
    /// The time that the program took over the cases, without the search for a smaller failure.
    pub elapsed: Duration,
}

/// Judges `program` on ascending `cases`. After a failure, `searchable` is searched for a smaller one.
///
/// For a program that answers whole boards, `cases` has to hold every start of each board and k.
pub fn judge_program(
    program: &Program,
    check_replies: CheckReplies<'_>,
    judge: &Judge<'_>,
    cases: &[Case],
    searchable: Option<&Selection>,
) -> Result<Answered, Error> {
    let runner = CaseRunner { program, check_replies, judge };
    let RunOutcome { mut tally, mut notes, gave_up, elapsed, found } = runner.ask(cases)?;
    let Replies { fails_only_in_batch, heard_anything, was_split, .. } = found;
    // The further questions only explain a failure, and are no cases of the run.
    let judge = &judge.aside();
    let program = &Program { jobs: 1, ..program.clone() };
    let runner = CaseRunner { program, judge, ..runner };
    let Some(first) = tally.failures.values().next().cloned() else {
        notes.extend(was_split.then(|| WAS_SPLIT.to_owned()));
        return Ok(Answered { tally, notes, fails_alone: true, elapsed });
    };
    let (case, fault) = (first.claim.case, first.claim.fault().map(|fault| fault.kind));
    let shares_a_process = program.questions(cases).len() > 1 && !program.takes_one_case();
    // Faults have been pinned on their cases already. Two tries tell kept state from chance.
    let passes_alone = shares_a_process && fault.is_none() && !runner.fails(case)?;
    let keeps_state = passes_alone && !runner.fails(case)?;
    let mut fails_alone = !passes_alone && !fails_only_in_batch;
    // After a timeout, only the cases below a wrong answer with few moves are known to be quick.
    let is_quick = !gave_up || fault.is_none() && case.moves() <= order::FEW_MOVES;
    let searchable = searchable.filter(|_| is_quick && !keeps_state);
    if let Some(selection) = searchable.filter(|_| fails_alone) {
        notes.push(runner.shrink(case, selection, &mut tally)?.to_owned());
    }
    fails_alone = fails_alone && (!shares_a_process || runner.fail_again(&tally)?);
    notes.extend((!fails_alone).then(|| NOT_ALONE.to_owned()));
    notes.extend((was_split && !fails_alone).then(|| WAS_SPLIT.to_owned()));

    // A function is called once for each case anyway, so --each would only hide what it keeps.
    let may_print_prompts =
        program.kind == ProgramKind::Main && fault == Some(FaultKind::BadOutput);
    let needs_each = program.kind != ProgramKind::Driver
        && !program.takes_one_case()
        && (keeps_state || fails_only_in_batch || may_print_prompts);
    let is_small_and_gross = case.moves() <= order::FEW_MOVES && questions::is_gross(&first);
    let variant = (!gave_up && (needs_each || fails_alone && is_small_and_gross))
        .then(|| variants::find(&runner, cases, needs_each))
        .flatten();
    let mut shown_cause = keeps_state.then(|| (Cause::KeepsState, KEEPS_STATE.to_owned()));
    let advice = match variant {
        Some(variant) => {
            shown_cause = variant.cause.or(shown_cause);
            Some(variant.advice)
        }
        None if !heard_anything && program.kind == ProgramKind::Command => {
            Some(PRINTS_NOTHING.to_owned())
        }
        None => searchable.filter(|_| !gave_up).and_then(|it| limit::advice(&runner, it, &tally)),
    };
    if fails_alone && shown_cause.is_none() {
        probe::probe(
            &|cases| runner.claims(cases, &runner.listen(cases)?.found),
            judge,
            cases,
            &mut tally,
        );
    }
    tally.witnesses.shown_cause = shown_cause;
    tally.witnesses.advice.extend(advice);
    Ok(Answered { tally, notes, fails_alone, elapsed })
}

/// What came of asking some cases.
pub(super) struct RunOutcome {
    pub(super) tally: Tally,
    notes: Vec<String>,
    /// Whether a case took too long, so that the remaining cases were not asked.
    pub(super) gave_up: bool,
    elapsed: Duration,
    found: Replies,
}

/// Runs a program on cases, and judges its answers.
pub(super) struct CaseRunner<'a> {
    pub(super) program: &'a Program,
    pub(super) check_replies: CheckReplies<'a>,
    pub(super) judge: &'a Judge<'a>,
}

impl CaseRunner<'_> {
    /// Judges the answers to ascending `cases`.
    pub(super) fn ask(&self, cases: &[Case]) -> Result<RunOutcome, Error> {
        let (judge, asked) = (self.judge, self.listen(cases)?);
        let questions = self.program.questions(cases);
        let is_whole = |boards: &Vec<&[_]>| {
            asked.found.others.is_empty()
                && boards.iter().map(|cells| cells.len()).sum::<usize>() == cases.len()
        };
        let tally = if let Some(boards) = grid::boards(&asked.found.replies).filter(is_whole)
            && let Some(passes) = grid::Passes::new(&questions, judge)
        {
            passes.judge(judge, (&questions, &boards), cases)?
        } else {
            judge.judge_all(&mut self.claims(cases, &asked.found)?)?
        };
        Ok(RunOutcome { tally, ..asked })
    }

    /// Whether `case` fails when it has a process to itself.
    fn fails(&self, case: Case) -> Result<bool, Error> {
        Ok(!self.ask(&[case])?.tally.failures.is_empty())
    }

    /// Whether the wrong answers that a report shows are wrong again after other cases than before.
    /// They are asked in one process, largest first.
    fn fail_again(&self, tally: &Tally) -> Result<bool, Error> {
        let of_boards =
            tally.boards.values().flat_map(|board| [&board.first_failure, board.worst()]);
        let of_boards = of_boards.filter_map(|largest| Some(&largest.0.as_ref()?.1));
        let shown = tally.failures.values().chain(of_boards).map(|one| one.claim.clone());
        let wrong = self.judge.failing(shown.filter(|claim| claim.fault().is_none()).collect())?;
        let cases = BTreeSet::from_iter(wrong.iter().map(|claim| claim.case));
        let cases: Vec<Case> = cases.into_iter().rev().collect();
        let replies = isolate(self.program, &self.program.questions(&cases), &|| ())?.replies;
        let claims = self.by_question(&cases).zip(&replies).flat_map(claims_of);
        Ok(self.judge.failing(claims.collect())?.len() == cases.len())
    }

    /// Asks ascending `cases`, and judges nothing yet.
    fn listen(&self, cases: &[Case]) -> Result<RunOutcome, Error> {
        let (questions, began) = (self.program.questions(cases), Instant::now());
        let found = jobs::answer(self.program, &questions, cases.len(), self.judge.progress)?;
        let (elapsed, gave_up) = (began.elapsed(), found.gave_up_at.is_some());
        let was_slow = found.was_slow.then(|| WAS_SLOW.to_owned());
        let had_text = found.had_text.then(|| HAD_TEXT.to_owned());
        let noun = if self.program.grid { "board" } else { "case" };
        let how_far = order::how_far(&questions, &found, noun);
        let notes = [was_slow, had_text, how_far].into_iter().flatten().collect();
        (self.check_replies)(&found.replies)?;
        Ok(RunOutcome { tally: Tally::default(), notes, gave_up, elapsed, found })
    }

    /// What `found` claims about each of the ascending `cases` that it answers.
    fn claims(&self, cases: &[Case], found: &Replies) -> Result<Vec<Claim>, Error> {
        let asked: Vec<&[Case]> = self.by_question(cases).collect();
        let mut claims = Vec::with_capacity(cases.len());
        claims.extend(asked.iter().copied().zip(&found.replies).flat_map(claims_of));
        // A case that was answered more than once fails if any of its answers does.
        let others = found.others.iter().map(|(index, reply)| (asked[*index], reply));
        for wrong in self.judge.failing(others.flat_map(claims_of).collect())? {
            let held = &mut claims[cases.binary_search(&wrong.case).expect("the case was asked")];
            if held.fault().is_none() {
                *held = wrong;
            }
        }
        Ok(claims)
    }

    /// `cases`, cut into those of each question.
    fn by_question<'a>(&self, cases: &'a [Case]) -> impl Iterator<Item = &'a [Case]> {
        let is_grid = self.program.grid;
        cases.chunk_by(move |&a, &b| is_grid && question(a) == question(b))
    }

    /// Searches the range for a failure smaller than `first`, and lists it. Returns a note on the search.
    fn shrink(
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
            && !self.fails(smallest.case)?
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

/// What the reply to one question claims about its cases.
fn claims_of<'a>((cases, reply): (&'a [Case], &'a Reply)) -> impl Iterator<Item = Claim> {
    cases.iter().enumerate().map(move |(index, &case)| reply.claim(case, index == 0))
}
