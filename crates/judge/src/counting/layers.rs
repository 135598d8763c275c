//! Counts results that come as whole boards, one for each number of moves, without listing them.
//!
//! The source and the reference advance side by side. The mirror images of a square have the same
//! truth, so `vectors` judges them in one vector. Where it cannot, those with the same result are
//! still judged only once. The plain twin of all this is to judge each square as a claim of a list.

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use knight_board::{Board, Case, Square};
use knight_machine::Backend;

use super::entry::Alike;
use super::images::{Images, MirrorGroup, ones};
use super::records::RunRecords;
use super::tally::Tally;
use super::targets::{FloatLayer, Floats};
use super::vectors::{BLOCK, VectorCounts};
use crate::Error;
use crate::claim::Claim;
use crate::judge::Judge;
use crate::parallel::share;
use crate::reference::{AllStarts, Plan, ReferenceKind};

/// Seconds to judge and count one square, if that cannot be done in vectors.
pub const CASE_SECONDS: f64 = 100e-9;
/// A board is cut into parts for the threads, of about this many squares or more.
const PART_SQUARES: u128 = 2048;
const MOST_PARTS: u128 = 16;

/// A source of results for the starts of one board, at ascending numbers of moves.
pub trait Layers: Sync {
    /// The type of a result. Equal results make the same claim.
    type Value: Copy + PartialEq;

    fn advance_to(&mut self, moves: u64) -> Result<(), Error>;

    /// The result from `start` at the current number of moves, unless that start is left out.
    fn value(&self, start: Square) -> Option<Self::Value>;

    /// All results at the current number of moves, if they are binary floats and none is left out.
    fn floats(&self) -> Option<Floats<'_>> {
        None
    }

    /// Is called when the results at the current number of moves have all been counted.
    fn end_layer(&mut self) {}

    /// The name of the file that holds the results, if there is one.
    fn file(&self) -> &str {
        ""
    }

    /// The claim that `value` makes. `file` is the calling thread's copy of [`Self::file`].
    fn claim(&self, case: Case, value: Self::Value, file: &Arc<str>) -> Claim;
}

/// Some squares of a board that follow each other row by row, with their mirror images.
struct BoardPart {
    board: Board,
    first: Square,
    squares: u64,
    /// Whether mirror images share a truth. They do unless the reference assumes no symmetry.
    mirrors: bool,
    /// The group of each square. They are made at the first layer, and dropped after the last.
    groups: Vec<MirrorGroup>,
    /// A copy for this part alone, so that threads share no reference count.
    file: Arc<str>,
    tally: Tally,
    /// The cells that are counted in vectors. They join `tally` after the last layer.
    in_vectors: VectorCounts,
}

/// What the parts share while they count the board after `moves`.
struct LayerJob<'a, Source> {
    judge: &'a Judge<'a>,
    source: &'a Source,
    pass: &'a AllStarts,
    moves: u64,
    is_last: bool,
    /// What the results are held to, if they are judged in vectors. If not, they are judged as claims.
    vectors: Option<FloatLayer<'a>>,
    /// The records of all parts before this layer.
    records: Option<RunRecords>,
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
        let backend = Backend::selected().map_err(core_exact::Error::from)?;
        self.judge_layers_on(backend, source, board, moves, last_move, plan)
    }

    pub(super) fn judge_layers_on(
        &self,
        backend: Backend,
        source: &mut impl Layers,
        board: Board,
        moves: impl Iterator<Item = u64>,
        last_move: u64,
        plan: &Plan,
    ) -> Result<Tally, Error> {
        let mut pass = AllStarts::new(plan, board, last_move)?;
        let mirrors = plan.kind != ReferenceKind::Rational;
        let in_vectors = mirrors && board.area() <= u32::MAX.into() && self.observer.is_none();
        let mut parts = cut(board, mirrors, source.file(), backend);
        let workers = self.reference.limits.workers(1.0);
        for (index, moves) in moves.enumerate() {
            source.advance_to(moves)?;
            pass.advance_to(moves)?;
            let (judge, pass, is_last) = (self, &pass, moves == last_move);
            let corner = Case::new(board, moves, Square::new(0, 0))?;
            let floats = source.floats().filter(|_| in_vectors);
            let vectors = floats.map(|floats| FloatLayer::new(judge, pass, floats, corner));
            let mut layer =
                LayerJob { judge, source: &*source, pass, moves, is_last, vectors, records: None };
            // In the first layer, the first part is counted before the others, to set the records.
            // Otherwise a part in the middle of a large board would take its tiny errors for records.
            let alone = usize::from(index == 0);
            for turn in [0..alone, alone..parts.len()].into_iter().filter(|turn| !turn.is_empty()) {
                if let Some(vectors) = &layer.vectors {
                    layer.records = records(vectors, &mut parts, turn.start);
                }
                let (workers, count) =
                    (workers.min(turn.len()), |part: &mut BoardPart| part.count(&layer));
                share(parts[turn].iter_mut(), workers, count, |cases| {
                    self.progress.advance(cases)
                })?;
            }
            source.end_layer();
        }
        let mut total = Tally::default();
        for BoardPart { mut tally, in_vectors, .. } in parts {
            in_vectors.finish(&mut tally, board);
            total.merge(tally, self.listed);
        }
        Ok(total)
    }
}

impl BoardPart {
    fn images(&self, square: Square) -> Images {
        if self.mirrors { Images::of(self.board, square) } else { Images::alone(square) }
    }

