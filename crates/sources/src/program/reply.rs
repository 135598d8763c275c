//! What a program said.

use knight_board::Case;
use knight_judge::claim::{Fault, Number};

/// All that a program said to some cases.
#[derive(Debug, Default)]
pub struct Replies {
    /// One for each case, in the same order.
    pub replies: Vec<Reply>,
    /// Where a case was asked again and got a different answer, its index and that answer.
    pub others: Vec<(usize, Reply)>,
    /// Whether the first run was ended for its silence, and a longer one then answered every case.
    pub(crate) was_slow: bool,
    /// Whether a batch had a fault that none of its parts showed.
    pub(super) fails_only_in_batch: bool,
    /// Whether it ever printed anything.
    pub(super) heard_anything: bool,
    /// Whether an answer was picked out of other text.
    pub(super) had_text: bool,
    /// The case that ended the work, because its fault took so long that no other is waited for.
    pub(crate) gave_up_at: Option<Case>,
}

/// What became of one case.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// The program printed `text`, which reads as `value`.
    Answer { text: String, value: Number },
    /// The program gave no usable answer.
    Fault(Fault),
    /// Faults on other cases ended the work first.
    Unjudged,
}
