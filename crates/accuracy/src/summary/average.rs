//! The RMS and the mean of errors, in which each case counts by its weight.

use knight_judge::counting::ErrorSums;
use knight_judge::verdict::Magnitude;

/// The finite errors of some cases, in ULPs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Average {
    /// The number of cases that the figures stand for. A case of a sample may stand for many.
    pub weight: f64,
    pub rms: Magnitude,
    /// Positive if the results tend to be too high.
    pub mean: f64,
}

impl Average {
    /// Of cases that each count once.
    pub(crate) fn of(sums: &ErrorSums) -> Option<Self> {
        Some(Self { weight: sums.finite as f64, rms: sums.rms()?, mean: sums.mean()? })
    }

    /// The RMS of parts that are each given as a weight and an RMS. It is 0 if there are none.
    pub(crate) fn rms_of(parts: impl Iterator<Item = (f64, Magnitude)> + Clone) -> Magnitude {
        let parts =
            parts.filter(|part| part.0 > 0.0).map(|(weight, rms)| Self { weight, rms, mean: 0.0 });
        Self::pooled(parts).map_or(Magnitude::ZERO, |all| all.rms)
    }

    /// Of all the cases of `parts`, if there are any.
    pub(crate) fn pooled(parts: impl Iterator<Item = Self> + Clone) -> Option<Self> {
        let weight: f64 = parts.clone().map(|part| part.weight).sum();
        // An error may be past the range of f64, so each is taken as a share of the largest.
        let unit = parts.clone().map(|part| part.rms).reduce(Magnitude::max)?;
        let square = |part: Self| part.weight / weight * part.rms.over(unit).powi(2);
        let rms = unit.times(parts.clone().map(square).sum::<f64>().sqrt());
        let mean: f64 = parts.map(|part| part.weight / weight * part.mean).sum();
        Some(Self { weight, rms, mean: mean.clamp(f64::MIN, f64::MAX) })
    }
}
