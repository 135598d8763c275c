//! The mirror images of a square, which have the same truth.

use knight_board::{Board, Square};

use super::entry::Alike;

/// The most images that a square has, itself included.
pub(super) const IMAGES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Images {
    /// The square itself comes first. Where it has fewer images, some are repeated.
    pub(super) squares: [Square; IMAGES],
    /// A bit for each of `squares` that is no repeat. The squares with a bit are in ascending order.
    pub(super) distinct: u8,
}

/// The images of one square, with all that stays the same from layer to layer. It fills a cache line.
#[derive(Clone, Copy, Debug)]
pub(super) struct MirrorGroup {
    pub(super) first: Square,
    /// The place of each image on the board, row by row, if the board has under 2³² squares.
    pub(super) places: [u32; IMAGES],
    pub(super) distinct: u8,
    /// The number of distinct images, and the sum of their fingerprints.
    pub(super) count: u8,
    pub(super) digest: u64,
    /// The index of their truth in the reference, from `AllStarts::class`.
    pub(super) class: u32,
}

impl MirrorGroup {
    pub(super) fn new(board: Board, images: &Images, class: u32) -> Self {
        let Images { squares, distinct } = *images;
        let Alike { count, digest } = Alike::of(images.among(distinct));
        let place = |at: Square| at.row().wrapping_mul(board.cols()).wrapping_add(at.col()) as u32;
        let (first, places) = (squares[0], squares.map(place));
        Self { first, places, distinct, count: count as u8, digest, class }
    }
}

impl Images {
    /// The images of `first`, which is the smallest of them.
    #[inline(always)]
    pub(super) fn of(board: Board, first: Square) -> Self {
        let (top, left) = (first.row(), first.col());
        let (bottom, right) = (board.rows() - 1 - top, board.cols() - 1 - left);
        let (flips_rows, flips_cols) = (bottom != top, right != left);
        let turns = board.is_square() && top != left;
        let turned = |row, col| if turns { Square::new(row, col) } else { first };
        let squares = [
            first,
            Square::new(top, right),
            turned(left, top),
            turned(left, bottom),
            turned(right, top),
            turned(right, bottom),
            Square::new(bottom, left),
            Square::new(bottom, right),
        ];
        let differs = [
            true,
            flips_cols,
            turns,
            turns && flips_rows,
            turns && flips_cols,
            turns && flips_rows && flips_cols,
            flips_rows,
            flips_rows && flips_cols,
        ];
        let distinct = differs.iter().rev().fold(0, |mask, &bit| mask << 1 | u8::from(bit));
        Self { squares, distinct }
    }

    /// A square that is taken to have no other image.
    pub(super) fn alone(square: Square) -> Self {
        Self { squares: [square; IMAGES], distinct: 1 }
    }

    /// The squares in `mask`.
    #[inline]
    pub(super) fn among(&self, mask: u8) -> impl Iterator<Item = Square> {
        ones(mask).map(|at| self.squares[at])
    }
}

/// The places of the bits that are set in `mask`, lowest first.
#[inline]
pub(super) fn ones(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        at
    })
}
