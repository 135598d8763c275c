//! What each method will cost, from sizes alone. `docs/internals/costs.md` explains the constants.

use knight_board::{Board, Case};
pub use knight_machine::Cost;
use knight_machine::in_default_mode;

use crate::fold::Fold;
use crate::trivial;
use crate::window::Window;

// Seconds for one square and one move.
const FAST_SQUARE: f64 = 0.45e-9;
const PLAIN_SQUARE: f64 = 30e-9;
const FORWARD_SQUARE: f64 = 7e-9;
const MEMO_SQUARE: f64 = 20e-9;
/// Seconds that `fast` spends on one folded row in one move, however short the row.
const FAST_ROW: f64 = 4e-9;
/// Seconds that `fast` spends on one move, however small the board.
const FAST_MOVE: f64 = 40e-9;
/// Seconds to map and fill one byte.
const FRESH_BYTE: f64 = 0.4e-9;

const F64_BYTES: f64 = 8.0;
const SCALED_BYTES: f64 = 16.0;
/// One pending call of `memo`, in a vector that doubles as it grows.
const CALL_BYTES: f64 = 48.0;

fn stepping(moves: u64, seconds_a_move: f64, bytes: f64) -> Cost {
    Cost::new(moves as f64 * seconds_a_move + bytes * FRESH_BYTE, bytes)
}

fn free_if(is_trivial: bool, cost: Cost) -> Cost {
    if is_trivial { Cost::default() } else { cost }
}

/// [`fast::probability`](crate::fast::probability).
pub fn fast(case: Case) -> Cost {
    in_default_mode(|| {
        free_if(
            trivial::answer(case).is_some(),
            vectorised(Fold::for_case(case), case.board(), case.moves()),
        )
    })
}

/// [`fast::AllStarts`](crate::fast::AllStarts), advanced to `last_move`.
pub fn all_starts(board: Board, last_move: u64) -> Cost {
    in_default_mode(|| {
        free_if(
            trivial::has_no_moves(board),
            vectorised(Fold::new(board, last_move), board, last_move),
        )
    })
}

fn vectorised(fold: Fold, board: Board, last_move: u64) -> Cost {
    let (rows, cols) = (fold.rows as f64, fold.cols as f64);
    let seconds = FAST_MOVE + rows * FAST_ROW + fold.squares() * FAST_SQUARE;
    let folded = stepping(last_move, seconds, 2.0 * F64_BYTES * (rows + 5.0) * fold.stride as f64);
    // The two halves of a 2×odd board drift apart by about 14 / cols³ bits a move.
    let drifts = board.rows().min(board.cols()) == 2 && board.area() % 4 == 2;
    if drifts && last_move as f64 > cols.powi(3) {
        return folded.then(plain(4.0 * cols, last_move));
    }
    folded
}

/// [`fast::Landing`](crate::fast::Landing).
pub fn landing(case: Case) -> Cost {
    in_default_mode(|| {
        free_if(trivial::is_stuck(case), plain(Window::around(case).area(), case.moves()))
    })
}

fn plain(squares: f64, moves: u64) -> Cost {
    stepping(moves, squares * PLAIN_SQUARE, 2.0 * SCALED_BYTES * squares)
}

/// [`textbook::Table`](crate::textbook::Table).
pub fn table(case: Case) -> Cost {
    in_default_mode(|| {
        let squares = Window::around(case).area();
        let bytes = F64_BYTES * squares * (case.moves() as f64 + 2.0);
        free_if(trivial::is_stuck(case), stepping(case.moves(), squares * FORWARD_SQUARE, bytes))
    })
}

/// [`textbook::Rolling`](crate::textbook::Rolling), advanced to the last move.
pub fn rolling(case: Case) -> Cost {
    in_default_mode(|| {
        let squares = Window::around(case).area();
        let bytes = 2.0 * F64_BYTES * squares;
        free_if(trivial::is_stuck(case), stepping(case.moves(), squares * FORWARD_SQUARE, bytes))
    })
}

/// [`textbook::Memo`](crate::textbook::Memo), asked for `case`.
pub fn memo(case: Case) -> Cost {
    in_default_mode(|| {
        free_if(trivial::answer(case).is_some(), memo_cache(Window::around(case), case.moves()))
    })
}

/// [`textbook::Memo`](crate::textbook::Memo), asked for every start up to `last_move`.
pub fn memo_all_starts(board: Board, last_move: u64) -> Cost {
    in_default_mode(|| {
        free_if(trivial::has_no_moves(board), memo_cache(Window::whole(board), last_move))
    })
}

pub(crate) fn memo_cache(window: Window, moves: u64) -> Cost {
    let bytes = (F64_BYTES * window.area() + CALL_BYTES) * (moves as f64 + 1.0);
    stepping(moves, window.area() * MEMO_SQUARE, bytes)
}
