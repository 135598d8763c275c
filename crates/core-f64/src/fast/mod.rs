//! The fast method: the survival chance of every start at once, one move further each step.
//!
//! With s = 1 on the board and 0 off it, a move computes
//!
//! ```text
//! H[r,c] = s[r,c−1] + s[r,c+1]        V[r,c] = s[r−1,c] + s[r+1,c]
//! s′[r,c] = ((H[r−2,c] + H[r+2,c]) + (V[r,c−2] + V[r,c+2])) / 8
//! ```
//!
//! The result is that of f64 additions in exactly this order, with an exponent that has no limit.
//! Mirroring or transposing the board only swaps the operands of some additions, so symmetric
//! squares have the same bits, and only one of each is computed. Neither the CPU nor the number
//! of threads changes a bit.
//!
//! A knight changes colour with each move. Where both sides are odd, [`probability`] computes only
//! the colour that its start needs, which halves the work.
//!
//! With S squares in reach and k moves, it takes time O(kS) and memory O(S). Large boards use the
//! current rayon thread pool.

// From the definition outward: `plain` is the recurrence as written above. `kernel` is its vector
// form, on the layout of `fold` and the squares of `region`; `tiles` orders the kernel's calls for
// the cache, `bands` shares them among threads, and `vectorised` keeps the exponent.
mod bands;
mod kernel;
mod plain;
mod region;
#[cfg(test)]
mod tests;
mod tiles;
mod vectorised;

use knight_board::{Board, Case, Square};
use knight_machine::{Backend, in_default_mode};

use crate::cost;
use crate::error::{Error, check_memory};
use crate::fold::Fold;
use crate::scaled::Scaled;
use crate::trivial;
use crate::window::Window;
use plain::Plain;
use region::Region;
use tiles::Tiling;
use vectorised::Vectorised;

/// The chance that the knight of `case` is still on the board.
///
/// # Errors
///
/// If the machine does not grant the memory, or `VERIFY_SIMD` cannot be honoured.
pub fn probability(case: Case) -> Result<Scaled, Error> {
    let backend = Backend::selected()?;
    if let Some(answer) = trivial::answer(case) {
        return Ok(answer);
    }
    check_memory(cost::fast(case))?;
    let fold = Fold::for_case(case);
    let start = fold.locate(case.start());
    let region = Region::toward(fold, start, case.moves());
    let mut engine = Engine::Vectorised(Vectorised::new(region, backend, Tiling::suited_to(fold)));
    in_default_mode(|| engine.advance_to(case.moves()));
    Ok(engine.get(start))
}

/// The survival chance of every start on a board, move by move.
///
/// ```
/// use core_f64::{Board, Square, fast::AllStarts};
///
/// let mut starts = AllStarts::new(Board::square(8)?, 100)?;
/// starts.advance_to(1)?;
/// assert_eq!(starts.get(Square::new(0, 1)).unwrap().to_f64(), 0.375);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct AllStarts {
    board: Board,
    fold: Fold,
    engine: Engine,
    moves: u64,
    last_move: u64,
}

impl AllStarts {
    /// Every start before its first move, ready to go as far as `last_move`.
    ///
    /// # Errors
    ///
    /// As for [`probability`].
    pub fn new(board: Board, last_move: u64) -> Result<Self, Error> {
        check_memory(cost::all_starts(board, last_move))?;
        let (fold, backend) = (Fold::new(board, last_move), Backend::selected()?);
        let engine = if trivial::has_no_moves(board) {
            Engine::Stuck(Scaled::ONE)
        } else {
            Engine::Vectorised(Vectorised::new(Region::all(fold), backend, Tiling::suited_to(fold)))
        };
        Ok(Self { board, fold, engine, moves: 0, last_move })
    }

    /// Moves on until `moves` are made.
    ///
    /// # Errors
    ///
    /// If `moves` is already past, or beyond the last move.
    pub fn advance_to(&mut self, moves: u64) -> Result<(), Error> {
        if !(self.moves..=self.last_move).contains(&moves) {
            return Err(Error::MoveOutOfRange(moves));
        }
        in_default_mode(|| self.engine.advance_to(moves));
        self.moves = moves;
        Ok(())
    }

    /// The chance of having survived from `start`, if that is on the board.
    #[inline(always)]
    pub fn get(&self, start: Square) -> Option<Scaled> {
        self.board.contains(start).then(|| self.engine.get(self.fold.locate(start)))
    }
}

/// The chance of standing on each square after the moves of a case.
///
/// A move is its own reverse, so this is the same recurrence, begun from 1 on the start alone.
/// Each square has its own exponent: on a long board their chances lie thousands of bits apart.
#[derive(Debug)]
pub struct Landing {
    window: Window,
    chances: Plain,
}

impl Landing {
    /// Makes the moves of `case`.
    ///
    /// # Errors
    ///
    /// If the machine does not grant the memory.
    pub fn new(case: Case) -> Result<Self, Error> {
        check_memory(cost::landing(case))?;
        let window = Window::visited(case);
        let start = window.locate(case.start());
        let mut chances =
            Plain::new(window.rows as usize, window.cols as usize, |square| Some(square) == start);
        in_default_mode(|| chances.advance_to(trivial::effective_moves(case)));
        Ok(Self { window, chances })
    }

    /// The chance of standing on `square`.
    pub fn get(&self, square: Square) -> Scaled {
        self.window.locate(square).map_or(Scaled::ZERO, |square| self.chances.get(square))
    }
}

/// The vector loop, or the plain one once a single exponent no longer serves the whole board.
#[derive(Debug)]
enum Engine {
    Vectorised(Vectorised),
    Plain(Plain),
    /// No loop: the board has no moves, so every square has this chance.
    Stuck(Scaled),
}

impl Engine {
    fn advance_to(&mut self, moves: u64) {
        if let Self::Vectorised(vectorised) = self
            && vectorised.advance_to(moves).is_err()
        {
            let (rows, cols) = vectorised.fold().unfolded();
            *self = Self::Plain(Plain::new(rows, cols, |_| true));
        }
        match self {
            Self::Plain(plain) => plain.advance_to(moves),
            Self::Stuck(chance) if moves > 0 => *chance = Scaled::ZERO,
            Self::Vectorised(_) | Self::Stuck(_) => {}
        }
    }

    #[inline(always)]
    fn get(&self, square: (usize, usize)) -> Scaled {
        match self {
            Self::Vectorised(vectorised) => vectorised.get(square),
            Self::Plain(plain) => plain.get(square),
            Self::Stuck(chance) => *chance,
        }
    }
}
