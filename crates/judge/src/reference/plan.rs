//! Chooses the kind of reference for a case, and tightens it on demand.

use knight_board::Case;
use knight_machine::Cost;

use super::truth::{NEARLY_ONE_BITS, ReferenceKind, Truth};
use crate::Error;
use crate::limits::Limits;
use crate::trivial::distance_to_edge;

/// The bits that an enclosure begins with: a verdict needs 53, and some 60 more for the error.
const FIRST_BITS: u64 = 128;
/// Enough bits to measure the error of any f64 against a truth that is not [`Truth::is_nearly_one`].
pub(super) const CAPPED_BITS: u64 = NEARLY_ONE_BITS + 72;
/// An exact answer is preferred while it takes no longer than this, or than twice the enclosure.
const CHEAP_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Reference {
    /// The kind that the user insists on, if any.
    pub kind: Option<ReferenceKind>,
    pub limits: Limits,
}

/// A kind of reference for some work, and what it will cost.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub kind: ReferenceKind,
    pub(super) bits: u64,
    /// Whether the bits are too few to tell how far from 1 an answer near 1 is.
    pub(super) is_capped: bool,
    /// Whether the pass is for one k only, and sums a Chebyshev series in place of making each move.
    pub(super) is_summed: bool,
    pub cost: Cost,
}

/// The bits to begin with when the knight may be `distance` from the nearest edge.
///
/// The knight then leaves the board with a chance of about 2^−b, where b = 0.3 × distance² / moves.
/// It takes b more bits to show how far from 1 the answer is. A wrong guess costs only time.
pub(super) fn first_bits(distance: u64, moves: u64) -> u64 {
    let distance = distance.min(2 * moves) as f64;
    FIRST_BITS + (0.6 * distance * distance / moves.max(1) as f64) as u64
}

impl Reference {
    /// The plan for one case. The time allowed for exact answers is shared by `among` cases.
    pub fn plan(&self, case: Case, among: usize) -> Plan {
        let bits = first_bits(distance_to_edge(case), case.moves());
        // For a start far from every edge, the core proves at no cost that the answer is nearly 1.
        let is_far =
            bits > CAPPED_BITS && core_exact::cost::enclose(case, NEARLY_ONE_BITS).seconds() == 0.0;
        let cap = if is_far { NEARLY_ONE_BITS } else { CAPPED_BITS };
        self.choose(bits, cap, among, |kind, bits| match kind {
            ReferenceKind::Exact => core_exact::cost::probability(case),
            ReferenceKind::Rational => core_exact::cost::rational(case),
            ReferenceKind::Enclosure => core_exact::cost::enclose(case, bits),
        })
    }

    /// The plan with `bits` bits if that is cheap, and else the plan with at most `cap` bits.
    pub(super) fn choose(
        &self,
        bits: u64,
        cap: u64,
        among: usize,
        cost: impl Fn(ReferenceKind, u64) -> Cost,
    ) -> Plan {
        let cheap = CHEAP_SECONDS / among as f64;
        let with = |bits: u64, is_capped: bool| {
            let kind = self.kind.unwrap_or_else(|| {
                let [exact, enclosure] =
                    [ReferenceKind::Exact, ReferenceKind::Enclosure].map(|kind| cost(kind, bits));
                let is_cheap = exact.seconds() <= cheap.max(2.0 * enclosure.seconds());
                if is_cheap && self.limits.allow(exact) {
                    ReferenceKind::Exact
                } else {
                    ReferenceKind::Enclosure
                }
            });
            Plan { kind, bits, is_capped, is_summed: false, cost: cost(kind, bits) }
        };
        let full = with(bits, false);
        let is_cheap = full.cost.seconds() <= cheap && self.limits.allow(full.cost);
        if bits <= cap || is_cheap { full } else { with(cap, true) }
    }

    /// What to try when the reference costs too much.
    pub fn advice(&self) -> &'static str {
        match self.kind {
            Some(ReferenceKind::Exact | ReferenceKind::Rational) => "use --reference auto",
            _ => "use a smaller board or fewer moves",
        }
    }

    /// Tightens `truth` until `question` can be answered from it. It ends exact if need be.
    #[inline(always)]
    pub fn refine_until<T>(
        &self,
        case: Case,
        truth: &mut Truth,
        question: impl Fn(&Truth) -> Option<T>,
    ) -> Result<T, Error> {
        let mut bits = truth.length().max(FIRST_BITS);
        loop {
            if let Some(answer) = question(truth) {
                return Ok(answer);
            }
            if truth.bounds.is_exact() {
                return Err(Error::Limit(format!(
                    "case {case} is too close to call at any precision in reach; use another tolerance"
                )));
            }
            bits *= 2;
            let what = format!("settling case {case}, which is very close to a tie,");
            let cost = core_exact::cost::enclose(case, bits);
            self.limits.admit(&what, cost, "give it fewer digits")?;
            *truth = core_exact::enclose(case, bits)?.into();
        }
    }
}

impl Plan {
    pub fn truth(&self, case: Case) -> Result<Truth, Error> {
        let truth: Truth = match self.kind {
            ReferenceKind::Exact => core_exact::probability(case)?.into(),
            ReferenceKind::Rational => (&core_exact::rational::probability(case)?).into(),
            ReferenceKind::Enclosure => core_exact::enclose(case, self.bits)?.into(),
        };
        Ok(if self.is_capped { truth.or_nearly_one() } else { truth })
    }
}
