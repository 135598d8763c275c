//! Estimates of how fast the chances decay and settle. They only size the work: a wrong estimate
//! gives bounds that are too wide, never false ones.

use std::f64::consts::PI;

use knight_board::{Board, Square};

/// About the eigenvalue of the move matrix over 8 whose eigenvector has these numbers of half
/// waves along the rows and the columns: the Rayleigh quotient of a product of two sines.
fn eigenvalue(board: Board, [row_waves, col_waves]: [u8; 2]) -> f64 {
    // How much a sine overlaps with itself, moved by one square and by two.
    let overlaps = |side: u64, waves: u8| {
        let span = side as f64 + 1.0;
        let one = (PI * f64::from(waves) / span).cos();
        (one, 2.0 * one * one - 1.0 + 2.0 * (1.0 - one * one) / span)
    };
    let (rows, cols) = (overlaps(board.rows(), row_waves), overlaps(board.cols(), col_waves));
    (rows.0 * cols.1 + rows.1 * cols.0) / 2.0
}

/// About how many zero bits the chance from `start` begins with after `moves`, or a few more.
pub(super) fn leading_zeros(board: Board, moves: u64, start: Square) -> f64 {
    // A knight that can move at all keeps an eighth of its chance.
    let decay = -eigenvalue(board, [1, 1]).clamp(0.125, 1.0).log2() * moves as f64;
    // Near an edge the chance falls in proportion to the distance.
    let near_edge = |at: u64, side: u64| {
        let slope = (side as f64 / 2.0).min(2.0 * (moves as f64).sqrt());
        (slope / (at.min(side - 1 - at) as f64 + 1.0)).max(1.0).log2()
    };
    decay + near_edge(start.row(), board.rows()) + near_edge(start.col(), board.cols()) + 2.0
}

/// About how many moves it takes until the two ratios are good to `bits` for `last_move` moves, if
/// that is fewer.
pub(super) fn moves_to_settle(board: Board, last_move: u64, bits: u64) -> Option<u64> {
    let (short, long) = (board.rows().min(board.cols()), board.rows().max(board.cols()));
    let wide = Board::new(short, long).ok()?;
    // The chances have the symmetry of the board, so they hold only odd numbers of half waves.
    // But an even number along an even side has it too, once every second square is negated.
    let fewest = |side: u64| if side.is_multiple_of(2) { 2 } else { 1 };
    let second = match (short, [fewest(short), fewest(long)]) {
        (2, _) => eigenvalue(wide, [1, 2]),
        (_, [1, 1]) => eigenvalue(wide, [1, 3]),
        (_, negated) => eigenvalue(wide, [1, 3]).max(eigenvalue(wide, negated)),
    };
    // The edges make a board act a little larger than the sines allow for.
    let margin = 1.0 + 2.0 / short as f64;
    let bits_a_move = ((eigenvalue(wide, [1, 1]) / second.max(0.0)).log2() / margin).min(0.25);
    let needed = bits as f64 + 6.0 + (last_move as f64 * bits_a_move).max(1.0).log2();
    let moves = needed / bits_a_move + 2.0;
    (bits_a_move > 0.0 && moves < last_move as f64).then_some(moves as u64)
}
