//! Estimates the errors of a whole range from those of a weighted sample.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use knight_board::{Board, Case};
use knight_judge::Error;
use knight_judge::cases::Coverage;
use knight_judge::cases::whole_boards::question;
use knight_judge::claim::{Claim, Precision};
use knight_judge::counting::{Observer, Point, TallyEntry};
use knight_judge::judge::Judge;
use knight_judge::reference::Truth;
use knight_judge::verdict::Magnitude;

use super::average::Average;

/// The width of the interval in standard deviations. For a normal variable, 2.58 would hold 99 times
/// in 100. Squared errors have a long tail, so we take the width that would hold 999 times in 1,000.
const DEVIATIONS: f64 = 3.29;
/// With fewer draws that need rounding, the interval misses more than once in 100.
const FEWEST_DRAWS: f64 = 50.0;

/// Collects the finite error of each case of a sample, while the cases are judged.
pub struct SampleErrors<'a> {
    coverage: &'a Coverage,
    found: Mutex<Vec<CaseError>>,
}

/// The finite errors of a sample, in the order of their cases.
pub struct Estimate(Vec<CaseError>);

#[derive(Clone, Copy)]
struct CaseError {
    case: Case,
    error: Average,
    /// False for a right result whose answer any program gets right. Such a case tells nothing about
    /// how large the errors of the other cases are.
    is_informative: bool,
}

impl<'a> SampleErrors<'a> {
    /// `None` unless the cases are a weighted sample.
    pub fn new(coverage: &'a Coverage) -> Option<Self> {
        (!coverage.weights.is_empty()).then(|| Self { coverage, found: Mutex::default() })
    }

    pub fn finish(self) -> Estimate {
        let mut found = self.found.into_inner().unwrap_or_else(PoisonError::into_inner);
        found.sort_unstable_by_key(|one| one.case);
        Estimate(found)
    }
}

impl Observer for SampleErrors<'_> {
    fn observe(&self, judge: &Judge<'_>, claim: &Claim, entry: &TallyEntry) -> Result<(), Error> {
        if let Some((measured, mean)) = entry.measurement.zip(entry.signed_ulps()) {
            let case = claim.case;
            let error = Average { weight: self.coverage.weight(case), rms: measured.ulps, mean };
            let is_informative =
                !measured.correctly_rounded || needs_rounding(entry.truth(), judge.rule.precision);
            let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
            found.push(CaseError { case, error, is_informative });
        }
        Ok(())
    }
}

/// Whether the answer has more bits than the float type, and does not simply round to 1.
fn needs_rounding(truth: &Truth, precision: Precision) -> bool {
    let mantissa = truth.bounds.lower().mantissa();
    let bits = mantissa.bits() - mantissa.trailing_zeros().unwrap_or(0);
    bits > precision.bits().into() && precision.nearest(&truth.bounds) != Some(1.0)
}

impl Estimate {
    pub(crate) fn all(&self) -> Option<Average> {
        pooled(&self.0)
    }

    /// The figures for the k of `point`.
    pub(crate) fn at(&self, point: &Point) -> Option<Average> {
        let after = |moves: u64| self.0.partition_point(|one| one.case.moves() < moves);
        pooled(&self.0[after(point.moves[0])..after(point.moves[1] + 1)])
    }

    /// The figures of each board, from those of its cases that are `counted`.
    pub(super) fn by_board(&self, counted: impl Fn(&Case) -> bool) -> BTreeMap<Board, Average> {
        let mut errors: Vec<_> = self.0.iter().filter(|one| counted(&one.case)).copied().collect();
        errors.sort_by_key(|one| one.case.board());
        let boards = errors.chunk_by(|one, other| one.case.board() == other.case.board());
        boards.filter_map(|errors| Some((errors[0].case.board(), pooled(errors)?))).collect()
    }

    /// How far the RMS of the whole range may be from that of the sample, 99 times in 100. It is
    /// `None` if too few cases were drawn to promise that. `docs/internals/sampling.md` derives the formula.
    pub(crate) fn uncertainty(&self) -> Option<Magnitude> {
        let (all, half) = (self.all().filter(|_| self.has_enough_draws())?, Magnitude::new(0.5, 0));
        // An error may be past the range of f64, so each is squared as a multiple of this unit.
        let unit = all.rms.max(half);
        let square = |ulps: Magnitude| ulps.over(unit).powi(2);
        let (mean, mut variance, mut heaviest) = (square(all.rms), 0.0, 0f64);
        for draw in self.draws() {
            let share = draw[0].error.weight / all.weight;
            let excess: f64 = draw.iter().map(|one| square(one.error.rms) - mean).sum();
            (variance, heaviest) = (variance + (share * excess).powi(2), heaviest.max(share));
        }
        // We imagine one more draw that is off by half a ULP, in case the sample has no error at all.
        let unseen = heaviest * square(half);
        let reach = DEVIATIONS.powi(2) * (variance + unseen.powi(2)) / (mean + unseen);
        let most = mean + reach / 2.0 + (reach * mean + reach.powi(2) / 4.0).sqrt();
        Some(unit.times(most.sqrt() - mean.sqrt()))
    }

    /// The cases that were left to chance, grouped by draw. A whole board is one draw.
    fn draws(&self) -> impl Iterator<Item = &[CaseError]> + Clone {
        let boards = self.0.chunk_by(|one, other| question(one.case) == question(other.case));
        let draws = boards.flat_map(|board| {
            let is_whole = board.len() as u128 == board[0].case.board().area();
            board.chunk_by(move |one, other| is_whole && one.error.weight == other.error.weight)
        });
        draws.filter(|draw| draw[0].error.weight > 1.0)
    }

    /// Draws of unequal weights w tell as much as (Σw)² / Σw² draws of equal weight (Kish, 1965).
    fn has_enough_draws(&self) -> bool {
        let weights = self.draws().map(|draw| {
            draw.iter().filter(|one| one.is_informative).map(|one| one.error.weight).sum::<f64>()
        });
        weights.clone().sum::<f64>().powi(2) > FEWEST_DRAWS * weights.map(|w| w * w).sum::<f64>()
    }
}

fn pooled(errors: &[CaseError]) -> Option<Average> {
    Average::pooled(errors.iter().map(|one| one.error))
}
