//! What is added to a tally: the verdict on one claim, and the starts that it is counted for.

use knight_board::Square;

use crate::digest;
use crate::reference::Truth;
use crate::verdict::{Magnitude, Measurement, Verdict};

/// All that a tally needs to know of one claim.
#[derive(Clone, Debug)]
pub struct TallyEntry<'a> {
    pub(super) given_truth: &'a Truth,
    /// A tighter truth, if the given one did not settle the claim.
    pub(super) refined_truth: Option<Box<Truth>>,
    /// `None` for a case that the program was never asked.
    pub measurement: Option<Measurement>,
    /// The proven bound on the relative error.
    pub(super) bound: f64,
    /// The fingerprints of the truth and of the claim, if the judge needs them.
    pub(super) digests: Option<[u64; 2]>,
}

impl TallyEntry<'_> {
    /// The truth that settled the claim.
    pub fn truth(&self) -> &Truth {
        self.refined_truth.as_deref().unwrap_or(self.given_truth)
    }

    /// Whether the claim has a finite error in ULPs.
    pub(super) fn is_measured(&self) -> bool {
        self.measurement.is_some_and(|measurement| measurement.ulps != Magnitude::INFINITE)
    }

    /// The error in ULPs, which is positive for a result that is too high. It is `None` where there
    /// is no finite error, and ±[`f64::MAX`] where the error is beyond the range of f64.
    pub fn signed_ulps(&self) -> Option<f64> {
        let measurement = self.measurement.filter(|_| self.is_measured())?;
        Some(measurement.ulps.signed(measurement.is_too_high))
    }

    pub fn fails(&self) -> bool {
        self.measurement.is_some_and(|measurement| measurement.verdict == Verdict::Fail)
    }
}

/// Starts on one board that have the same truth and the same claim, and so are counted together.
#[derive(Clone, Copy)]
pub(super) struct Alike {
    pub(super) count: u64,
    /// The wrapping sum of their fingerprints.
    pub(super) digest: u64,
}

impl Alike {
    #[inline]
    pub(super) fn of(starts: impl IntoIterator<Item = Square>) -> Self {
        starts.into_iter().fold(Self { count: 0, digest: 0 }, |sum, start| Self {
            count: sum.count + 1,
            digest: sum.digest.wrapping_add(digest::of_start(start)),
        })
    }
}
