//! Cuts a case into a region, which many rows share, and a code of 64 bits.
//!
//! The start is folded into the top left corner of its board first. So when codes are sorted, the
//! mirror images of a start come side by side, and they have the same truth.

use std::array;
use std::hint::select_unpredictable;

use knight_board::{Board, Case, Square};

/// From the top down, a code holds this many low bits of the board's rows, of its columns, of k, of
/// the folded row and of the folded column.
const BITS: [u32; 5] = [10, 10, 13, 14, 14];
/// Where each of those five numbers lies in the code.
const SHIFTS: [u32; 5] = [54, 44, 31, 17, FOLD_BITS];
/// The last bits tell whether the folding turned the board, flipped its rows, and flipped its columns.
pub(super) const FOLD_BITS: u32 = 3;
/// Boards are dealt out to this many lanes, and each lane has regions of its own. That makes enough
/// regions to sort on all threads, and still few when a file has thousands of boards.
pub(super) const LANES: usize = 32;

/// The cases of one lane that agree in all the bits that a code has no room for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RowRegion {
    pub(super) lane: usize,
    high: [u64; 5],
}

impl RowRegion {
    /// The region of `case`, and its code there.
    #[inline(always)]
    pub(super) fn of(case: Case) -> (Self, u64) {
        let (board, start) = (case.board(), case.start());
        let fold = |at: u64, side: u64| (at.min(side - 1 - at), at > side - 1 - at);
        let (row, flips_rows) = fold(start.row(), board.rows());
        let (col, flips_cols) = fold(start.col(), board.cols());
        let turns = board.is_square() & (row > col);
        let (row, col) = if board.is_square() { (row.min(col), row.max(col)) } else { (row, col) };
        let numbers = [board.rows(), board.cols(), case.moves(), row, col];
        let low = (0..5).fold(0, |low, at| low | (numbers[at] % (1 << BITS[at])) << SHIFTS[at]);
        let folds = u64::from(turns) << 2 | u64::from(flips_rows) << 1 | u64::from(flips_cols);
        // The sum is 3n for a square board, so 32 sides in a row get 32 different lanes.
        let lane = ((board.rows() + 2 * board.cols()) % LANES as u64) as usize;
        (Self { lane, high: array::from_fn(|at| numbers[at] >> BITS[at]) }, low | folds)
    }

    /// The same as `==`, without a call of `memcmp`.
    #[inline(always)]
    pub(super) fn is_same(&self, other: &Self) -> bool {
        (0..5).fold(self.lane == other.lane, |same, at| same & (self.high[at] == other.high[at]))
    }

    #[inline(always)]
    pub(super) fn folded(&self, code: u64) -> Folded {
        let low = |at: usize| (code >> SHIFTS[at]) % (1 << BITS[at]);
        Folded(array::from_fn(|at| self.high[at] << BITS[at] | low(at)))
    }

    #[inline]
    pub(super) fn case(&self, code: u64) -> Case {
        let folded @ Folded([rows, cols, moves, ..]) = self.folded(code);
        let case = Board::new(rows, cols).and_then(|it| Case::new(it, moves, folded.start(code)));
        case.expect("a code is made from a case")
    }
}

/// The five numbers of [`BITS`] in full, which a case shares with its mirror images.
#[derive(Clone, Copy)]
pub(super) struct Folded([u64; 5]);

impl Folded {
    /// The mirror image that the last bits of `code` name.
    #[inline(always)]
    pub(super) fn start(self, code: u64) -> Square {
        let [rows, cols, _, row, col] = self.0;
        let choose = |bit: u64, set, clear| select_unpredictable(code & bit != 0, set, clear);
        let (row, col) = (choose(4, col, row), choose(4, row, col));
        Square::new(choose(2, rows - 1 - row, row), choose(1, cols - 1 - col, col))
    }
}

/// The part of a code that tells the boards of a region apart.
pub(super) fn board_of(code: u64) -> u64 {
    code >> SHIFTS[1]
}
