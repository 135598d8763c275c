//! The plain loop that the exact core is measured against.

use core_exact::Board;
use num_bigint::BigUint;

/// The walk count of every start, row by row. Sums are made in place, so that it seldom allocates.
pub fn plain_counts(board: Board, moves: u64) -> Vec<BigUint> {
    const JUMPS: [(isize, isize); 8] =
        [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let (rows, cols) = (board.rows() as usize, board.cols() as usize);
    let mut last = vec![BigUint::from(1u8); rows * cols];
    let mut next = last.clone();
    for _ in 0..moves {
        for row in 0..rows {
            for col in 0..cols {
                let sum = &mut next[row * cols + col];
                sum.clone_from(&BigUint::ZERO);
                for (down, right) in JUMPS {
                    let (row, col) =
                        (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                    if row < rows && col < cols {
                        *sum += &last[row * cols + col];
                    }
                }
            }
        }
        std::mem::swap(&mut last, &mut next);
    }
    last
}
