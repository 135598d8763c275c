//! The cases that a baseline records. A run can be compared with it only if it has the same cases.

use knight_board::Case;

use super::case_set::CaseSet;
use super::coverage::Coverage;
use crate::wording::Interface;
use crate::{Error, digest};

/// To learn how much rounding noise is normal, the gate runs plain loops of its own on about this
/// many cases. Each board gets an equal part of them.
const LOOP_CASES: usize = 200_000;
/// However many boards there are, a part is at least this large.
const LOOP_CASES_ON_A_BOARD: usize = 256;

#[derive(Debug)]
pub struct Recorded {
    /// The name of the baseline's file.
    pub name: String,
    pub coverage: Coverage,
    pub cases: CaseSet,
    /// Whether the gate may have to run plain loops on the cases.
    pub may_run_loops: bool,
    pub interface: Interface,
}

impl Recorded {
    /// Refuses a `run` that has other cases. One that `is_shard` may lack whole boards.
    pub fn expect(&self, run: &CaseSet, is_shard: bool) -> Result<(), Error> {
        let how = match self.cases.differences(run).find(|(_, [_, now])| *now > 0 || !is_shard) {
            None => return Ok(()),
            Some((board, [0, _])) => format!("it lacks board {board}"),
            Some((board, [_, 0])) => format!("this run lacks board {board}"),
            Some((board, _)) => format!("they differ on board {board}"),
        };
        let options = self.coverage.selection.as_ref().map(|it| it.options(self.interface));
        let saved_with = options.map(|options| format!(" ({})", self.interface.join(&options)));
        Err(Error::Input(format!(
            "the baseline {} covers other cases than this run: {how}; judge the cases that it was saved with{}, or record these with {}",
            self.name,
            saved_with.unwrap_or_default(),
            self.interface.option("save-baseline", "FILE")
        )))
    }

    /// How many cases `case` stands for in the gate's plain loops, if they measure it. On a board with
    /// many cases they measure a share, which a hash picks so that it is the same in any order.
    #[inline]
    pub fn weight_in_loops(&self, case: Case) -> Option<f64> {
        let most = (LOOP_CASES / self.cases.0.len()).max(LOOP_CASES_ON_A_BOARD);
        let weight = (self.cases.0.get(&case.board())?.0 as f64 / most as f64).max(1.0);
        let lot = digest::of_words([case.moves(), case.start().row(), case.start().col()]);
        (lot as f64 * weight <= u64::MAX as f64).then_some(weight)
    }
}
