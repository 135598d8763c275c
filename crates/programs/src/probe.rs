//! Asks a program that has failed the few further cases that explain the failure.
//!
//! The answers are never counted, so nothing here can change a verdict.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use knight_board::Case;
use knight_diagnosis::is_far_off;
use knight_judge::claim::{Claim, FaultKind};
use knight_judge::counting::Tally;
use knight_judge::witnesses::questions;

use super::runner::CaseRunner;

/// No new batch is begun after this long.
const EFFORT: Duration = Duration::from_secs(5);
/// Each kind of question begins with this many cases, which show how long the rest will take.
const FIRST_BATCH: usize = 4;

/// Adds witnesses to `tally`. Only the boards of the `judged` cases are asked about, since the
/// program may know no others.
pub(super) fn probe(runner: &CaseRunner<'_>, judged: &[Case], tally: &mut Tally) {
    let judge = runner.judge;
    let Some(first) = tally.failures.values().next() else { return };
    let (smallest, began) = (first.claim.case, Instant::now());
    let boards = Vec::from_iter(BTreeSet::from_iter(judged.iter().map(|case| case.board())));
    let survey = if needs_survey(tally) { questions::survey(&boards) } else { Vec::new() };
    // The smaller cases of a timeout, and the other starts, would be nearly as slow.
    let is_slow = is_fault(&first.claim, FaultKind::Timeout);
    let unless_slow = |cases: Vec<Case>| if is_slow { Vec::new() } else { cases };
    let [smaller, drawn] =
        [questions::smaller, questions::drawn].map(|of| unless_slow(of(smallest)));
    for mut cases in [smaller, survey, drawn] {
        cases.retain(|&case| tally.witnesses.get(case).is_none() && judge.can_witness(case));
        let mut size = FIRST_BATCH;
        while !cases.is_empty() && began.elapsed() < EFFORT {
            let mut batch: Vec<Case> = cases.drain(..size.min(cases.len())).collect();
            batch.sort_unstable();
            batch.dedup();
            let asked = Instant::now();
            // The run has failed already, and trouble here must not replace that verdict.
            let Ok(heard) = runner.listen(&batch, &[]) else { return };
            let mut claims = runner.claims(&batch, &heard.found.replies);
            let (each, left) =
                (asked.elapsed() / batch.len() as u32, EFFORT.saturating_sub(began.elapsed()));
            size = (left.div_duration_f64(each) as usize / 2).max(1);
            // A program that reads one case fails on a batch, and that says nothing about any case.
            let is_lost = |claim: &Claim| {
                is_fault(claim, FaultKind::Timeout) || is_fault(claim, FaultKind::BadOutput)
            };
            let gives_up = claims.iter().any(is_lost);
            claims.retain(|claim| !is_lost(claim));
            tally.witnesses.extend(judge.witnesses(claims));
            if gives_up {
                return;
            }
        }
    }
}

/// Wrong moves and edges show as crashes and as large errors, not as hangs or lost digits.
fn needs_survey(tally: &Tally) -> bool {
    tally
        .sample
        .values()
        .chain(tally.failures.values())
        .any(|failure| is_fault(&failure.claim, FaultKind::Crash) || is_far_off(failure))
}

fn is_fault(claim: &Claim, kind: FaultKind) -> bool {
    claim.fault().is_some_and(|fault| fault.kind == kind)
}
