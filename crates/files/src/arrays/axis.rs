//! Finds the axis of k in a 3D array.

use knight_board::{Board, Square};

use super::npy::Array;

const LANDING: &str = "layer 0 is a single 1, so these are the chances of landing on each square \
    from one start; save the chance of surviving from each square instead, where layer 0 is all \
    ones, or save the sum of each layer as a row n,k,row,col,value";

/// Two chances count as equal if they differ by no more than this share. It only guides the choice of
/// an axis, and is far above the rounding errors of f32.
const ROUGHLY: f64 = 1e-4;

/// The first of the axes whose two ends are least alike. All corners of a board have the same chance,
/// and every move lowers it, so the corners of the array differ only along k.
pub(super) fn of_moves(array: &Array) -> usize {
    let shape = &array.header.shape;
    // The eight corners are numbered with one bit for each axis.
    let corner =
        |bits: u64| array.get(&[0, 1, 2].map(|axis| (bits >> axis & 1) * (shape[axis] - 1)));
    let is_near = |one: f64, other: f64| (one - other).abs() <= ROUGHLY * one;
    let zeros = (0..8).filter(|&bits| corner(bits) == 0.0).count();
    let equal_corners = |&axis: &usize| match shape[axis] {
        // An axis of length 1 is k, unless it is the one row of a board, which leaves only zeros.
        1 if zeros < 4 => 0,
        _ => (0..8).filter(|&bits| is_near(corner(bits), corner(bits ^ 1 << axis))).count(),
    };
    // One wrong cell changes a count by 2, and must not decide.
    (0..3).min_by_key(|axis| equal_corners(axis).max(2)).unwrap_or(0)
}

/// Whether most of the first board along `axis` is ones, as at k = 0. A table of landing chances is refused.
pub(super) fn starts_with_ones(array: &Array, axis: usize) -> Result<bool, String> {
    // How many cells of the first board along an axis hold `value`, and how many do not.
    let count = |axis: usize, value: f64| {
        let board = board(array, Some(axis));
        let found = board.squares().filter(|&at| array.get(&index(axis, 0, at)) == value).count();
        (found as u128, board.area() - found as u128)
    };
    let is_single_one = |axis| count(axis, 1.0).0 == 1 && count(axis, 0.0).1 == 1;
    match count(axis, 1.0) {
        (ones, others) if ones > others => Ok(true),
        _ if (0..3).any(is_single_one) => Err(LANDING.to_owned()),
        _ => Ok(false),
    }
}

/// The board of an array that has k on `axis`, or holds one board.
pub(super) fn board(array: &Array, axis: Option<usize>) -> Board {
    let mut sides = array.header.shape.clone();
    axis.map(|axis| sides.remove(axis));
    Board::new(sides[0], sides[1]).expect("an array in memory is neither empty nor vast")
}

/// The index of a cell in an array that has k on `axis`.
pub(super) fn index(axis: usize, layer: u64, start: Square) -> [u64; 3] {
    match axis {
        0 => [layer, start.row(), start.col()],
        1 => [start.row(), layer, start.col()],
        _ => [start.row(), start.col(), layer],
    }
}
