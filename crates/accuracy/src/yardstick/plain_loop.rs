//! The plain backward loop on one board, and the same loop with twice the digits to measure it by.
//!
//! A board lies row by row in one list, with a margin of zeros around it, so a move is an offset.

use knight_board::{Board, Square};
use knight_judge::claim::Precision;
use knight_judge::digest;
use num_traits::Float;

const MOVES: [(isize, isize); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
/// The truth is kept this many times too large, so that it has digits where an f64 underflows.
const SCALE_BITS: i32 = 900;

pub(super) struct Layout {
    /// A row with the two squares of margin that it shares with the next.
    width: usize,
    /// For each place from the first square to the last: 1/8 on the board, and 0 in the margin.
    shares: Vec<f32>,
}

/// A true chance, for measuring errors to a tiny fraction of a ULP. It decides no verdict.
#[derive(Clone, Copy)]
pub(super) struct Chance {
    high: f64,
    low: f64,
    /// One over the ULP.
    per_ulp: f64,
}

impl Layout {
    pub(super) fn new(board: Board) -> Self {
        let (cols, width) = (board.cols() as usize, board.cols() as usize + 2);
        let share = |at: usize| if at % width < cols { 0.125 } else { 0.0 };
        Self { width, shares: (0..board.rows() as usize * width).map(share).collect() }
    }

    /// The places before the first square. As many follow the last row.
    fn margin(&self) -> usize {
        2 * self.width + 2
    }

    pub(super) fn place(&self, start: Square) -> usize {
        self.margin() + start.row() as usize * self.width + start.col() as usize
    }

    /// The chances after no move: `one` on the board, and `zero` around it.
    pub(super) fn first_layer<T: Copy>(&self, zero: T, one: T) -> Vec<T> {
        let board = self.shares.iter().map(|&share| if share > 0.0 { one } else { zero });
        let margin = std::iter::repeat_n(zero, self.margin());
        margin.clone().chain(board).chain(margin).collect()
    }

    /// For each move, where the squares that it leads to begin. `order` picks one order of the moves.
    pub(super) fn offsets(&self, order: u64) -> [usize; 8] {
        let mut moves = MOVES;
        moves.sort_by_key(|&(down, right)| digest::of_words([order, down as u64, right as u64]));
        moves.map(|(down, right)| {
            self.margin().wrapping_add_signed(down * self.width as isize + right)
        })
    }

    /// One move of the plain loop.
    #[inline(always)]
    pub(super) fn step<T: Float + From<f32>>(
        &self,
        offsets: &[usize; 8],
        now: &[T],
        next: &mut [T],
    ) {
        let count = self.shares.len();
        let [a, b, c, d, e, f, g, h] = offsets.map(|offset| &now[offset..][..count]);
        let next = &mut next[self.margin()..][..count];
        for at in 0..count {
            let sum = a[at] + b[at] + c[at] + d[at] + e[at] + f[at] + g[at] + h[at];
            next[at] = sum * self.shares[at].into();
        }
    }

    /// One move with a compensated or wider sum, which rounds once in any order.
    pub(super) fn wide_step<T: Float + Into<f64>>(
        &self,
        offsets: &[usize; 8],
        now: &[T],
        next: &mut [T],
    ) {
        let pairs = Vec::from_iter(now.iter().map(|&chance| [chance.into(), 0.0]));
        let mut sums = pairs.clone();
        self.true_step(offsets, &pairs, &mut sums);
        for (chance, [sum, _]) in next.iter_mut().zip(sums) {
            *chance = num_traits::cast(sum).expect("a chance fits any float");
        }
    }

    pub(super) fn first_true_layer(&self) -> Vec<[f64; 2]> {
        self.first_layer([0.0; 2], [power_of_two(SCALE_BITS), 0.0])
    }

    /// One move on pairs of a float and what it lacks. Each addition keeps its rounding error, by
    /// Knuth's two-sum.
    pub(super) fn true_step(&self, offsets: &[usize; 8], now: &[[f64; 2]], next: &mut [[f64; 2]]) {
        for (at, (pair, &share)) in next[self.margin()..].iter_mut().zip(&self.shares).enumerate() {
            let (mut sum, mut lost) = (0.0, 0.0);
            for [high, low] in offsets.map(|offset| now[offset + at]) {
                let (before, after): (f64, f64) = (sum, sum + high);
                let taken = after - before;
                (sum, lost) = (after, lost + low + ((before - (after - taken)) + (high - taken)));
            }
            let high = sum + lost;
            *pair = [high, lost - (high - sum)].map(|part| part * f64::from(share));
        }
    }
}

impl Chance {
    pub(super) fn new([high, low]: [f64; 2], precision: Precision) -> Self {
        let below = if low < 0.0 { high.next_down() } else { high };
        let last_place = (below.to_bits() >> 52) as i32 - 1022 - precision.bits() as i32;
        Self {
            high,
            low,
            per_ulp: power_of_two(-last_place.max(precision.tiniest() as i32 + SCALE_BITS)),
        }
    }

    /// The signed error of `result` in ULPs.
    #[inline]
    pub(crate) fn error(self, result: f64) -> f64 {
        (result * power_of_two(SCALE_BITS) - self.high - self.low) * self.per_ulp
    }
}

const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}
