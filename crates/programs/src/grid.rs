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

use super::reply::{Printed, Reply, place};

/// A plan to judge whole boards with one pass of the reference over each board's moves.
///
/// Its plain twin is to judge each square as a claim of a list.
pub(super) struct Passes {
    /// For each board, largest first, its pass and the indices of its questions.
    boards: Vec<(Plan, Vec<usize>)>,
    cost: Cost,
}

impl Passes {
    /// The plan for ascending `questions`, or `None` if the passes would be slow or past the limits.
    /// Each square is then judged as a claim, for which the judge may find a cheaper reference.
    pub(super) fn new(questions: &[Case], judge: &Judge<'_>) -> Option<Self> {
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
        boards: &[&[Printed]],
        cases: &[Case],
    ) -> Result<Tally, Error> {
        let cells = || cases.iter().zip(boards.iter().copied().flatten());
        cells().try_for_each(|(&case, cell)| judge.rule.admit_claim(case, &cell.value))?;
        judge.progress.begin(cases.len() as u64, self.cost.seconds());
        let one_board = |(pass, indices): &(Plan, Vec<usize>)| {
            let last = questions[indices[indices.len() - 1]];
            let rest = indices.iter().map(|&index| boards[index]);
            let mut layers = PrintedLayers { board: last.board(), cells: &[], rest };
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

/// The numbers of each reply, if every reply is a board and together they have `squares` numbers.
pub(super) fn boards(replies: &[Reply], squares: usize) -> Option<Vec<&[Printed]>> {
    let mut boards = Vec::new();
    for reply in replies {
        let Reply::Board(cells) = reply else { return None };
        boards.push(&cells[..]);
    }
    (boards.iter().map(|cells| cells.len()).sum::<usize>() == squares).then_some(boards)
}

/// The answers for one board: those for the current k, and those for each later one.
struct PrintedLayers<'a, Rest> {
    board: Board,
    cells: &'a [Printed],
    rest: Rest,
}

impl<'a, Rest: Iterator<Item = &'a [Printed]> + Sync> Layers for PrintedLayers<'a, Rest> {
    type Value = &'a Printed;

    fn advance_to(&mut self, _moves: u64) -> Result<(), Error> {
        self.cells = self.rest.next().expect("each k has its answers");
        Ok(())
    }

    #[inline]
    fn value(&self, start: Square) -> Option<&'a Printed> {
        Some(&self.cells[place(self.board, start)])
    }

    #[inline]
    fn claim(&self, case: Case, cell: &'a Printed, _file: &Arc<str>) -> Claim {
        cell.claim(case)
    }
}

/// Whether the answers to the whole boards of `cases` will be judged with one pass of the reference
/// for each board. If so, the cost of judging is known to be within the limits.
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
