//! Asking a program its cases, in the order that suits it.

use knight_board::Case;
use knight_judge::claim::FaultKind;

use super::command::{Program, ProgramKind};
use super::error::Error;
use super::isolate::{MOST_FAULTS, isolate};
use super::order;
use super::reply::{Replies, Reply};

impl Program {
    /// Asks every case.
    ///
    /// `on_answer` is called as the work advances, at most once for each case. Every process that
    /// this starts has ended when it returns.
    pub fn answer(&self, cases: &[Case], on_answer: &dyn Fn()) -> Result<Replies, Error> {
        if let Some(&rectangle) = cases.iter().find(|case| !case.board().is_square()) {
            // A template that cannot describe it is refused before any time is spent.
            self.invocation(&[rectangle])?;
        }
        // The order helps only where we know which case is running.
        let mut found = if self.kind == ProgramKind::Driver || self.takes_one_case() {
            let order = order::small_first(cases);
            let reordered: Vec<Case> = order.iter().map(|&index| cases[index]).collect();
            order::restore(isolate(self, &reordered, on_answer)?, &order)
        } else {
            isolate(self, cases, on_answer)?
        };
        self.advise(&mut found);
        Ok(found)
    }

    /// Adds to faults that suggest a program which should be asked in another way.
    fn advise(&self, found: &mut Replies) {
        let faults = found.replies.iter().filter(|reply| matches!(reply, Reply::Fault(_))).count();
        let (advice, suits_crashes) = match (self.kind, found.heard_anything) {
            // A single crash says too little.
            (ProgramKind::Command, false) => (
                "for a file that only defines knightProbability, use --solution FILE",
                faults == MOST_FAULTS,
            ),
            (ProgramKind::Main, true) if !self.each => {
                ("if it reads one case and prints text around the answer, add --each", false)
            }
            _ => return,
        };
        for reply in &mut found.replies {
            if let Reply::Fault(fault) = reply
                && (fault.kind == FaultKind::BadOutput || suits_crashes)
                && !fault.detail.ends_with("--each")
            {
                fault.detail += &format!("; {advice}");
            }
        }
    }
}
