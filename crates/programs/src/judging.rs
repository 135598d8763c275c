//! Judges a program, and after a failure asks it the further questions that explain the failure.

use std::time::{Duration, Instant};

use knight_board::Case;
use knight_diagnosis::inconsistency::{Inconsistency, Processes, REPEATS, are_alike};
use knight_diagnosis::{Cause, Shown, is_gross};
use knight_judge::Error;
use knight_judge::cases::Selection;
use knight_judge::claim::{Claim, FaultKind};
use knight_judge::counting::Tally;
use knight_judge::judge::Judge;

use super::reply::Replies;
use super::runner::{CaseRunner, CheckReplies, has_fault};
use super::{Program, ProgramKind, limit, order, probe, shrink, variants};

/// No trial of an inconsistent answer is begun after this long, plus the time that the cases took.
const EFFORT: Duration = Duration::from_secs(5);
/// A failing case is asked alone several times, but no repeat is begun after this long.
const QUICK: Duration = Duration::from_millis(500);

const WAS_SLOW: &str = "The program was silent for longer than the timeout, but only slow, so it was \
    asked again with more time. It saves that time if it flushes each answer.";

const HAD_TEXT: &str = "The program prints text too, so its last number was taken for the answer.";

const NOT_ALONE: &str = "Some failures do not show when their cases are asked again, so no command \
    for one case is given.";

const PRINTS_NOTHING: &str = "The program never printed anything. A file that only defines \
    knightProbability is no program, and belongs after --solution.";

pub struct Answered {
    pub tally: Tally,
    pub notes: Vec<String>,
    pub shown: Shown,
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
    let (mut tally, found) = runner.ask_twice(cases)?;
    let (questions, gave_up, elapsed) =
        (program.questions(cases), found.gave_up_at.is_some(), found.elapsed);
    let mut notes = Vec::from_iter(found.was_slow.then(|| WAS_SLOW.to_owned()));
    notes.extend(found.had_text.then(|| HAD_TEXT.to_owned()));
    notes.extend(order::how_far(&questions, &found, if program.grid { "board" } else { "case" }));
    // Any further questions only explain a failure, so their answers are not counted.
    let judge = &judge.aside();
    let program = &Program { jobs: 1, ..program.clone() };
    let runner = CaseRunner { program, judge, ..runner };
    let Some(first) = tally.failures.values().next().cloned() else {
        return Ok(Answered { tally, notes, shown: Shown::default(), fails_alone: true, elapsed });
    };
    let (case, fault) = (first.claim.case, first.claim.fault().map(|fault| fault.kind));
    let shares_a_process = questions.len() > 1 && !program.takes_one_case();
    let may_print_prompts =
        program.kind == ProgramKind::Main && fault == Some(FaultKind::BadOutput);
    // A function is called once for each case anyway, so --each would only hide what it keeps.
    let needs_each = program.kind != ProgramKind::Driver
        && !program.takes_one_case()
        && (found.fails_only_in_batch || may_print_prompts);
    let mut variant =
        (needs_each && !gave_up).then(|| variants::find(&runner, cases, true)).flatten();

    // A fault has been pinned on its case already, unless it shows only in a batch.
    let (mut fails_alone, mut shown_cause) = (!found.fails_only_in_batch, None);
    if (fault.is_none() || !fails_alone && !gave_up && variant.is_none())
        && let Some(inconsistency) = ask_alone(&runner, &questions, &found, &first.claim)?
    {
        shown_cause = explain(&runner, &inconsistency, EFFORT + elapsed)?;
        fails_alone &=
            shown_cause.is_none() && !judge.failing(vec![inconsistency.other])?.is_empty();
    }
    // After a timeout, only the cases below a wrong answer with few moves are known to be quick.
    let is_quick = !gave_up || fault.is_none() && case.moves() <= order::FEW_MOVES;
    if let Some(selection) = searchable.filter(|_| is_quick && fails_alone) {
        notes.push(shrink::shrink(&runner, case, selection, &mut tally)?.to_owned());
    }
    fails_alone = fails_alone && (!shares_a_process || runner.fail_again(&tally)?);
    notes.extend((!fails_alone).then(|| NOT_ALONE.to_owned()));

    let is_small_and_gross = case.moves() <= order::FEW_MOVES && is_gross(&first);
    if !needs_each && !gave_up && fails_alone && is_small_and_gross {
        variant = variants::find(&runner, cases, false);
    }
    let shown = match variant.filter(|_| shown_cause.is_none()) {
        Some(variant) => variant,
        None if !found.heard_anything && program.kind == ProgramKind::Command => {
            Shown { cause: shown_cause, advice: Some(PRINTS_NOTHING.to_owned()) }
        }
        None => {
            // Fewer moves could hide a failure that comes and goes.
            let selection = searchable.filter(|_| fails_alone && !gave_up);
            let advice = selection.and_then(|it| limit::advice(&runner, it, &tally));
            Shown { cause: shown_cause, advice }
        }
    };
    if fails_alone && shown.cause.is_none() {
        probe::probe(&runner, cases, &mut tally);
    }
    Ok(Answered { tally, notes, shown, fails_alone, elapsed })
}

/// Asks the case of `wrong` alone, a few times if it is quick, until it gets another answer.
fn ask_alone(
    runner: &CaseRunner<'_>,
    questions: &[Case],
    found: &Replies,
    wrong: &Claim,
) -> Result<Option<Inconsistency>, Error> {
    let (program, began) = (runner.program, Instant::now());
    for repeat in (0..=REPEATS).take_while(|&repeat| repeat == 0 || began.elapsed() < QUICK) {
        let other = runner.answer_after(&[], wrong.case)?;
        if are_alike(&other, wrong) {
            continue;
        }
        let index = questions.partition_point(|&question| question <= wrong.case) - 1;
        let was_wrong_alone = repeat > 0 || program.takes_one_case();
        let turns = if was_wrong_alone { Some(&[][..]) } else { found.asked_before(index, wrong) };
        let is_exact = was_wrong_alone || turns.is_some() && !found.was_slow && !found.has_fault();
        let before = turns.map(|turns| turns.iter().map(|&index| questions[index]).collect());
        return Ok(Some(Inconsistency {
            wrong: wrong.clone(),
            other,
            before: before.unwrap_or_else(|| questions[..index].to_vec()),
            processes: Processes::New { is_exact },
            grid: program.grid,
            indexing: program.input.indexing,
        }));
    }
    Ok(None)
}

/// Makes the trials of `inconsistency`, each in a new process, and begins none after `effort`.
fn explain(
    runner: &CaseRunner<'_>,
    inconsistency: &Inconsistency,
    effort: Duration,
) -> Result<Option<(Cause, String)>, Error> {
    let (case, began) = (inconsistency.wrong.case, Instant::now());
    // A timeout may come from a busy machine, or from a long trial that prints only at its end.
    let is_telling = |it: &Claim| !has_fault(it, FaultKind::Timeout);
    if !is_telling(&inconsistency.other) {
        return Ok(None);
    }
    inconsistency.explain(runner.judge, &mut |earlier| {
        let answer = (began.elapsed() < effort).then(|| runner.answer_after(earlier, case));
        Ok(answer.transpose()?.filter(is_telling))
    })
}
