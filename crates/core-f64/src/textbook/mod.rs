//! The three methods that people usually write, in their usual order of operations.
//!
//! With S squares in reach and k moves, each takes time O(kS). They work in plain f64, so they
//! underflow. [`Table`] and [`Rolling`] spread the knight forward from its start and have the same
//! bits; [`Memo`] asks backward from the start.
//!
//! ```
//! use core_f64::textbook::{Memo, Rolling, Table};
//! use core_f64::{Board, Case, Square};
//!
//! let case = Case::new(Board::square(3)?, 2, Square::new(0, 0))?;
//! assert_eq!(Table::new(case)?.probability(2), Some(0.0625));
//! assert_eq!(Rolling::new(case)?.advance_to(2)?, 0.0625);
//! assert_eq!(Memo::new(case)?.probability(2, case.start()), Some(0.0625));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod forward;
mod memo;

pub use forward::{Rolling, Table};
pub use memo::Memo;

/// The square that `step` leads to from (`row`, `col`), if it is among `rows` × `cols`.
fn neighbour(
    (row, col): (usize, usize),
    step: (isize, isize),
    rows: usize,
    cols: usize,
) -> Option<(usize, usize)> {
    let (row, col) = (row.wrapping_add_signed(step.0), col.wrapping_add_signed(step.1));
    (row < rows && col < cols).then_some((row, col))
}
