//! Finds the largest k up to which a program is right, as when its table is too short for more.

use knight_diagnosis::{Diagnosis, is_gross};
use knight_judge::cases::Selection;
use knight_judge::counting::Tally;
use knight_judge::wording::plural;

use super::order::FEW_MOVES;
use super::runner::CaseRunner;

/// The most runs that are tried. Each one that fails shows a smaller k at which the program fails.
const MOST_RUNS: usize = 4;

/// Runs `selection` again below the smallest gross failure of `tally`. If that run passes, gives a
/// sentence with its options.
pub(super) fn advice(
    runner: &CaseRunner<'_>,
    selection: &Selection,
    tally: &Tally,
) -> Option<String> {
    let (judge, [fewest, most]) = (runner.judge, selection.range.moves.ends());
    let has_gaps = selection.range.moves.count() <= most - fewest;
    let mut failing = smallest_gross_moves(tally).filter(|_| !has_gaps)?;
    for _ in 0..MOST_RUNS {
        // Many faults need a few moves to show, and leaving those out would only hide the fault.
        let limit = failing.checked_sub(1).filter(|&limit| limit > FEW_MOVES.max(fewest))?;
        let mut narrower = selection.clone();
        narrower.range.moves = format!("{fewest}-{limit}").parse().ok()?;
        let cases = narrower.choose(runner.program.grid, &judge.reference).ok()?.0;
        let tally = runner.ask_twice(&cases).ok().filter(|(_, it)| it.gave_up_at.is_none())?.0;
        if let Some(moves) = smallest_gross_moves(&tally) {
            failing = moves;
            continue;
        }
        let tolerance = match Diagnosis::of(&judge.rule, &tally, &Default::default()) {
            Some(diagnosis) => format!(" {}", diagnosis.tolerance()?),
            None => String::new(),
        };
        return Some(format!(
            "Up to k = {limit} every case that was asked is right{}. \
             Run it with --moves {fewest}-{limit}{tolerance}: that passes all {}.",
            if tolerance.is_empty() { "" } else { " but for its last digits" },
            plural(cases.len() as u64, "case")
        ));
    }
    None
}

fn smallest_gross_moves(tally: &Tally) -> Option<u64> {
    let failures = tally.failures.values().chain(tally.sample.values());
    failures.filter(|one| is_gross(one)).map(|one| one.claim.case.moves()).min()
}
