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
        self.answer_and_repeat(cases, &[], on_answer)
    }

    /// The same, and then asks the cases at the indices `second` again, in the same process.
    pub(super) fn answer_and_repeat(
        &self,
        cases: &[Case],
        second: &[usize],
        on_answer: &dyn Fn(),
    ) -> Result<Replies, Error> {
        self.check(cases)?;
        // Reordering helps only if we know which case is running when the time is up.
        let is_reordered = self.kind == ProgramKind::Driver || self.takes_one_case();
        let first =
            if is_reordered { order::small_first(cases) } else { (0..cases.len()).collect() };
        let (turns, mut found) = ([&first, second].concat(), Replies::unjudged(cases.len()));
        let asked: Vec<Case> = turns.iter().map(|&index| cases[index]).collect();
        found.add(turns, first.len(), isolate(self, &asked, on_answer)?);
        Ok(found)
    }
}
