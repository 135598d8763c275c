//! The few questions that a program or a function is asked a second time, after all of its cases.
//!
//! The cases come smallest first, so k never goes down on a board, and a cache that only works in
//! that order would pass. A second answer is counted only if it is wrong.

use std::collections::BTreeMap;

use knight_board::{Board, Case};

use crate::Error;
use crate::claim::Claim;
use crate::judge::Judge;

const MOST_SERIES: usize = 6;
/// This many questions are asked whatever they cost: a long walk, and then the shortest twice.
const ALWAYS_ASKED: usize = 3;
/// The share of the work of all questions that the second ones may add.
const EXTRA_WORK: f64 = 1.0 / 16.0;
/// On a board with a shorter side than this, many cases have the same answer.
const SHORTEST_SIDE: u64 = 4;

/// The indices of those among the ascending `questions` that are asked again. They come as series,
/// each for one process. A single question is not repeated.
pub fn choose(questions: &[Case]) -> Vec<Vec<usize>> {
    let [_, .., last] = questions else { return Vec::new() };
    // Three models of a solution's time: the same for each call, a table of cells, or all 8^k walks.
    let work = |case: Case| {
        let (area, moves) = (case.board().area() as f64, case.moves());
        [1.0, area * (moves + 1) as f64, area / 8f64.powf((last.moves() - moves) as f64)]
    };
    let mut allowed = [0.0; 3];
    // For each board, its questions with the smallest k, those with the next k, and so on.
    let mut boards: BTreeMap<Board, Vec<&[Case]>> = BTreeMap::new();
    for starts in questions.chunk_by(|a, b| (a.moves(), a.board()) == (b.moves(), b.board())) {
        boards.entry(starts[0].board()).or_default().push(starts);
        for (allowed, each) in allowed.iter_mut().zip(work(starts[0])) {
            *allowed += EXTRA_WORK * each * starts.len() as f64;
        }
    }
    let mut series = vec![Vec::new(); MOST_SERIES];
    for (turn, by_moves) in mixed(&boards).enumerate() {
        let start = |starts: &[Case]| starts[starts.len() * turn / MOST_SERIES];
        // Long and short walks alternate, one comes twice running, and once k falls as little as it can.
        let [short, long, longer] = [2, 4, 5].map(|sixths| by_moves.len() * sixths / 6);
        let walks =
            [long, 0, 0, longer, longer.saturating_sub(1), short].map(|at| start(by_moves[at]));
        // With a single k, all that a board can show is a case twice running.
        let walks = &walks[..if by_moves.len() > 1 { walks.len() } else { 2 }];
        // Last, the board changes and k stays.
        let last = walks[walks.len() - 1];
        let with_same_moves = |(_, by_moves): (_, &Vec<&[Case]>)| {
            let at = by_moves.binary_search_by_key(&last.moves(), |starts| starts[0].moves());
            Some(start(by_moves[at.ok()?]))
        };
        let smaller = boards.range(..last.board()).rev().find_map(with_same_moves);
        let other =
            smaller.or_else(|| boards.range(last.board()..).skip(1).find_map(with_same_moves));
        for (place, case) in walks.iter().copied().chain(other).enumerate() {
            let left: [f64; 3] = std::array::from_fn(|model| allowed[model] - work(case)[model]);
            if turn == 0 && place < ALWAYS_ASKED || left.iter().all(|&left| left >= 0.0) {
                allowed = left;
                series[turn].extend(questions.binary_search(&case));
            }
        }
    }
    series
}

/// The boards of the series: the smallest, the largest, the second smallest, and so on. Boards with
/// a single k, and tiny ones, can show less, so they are used only if there are no others.
fn mixed<T>(boards: &BTreeMap<Board, Vec<T>>) -> impl Iterator<Item = &Vec<T>> {
    let worth = |(board, by_moves): &(&Board, &Vec<T>)| {
        (by_moves.len() > 1, board.rows().min(board.cols()).min(SHORTEST_SIDE))
    };
    let most = boards.iter().map(|board| worth(&board)).max();
    let best: Vec<_> = boards.iter().filter(|board| Some(worth(board)) == most).collect();
    (0..MOST_SERIES).map(move |turn| {
        let inwards = turn % best.len() / 2;
        best[if turn % best.len() % 2 == 0 { inwards } else { best.len() - 1 - inwards }].1
    })
}

impl Judge<'_> {
    /// The wrong ones among `answers` to cases that were asked more than once, smallest first.
    pub fn wrong_again(&self, answers: Vec<Claim>) -> Result<Vec<Claim>, Error> {
        self.rule.admit_claims(&answers)?;
        let mut wrong = self.failing(answers)?;
        wrong.sort_by_key(|claim| claim.case);
        Ok(wrong)
    }
}

/// Puts each `wrong` answer in the place of the answer to its case among the ascending `claims`,
/// unless that is a fault.
pub fn replace(claims: &mut [Claim], wrong: Vec<Claim>) {
    for wrong in wrong {
        let at = claims.binary_search_by_key(&wrong.case, |claim| claim.case);
        let held = &mut claims[at.expect("the case was asked")];
        if held.fault().is_none() {
            *held = wrong;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::Range;

    fn cases(boards: &str, moves: &str) -> Vec<Case> {
        Range { boards: boards.parse().unwrap(), moves: moves.parse().unwrap() }.cases().collect()
    }

    #[test]
    fn k_goes_down_and_up_boards_change_and_a_case_comes_twice_running() {
        let all = cases("1-25", "0-100");
        let asked = Vec::from_iter(choose(&all).concat().into_iter().map(|index| all[index]));
        let some_pair =
            |holds: fn(Case, Case) -> bool| asked.windows(2).any(|it| holds(it[0], it[1]));
        assert!(some_pair(|a, b| a.board() == b.board() && a.moves() > b.moves() + 50));
        assert!(some_pair(|a, b| a.board() == b.board() && a.moves() + 50 < b.moves()));
        assert!(some_pair(|a, b| a.board() < b.board()) && some_pair(|a, b| a.board() > b.board()));
        assert!(some_pair(|a, b| a == b));
        assert!(some_pair(|a, b| a.board() == b.board() && a.moves() == b.moves() + 1));
        assert!(some_pair(|a, b| a.board() > b.board() && a.moves() == b.moves()));
    }

    #[test]
    fn two_cases_are_enough_and_one_is_asked_once() {
        let both = cases("1", "0,30");
        assert_eq!(choose(&both).concat(), [1, 0, 0]);
        assert!(choose(&both[..1]).is_empty());
    }
}
