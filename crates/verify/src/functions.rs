//! Chooses what a function is asked and judges its answers, for both libraries.
//!
//! Each library calls the function itself, on the user's thread: it asks the cases in
//! [`FunctionAnswers::wanted`] and hands the claims to [`Run::take`], until no case is wanted.

use std::sync::Arc;
use std::time::Duration;

use knight_board::Case;
use knight_diagnosis::inconsistency::{Inconsistency, Processes, REPEATS, are_alike};
use knight_diagnosis::{Cause, Shown};
use knight_judge::case_list::{CaseList, Request};
use knight_judge::cases::{Indexing, whole_boards};
use knight_judge::claim::Claim;
use knight_judge::counting::Observer;
use knight_judge::judge::Judge;
use knight_judge::{Error, second_questions};

use crate::compared::Comparison;
use crate::report::Report;
use crate::run::{Judged, Run};
use crate::source::Claims;

/// A trial asks at most this many earlier questions. Trials have to be short, because we cannot call
/// the function while we judge, and so ask every trial that might be needed in advance.
const LONGEST_TRIAL: usize = 4;

/// What a function has answered so far.
#[derive(Default)]
pub struct FunctionAnswers {
    pub name: String,
    /// The cases to ask next, in this order. For whole boards, they hold every start of each.
    pub wanted: Vec<Case>,
    /// Whether the function returns whole boards.
    grid: bool,
    /// One for each case of the list.
    claims: Vec<Claim>,
    elapsed: Duration,
    /// A case with two different answers. `wanted` then holds its trials.
    inconsistency: Option<Inconsistency>,
    shown_cause: Option<(Cause, String)>,
}

impl FunctionAnswers {
    /// For a function that has yet to be asked the cases of `list`, and then the second questions.
    pub fn new(name: String, list: &CaseList, grid: bool) -> Self {
        let questions = if grid { &whole_boards::questions(&list.cases) } else { &list.cases };
        let second = second_questions::choose(questions).concat();
        let second: Vec<Case> = second.into_iter().map(|index| questions[index]).collect();
        let wanted = [&list.cases[..], &cases_of(&second, grid)].concat();
        Self { name, wanted, grid, ..Self::default() }
    }
}

/// `questions` as cases: with `grid`, every start of each.
fn cases_of(questions: &[Case], grid: bool) -> Vec<Case> {
    let all_starts = |&case: &Case| {
        case.board().squares().flat_map(move |start| Case::new(case.board(), case.moves(), start))
    };
    if grid { questions.iter().flat_map(all_starts).collect() } else { questions.to_vec() }
}

/// Finds the questions before `wrong`, and another answer to its case. `claims` are in the order asked.
fn inconsistency(claims: &[Claim], wrong: &Claim, grid: bool) -> Option<Inconsistency> {
    let find = |is_alike: bool| {
        claims.iter().position(|it| it.case == wrong.case && are_alike(it, wrong) == is_alike)
    };
    let asked = claims[..=find(true)?].iter().map(|claim| claim.case);
    let mut before: Vec<Case> =
        asked.filter(|&case| !grid || case == whole_boards::question(case)).collect();
    before.pop();
    let (wrong, other) = (wrong.clone(), claims[find(false)?].clone());
    let (processes, indexing) = (Processes::Shared, Indexing::Zero);
    Some(Inconsistency { wrong, other, before, processes, grid, indexing })
}

/// The earlier questions of each trial that is asked.
fn trials(inconsistency: &Inconsistency) -> impl Iterator<Item = &[Case]> {
    let short = inconsistency.trials().take_while(|earlier| earlier.len() <= LONGEST_TRIAL);
    short.flat_map(|earlier| [earlier; 1 + REPEATS])
}

/// The cases of one trial.
fn ask(inconsistency: &Inconsistency, earlier: &[Case]) -> Vec<Case> {
    cases_of(&[earlier, &[inconsistency.wrong.case]].concat(), inconsistency.grid)
}

/// What `claims`, which answer all trials of `inconsistency`, show about it.
fn explain(
    judge: &Judge<'_>,
    inconsistency: &Inconsistency,
    claims: Vec<Claim>,
) -> Result<Option<(Cause, String)>, Error> {
    let (mut claims, case) = (claims.into_iter(), inconsistency.wrong.case);
    let answer = |earlier| {
        let trial = claims.by_ref().take(ask(inconsistency, earlier).len());
        (earlier, trial.filter(|claim| claim.case == case).last())
    };
    let mut answers: Vec<_> = trials(inconsistency).map(answer).collect();
    inconsistency.explain(judge, &mut |earlier| {
        let unused = answers.iter_mut().filter(|(asked, _)| *asked == earlier);
        Ok(unused.into_iter().find_map(|(_, answer)| answer.take()))
    })
}

impl Run {
    /// The cases to ask a function. It refuses cases that could not be judged.
    pub fn cases(&self, request: Request) -> Result<Arc<CaseList>, Error> {
        self.admit(Arc::new(CaseList::choose(request, &self.judge())?))
    }

    /// Adds the `claims` for the cases that `answers` wanted, which took the function `elapsed`.
    pub fn take(
        &self,
        list: &CaseList,
        mut answers: FunctionAnswers,
        mut claims: Vec<Claim>,
        elapsed: Duration,
    ) -> Result<FunctionAnswers, Error> {
        let judge = &self.judge();
        if let Some(inconsistency) = answers.inconsistency.take() {
            let shown_cause = explain(judge, &inconsistency, claims)?;
            return Ok(FunctionAnswers { wanted: Vec::new(), shown_cause, ..answers });
        }
        let (first, second) = claims.split_at(list.cases.len());
        let first_for = |case| &first[first.partition_point(|claim| claim.case < case)];
        let pairs = second.iter().map(|again| [first_for(again.case), again]);
        let changed = pairs.filter(|[first, again]| !are_alike(first, again));
        let wrong = judge.wrong_again(changed.flatten().cloned().collect())?;
        let inconsistency = wrong.first().and_then(|it| inconsistency(&claims, it, answers.grid));
        let trials = inconsistency.iter().flat_map(|it| trials(it).map(|trial| ask(it, trial)));
        let wanted = trials.flatten().collect();
        claims.truncate(list.cases.len());
        second_questions::replace(&mut claims, wrong);
        Ok(FunctionAnswers { wanted, claims, elapsed, inconsistency, ..answers })
    }

    /// Judges a function's answers to `list`. An error from `stop` ends the work.
    pub fn judge_answers(
        &self,
        list: &CaseList,
        answers: FunctionAnswers,
        stop: Option<&dyn Observer>,
    ) -> Result<Judged, Error> {
        let (claims, shown) = (answers.claims, Shown { cause: answers.shown_cause, advice: None });
        self.judge_source(list, &mut Claims { claims, shown, stop, ..Claims::default() })
    }

    /// Judges and ranks the answers of several functions to `list`.
    pub fn compare(
        &self,
        list: &Arc<CaseList>,
        answers: Vec<FunctionAnswers>,
        stop: Option<&dyn Observer>,
    ) -> Result<Comparison, Error> {
        if answers.is_empty() {
            return Err(Error::Input("there is nothing to compare; give a function".to_owned()));
        }
        let judge = |answers: FunctionAnswers| {
            let (name, elapsed) = (answers.name.clone(), answers.elapsed);
            let mut report = self.judge_answers(list, answers, stop)?.report;
            report.subject.name.clone_from(&name);
            Ok((name, Report(report), elapsed))
        };
        let reports = answers.into_iter().map(judge).collect::<Result<_, Error>>()?;
        Ok(Comparison::new(reports, list, &self.settings))
    }
}
