//! Estimates the errors of a whole range from those of a weighted sample.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use knight_board::{Board, Case};

use super::average::Average;
use crate::Error;
use crate::baseline::Coverage;
use crate::cases::whole_boards::question;
use crate::claim::Claim;
use crate::counting::{Observer, Point, TallyEntry};
use crate::judge::Judge;
use crate::verdict::Magnitude;

/// A normal variable is within this many standard deviations of its mean 99 times in 100.
const DEVIATIONS: f64 = 2.576;

/// Keeps the finite error of each case of a sample.
pub(crate) struct SampleErrors<'a> {
    coverage: &'a Coverage,
    found: Mutex<Vec<(Case, Average)>>,
}

/// The finite errors of a sample, in the order of their cases.
pub(crate) struct Estimate(pub(crate) Vec<(Case, Average)>);

impl<'a> SampleErrors<'a> {
    pub(crate) fn new(coverage: &'a Coverage) -> Option<Self> {
        (!coverage.weights.is_empty()).then(|| Self { coverage, found: Mutex::default() })
    }

    pub(crate) fn finish(self) -> Estimate {
        let mut found = self.found.into_inner().unwrap_or_else(PoisonError::into_inner);
        found.sort_unstable_by_key(|(case, _)| *case);
        Estimate(found)
    }
}

impl Observer for SampleErrors<'_> {
    fn observe(&self, _: &Judge<'_>, claim: &Claim, entry: &TallyEntry) -> Result<(), Error> {
        if let Some(error) = entry.measurement.filter(|it| it.ulps != Magnitude::INFINITE) {
            let (weight, mean) =
                (self.coverage.weight(claim.case), error.ulps.signed(error.is_too_high));
            let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
            found.push((claim.case, Average { weight, rms: error.ulps, mean }));
        }
        Ok(())
    }
}

impl Estimate {
    pub(crate) fn all(&self) -> Option<Average> {
        pooled(&self.0)
    }

    /// The figures for the k of `point`.
    pub(crate) fn at(&self, point: &Point) -> Option<Average> {
        let after = |moves: u64| self.0.partition_point(|(case, _)| case.moves() < moves);
        pooled(&self.0[after(point.moves[0])..after(point.moves[1] + 1)])
    }

    /// The figures of each board, from those of its cases that are `counted`.
    pub(super) fn by_board(&self, counted: impl Fn(&Case) -> bool) -> BTreeMap<Board, Average> {
        let mut errors: Vec<_> = self.0.iter().filter(|(case, _)| counted(case)).copied().collect();
        errors.sort_by_key(|(case, _)| case.board());
        let boards = errors.chunk_by(|one, other| one.0.board() == other.0.board());
        boards.filter_map(|errors| Some((errors[0].0.board(), pooled(errors)?))).collect()
    }

    /// How far the RMS of the whole range may be from that of the sample, 99 times in 100. It is
    /// `None` if no case was drawn.
    ///
    /// The weighted mean S of the squared errors has a variance V, which the sample estimates. A
    /// sample that misses the larger errors has too small an S and too small a V. So V is taken to
    /// grow in step with the true mean M, as it does for a count of rare events, and the interval holds
    /// every M with (M − S)² ≤ z² (V/S) M. This is Wilson's score interval. Its ends have the
    /// product S², and the upper one is the further off. One more drawn error of half a ULP gives
    /// V/S a size where no error was seen.
    pub(crate) fn uncertainty(&self) -> Option<Magnitude> {
        let heaviest =
            self.0.iter().map(|(_, one)| one.weight).reduce(f64::max).filter(|&it| it > 1.0)?;
        let (all, half) = (self.all()?, Magnitude::new(0.5, 0));
        let unit = all.rms.max(half);
        let square = |ulps: Magnitude| ulps.over(unit).powi(2);
        let (mean, mut variance) = (square(all.rms), 0.0);
        for layer in self.0.chunk_by(|one, other| question(one.0) == question(other.0)) {
            // A whole board is one draw.
            let is_whole = layer.len() as u128 == layer[0].0.board().area();
            for drawn in layer.chunk_by(|one, other| is_whole && one.1.weight == other.1.weight) {
                let (weight, excess) = (
                    drawn[0].1.weight,
                    drawn.iter().map(|it| square(it.1.rms) - mean).sum::<f64>(),
                );
                variance += weight * (weight - 1.0) * (excess / all.weight).powi(2);
            }
        }
        let unseen = heaviest / all.weight * square(half);
        let reach = DEVIATIONS.powi(2) * (variance + unseen.powi(2)) / (mean + unseen);
        let most = mean + reach / 2.0 + (reach * mean + reach.powi(2) / 4.0).sqrt();
        Some(unit.times(most.sqrt() - mean.sqrt()))
    }
}

fn pooled(errors: &[(Case, Average)]) -> Option<Average> {
    Average::pooled(errors.iter().map(|(_, one)| *one))
}
