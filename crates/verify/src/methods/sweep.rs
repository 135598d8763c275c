//! Judges one of our own methods on every case of a range. The method and the reference advance
//! side by side, so a range of moves costs one pass and no case is ever stored.

use std::sync::Arc;

use knight_accuracy::summary::Reproduce;
use knight_board::{Board, Case, Square};
use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::cases::{Boards, Brought, CaseSet, Moves, Range, Selection, Shard};
use knight_judge::counting::{CASE_SECONDS, Tally};
use knight_judge::judge::Judge;
use knight_judge::parallel::share;
use knight_judge::reference::Plan;
use knight_machine::Cost;

use super::method::Method;
use crate::source::{Source, Tallied};

/// The memory for the result and the fingerprint of one start.
const START_BYTES: f64 = 32.0;
/// A method that goes forward runs as many starts side by side as fit in this.
const BATCH_BYTES: f64 = 2e6;

/// The work on one board: its starts in batches, each with a pass of the reference.
struct Job {
    board: Board,
    batch: u64,
    plan: Plan,
}

pub(crate) struct Sweep {
    pub(crate) method: Method,
    pub(crate) range: Range,
    pub(crate) shard: Option<Shard>,
    pub(crate) reproduce: Option<Reproduce<'static>>,
}

impl Source for Sweep {
    /// The range is recorded, and its cases are never listed.
    fn choose_cases(&self, judge: &Judge<'_>) -> Result<Arc<CaseList>, Error> {
        if let Some(recorded) = judge.recorded {
            // A sweep always judges every case, and has no option for that.
            let without_all =
                |error: Error| Error::Input(error.to_string().replace(" --all)", ")"));
            recorded
                .expect(&CaseSet::default().with_range(&self.range), false)
                .map_err(without_all)?;
        }
        let mut list = CaseList::default();
        list.coverage.selection =
            Some(Selection { range: self.range.clone(), ..Selection::default() });
        Ok(Arc::new(list))
    }

    fn answer(&mut self, _: &CaseList, judge: &Judge<'_>) -> Result<Tallied, Error> {
        let (method, moves) = (self.method, self.range.moves.clone());
        let mut boards = self.range.boards.as_slice().to_vec();
        if let Some(shard) = self.shard {
            let weight =
                |area: u128| if method.goes_forward() { area.saturating_mul(area) } else { area };
            let weighed = boards.iter().map(|&board| (weight(board.area()), board)).collect();
            boards = shard.boards(weighed)?.into_iter().collect();
        }
        let tally = judge_boards(judge, method, &boards, &moves)?;
        let judged = Range { boards: Boards::new(boards).map_err(Error::Input)?, moves };
        let cases = Brought { ranges: vec![judged], ..Brought::default() };
        Ok(Tallied { tally, cases, reproduce: self.reproduce.take(), ..Tallied::default() })
    }
}

fn judge_boards(
    judge: &Judge<'_>,
    method: Method,
    boards: &[Board],
    moves: &Moves,
) -> Result<Tally, Error> {
    let (mut jobs, mut cost, mut cases) = (Vec::new(), Cost::default(), 0.0);
    for &board in boards.iter().rev() {
        let (job, job_cost) = plan(judge, method, board, moves, boards.len())?;
        jobs.push(job);
        cost = cost.then(job_cost);
        cases += board.area() as f64 * moves.count() as f64;
    }
    let limits = judge.reference.limits;
    limits.admit("this sweep", cost, "narrow --boards or --moves, split it with --shard")?;
    for &board in boards {
        judge.rule.admit(Case::new(board, moves.ends()[1], Square::new(0, 0))?)?;
    }

    judge.progress.begin(cases as u64, cost.seconds());
    let batches = jobs.iter().flat_map(|job| {
        (0..job.board.area() as u64).step_by(job.batch as usize).map(move |first| (job, first))
    });
    let mut total = Tally::default();
    let work = |(job, first): (&Job, u64)| {
        let (board, last_move) = (job.board, moves.ends()[1]);
        let starts = first..(first + job.batch).min(board.area() as u64);
        let mut walk = method.walk(board, last_move, starts)?;
        judge.judge_layers(&mut walk, board, moves.iter(), last_move, &job.plan)
    };
    share(batches, limits.workers(cost.bytes()), work, |tally| total.merge(tally, judge.listed))?;
    Ok(total)
}

fn plan(
    judge: &Judge<'_>,
    method: Method,
    board: Board,
    moves: &Moves,
    among: usize,
) -> Result<(Job, Cost), Error> {
    let (squares, walk) = (board.area() as f64, method.walk_cost(board, moves.ends()[1])?);
    let (batch, walks) = if method.goes_forward() {
        let batch = (BATCH_BYTES / walk.bytes()).floor().clamp(1.0, squares);
        (batch, Cost::new(walk.seconds() * batch, walk.bytes() * batch))
    } else {
        (squares, walk)
    };
    let cases = batch * moves.count() as f64;
    let batches = (squares / batch).ceil();
    let plan = judge.reference.plan_pass(
        board,
        moves.ends(),
        moves.count(),
        cases / 4.0,
        among.saturating_mul(batches as usize),
    );
    let judging = Cost::new(cases * CASE_SECONDS, squares * START_BYTES);
    Ok((
        Job { board, batch: batch as u64, plan },
        walks.beside(plan.cost).beside(judging).repeated(batches),
    ))
}
