//! Judges every cell of a table in one pass of the reference, without making a list of claims.
//!
//! Mirror images of a square have the same truth, and often the same value, so they are taken
//! together. The plain twin of this is to judge each cell as a row.

use std::sync::Arc;

use knight_board::{Board, Case, Square};
use knight_judge::judge::Judge;
use knight_judge::parallel::share;
use knight_judge::reference::{self, AllStarts};
use knight_judge::summary::Tally;
use knight_judge::verdict::Verdict;
use knight_judge::{Error, digest};
use knight_machine::Cost;

use super::table::Table;

/// Seconds to judge and count one cell.
const CELL_SECONDS: f64 = 100e-9;
/// A board is cut into parts for the threads, of at least this many squares.
const PART_SQUARES: u128 = 512;
const MOST_PARTS: u128 = 64;

/// A table that can be judged within the limits.
pub(crate) struct Plan {
    pub(crate) table: Table,
    pass: reference::Plan,
    cost: Cost,
}

/// Every so many rows of the top half of a board, with their mirror images.
struct Part {
    first_row: u64,
    step: usize,
    file: Arc<str>,
    tally: Tally,
}

impl Plan {
    pub(crate) fn new(table: Table, judge: &Judge<'_>) -> Result<Self, Error> {
        let (board, ends) = (table.board, [*table.moves.start(), *table.moves.end()]);
        judge.rule.admit(table.case(ends[1], Square::new(0, 0)))?;
        let stops = ends[1] - ends[0] + 1;
        let pass = judge.reference.plan_pass(board, ends, stops, cells(&table) as f64 / 4.0, 1);
        let cost = pass.cost.beside(Cost::new(cells(&table) as f64 * CELL_SECONDS, 0.0));
        judge.reference.limits.admit("the reference", cost, judge.reference.advice())?;
        Ok(Self { table, pass, cost })
    }

    pub(crate) fn run(&self, judge: &Judge<'_>) -> Result<Tally, Error> {
        let (table, board) = (&self.table, self.table.board);
        judge.progress.begin(cells(table), self.cost.seconds());
        let step = (board.area() / PART_SQUARES).clamp(1, MOST_PARTS) as usize;
        let part = |first_row| Part {
            first_row,
            step,
            file: (*table.file).into(),
            tally: Tally::default(),
        };
        let mut parts: Vec<Part> = (0..step as u64).map(part).collect();
        let workers = judge.reference.limits.workers(1.0).min(step);
        let mut pass = AllStarts::new(&self.pass, board, *table.moves.end())?;
        for moves in table.moves.clone() {
            pass.advance_to(moves)?;
            share(parts.iter_mut(), workers, |part| part.judge(judge, table, &pass, moves), drop)?;
            judge.progress.advance(board.area() as u64);
        }
        let mut total = Tally::default();
        parts.into_iter().for_each(|part| total.merge(part.tally, judge.listed));
        let claim = |case: Case| [table.claim(&table.file, case.moves(), case.start())];
        judge.keep_witnesses(&mut total, table.cases(), |&case| case, claim);
        Ok(total)
    }
}

fn cells(table: &Table) -> u64 {
    table.board.area() as u64 * (table.moves.end() - table.moves.start() + 1)
}

impl Part {
    fn judge(
        &mut self,
        judge: &Judge<'_>,
        table: &Table,
        pass: &AllStarts,
        moves: u64,
    ) -> Result<(), Error> {
        let (board, mut cells) = (table.board, Vec::new());
        for row in (self.first_row..board.rows().div_ceil(2)).step_by(self.step) {
            let first_col = if board.is_square() { row } else { 0 };
            for start in (first_col..board.cols().div_ceil(2)).map(|col| Square::new(row, col)) {
                cells.clear();
                cells.extend(images(board, start).map(|at| (table.value(moves, at).to_bits(), at)));
                cells.sort_unstable();
                cells.dedup();
                let truth = pass.truth(start)?;
                for alike in cells.chunk_by(|a, b| a.0 == b.0) {
                    let claim = |&(_, at): &(u64, Square)| table.claim(&self.file, moves, at);
                    let first = claim(&alike[0]);
                    let judged = judge.judge_one(&first, truth.clone())?;
                    if judged.judgement.is_some_and(|found| found.verdict == Verdict::Fail) {
                        for cell in alike {
                            self.tally.record(&claim(cell), &judged, judge.listed);
                        }
                    } else {
                        let starts = alike.iter().map(|&(_, at)| digest::of_start(at));
                        let (count, starts) =
                            (alike.len() as u64, starts.fold(0, u64::wrapping_add));
                        self.tally.record_alike(&first, count, starts, &judged, judge.listed);
                    }
                }
            }
        }
        Ok(())
    }
}

/// `start` and its mirror images, some of which may be the same square.
fn images(board: Board, start: Square) -> impl Iterator<Item = Square> {
    let (top, left) = (start.row(), start.col());
    let (bottom, right) = (board.rows() - 1 - top, board.cols() - 1 - left);
    let upright = [(top, left), (top, right), (bottom, left), (bottom, right)];
    let turned =
        upright.into_iter().filter(move |_| board.is_square()).map(|(row, col)| (col, row));
    upright.into_iter().chain(turned).map(|(row, col)| Square::new(row, col))
}
