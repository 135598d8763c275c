//! Hands the cells of a table to the judge, one whole board at a time.

use std::borrow::Cow;
use std::hint::black_box;
use std::sync::Arc;

use knight_board::{Case, Square};
use knight_judge::claim::Claim;
use knight_judge::counting::{CASE_SECONDS, Floats, Layers, Tally};
use knight_judge::judge::Judge;
use knight_judge::{Error, reference};
use knight_machine::Cost;

use super::table::BoardStack;

/// A table that can be judged within the limits.
pub(crate) struct Plan {
    pub(crate) table: BoardStack,
    pass: reference::Plan,
    cost: Cost,
}

/// The board of a table after `moves`.
struct TableLayer<'a, After> {
    table: &'a BoardStack,
    moves: u64,
    floats: Option<Cow<'a, [f64]>>,
    /// Is called with `moves` once the board has been counted.
    after: After,
}

impl Plan {
    pub(crate) fn new(table: BoardStack, judge: &Judge<'_>) -> Result<Self, Error> {
        let (board, ends) = (table.board, [*table.moves.start(), *table.moves.end()]);
        judge.rule.admit(table.case(ends[1], Square::new(0, 0)))?;
        let stops = ends[1] - ends[0] + 1;
        let pass = judge.reference.plan_pass(board, ends, stops, table.len() as f64 / 4.0, 1);
        let a_layer = board.area() as f64 * size_of::<f64>() as f64;
        let cost = pass.cost.beside(Cost::new(table.len() as f64 * CASE_SECONDS, a_layer));
        judge.reference.limits.admit("the reference", cost, judge.reference.advice())?;
        Ok(Self { table, pass, cost })
    }

    pub(crate) fn run(&self, judge: &Judge<'_>) -> Result<Tally, Error> {
        let (table, mut total) = (&self.table, self.count(judge, |_| ())?);
        let claim =
            |case: Case| [table.claim(case, table.key(case.moves(), case.start()), &table.file)];
        let wanted = Vec::from_iter(table.moves.clone().filter(|&k| total.wants_witnesses(k)));
        let layer = |&moves: &u64| table.board.squares().map(move |start| table.case(moves, start));
        judge.keep_witnesses(&mut total, wanted.iter().flat_map(layer), |&case| case, claim);
        Ok(total)
    }

    /// Counts every cell, and calls `after` with each k when its board is done.
    pub(super) fn count(
        &self,
        judge: &Judge<'_>,
        after: impl FnMut(u64) + Sync,
    ) -> Result<Tally, Error> {
        let (table, moves) = (&self.table, self.table.moves.clone());
        judge.progress.begin(table.len(), self.cost.seconds());
        let mut layer = TableLayer { table, moves: 0, floats: None, after };
        judge.judge_layers(&mut layer, table.board, moves, *table.moves.end(), &self.pass)
    }
}

impl<After: FnMut(u64) + Sync> Layers for TableLayer<'_, After> {
    /// A [`BoardStack::key`].
    type Value = u64;

    fn advance_to(&mut self, moves: u64) -> Result<(), Error> {
        const CACHE_LINE: usize = 64 / size_of::<f64>();
        (self.moves, self.floats) = (moves, self.table.floats(moves));
        // The judge reads half of the cells down the columns. One pass in the order of memory fetches
        // them into the cache several times faster.
        if let Some(Cow::Borrowed(floats)) = self.floats {
            black_box(
                floats.iter().step_by(CACHE_LINE).fold(0, |all, float| all | float.to_bits()),
            );
        }
        Ok(())
    }

    #[inline]
    fn value(&self, start: Square) -> Option<u64> {
        Some(self.table.key(self.moves, start))
    }

    fn floats(&self) -> Option<Floats<'_>> {
        Some(Floats { values: self.floats.as_deref()?, twos: None })
    }

    fn end_layer(&mut self) {
        (self.after)(self.moves);
    }

    fn file(&self) -> &str {
        &self.table.file
    }

    #[inline]
    fn claim(&self, case: Case, key: u64, file: &Arc<str>) -> Claim {
        self.table.claim(case, key, file)
    }
}
