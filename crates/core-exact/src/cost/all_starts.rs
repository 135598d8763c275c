//! Chooses how the enclosures of all starts cross a gap of many moves.

use knight_board::Board;
use knight_machine::Cost;

use super::methods::{count_bits, kept_bits, ratio_power, series, snapshot, stepping};
use super::spectrum::moves_to_settle;
use crate::chebyshev::{Accuracy, StartSet};
use crate::counts::limbs_to_keep;
use crate::folded_board::FoldedBoard;
use crate::ratios::working_bits;
use crate::snapshot::SnapshotMethod;
use crate::trivial::moves_that_matter;

/// After a shortcut, the bounds of each node have to be multiplied by a factor. That costs about as
/// much as this many moves, so a shorter gap is always crossed move by move.
const SHORT_GAP: u64 = 64;

/// The enclosures of all starts on a board, to `bits`, on their way to `last_move`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pass {
    pub(crate) board: Board,
    pub(crate) last_move: u64,
    pub(crate) bits: u64,
}

/// A fresh snapshot after `moves`, in place of the moves up to there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcut {
    pub(crate) moves: u64,
    pub(crate) source: SnapshotMethod,
    /// Whether its two ratios are to serve for all later moves.
    pub(crate) settles: bool,
}

/// The series of a [`SummedBoard`](crate::SummedBoard), and the cost of summing it and reading each
/// class of starts once. It is `None` where the corners need not have the least chance.
pub(crate) fn summed(board: Board, moves: u64, bits: u64) -> Option<(Accuracy, Cost)> {
    /// Seconds to make the bounds of one start.
    const READ: f64 = 400e-9;
    (moves > 0 && board.rows().min(board.cols()) >= 4).then(|| {
        let (accuracy, sums) = series(board, moves, bits.saturating_add(3), StartSet::All);
        // One of the two vectors is copied before the last step.
        let reading = Cost::new(FoldedBoard::new(board, moves).cells() * READ, sums.bytes() / 2.0);
        (accuracy, sums.beside(reading))
    })
}

impl Pass {
    pub(crate) fn new(board: Board, last_move: u64, bits: u64) -> Self {
        Self { board, last_move: moves_that_matter(board, last_move), bits }
    }

    /// The counts may use up a quarter of the width that the bounds are allowed, hence two more bits.
    pub(crate) fn limbs_to_keep(&self) -> u64 {
        limbs_to_keep(self.bits.saturating_add(2), self.last_move)
    }

    /// The best shortcut from `made` moves to `target` or before, if any pays.
    pub(crate) fn shortcut(&self, made: u64, target: u64) -> Option<(Shortcut, Cost)> {
        if target - made < SHORT_GAP {
            return None;
        }
        // Settling pays for every later gap as well.
        let settling = self.settling().filter(|(shortcut, cost)| {
            shortcut.moves <= target && cost.seconds() < self.moving(self.last_move - made)
        });
        let direct = || Some(self.direct(target));
        settling
            .or_else(|| direct().filter(|(_, cost)| cost.seconds() < self.moving(target - made)))
    }

    /// Whether known ratios cross `gap` for less than the counts do.
    pub(crate) fn prefers_ratios(&self, gap: u64) -> bool {
        gap >= SHORT_GAP && ratio_power(self.bits, gap) < self.moving(gap)
    }

    /// The cost of stopping `stops` times, first after `first` moves and last after all.
    ///
    /// A gap costs less for each move the longer it is, so even gaps are the worst case.
    pub(super) fn cost(&self, first: u64, stops: u64) -> Cost {
        let first = first.min(self.last_move);
        let up_to = |last: u64| {
            let (first, gaps) = (first.min(last), stops.max(2) - 1);
            let later = self.crossing(last - (last - first).div_ceil(gaps), last);
            self.crossing(0, first).then(later.repeated(gaps.min(last - first) as f64))
        };
        let mut crossings = up_to(self.last_move);
        let longest_gap = first.max((self.last_move - first) / (stops.max(2) - 1));
        if let Some((shortcut, settling)) = self.settling()
            && longest_gap >= SHORT_GAP
            && settling.seconds() < self.moving(self.last_move)
        {
            let early =
                if first < shortcut.moves { up_to(shortcut.moves) } else { Cost::default() };
            let late_gap = (self.last_move - first) / stops.max(1);
            let a_stop = self
                .moving(late_gap)
                .min(ratio_power(self.bits, late_gap) + self.moving(SHORT_GAP));
            crossings = early.then(settling).then(Cost::new(stops as f64 * a_stop, 0.0));
        }
        self.stepping(0).beside(crossings)
    }

    /// The cheaper of single moves and a snapshot, from `made` moves to `target`.
    fn crossing(&self, made: u64, target: u64) -> Cost {
        let moving = Cost::new(self.moving(target - made), 0.0);
        if target - made < SHORT_GAP {
            return moving;
        }
        let (_, direct) = self.direct(target);
        if direct.seconds() < moving.seconds() { direct } else { moving }
    }

    fn direct(&self, moves: u64) -> (Shortcut, Cost) {
        let bits = self.bits.saturating_add(3);
        let (source, cost) = snapshot(self.board, self.folded(), StartSet::All, moves, bits);
        (Shortcut { moves, source, settles: false }, cost)
    }

    fn settling(&self) -> Option<(Shortcut, Cost)> {
        if self.drifts() {
            return None;
        }
        let moves = moves_to_settle(self.board, self.last_move, self.bits.saturating_add(3))?;
        let bits = working_bits(self.bits, self.last_move);
        let (source, cost) = snapshot(self.board, self.folded(), StartSet::All, moves, bits);
        Some((Shortcut { moves, source, settles: true }, cost))
    }

    /// Seconds to make `moves` single moves.
    fn moving(&self, moves: u64) -> f64 {
        self.stepping(moves).seconds() - self.stepping(0).seconds()
    }

    fn stepping(&self, moves: u64) -> Cost {
        // The larger counts keep the limbs of the smaller.
        let length = self.board.rows().max(self.board.cols()) as f64;
        let drift =
            if self.drifts() { self.last_move as f64 * 100.0 / length.powi(3) } else { 0.0 };
        let kept = (kept_bits(self.bits, self.last_move) + drift).min(count_bits(self.last_move));
        stepping(self.folded(), self.folded().cells(), moves as f64, [kept; 2])
    }

    /// A 2×odd board falls into parts that decay at different rates, and so never settles.
    fn drifts(&self) -> bool {
        let (rows, cols) = (self.board.rows(), self.board.cols());
        rows.min(cols) == 2 && rows.max(cols) % 2 == 1
    }

    fn folded(&self) -> FoldedBoard {
        FoldedBoard::new(self.board, self.last_move)
    }
}
