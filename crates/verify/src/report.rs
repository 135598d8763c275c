//! What the library tells of a run.

use std::fmt;
use std::ops::RangeInclusive;

use knight_accuracy::summary;
use knight_board::Case;
use knight_judge::cases::Indexing;
use knight_judge::counting::Point;
use knight_judge::verdict::Magnitude;
use knight_machine::in_default_mode;
use knight_report::{Outcome, RunReport, escape, phrases, text};
use knight_report::{chart, json, markdown};

/// What a [`Validator`](crate::Validator) found. It is displayed as the `verify` command prints it.
#[derive(Clone, Debug)]
pub struct Report(pub(crate) RunReport);

impl Report {
    /// Whether every case passed, and the results are no worse than the baseline if there is one.
    pub fn passed(&self) -> bool {
        self.0.outcome() == Outcome::Pass
    }

    /// The number of cases.
    pub fn cases(&self) -> u64 {
        self.0.summary.counts.cases()
    }

    /// The number of cases that failed.
    pub fn failed(&self) -> u64 {
        self.0.summary.counts.failed
    }

    /// The smallest case that failed.
    pub fn first_failure(&self) -> Option<Case> {
        self.0.summary.failures.first().map(|failure| failure.case)
    }

    /// The failures, smallest first. Only the first 20 are kept; [`failed`](Self::failed) counts all.
    pub fn failures(&self) -> impl Iterator<Item = Finding> {
        self.0.summary.failures.iter().cloned().map(Finding)
    }

    /// The result with the largest error in ULPs, whether or not it passed.
    pub fn worst(&self) -> Option<Finding> {
        self.0.summary.worst.clone().map(Finding)
    }

    /// The root mean square of the errors in ULPs. It is `None` if no error is finite. For a sample,
    /// it estimates that of the whole range.
    pub fn rms_ulps(&self) -> Option<f64> {
        self.0.summary.average.map(|average| average.rms.to_f64())
    }

    /// For a sample, how far the RMS of the whole range may be from [`rms_ulps`](Self::rms_ulps), 99
    /// times in 100.
    pub fn rms_uncertainty_ulps(&self) -> Option<f64> {
        self.0.summary.uncertainty.map(Magnitude::to_f64)
    }

    /// The mean of the signed errors in ULPs. It is positive if the results tend to be too high.
    pub fn mean_ulps(&self) -> Option<f64> {
        self.0.summary.average.map(|average| average.mean)
    }

    /// The number of cases that [`rms_ulps`](Self::rms_ulps) leaves out because their error is not
    /// finite: a NaN, an infinity, or a result other than 0 where the answer is 0.
    pub fn rms_left_out(&self) -> u64 {
        self.0.summary.counts.unmeasured
    }

    /// The errors for each number of moves, the fewest moves first.
    pub fn by_moves(&self) -> impl Iterator<Item = ErrorsByMoves> {
        let points = self.0.summary.curve.iter().zip(&self.0.summary.by_moves);
        points.map(|(&point, &average)| ErrorsByMoves(point, average))
    }

    /// What best explains the failures, by its name in the JSON report, such as `"f32"`.
    pub fn cause(&self) -> Option<&'static str> {
        self.0.summary.diagnosis.as_ref().map(|diagnosis| diagnosis.cause().name())
    }

    /// What even `verify --quiet` tells beside a pass, one line each.
    #[doc(hidden)]
    pub fn notes(&self) -> Vec<String> {
        in_default_mode(|| phrases::qualifications(&self.0))
            .iter()
            .map(|note| escape::line(note))
            .collect()
    }

    /// The report as `verify --json` writes it.
    pub fn to_json(&self) -> String {
        in_default_mode(|| json::render(&self.0))
    }

    /// The report as `verify --markdown` writes it.
    pub fn to_markdown(&self) -> String {
        in_default_mode(|| markdown::render(&self.0))
    }

    /// The plot of the errors, as `verify --svg` draws it.
    pub fn to_svg(&self) -> String {
        in_default_mode(|| chart::render(&self.0))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&in_default_mode(|| text::render(&self.0, false)))
    }
}

/// The errors of the cases with one number of moves. From 256 moves on, neighbouring numbers share
/// an entry.
#[derive(Clone, Copy, Debug)]
pub struct ErrorsByMoves(Point, Option<summary::Average>);

impl ErrorsByMoves {
    /// The fewest and the most moves among the cases.
    pub fn moves(&self) -> RangeInclusive<u64> {
        self.0.moves[0]..=self.0.moves[1]
    }

    /// The number of cases with a finite error. The other figures are of these cases.
    pub fn cases(&self) -> u64 {
        self.0.errors.finite
    }

    /// The root mean square of the errors in ULPs.
    pub fn rms_ulps(&self) -> Option<f64> {
        self.1.map(|average| average.rms.to_f64())
    }

    /// The mean of the signed errors in ULPs.
    pub fn mean_ulps(&self) -> Option<f64> {
        self.1.map(|average| average.mean)
    }

    /// The largest error in ULPs.
    pub fn worst_ulps(&self) -> Option<f64> {
        self.0.errors.worst().map(Magnitude::to_f64)
    }
}

/// One result and its error. It is displayed with the result and the true answer.
#[derive(Clone, Debug)]
pub struct Finding(summary::Finding);

impl Finding {
    /// The case that it answers.
    pub fn case(&self) -> Case {
        self.0.case
    }

    /// The error in units in the last place. A NaN is infinitely wrong.
    pub fn ulps(&self) -> f64 {
        self.0.sizes.ulps.to_f64()
    }

    /// The relative error.
    pub fn rel(&self) -> f64 {
        self.0.sizes.rel.to_f64()
    }

    /// The absolute error.
    pub fn abs(&self) -> f64 {
        self.0.sizes.abs.to_f64()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let complaint = in_default_mode(|| phrases::complaint(&self.0));
        write!(f, "{}: {complaint}", Indexing::Zero.describe(self.0.case))
    }
}
