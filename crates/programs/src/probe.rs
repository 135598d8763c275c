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

use super::runner::{CaseRunner, has_fault};

/// No new batch is begun after this long.
const EFFORT: Duration = Duration::from_secs(5);
/// The first batch of each kind has this many cases. Its time decides the size of the next.
const FIRST_BATCH: usize = 4;

/// Adds witnesses to `tally`. Only the boards of the `judged` cases are asked about, since the
/// program may know no others.
pub(super) fn probe(runner: &CaseRunner<'_>, judged: &[Case], tally: &mut Tally) {
    let judge = runner.judge;
    let Some(first) = tally.failures.values().next() else { return };
    let (smallest, began) = (first.claim.case, Instant::now());
    let boards = Vec::from_iter(BTreeSet::from_iter(judged.iter().map(|case| case.board())));
    // Wrong moves and edges show as crashes and as large errors, not as hangs or lost digits.
    let mut failures = tally.sample.values().chain(tally.failures.values());
    let needs_survey = failures.any(|it| has_fault(&it.claim, FaultKind::Crash) || is_far_off(it));
    let survey = if needs_survey { questions::survey(&boards) } else { Vec::new() };
    // The smaller cases of a timeout, and the other starts, would be nearly as slow.
    let is_slow = has_fault(&first.claim, FaultKind::Timeout);
    let ask = |of: fn(Case) -> Vec<Case>| if is_slow { Vec::new() } else { of(smallest) };
    for mut cases in [ask(questions::smaller), survey, ask(questions::drawn)] {
        cases.retain(|&case| tally.witnesses.get(case).is_none() && judge.can_witness(case));
        let mut size = FIRST_BATCH;
        while !cases.is_empty() && began.elapsed() < EFFORT {
            let mut batch: Vec<Case> = cases.drain(..size.min(cases.len())).collect();
            batch.sort_unstable();
            batch.dedup();
            let asked = Instant::now();
            // The run has failed already, and trouble here must not replace that verdict.
            let Ok(heard) = runner.listen(&batch, &[]) else { return };
            let mut claims = runner.claims(&batch, &heard.replies);
            let (each, left) =
                (asked.elapsed() / batch.len() as u32, EFFORT.saturating_sub(began.elapsed()));
            size = (left.div_duration_f64(each) as usize / 2).max(1);
            // A program that reads one case fails on a batch, and that says nothing about any case.
            let is_lost = |claim: &Claim| {
                has_fault(claim, FaultKind::Timeout) || has_fault(claim, FaultKind::BadOutput)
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
