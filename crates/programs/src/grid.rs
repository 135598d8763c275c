//! Judges a program's answers that are whole boards.

use std::sync::Arc;

use knight_board::{Board, Case, Square};
use knight_judge::Error;
use knight_judge::claim::Claim;
use knight_judge::counting::{Layers, Tally};
use knight_judge::judge::Judge;
use knight_judge::limits::CLAIM_SECONDS;
use knight_judge::parallel::share;
use knight_judge::reference::Plan;
use knight_machine::Cost;

use super::reply::{Cell, Reply, place};

/// A plan to judge whole boards with one pass of the reference over each board's moves.
///
/// Its plain twin is to judge each square as a claim of a list.
pub(crate) struct Passes {
    /// For each board, largest first, its pass and the indices of its questions.
    boards: Vec<(Plan, Vec<usize>)>,
    cost: Cost,
}

impl Passes {
    /// The plan for ascending `questions`. It is `None` if the passes would take longer than listing the
    /// claims does, because a list lets the judge choose a cheaper reference for each case.
    pub(crate) fn new(questions: &[Case], judge: &Judge<'_>) -> Option<Self> {
        let mut indices: Vec<usize> = (0..questions.len()).collect();
        indices.sort_by_key(|&index| questions[index].board());
        let groups: Vec<&[usize]> =
            indices.chunk_by(|&a, &b| questions[a].board() == questions[b].board()).collect();
        let (mut boards, mut cost, mut squares) = (Vec::new(), Cost::default(), 0.0);
        for group in groups.iter().rev() {
            let [first, last] = [0, group.len() - 1].map(|at| questions[group[at]]);
            let (board, stops) = (first.board(), group.len() as u64);
            let (ends, cells) = ([first.moves(), last.moves()], board.area() as f64 * stops as f64);
            let pass = judge.reference.plan_pass(board, ends, stops, cells / 4.0, groups.len());
            (cost, squares) = (cost.then(pass.cost), squares + cells);
            boards.push((pass, group.to_vec()));
        }
        let is_admitted = questions.iter().all(|&question| judge.rule.admit(question).is_ok());
        let is_quick = cost.seconds() <= squares * CLAIM_SECONDS;
        (is_admitted && is_quick && judge.reference.limits.allow(cost))
            .then_some(Self { boards, cost })
    }

    /// Judges `boards`, which answer `questions` and hold an answer for each of `cases`.
    pub(super) fn judge(
        &self,
        judge: &Judge<'_>,
        questions: &[Case],
        boards: &[&[Cell]],
        cases: &[Case],
    ) -> Result<Tally, Error> {
        let cells = || cases.iter().zip(boards.iter().copied().flatten());
        cells().try_for_each(|(&case, cell)| judge.rule.admit_claim(case, &cell.value))?;
        judge.progress.begin(cases.len() as u64, self.cost.seconds());
        let one_board = |(pass, indices): &(Plan, Vec<usize>)| {
            let last = questions[indices[indices.len() - 1]];
            let rest = indices.iter().map(|&index| boards[index]);
            let mut layers = Answers { board: last.board(), cells: &[], rest };
            let moves = indices.iter().map(|&index| questions[index].moves());
            judge.judge_layers(&mut layers, last.board(), moves, last.moves(), pass)
        };
        let mut total = Tally::default();
        let workers = judge.reference.limits.workers(self.cost.bytes());
        share(self.boards.iter(), workers, one_board, |tally| total.merge(tally, judge.listed))?;
        judge.keep_witnesses(
            &mut total,
            cells(),
            |item| *item.0,
            |(&case, cell)| [cell.claim(case)],
        );
        Ok(total)
    }
}

/// The cells of each reply, if every reply is a board.
pub(super) fn boards(replies: &[Reply]) -> Option<Vec<&[Cell]>> {
    let cells = replies.iter().map(|reply| match reply {
        Reply::Board(cells) => Some(&cells[..]),
        Reply::Answer { .. } | Reply::Fault(_) | Reply::Unjudged => None,
    });
    cells.collect()
}

/// The answers for one board: those for the current k, and those for each later one.
struct Answers<'a, Rest> {
    board: Board,
    cells: &'a [Cell],
    rest: Rest,
}

impl<'a, Rest: Iterator<Item = &'a [Cell]> + Sync> Layers for Answers<'a, Rest> {
    type Value = &'a Cell;

    fn advance_to(&mut self, _moves: u64) -> Result<(), Error> {
        self.cells = self.rest.next().expect("each k has its answers");
        Ok(())
    }

    #[inline]
    fn value(&self, start: Square) -> Option<&'a Cell> {
        Some(&self.cells[place(self.board, start)])
    }

    #[inline]
    fn claim(&self, case: Case, cell: &'a Cell, _file: &Arc<str>) -> Claim {
        cell.claim(case)
    }
}

/// Whether a program's answers to the whole boards of `cases` are judged in passes of the
/// reference. Those are planned only within the limits, and without sorting every case.
pub fn has_passes(cases: &[Case], judge: &Judge<'_>) -> bool {
    Passes::new(&knight_judge::cases::whole_boards::questions(cases), judge).is_some()
}

#[cfg(test)]
mod tests {
    use knight_judge::cases::Range;
    use knight_judge::cases::whole_boards::questions;

    use super::*;

    #[test]
    fn passes_are_planned_for_dense_ranges_and_not_for_a_long_walk_on_a_large_board() {
        let judge = Judge::new(Default::default(), Default::default());
        for (boards, moves, is_planned) in [
            ("1-25", "0-100", true),
            ("6-12", "0-40", true),
            ("4-12", "0-25", true),
            ("800", "1e7", false),
        ] {
            let range = Range { boards: boards.parse().unwrap(), moves: moves.parse().unwrap() };
            let questions = questions(&Vec::from_iter(range.cases()));
            let passes = Passes::new(&questions, &judge);
            assert_eq!(passes.is_some(), is_planned, "{boards} {moves}");
        }
    }
}
