//! Counts results that come as whole boards, one for each number of moves, without listing them.
//!
//! The source and the reference advance side by side. The mirror images of a square have the same
//! truth and usually the same result, so they are judged once. The plain twin of this is to judge
//! each square as a claim of a list.

use std::sync::Arc;

use knight_board::{Board, Case, Square};

use super::entry::Starts;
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
    /// kept if there are more layers, because every layer needs them.
    starts: Vec<Starts>,
    last_move: u64,
    /// A copy for this part alone, so that threads share no reference count.
    file: Arc<str>,
    tally: Tally,
}

impl Judge<'_> {
    /// Counts the results of `source` on `board` after each of the ascending `moves`, which end
    /// with `last_move`.
    pub fn judge_layers(
        &self,
        source: &mut impl Layers,
        board: Board,
        moves: impl Iterator<Item = u64>,
        last_move: u64,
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
            last_move,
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
        let (board, mut cases) = (self.board, 0);
        for (index, square) in self.squares().enumerate() {
            let (images, all) = images(board, square);
            let all = if self.mirrors { all } else { 1 };
            let starts = |mask: u8| ones(mask).map(|at| images[at]);
            if index == self.starts.len() && moves < self.last_move {
                self.starts.push(Starts::of(starts(all)));
            }
            let (mut left, mut truth) = (all, None);
            while let Some(first) = ones(left).next() {
                let value = source.value(images[first]);
                let others = ones(left).skip(1).filter(|&at| source.value(images[at]) == value);
                let alike = others.fold(1 << first, |mask, at| mask | 1 << at);
                left &= !alike;
                let Some(value) = value else { continue };
                let truth = match &mut truth {
                    Some(truth) => truth,
                    empty => empty.insert(pass.truth(square)?),
                };
                let claim_at = |start: Square| {
                    Case::new(board, moves, start).map(|case| source.claim(case, value, &self.file))
                };
                let claim = claim_at(images[first])?;
                let entry = judge.measure(&claim, truth)?;
                if judge.may_count_together(&entry) {
                    let kept = self.starts.get(index).copied().filter(|_| alike == all);
                    let starts = kept.unwrap_or_else(|| Starts::of(starts(alike)));
                    judge.count(&mut self.tally, &claim, starts, &entry)?;
                } else {
                    for start in starts(alike) {
                        judge.count(
                            &mut self.tally,
                            &claim_at(start)?,
                            Starts::of([start]),
                            &entry,
                        )?;
                    }
                }
                cases += u64::from(alike.count_ones());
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

/// The mirror images of `first`, which is the smallest of them, and a mask that leaves out the
/// repeated ones. Those in the mask ascend.
#[inline]
fn images(board: Board, first: Square) -> ([Square; 8], u8) {
    let (top, left) = (first.row(), first.col());
    let (bottom, right) = (board.rows() - 1 - top, board.cols() - 1 - left);
    let (flips_rows, flips_cols) = (bottom != top, right != left);
    let turns = board.is_square() && top != left;
    let all = [
        (top, left, true),
        (top, right, flips_cols),
        (left, top, turns),
        (left, bottom, turns && flips_rows),
        (right, top, turns && flips_cols),
        (right, bottom, turns && flips_rows && flips_cols),
        (bottom, left, flips_rows),
        (bottom, right, flips_rows && flips_cols),
    ];
    let mask = all.iter().rev().fold(0, |mask, image| mask << 1 | u8::from(image.2));
    (all.map(|(row, col, _)| Square::new(row, col)), mask)
}

/// The places of the bits that are set in `mask`, lowest first.
#[inline]
fn ones(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        at
    })
}