    /// Counts this part of one layer, and returns the number of cases.
    fn count(&mut self, layer: &LayerJob<'_, impl Layers>) -> Result<u64, Error> {
        let mut groups = std::mem::take(&mut self.groups);
        if groups.is_empty() {
            groups = self.groups(layer.pass);
        }
        let cases = match &layer.vectors {
            Some(vectors) => self.count_in_vectors(layer, vectors, &groups),
            None => groups.iter().map(|group| self.count_claims(layer, group)).sum(),
        };
        if !layer.is_last {
            self.groups = groups;
        }
        cases
    }

    fn count_in_vectors(
        &mut self,
        layer: &LayerJob<'_, impl Layers>,
        vectors: &FloatLayer<'_>,
        groups: &[MirrorGroup],
    ) -> Result<u64, Error> {
        let mut claims = 0;
        for block in groups.chunks(BLOCK) {
            vectors.find_targets(block, &mut self.in_vectors.targets);
            let mut next = 0;
            while next < block.len() {
                let own = || RunRecords::of(&self.tally, vectors, block[next].first);
                if self.in_vectors.targets[next].is_some()
                    && let Some(records) =
                        layer.records.into_iter().chain(own()).reduce(RunRecords::merge)
                {
                    next = self.in_vectors.count(vectors, records, block, next);
                }
                if let Some(turned_down) = block.get(next) {
                    claims += self.count_claims(layer, turned_down)?;
                }
                next += 1;
            }
        }
        Ok(claims + self.in_vectors.end_layer(vectors, &mut self.tally))
    }

    /// Judges the results of `group` as claims, and returns their number.
    fn count_claims(
        &mut self,
        layer: &LayerJob<'_, impl Layers>,
        group: &MirrorGroup,
    ) -> Result<u64, Error> {
        let &LayerJob { judge, source, moves, .. } = layer;
        let images = self.images(group.first);
        let all = Alike { count: group.count.into(), digest: group.digest };
        let (mut left, mut truth, mut cases) = (images.distinct, None, 0);
        while let Some(first) = ones(left).next() {
            let value = source.value(images.squares[first]);
            let others = ones(left).skip(1).filter(|&at| source.value(images.squares[at]) == value);
            let alike = others.fold(1 << first, |mask, at| mask | 1 << at);
            left &= !alike;
            let Some(value) = value else { continue };
            let truth = match &mut truth {
                Some(truth) => truth,
                empty => empty.insert(layer.pass.truth(group.first)?),
            };
            let claim_at = |start: Square| {
                Case::new(self.board, moves, start)
                    .map(|case| source.claim(case, value, &self.file))
            };
            let claim = claim_at(images.squares[first])?;
            let entry = judge.measure(&claim, truth)?;
            if judge.may_count_together(&entry) {
                let starts =
                    if alike == images.distinct { all } else { Alike::of(images.among(alike)) };
                judge.count(&mut self.tally, &claim, starts, &entry)?;
            } else {
                for start in images.among(alike) {
                    judge.count(&mut self.tally, &claim_at(start)?, Alike::of([start]), &entry)?;
                }
            }
            cases += u64::from(alike.count_ones());
        }
        Ok(cases)
    }

    fn groups(&self, pass: &AllStarts) -> Vec<MirrorGroup> {
        let columns = |row| columns(self.board, self.mirrors, row);
        let after = |square: &Square| match (square.row(), square.col() + 1) {
            (row, col) if col < columns(row).end => Some(Square::new(row, col)),
            (row, _) => Some(Square::new(row + 1, columns(row + 1).start)),
        };
        let group = |square| {
            MirrorGroup::new(self.board, &self.images(square), pass.class(square).unwrap_or(0))
        };
        let mut groups = Vec::with_capacity(self.squares as usize);
        groups.extend(successors(Some(self.first), after).take(self.squares as usize).map(group));
        groups
    }
}

/// The records of all `parts`, for the squares of the part at `first` and those after it.
fn records(vectors: &FloatLayer<'_>, parts: &mut [BoardPart], first: usize) -> Option<RunRecords> {
    // Fewer failures get into one sample of all parts than into a sample of each.
    let (keeper, others) = parts.split_first_mut()?;
    others.iter_mut().for_each(|other| keeper.tally.take_sample(&mut other.tally));
    let of_each =
        parts.iter().filter_map(|part| RunRecords::of(&part.tally, vectors, parts[first].first));
    of_each.reduce(RunRecords::merge)
}

/// The columns that are visited in `row`. With `mirrors`, only the first image of each square is.
fn columns(board: Board, mirrors: bool, row: u64) -> Range<u64> {
    match mirrors {
        true => (if board.is_square() { row } else { 0 })..board.cols().div_ceil(2),
        false => 0..board.cols(),
    }
}

/// Cuts a board into parts. The cuts do not depend on the number of threads, so neither do the sums.
fn cut(board: Board, mirrors: bool, file: &str, backend: Backend) -> Vec<BoardPart> {
    let rows = 0..if mirrors { board.rows().div_ceil(2) } else { board.rows() };
    let rows = rows.map(|row| (row, columns(board, mirrors, row)));
    let all: u64 = rows.clone().map(|(_, cols)| cols.end - cols.start).sum();
    let each = all.div_ceil((board.area() / PART_SQUARES).clamp(1, MOST_PARTS) as u64);
    let (mut parts, mut before) = (Vec::new(), 0);
    for (row, cols) in rows {
        let end = before + (cols.end - cols.start);
        for first in (parts.len() as u64 * each..end).step_by(each as usize) {
            parts.push(BoardPart {
                board,
                first: Square::new(row, cols.start + first - before),
                squares: each.min(all - first),
                mirrors,
                groups: Vec::new(),
                file: file.into(),
                tally: Tally::default(),
                in_vectors: VectorCounts::new(backend),
            });
        }
        before = end;
    }
    parts
}
