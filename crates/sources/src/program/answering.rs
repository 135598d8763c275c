//! Asking a program its cases, in the order that suits it.

use knight_board::Case;

use super::command::{Program, ProgramKind};
use super::error::Error;
use super::isolate::isolate;
use super::order;
use super::reply::Replies;

impl Program {
    /// Asks every case, or with `grid` the board and k of every case.
    ///
    /// `on_answer` is called as the work advances, at most once for each case. Every process that
    /// this starts has ended when it returns.
    pub fn answer(&self, cases: &[Case], on_answer: &dyn Fn()) -> Result<Replies, Error> {
        self.check(cases)?;
        // Reordering helps only if we know which case is running when the time is up.
        if self.kind != ProgramKind::Driver && !self.takes_one_case() {
            return isolate(self, cases, on_answer);
        }
        let order = order::small_first(cases);
        let reordered: Vec<Case> = order.iter().map(|&index| cases[index]).collect();
        Ok(order::restore(isolate(self, &reordered, on_answer)?, &order))
    }
}
