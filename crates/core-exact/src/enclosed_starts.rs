//! Proven bounds for every start on a board at once.
//!
//! Short gaps between the wanted numbers of moves are crossed by counting walks move by move. A long
//! gap is crossed by a *shortcut*: the chances at or before its end are computed afresh as a
//! [`Snapshot`], and the counts begin again from there.
//!
//! After many moves the walk has *settled*: every two moves shrink all chances by nearly the same
//! factor. The *ratios* are a lower and an upper bound on that factor. Once a shortcut has found
//! them, their powers cross every later gap.

use knight_board::{Board, Case, Square};
use knight_interval::{Dyadic, Interval};
use knight_machine::{Backend, in_default_mode};

use crate::chebyshev::StartSet;
use crate::cost;
use crate::cost::all_starts::{Pass, Shortcut};
use crate::counts::{WalkCounts, Walks};
use crate::error::{Error, check_memory};
use crate::folded_board::FoldedBoard;
use crate::graph::Graph;
use crate::ratios::{two_move_ratios, working_bits};
use crate::snapshot::Snapshot;
use crate::trivial::{certainty, is_sure_to_survive, moves_that_matter};

/// [`AllStarts`](crate::AllStarts) with proven bounds in place of exact counts. A move costs the
/// same however many came before, and many moves at once cost far less than one by one.
#[derive(Debug)]
pub struct EnclosedStarts {
    /// The board, the last move and the wanted precision, from which shortcuts are planned.
    pass: Pass,
    graph: Graph,
    backend: Backend,
    last_move: u64,
    moves: u64,
    /// The walk counts. They begin at the latest snapshot, and include every later move that was
    /// not made with the ratios.
    counts: WalkCounts,
    /// The true chances lie within this interval times the chances that `counts` gives. It holds
    /// the snapshot's error and the powers of the ratios, and is `None` until there is a snapshot.
    factor: Option<Interval>,
    /// The lower and the upper ratio, once a shortcut has found them.
    ratios: Option<Interval>,
}

impl EnclosedStarts {
    /// Begins at move 0. At every move up to `last_move`, the two bounds of each start will differ
    /// by at most 2^−`bits` of its chance.
    ///
    /// # Errors
    ///
    /// As for [`AllStarts::new`](crate::AllStarts::new).
    pub fn new(board: Board, last_move: u64, bits: u64) -> Result<Self, Error> {
        in_default_mode(|| {
            check_memory(cost::enclosed_starts(board, last_move, bits))?;
            let (pass, backend) = (Pass::new(board, last_move, bits), Backend::selected()?);
            let graph = Graph::whole(FoldedBoard::new(board, pass.last_move))?;
            let walks = Walks::Surviving { until: pass.last_move };
            let counts = WalkCounts::new(&graph, walks, Some(pass.limbs_to_keep()), backend);
            Ok(Self {
                pass,
                graph,
                backend,
                last_move,
                moves: 0,
                counts,
                factor: None,
                ratios: None,
            })
        })
    }

    /// Advances until the knight has made `moves` moves in all.
    ///
    /// # Errors
    ///
    /// If `moves` is already past, or beyond the last move, or if memory runs short.
    pub fn advance_to(&mut self, moves: u64) -> Result<(), Error> {
        in_default_mode(|| {
            if moves < self.moves || moves > self.last_move {
                return Err(Error::MoveOutOfRange(moves));
            }
            let [mut made, target] =
                [self.moves, moves].map(|moves| moves_that_matter(self.pass.board, moves));
            // A shortcut is planned from estimates, so its bounds may turn out too wide. The next
            // one is then planned for twice as many bits.
            let mut aim = self.pass;
            while self.ratios.is_none()
                && let Some((shortcut, cost)) = aim.shortcut(made, target)
            {
                check_memory(cost)?;
                if self.take(shortcut) {
                    made = shortcut.moves;
                    break;
                }
                aim.bits = aim.bits.saturating_mul(2).max(1);
            }
            self.finish(target - made);
            self.moves = moves;
            Ok(())
        })
    }

    /// Computes the snapshot of `shortcut`, and restarts the counts from it. If the snapshot or its
    /// ratios are too wide, this changes nothing and returns `false`.
    ///
    /// The final bounds may have a relative width of 2^−`bits`. The counts may use a quarter of
    /// that, the snapshot an eighth, and the powers of the ratios an eighth. The other half covers
    /// the rounding when the three are multiplied.
    pub(crate) fn take(&mut self, shortcut: Shortcut) -> bool {
        let Pass { board, last_move, bits } = self.pass;
        let Shortcut { moves, source, settles } = shortcut;
        let snapshot =
            Snapshot::new(board, &self.graph, StartSet::All, moves, source, self.backend);
        let Some(snapshot) = snapshot.filter(|snapshot| snapshot.factor.is_tight(bits + 3)) else {
            return false;
        };
        if settles {
            let working_bits = working_bits(bits, last_move);
            let ratios = two_move_ratios(&self.graph, &snapshot.values, working_bits);
            if !ratios.power(((last_move - moves) / 2).into(), working_bits).is_tight(bits + 3) {
                return false;
            }
            self.ratios = Some(ratios);
        }
        self.counts.restart(&self.graph, &snapshot.values, snapshot.exponent);
        self.factor = Some(snapshot.factor);
        true
    }

    /// Makes `gap` more moves, with a power of the ratios if that is cheaper than counting.
    ///
    /// The ratios were found for the snapshot, but they also hold after any further moves. Making
    /// one move and then two is the same as making two and then one.
    fn finish(&mut self, mut gap: u64) {
        if let (Some(ratios), Some(factor)) = (&self.ratios, &mut self.factor)
            && self.pass.prefers_ratios(gap)
        {
            let bits = working_bits(self.pass.bits, self.pass.last_move);
            *factor = factor.times(&ratios.power((gap / 2).into(), bits), bits);
            gap %= 2;
        }
        self.counts.advance_to(&self.graph, self.counts.moves() + gap);
    }

    /// Bounds on the chance of having survived from `start`, if that is on the board.
    pub fn get(&self, start: Square) -> Option<Interval> {
        let counted = self.counts.chance(self.class(start)?);
        let Some(factor) = &self.factor else { return Some(counted) };
        let case = Case::new(self.pass.board, self.moves, start);
        if let Some(survives) = case.ok().and_then(is_sure_to_survive) {
            return Some(certainty(survives));
        }
        let bounds = counted.times(factor, working_bits(self.pass.bits, self.pass.last_move));
        Some(Interval::new(bounds.lower().clone(), bounds.upper().clone().min(Dyadic::new(1u8, 0))))
    }

    /// As [`AllStarts::heads`](crate::AllStarts::heads), where the counts alone give them.
    #[doc(hidden)]
    pub fn heads(&self) -> Option<crate::Heads<'_>> {
        self.counts.heads().filter(|_| self.factor.is_none())
    }

    /// See [`AllStarts::class`](crate::AllStarts::class).
    #[inline]
    pub fn class(&self, start: Square) -> Option<usize> {
        self.graph.node(start)
    }
}
