//! What the results of each group of mirror images are held to, when they are counted in vectors.

use core_exact::{Head, Heads};
use core_f64::bounds::Bound;
use knight_board::{Case, Square};

use super::error_map::Squares;
use super::images::MirrorGroup;
use crate::claim::Precision;
use crate::digest;
use crate::judge::Judge;
use crate::reference::AllStarts;
use crate::verdict::{ErrorLimits, Pair};

/// A limit is shrunk by this factor, which is far more than the rounding of it and of an error.
pub(super) const CLEARANCE: f64 = 1.0 - 1e-9;

/// The results of a whole board as binary floats.
#[derive(Clone, Copy, Debug)]
pub struct Floats<'a> {
    /// Row by row. A NaN leaves its square to [`Layers::value`](super::Layers::value).
    pub values: &'a [f64],
    /// For results whose exponent has no limit, the power of two that multiplies the values. None
    /// of those may be subnormal.
    pub twos: Option<i64>,
}

/// A layer of floats, and all that they are judged by.
pub(super) struct FloatLayer<'a> {
    pub(super) judge: &'a Judge<'a>,
    pass: &'a AllStarts,
    heads: Option<Heads<'a>>,
    pub(super) floats: Floats<'a>,
    /// The layer's first case. Every start that can both move and fall has the same proven bound.
    pub(super) corner: Case,
    bound: Bound,
    /// The relative error that `bound` allows.
    pub(super) rounding: f64,
    /// Whether a start that cannot fall has a tighter bound than `bound`.
    is_middle_tighter: bool,
    /// Where the signed errors go, if they are kept.
    pub(super) map: Option<Squares<'a>>,
}

/// What the results of one group are held to.
#[derive(Clone, Copy, Debug)]
pub(super) struct GroupTarget {
    /// The power of two that turns a result into ULPs of the truth.
    pub(super) scale: f64,
    /// The two parts of the truth's [`Pair`].
    pub(super) whole: f64,
    pub(super) fraction: f64,
    /// The first 53 bits of the truth, on the scale of the results.
    pub(super) answer: f64,
    /// A result passes if its error in ULPs is under `accepted`, and fails if it is over `rejected`.
    pub(super) accepted: f64,
    pub(super) rejected: f64,
    pub(super) is_vacuous: bool,
    /// The fingerprint of the truth, if the judge needs it.
    pub(super) digest: u64,
}

/// What the truths with one exponent have in common. Neighbouring squares mostly share it.
#[derive(Clone, Copy)]
struct Binade {
    log2: i128,
    /// As [`GroupTarget::scale`].
    scale: f64,
    /// Their [`FloatLayer::limits`], if those are the same for all.
    limits: Option<([f64; 2], bool)>,
}

impl<'a> FloatLayer<'a> {
    pub(super) fn new(
        judge: &'a Judge,
        pass: &'a AllStarts,
        floats: Floats<'a>,
        corner: Case,
    ) -> Self {
        let (board, bound) = (corner.board(), judge.rule.bound(corner));
        let middle = Square::new(board.rows() / 2, board.cols() / 2);
        let middle = Case::new(board, corner.moves(), middle).unwrap_or(corner);
        let is_middle_tighter = judge.rule.bound(middle) != bound;
        let (heads, rounding) = (pass.heads(), judge.rule.precision.gamma(bound));
        let map = judge.error_map.and_then(|map| map.squares(corner));
        Self { judge, pass, heads, floats, corner, bound, rounding, is_middle_tighter, map }
    }

    /// The power of two that multiplies the results.
    pub(super) fn twos(&self) -> i128 {
        self.floats.twos.unwrap_or(0).into()
    }

    /// Gives each of `groups` its target, if a pair can stand for its truth.
    pub(super) fn find_targets(&self, groups: &[MirrorGroup], targets: &mut [Option<GroupTarget>]) {
        let (pairs, mut latest) = (groups.iter().zip(targets), None);
        // Each type gets a loop of its own, in which the shifts of wide integers are constants.
        match self.judge.rule.precision {
            Precision::F64 => {
                for (group, target) in pairs {
                    *target = self.target(Precision::F64, group, &mut latest);
                }
            }
            Precision::F32 => {
                for (group, target) in pairs {
                    *target = self.target(Precision::F32, group, &mut latest);
                }
            }
        }
    }

    #[inline(always)]
    fn target(
        &self,
        precision: Precision,
        group: &MirrorGroup,
        latest: &mut Option<Binade>,
    ) -> Option<GroupTarget> {
        let FloatLayer { judge, floats, corner, .. } = self;
        // The first of a set of mirror images is nearest to the top or the left edge.
        let is_certain = group.first.row().min(group.first.col()) >= 2 * corner.moves();
        let head = match &self.heads {
            _ if is_certain => Pair::ONE,
            Some(heads) => heads.get(group.class as usize)?,
            None => self.head_of_truth(group.first)?,
        };
        let truth = Pair::new(head, precision)?;
        // At a tie both neighbours count as correctly rounded, but of two wide results only one does.
        if floats.twos.is_some() && truth.fraction == 0.5 {
            return None;
        }
        let Binade { scale, limits, .. } = match *latest {
            Some(binade) if binade.log2 == truth.log2 => binade,
            _ => *latest.insert(self.binade(truth.log2)?),
        };
        let (limits, is_vacuous) = match limits {
            Some(shared) => shared,
            None => self.limits(truth.in_ulps, truth.log2)?,
        };
        let limits =
            if is_certain && self.is_middle_tighter { [0.0, f64::INFINITY] } else { limits };
        let [accepted, rejected] = limits.map(|limit| limit * truth.in_ulps);
        let digest = || digest::of_truth(truth.log2, truth.leading);
        Some(GroupTarget {
            scale,
            whole: truth.whole,
            fraction: truth.fraction,
            answer: truth.in_ulps / scale,
            // No error but 0 is under the width, and an exact result passes every rule.
            accepted: (accepted * CLEARANCE - Pair::WIDTH).max(Pair::WIDTH),
            rejected: rejected * (2.0 - CLEARANCE) + Pair::WIDTH,
            is_vacuous,
            digest: if judge.needs_fingerprints { digest()? } else { 0 },
        })
    }

    #[inline(never)]
    fn head_of_truth(&self, start: Square) -> Option<Head> {
        self.pass.truth(start).ok()?.head()
    }

    /// The binade of the truths with the exponent `log2`, unless they are near the end of the range
    /// of the results.
    #[inline(never)]
    fn binade(&self, log2: i128) -> Option<Binade> {
        let (rule, twos) = (&self.judge.rule, self.floats.twos);
        let unit = log2 + 1 - i128::from(rule.precision.bits());
        let shift = self.twos() - unit;
        if twos.is_none() && unit <= rule.precision.tiniest() || !(-800..=1023).contains(&shift) {
            return None;
        }
        let least = (1u64 << (rule.precision.bits() - 1)) as f64;
        let limits =
            ErrorLimits::are_shared(rule, log2).then(|| self.limits(least, log2)).flatten();
        Some(Binade { log2, scale: f64::from_bits(((shift + 1023) as u64) << 52), limits })
    }

    /// The [`ErrorLimits::pass_and_fail`] of a truth, and whether the rule would accept 0 for it.
    #[inline(never)]
    fn limits(&self, in_ulps: f64, log2: i128) -> Option<([f64; 2], bool)> {
        let limits = ErrorLimits::new(&self.judge.rule, self.bound, self.rounding, in_ulps, log2)?;
        Some((limits.pass_and_fail(), limits.is_vacuous()?))
    }
}
