//! Counts results that come as whole boards, one for each number of moves, without listing them.
//!
//! The source and the reference advance side by side. The mirror images of a square have the same
//! truth and usually the same result, so they are judged once. The plain twin of this is to judge
//! each square as a claim of a list.

use std::sync::Arc;

use knight_board::{Board, Case, Square};

use super::count::Starts;
use super::tally::Tally;
use crate::Error;
use crate::claim::Claim;
use crate::judge::Judge;
use crate::parallel::share;
use crate::reference::{AllStarts, Plan, ReferenceKind};

/// Seconds to judge and count one square.
pub const CASE_SECONDS: f64 = 100e-9;
/// A board is cut into parts for the threads, of at least this many squares.
const PART_SQUARES: u128 = 512;
const MOST_PARTS: u128 = 64;

/// A source of results for the starts of one board, at ascending numbers of moves.
pub trait Layers: Sync {
    /// The type of a result. Equal results make the same claim.
    type Value: Copy + PartialEq;

    fn advance_to(&mut self, moves: u64) -> Result<(), Error>;

    /// The result from `start` at the current number of moves, unless that start is left out.
    fn value(&self, start: Square) -> Option<Self::Value>;

    /// The name of the file that holds the results, if there is one.
    fn file(&self) -> &str {
        ""
    }

    /// The claim that `value` makes. `file` is the calling thread's copy of [`Self::file`].
    fn claim(&self, case: Case, value: Self::Value, file: &Arc<str>) -> Claim;
}

/// Every `step`-th row of a board from `first_row` on, with the mirror images of its squares.
struct Part {
    board: Board,
    first_row: u64,
    step: usize,
    /// Whether mirror images share a truth. The literal recurrence is there to assume no symmetry.
    mirrors: bool,
    /// The fingerprints of each square with its mirror images, in the order of the loop. They are
    /// computed once, because every layer needs them.
    starts: Vec<Starts>,
    /// A copy for this part alone, so that threads share no reference count.
    file: Arc<str>,
    tally: Tally,
}

impl Judge<'_> {
    /// Counts the results of `source` on `board` after each of the ascending `moves`.
    pub fn judge_layers(
        &self,
        source: &mut impl Layers,
        board: Board,
        (moves, last_move): (impl Iterator<Item = u64>, u64),
        plan: &Plan,
    ) -> Result<Tally, Error> {
        let step = (board.area() / PART_SQUARES).clamp(1, MOST_PARTS) as usize;
        let mirrors = plan.kind != ReferenceKind::Rational;
        let part = |first_row| Part {
            board,
            first_row,
            step,
            mirrors,
            starts: Vec::new(),
            file: source.file().into(),
            tally: Tally::default(),
        };
        let mut parts: Vec<Part> = (0..step as u64).map(part).collect();
        let workers = self.reference.limits.workers(1.0).min(step);
        let mut pass = AllStarts::new(plan, board, last_move)?;
        for moves in moves {
            source.advance_to(moves)?;
            pass.advance_to(moves)?;
            let count = |part: &mut Part| part.count(self, &*source, &pass, moves);
            share(parts.iter_mut(), workers, count, |cases| self.progress.advance(cases))?;
        }
        let mut total = Tally::default();
        parts.into_iter().for_each(|part| total.merge(part.tally, self.listed));
        Ok(total)
    }
}

impl Part {
    /// Counts this part of one layer, and returns the number of cases.
    fn count<Source: Layers>(
        &mut self,
        judge: &Judge<'_>,
        source: &Source,
        pass: &AllStarts,
        moves: u64,
    ) -> Result<u64, Error> {
        let (board, mut cells, mut cases) = (self.board, Vec::new(), 0);
        for (at, square) in self.squares().enumerate() {
            let images = || images(board, square).take(if self.mirrors { usize::MAX } else { 1 });
            if at == self.starts.len() {
                self.starts.push(Starts::of(images()));
            }
            cells.clear();
            images()
                .for_each(|start| cells.extend(source.value(start).map(|value| (start, value))));
            cases += cells.len() as u64;
            for alike in cells.chunk_by(|one, other| one.1 == other.1) {
                let claim = |&(start, value): &(Square, Source::Value)| {
                    Case::new(board, moves, start).map(|case| source.claim(case, value, &self.file))
                };
                let first = claim(&alike[0])?;
                let entry = judge.measure(&first, pass.truth(square)?)?;
                if alike.len() as u64 == self.starts[at].count && judge.may_count_together(&entry) {
                    judge.count(&mut self.tally, &first, self.starts[at], &entry)?;
                    continue;
                }
                for cell in alike {
                    judge.count(&mut self.tally, &claim(cell)?, Starts::of([cell.0]), &entry)?;
                }
            }
        }
        Ok(cases)
    }

    /// The squares of this part. With mirrors, only the first of each set of images.
    fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let (board, mirrors) = (self.board, self.mirrors);
        let half = move |side: u64| if mirrors { side.div_ceil(2) } else { side };
        (self.first_row..half(board.rows())).step_by(self.step).flat_map(move |row| {
            let first_col = if mirrors && board.is_square() { row } else { 0 };
            (first_col..half(board.cols())).map(move |col| Square::new(row, col))
        })
    }
}

/// `first` and its mirror images, each once. `first` is the smallest of them.
#[inline]
fn images(board: Board, first: Square) -> impl Iterator<Item = Square> {
    let (top, left) = (first.row(), first.col());
    let (bottom, right) = (board.rows() - 1 - top, board.cols() - 1 - left);
    let (flips_rows, flips_cols) = (bottom != top, right != left);
    let turns = board.is_square() && top != left;
    let all = [
        (top, left, true),
        (top, right, flips_cols),
        (bottom, left, flips_rows),
        (bottom, right, flips_rows && flips_cols),
        (left, top, turns),
        (right, top, turns && flips_cols),
        (left, bottom, turns && flips_rows),
        (right, bottom, turns && flips_rows && flips_cols),
    ];
    all.into_iter().filter(|image| image.2).map(|(row, col, _)| Square::new(row, col))
}
