//! Judges a program, and after a failure asks it the further questions that explain the failure.

use std::time::Duration;

use knight_board::Case;
use knight_judge::Error;
use knight_judge::cases::Selection;
use knight_judge::claim::FaultKind;
use knight_judge::counting::Tally;
use knight_judge::diagnosis::{Cause, questions};
use knight_judge::judge::Judge;

use super::command::{Program, ProgramKind};
use super::reply::Replies;
use super::runner::{CaseRunner, CheckReplies, RunOutcome};
use super::{limit, order, probe, variants};

const KEEPS_STATE: &str = "a program that carries something from one case to the next, such as a \
    cache whose key lacks the board: its smallest failure passes when it is asked alone";

const NOT_ALONE: &str = "Some failures do not show when their cases are asked again, so no command \
    for one case is given.";

const PRINTS_NOTHING: &str = "The program never printed anything. A file that only defines \
    knightProbability is no program, and belongs after --solution.";

const WAS_SPLIT: &str = "With --jobs, no copy of the program was asked all the cases. A program that \
    carries something from one case to the next may get another verdict with --jobs 1.";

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
