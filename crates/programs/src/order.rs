//! The order in which cases are asked, and how far a slow program got.
//!
//! Suppose that a solution's time grows like 8^k. In ascending order, it would get many cases that
//! each take nearly the whole timeout before the first one that takes too long. So the hardest case
//! of each k comes early. Together these take little longer than the one with the largest k.

use std::collections::BTreeMap;

use knight_board::Case;
use knight_judge::trivial::distance_to_edge;
use knight_judge::wording::{count, plural};

use super::reply::{Replies, Reply};

/// Up to this many moves, even a solution that follows every walk is quick: 8^5 is 32,768.
pub(super) const FEW_MOVES: u64 = 5;

/// The indices of `cases`: those with few moves, the hardest of each larger k, and then the rest.
/// Each of the three groups is ascending.
pub(super) fn small_first(cases: &[Case]) -> Vec<usize> {
    // The further the start is from an edge, the more walks stay on the board.
    let mut hardest = BTreeMap::new();
    for &case in cases {
        let held = hardest.entry(case.moves()).or_insert(case);
        *held = std::cmp::max_by_key(*held, case, |&case| (distance_to_edge(case), case));
    }
    let mut order: Vec<usize> = (0..cases.len()).collect();
    order.sort_by_cached_key(|&index| {
        let case = cases[index];
        (case.moves() > FEW_MOVES && hardest[&case.moves()] != case, case)
    });
    order
}

/// Says how far a program got before a slow case ended the run. `noun` is "case" or "board".
pub(super) fn how_far(cases: &[Case], found: &Replies, noun: &str) -> Option<String> {
    let last = found.gave_up_at.filter(|_| cases.len() > 1)?.moves();
    let answered = cases.iter().zip(&found.replies);
    let answered =
        answered.filter(|(_, reply)| matches!(reply, Reply::Answer { .. } | Reply::Board(_)));
    let (number, most) = (answered.clone().count(), answered.map(|(case, _)| case.moves()).max()?);
    let mut note = format!(
        "It answered {} of {}, with up to k = {most}. One with k = {last} then took too long, \
         which ended the run.",
        count(number as u64),
        plural(cases.len() as u64, noun)
    );
    if last > most.max(FEW_MOVES) {
        note += " If it follows every walk, each further move takes up to 8 times as long; storing \
                 the chance for each square and k avoids that. --moves sets the k that are asked.";
    }
    Some(note)
}
