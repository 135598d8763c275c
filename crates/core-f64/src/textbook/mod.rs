//! The three methods that people usually write, in their usual order of operations.
//!
//! With S squares in reach and k moves, each takes time O(kS). They work in plain f64, so they
//! underflow. [`Table`] and [`Rolling`] spread the knight forward from its start and have the same
//! bits; [`Memo`] asks backward from the start.
//!
//! A knight with no move is answered at once. With no edge in reach, so is [`Memo`], which would add
//! only ones. The forward methods still run then, because their rounded sum is not 1.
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
