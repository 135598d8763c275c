//! Keeps the signed error of each square, for as long as all cases are on one board at one k.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use knight_board::{Board, Case};

use super::entry::TallyEntry;
use super::tally::place_of;

/// We start a map before we know whether the cases cover the whole board, so we only do that for
/// boards of up to this many squares.
const MOST_SQUARES: u128 = 1 << 24;

/// Any thread may add errors. The default map takes its board and its k from the first case it sees.
#[derive(Default)]
pub struct ErrorMap {
    grid: OnceLock<Option<ErrorGrid>>,
    /// Whether a case with another board or another k has come. The map is then of no use.
    is_given_up: AtomicBool,
}

struct ErrorGrid {
    board: Board,
    /// `None` if the errors of each k overwrite those of the one before.
    moves: Option<u64>,
    /// Row by row.
    squares: Vec<AtomicU64>,
}

/// The squares of a map, row by row. Each holds the inverted bits of its error, so that one that is
/// still 0 can be told from an exact result.
#[derive(Clone, Copy)]
pub(super) struct Squares<'a>(&'a [AtomicU64]);

/// The signed error in ULPs of every start of a board after `moves`.
#[derive(Debug)]
pub struct BoardErrors {
    pub board: Board,
    pub moves: u64,
    /// Row by row. A result with no finite error has NaN.
    pub ulps: Vec<f64>,
}

impl ErrorGrid {
    fn new(board: Board, moves: Option<u64>) -> Option<Self> {
        let squares = bytemuck::allocation::try_zeroed_vec(board.area().try_into().ok()?).ok()?;
        Some(Self { board, moves, squares })
    }
}

impl Squares<'_> {
    #[inline]
    pub(super) fn set(self, place: usize, ulps: f64) {
        self.0[place].store(!ulps.to_bits(), Relaxed);
    }
}

impl ErrorMap {
    /// A map of `board` that the caller reads after each k. It is `None` if memory is short.
    pub fn of_every_layer(board: Board) -> Option<Self> {
        Some(Self { grid: Some(ErrorGrid::new(board, None)?).into(), ..Self::default() })
    }

    #[inline]
    pub(super) fn is_given_up(&self) -> bool {
        self.is_given_up.load(Relaxed)
    }

    /// Where the errors for the board and the k of `case` go, if they are kept.
    pub(super) fn squares(&self, case: Case) -> Option<Squares<'_>> {
        if self.is_given_up() {
            return None;
        }
        let (board, moves) = (case.board(), case.moves());
        let new = || (board.area() <= MOST_SQUARES).then(|| ErrorGrid::new(board, Some(moves)))?;
        let fits = |it: &&ErrorGrid| it.board == board && it.moves.is_none_or(|own| own == moves);
        let grid = self.grid.get_or_init(new).as_ref().filter(fits);
        if grid.is_none() {
            self.is_given_up.store(true, Relaxed);
        }
        grid.map(|grid| Squares(&grid.squares))
    }

    pub(super) fn record(&self, case: Case, entry: &TallyEntry) {
        if let Some(squares) = self.squares(case) {
            squares.set(place_of(case) as usize, entry.signed_ulps().unwrap_or(f64::NAN));
        }
    }

    /// Each row of the latest errors. A result with no finite error has NaN.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = f64>> {
        let grid = self.grid.get().into_iter().flatten();
        let rows = grid.flat_map(|grid| grid.squares.chunks(grid.board.cols() as usize));
        rows.map(|row| row.iter().map(|square| f64::from_bits(!square.load(Relaxed))))
    }

    /// The errors, if the run's `cases` were each square of one board once, at one k.
    pub fn finish(self, cases: u64) -> Option<BoardErrors> {
        let ErrorGrid { board, moves, mut squares } = self.grid.into_inner()??;
        let is_whole = !self.is_given_up.into_inner()
            && board.area() == cases.into()
            && squares.iter_mut().all(|square| *square.get_mut() != 0);
        let ulps = squares.into_iter().map(|square| f64::from_bits(!square.into_inner()));
        Some(BoardErrors { board, moves: moves.filter(|_| is_whole)?, ulps: ulps.collect() })
    }
}
