//! Finds the one threshold, in the side, k or the size of the answer, that best parts the failures
//! from the passes.

use knight_board::Board;
use knight_judge::counting::{Counts, Example, Tally};
use knight_judge::verdict::Magnitude;

/// A threshold tells something if it sets apart at least this share of the passes, and this share of
/// all cases.
const ENOUGH: [f64; 2] = [0.5, 0.1];

/// A sentence that is true of every failure in `tally`, if one tells something. `counts` are its totals.
pub(super) fn sentence(tally: &Tally, counts: Counts) -> Option<String> {
    let (passing, mut failing) = tally.passing.zip(tally.failing).filter(|_| counts.failed > 1)?;
    let failed = tally.boards.iter().filter(|(_, it)| it.counts.failed > 0);
    let mut boards = Vec::from_iter(failed.map(|(&board, _)| board));
    // A search for a smaller failure lists some that are not counted.
    for Example { claim, truth } in tally.failures.values() {
        let (moves, answer) = (claim.case.moves(), Magnitude::of_truth(truth));
        failing.moves = [failing.moves[0].min(moves), failing.moves[1].max(moves)];
        failing.answers = [failing.answers[0].min(answer), failing.answers[1].max(answer)];
        boards.push(claim.case.board());
    }
    let sides = |it: &Board| [it.rows().min(it.cols()), it.rows().max(it.cols())];
    let smallest = boards.iter().map(|it| sides(it)[0]).min()?;
    let largest = boards.iter().map(|it| sides(it)[1]).max()?;
    let ([fewest, most], [lowest, highest]) = (failing.moves, failing.answers);

    // Each of these counts the cases on the other side of a threshold, which all pass.
    let on_boards = |is_apart: &dyn Fn([u64; 2]) -> bool| -> u64 {
        let apart = tally.boards.iter().filter(|(board, _)| is_apart(sides(board)));
        apart.map(|(_, it)| it.counts.passed).sum()
    };
    let at_moves = |is_apart: &dyn Fn([u64; 2]) -> bool| -> u64 {
        let apart = tally.curve.iter().filter(|point| is_apart(point.moves));
        apart.map(|point| point.errors.finite + point.errors.infinite).sum()
    };
    // Of the answers we know only the ends, so they count only if they part all passes from the failures.
    let all_if = |is_apart: bool| {
        counts.passed * u64::from(is_apart && passing.answers[0] <= passing.answers[1])
    };
    let [below, above] = [highest < passing.answers[0], lowest > passing.answers[1]].map(all_if);
    let (later, larger) = (at_moves(&|it| it[0] > most), on_boards(&|it| it[1] > largest));
    let (earlier, smaller) = (at_moves(&|it| it[1] < fewest), on_boards(&|it| it[0] < smallest));
    let only_if = |holds: bool, apart: u64| if holds { apart } else { 0 };
    // Of two that set as many cases apart, the later is taken.
    let candidates = [
        // A margin of 6% keeps each sentence true when its number is rounded to two digits.
        (below, format!("has an answer of at most {:.2}", highest.times(1.06))),
        (above, format!("has an answer of at least {:.2}", lowest.times(0.94))),
        (only_if(highest == Magnitude::ZERO, below), "has the answer 0".to_owned()),
        (later, format!("has k = {most} or less")),
        // Most faults need a move to show, and a board on which the knight can make one.
        (only_if(fewest > 1, earlier), format!("has k = {fewest} or more")),
        (only_if(fewest == most, earlier + later), format!("has k = {most}")),
        (larger, format!("is on a board of {largest}x{largest} or less")),
        (only_if(smallest > 3, smaller), format!("is on a board of {smallest}x{smallest} or more")),
        (
            only_if(smallest == largest, smaller + larger),
            format!("is on the {largest}x{largest} board"),
        ),
    ];
    let (apart, place) = candidates.into_iter().max_by_key(|it| it.0)?;
    let least = (ENOUGH[0] * counts.passed as f64).max(ENOUGH[1] * counts.cases() as f64);
    (apart as f64 >= least).then(|| format!("Every failure {place}."))
}
