//! Judges one of our own methods on every case of a range. The method and the reference advance
//! side by side, so a range of moves costs one pass and no case is ever stored.

use core_f64::Scaled;
use knight_board::{Board, Case, Square};
use knight_machine::Cost;

use knight_judge::baseline::Coverage;
use knight_judge::cases::{Moves, Range, Selection, Shard};
use knight_judge::claim::Claim;
use knight_judge::judge::Judge;
use knight_judge::parallel::share;
use knight_judge::pipeline::Judged;
use knight_judge::reference::{AllStarts, Plan};
use knight_judge::summary::Tally;
use knight_judge::verdict::Verdict;
use knight_judge::{Error, digest};

use super::method::Method;

/// Seconds to judge and count one case.
const CASE_SECONDS: f64 = 100e-9;
/// The memory for one start: its square, its state, and room to sort the states.
const START_BYTES: f64 = 128.0;
/// A method that goes forward runs as many starts side by side as fit in this.
const BATCH_BYTES: f64 = 2e6;

/// The work on one board: its starts in batches, each with a pass of the reference.
struct Job {
    board: Board,
    batch: u64,
    plan: Plan,
}

/// One start of a batch, and its latest result.
struct StartState {
    /// Starts of one class have the same truth.
    class: usize,
    index: usize,
    start: Square,
    digest: u64,
    chance: Scaled,
}

pub fn sweep(
    judge: &Judge<'_>,
    method: Method,
    range: Range,
    shard: Option<Shard>,
) -> Result<Judged<'static>, Error> {
    judge.baseline.map_or(Ok(()), |baseline| baseline.expect_range(&range))?;
    let mut boards = range.boards.as_slice().to_vec();
    if let Some(shard) = shard {
        let weight =
            |area: u128| if method.goes_forward() { area.saturating_mul(area) } else { area };
        let weighed = boards.iter().map(|&board| (weight(board.area()), board)).collect();
        boards = shard.boards(weighed)?.into_iter().collect();
    }
    let tally = judge_boards(judge, method, &boards, &range.moves)?;
    let selection = Some(Selection { range, ..Selection::default() });
    Ok(Judged { tally, coverage: Coverage { selection, cases: Vec::new() }, ..Judged::default() })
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
    let work = |(job, first)| judge_batch(judge, method, job, first, moves);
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

fn judge_batch(
    judge: &Judge<'_>,
    method: Method,
    job: &Job,
    first: u64,
    moves: &Moves,
) -> Result<Tally, Error> {
    let (board, last_move) = (job.board, moves.ends()[1]);
    let indices = first..(first + job.batch).min(board.area() as u64);
    let starts: Vec<Square> =
        indices.map(|at| Square::new(at / board.cols(), at % board.cols())).collect();
    let mut walk = method.walk(board, last_move, &starts)?;
    let mut pass = AllStarts::new(&job.plan, board, last_move)?;
    let mut states: Vec<StartState> = starts
        .iter()
        .enumerate()
        .map(|(index, &start)| StartState {
            class: pass.class(start),
            index,
            start,
            digest: digest::of_start(start),
            chance: Scaled::ZERO,
        })
        .collect();
    states.sort_by_key(|state| state.class);

    let mut tally = Tally::default();
    for moves in moves.iter() {
        walk.advance_to(moves)?;
        pass.advance_to(moves)?;
        for state in &mut states {
            state.chance = walk
                .chance(state.start, state.index)
                .ok_or(core_f64::Error::MoveOutOfRange(moves))?;
        }
        // Starts with the same truth and the same result are judged once. Failures are each listed.
        for alike in states.chunk_by(|a, b| a.class == b.class && a.chance == b.chance) {
            let claim = |state: &StartState| {
                Case::new(board, moves, state.start)
                    .map(|case| Claim::computed(case, method.value(state.chance)))
            };
            let first = claim(&alike[0])?;
            let judged = judge.judge_one(&first, pass.truth(first.case.start())?)?;
            if judged.judgement.is_some_and(|judgement| judgement.verdict == Verdict::Fail) {
                for state in alike {
                    tally.record(&claim(state)?, &judged, judge.listed);
                }
            } else {
                let starts = alike.iter().fold(0u64, |sum, state| sum.wrapping_add(state.digest));
                tally.record_alike(&first, alike.len() as u64, starts, &judged, judge.listed);
            }
        }
        judge.progress.advance(starts.len() as u64);
    }
    Ok(tally)
}
