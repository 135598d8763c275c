//! The knight's moves, as the diagnosis shows and varies them.

use std::fmt;

use knight_board::{Case, Square};

/// A change of row and a change of column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move(pub i64, pub i64);

pub const KNIGHT: [Move; 8] = [
    Move(-2, -1),
    Move(-2, 1),
    Move(-1, -2),
    Move(-1, 2),
    Move(1, -2),
    Move(1, 2),
    Move(2, -1),
    Move(2, 1),
];

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signed = |by: i64| if by == 0 { "0".to_owned() } else { format!("{by:+}") };
        write!(f, "({}, {})", signed(self.0), signed(self.1))
    }
}

/// Each first move that stays on the board, with the case that is left after it.
pub fn first_moves(case: Case) -> impl Iterator<Item = (Move, Case)> {
    KNIGHT.into_iter().filter_map(move |step| {
        let row = case.start().row().checked_add_signed(step.0)?;
        let col = case.start().col().checked_add_signed(step.1)?;
        let rest = Case::new(case.board(), case.moves().checked_sub(1)?, Square::new(row, col));
        Some((step, rest.ok()?))
    })
}
