//! Keeps the signed error of each square, for as long as all cases are on one board at one k.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use knight_board::{Board, Case};

use super::entry::TallyEntry;

/// A map that is made on the chance that the cases fill it has at most this many squares.
const MOST_SQUARES: u128 = 1 << 24;

/// Takes errors from any thread. By default it is for the board and the k of the first case.
#[derive(Default)]
pub struct ErrorMap {
    layer: OnceLock<Option<Layer>>,
    /// Whether a case has come that has no place in the map.
    is_given_up: AtomicBool,
}

struct Layer {
    board: Board,
    /// `None` if each k takes the place of the one before.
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

impl Layer {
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
    /// A map of `board` for a source that reads it after each k, unless memory is short.
    pub fn of_every_layer(board: Board) -> Option<Self> {
        Some(Self { layer: Some(Layer::new(board, None)?).into(), ..Self::default() })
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
        let new = || (board.area() <= MOST_SQUARES).then(|| Layer::new(board, Some(moves)))?;
        let fits = |it: &&Layer| it.board == board && it.moves.is_none_or(|own| own == moves);
        let layer = self.layer.get_or_init(new).as_ref().filter(fits);
        if layer.is_none() {
            self.is_given_up.store(true, Relaxed);
        }
        layer.map(|layer| Squares(&layer.squares))
    }

    pub(super) fn record(&self, case: Case, entry: &TallyEntry) {
        if let Some(squares) = self.squares(case) {
            let place = case.start().row() * case.board().cols() + case.start().col();
            squares.set(place as usize, entry.signed_ulps().unwrap_or(f64::NAN));
        }
    }

    /// Each row of the latest errors. A result with no finite error has NaN.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = f64>> {
        let layer = self.layer.get().into_iter().flatten();
        let rows = layer.flat_map(|layer| layer.squares.chunks(layer.board.cols() as usize));
        rows.map(|row| row.iter().map(|square| f64::from_bits(!square.load(Relaxed))))
    }

    /// The errors, if the run's `cases` were each square of one board once, at one k.
    pub(crate) fn finish(self, cases: u64) -> Option<BoardErrors> {
        let Layer { board, moves, mut squares } = self.layer.into_inner()??;
        let is_whole = !self.is_given_up.into_inner()
            && board.area() == cases.into()
            && squares.iter_mut().all(|square| *square.get_mut() != 0);
        let ulps = squares.into_iter().map(|square| f64::from_bits(!square.into_inner()));
        Some(BoardErrors { board, moves: moves.filter(|_| is_whole)?, ulps: ulps.collect() })
    }
}
