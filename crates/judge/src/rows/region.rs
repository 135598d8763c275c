//! Cuts a case into a region, which many rows share, and a code of 64 bits.
//!
//! The start is folded into the top left corner of its board first. So when codes are sorted, the
//! mirror images of a start come side by side, and they have the same truth.

use std::hash::Hasher;

use knight_board::{Board, Case, Square};

/// From the top down, a code holds the low bits of k, of the folded row and of the folded column.
const MOVES_BITS: u32 = 21;
const SIDE_BITS: u32 = 20;
/// The last bits tell whether the folding turned the board, flipped its rows, and flipped its columns.
pub(super) const FOLD_BITS: u32 = 3;

/// A board, and the bits of k, the folded row and the folded column that a code has no room for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Region {
    board: Board,
    high: [u64; 3],
}

impl Region {
    /// The region of `case`, and its code there.
    #[inline]
    pub(super) fn of(case: Case) -> (Self, u64) {
        let (board, start) = (case.board(), case.start());
        let fold = |at: u64, side: u64| (at.min(side - 1 - at), at > side - 1 - at);
        let (row, flips_rows) = fold(start.row(), board.rows());
        let (col, flips_cols) = fold(start.col(), board.cols());
        let turns = board.is_square() & (row > col);
        let (row, col) = if turns { (col, row) } else { (row, col) };
        let low = |number: u64, bits: u32| number % (1 << bits);
        let place = (low(case.moves(), MOVES_BITS) << SIDE_BITS | low(row, SIDE_BITS)) << SIDE_BITS
            | low(col, SIDE_BITS);
        let folds = u64::from(turns) << 2 | u64::from(flips_rows) << 1 | u64::from(flips_cols);
        let high = [case.moves() >> MOVES_BITS, row >> SIDE_BITS, col >> SIDE_BITS];
        (Self { board, high }, place << FOLD_BITS | folds)
    }

    #[inline]
    pub(super) fn start(&self, code: u64) -> Square {
        let side = |high: u64, shift: u32| high << SIDE_BITS | ((code >> shift) % (1 << SIDE_BITS));
        let (row, col) = (side(self.high[1], FOLD_BITS + SIDE_BITS), side(self.high[2], FOLD_BITS));
        let (row, col) = if code & 4 != 0 { (col, row) } else { (row, col) };
        let unfold =
            |at: u64, side: u64, bit: u64| if code & bit != 0 { side - 1 - at } else { at };
        Square::new(unfold(row, self.board.rows(), 2), unfold(col, self.board.cols(), 1))
    }

    #[inline]
    pub(super) fn case(&self, code: u64) -> Case {
        let moves = self.high[0] << MOVES_BITS | code >> (u64::BITS - MOVES_BITS);
        Case::new(self.board, moves, self.start(code)).expect("a code is made from a case")
    }

    /// Orders regions as a [`Schedule`](crate::reference::Schedule) orders their cases.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        (self.board.rows(), self.board.cols(), self.high)
    }
}

/// One multiplication for each word. The standard hasher would take longer than parsing a row does.
#[derive(Default)]
pub(super) struct RegionHasher(u64);

impl Hasher for RegionHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = (self.0 ^ u64::from_ne_bytes(word))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(26);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
