//! The library's front door: judges a closure.

use std::fmt;

use knight_board::Case;
use knight_machine::Cost;

use crate::Error;
use crate::claim::Claim;
use crate::court::{CLAIM_BYTES, CLAIM_SECONDS, Court};
use crate::judge::{Amount, Evaluation, Rule, Tolerances};
use crate::range::Range;
use crate::reference::Reference;
use crate::report::text;
use crate::summary::{Outcome, Summary};
use crate::value::{Value, float_text};
use crate::work::Progress;

/// Judges a function on every case of a range.
///
/// With no tolerance, a result passes when the rounding of a sound f64 program can explain it.
/// Tolerances replace that bound, and a result then passes when it meets any one of them.
///
/// ```
/// use knight_verify::Validator;
///
/// let single = |case| f64::from(core_f64::fast::probability(case).unwrap().to_f64() as f32);
/// let validator = Validator::new("1-8", "0-30")?;
/// let report = validator.judge(single)?;
/// assert_eq!((report.passed(), report.cause()), (false, Some("f32")));
/// assert!(validator.rel(1e-7)?.judge(single)?.passed());
/// # Ok::<(), knight_verify::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Validator {
    range: Range,
    tolerances: Tolerances,
    sample: Option<usize>,
}

/// What a [`Validator`] found. It is displayed as the `verify` command prints it.
#[derive(Clone, Debug)]
pub struct Report(Summary);

impl Validator {
    /// Every start on `boards`, such as `"1-25,5x9"`, for each of `moves`, such as `"0-100,500"`.
    /// The default is the classic range, `"1-25"` and `"0-100"`.
    ///
    /// # Errors
    ///
    /// If a list is empty, reversed or unreadable.
    pub fn new(boards: &str, moves: &str) -> Result<Self, Error> {
        let (boards, moves) =
            (boards.parse().map_err(Error::Input)?, moves.parse().map_err(Error::Input)?);
        Ok(Self { range: Range { boards, moves }, ..Self::default() })
    }

    /// Judges at most `count` cases of the range, chosen to expose faults.
    #[must_use]
    pub fn sample(self, count: usize) -> Self {
        Self { sample: Some(count), ..self }
    }

    /// Accepts a relative error up to `limit`, read as the decimal that it prints as.
    ///
    /// # Errors
    ///
    /// Unless `limit` is from 0 up and below 1.
    pub fn rel(mut self, limit: f64) -> Result<Self, Error> {
        self.tolerances.rel =
            Some(Amount::parse_below_one(&float_text(limit)).map_err(Error::Input)?);
        Ok(self)
    }

    /// Accepts an absolute error up to `limit`, read as the decimal that it prints as.
    ///
    /// # Errors
    ///
    /// Unless `limit` is from 0 up and below 1.
    pub fn abs(mut self, limit: f64) -> Result<Self, Error> {
        self.tolerances.abs =
            Some(Amount::parse_below_one(&float_text(limit)).map_err(Error::Input)?);
        Ok(self)
    }

    /// Accepts an error up to `limit` units in the last place.
    ///
    /// # Errors
    ///
    /// Unless `limit` is finite and from 0 up.
    pub fn ulps(mut self, limit: f64) -> Result<Self, Error> {
        self.tolerances.ulps = Some(Amount::parse(&float_text(limit)).map_err(Error::Input)?);
        Ok(self)
    }

    /// Calls `solve` on each case, smallest first, and judges what it returns.
    ///
    /// # Errors
    ///
    /// If there are no cases, or judging them would take over ten minutes or 4 GiB.
    pub fn judge(&self, mut solve: impl FnMut(Case) -> f64) -> Result<Report, Error> {
        const LISTED: usize = 20;
        let rule = Rule { tolerances: self.tolerances.clone(), evaluation: Evaluation::Sound };
        let court = Court {
            rule,
            reference: Reference::default(),
            listed: LISTED,
            has_baseline: false,
            progress: &Progress::default(),
        };
        let count = self.sample.map_or(f64::INFINITY, |count| count as f64).min(self.range.count());
        if count == 0.0 {
            return Err(Error::Input("a sample of 0 has no cases; ask for at least 1".to_owned()));
        }
        let cost = Cost::new(count * CLAIM_SECONDS, count * CLAIM_BYTES);
        court.reference.limits.admit("this range", cost, "take a sample")?;
        let mut cases: Vec<Case> = match self.sample {
            Some(count) => crate::sample::choose(&self.range, count, 0),
            None => self.range.cases().collect(),
        };
        court.admit(&mut cases)?;
        let mut claims: Vec<Claim> = cases
            .into_iter()
            .map(|case| Claim::computed(case, Value::Float(solve(case))))
            .collect();
        let summary = Summary::new(&court, court.hear(&mut claims)?, &|_| None)?;
        Ok(Report(Summary { subject: "the function".to_owned(), ..summary }))
    }

    /// The same for a test.
    ///
    /// # Panics
    ///
    /// With the report, unless every case was judged and passed.
    #[track_caller]
    pub fn assert(&self, solve: impl FnMut(Case) -> f64) {
        match self.judge(solve) {
            Ok(report) => assert!(report.passed(), "{report}"),
            Err(error) => panic!("cannot judge: {error}"),
        }
    }
}

impl Report {
    /// Whether every case passed.
    pub fn passed(&self) -> bool {
        self.0.outcome() == Outcome::Pass
    }

    /// The number of cases.
    pub fn cases(&self) -> u64 {
        self.0.counts.cases()
    }

    /// The number of cases that failed.
    pub fn failed(&self) -> u64 {
        self.0.counts.failed
    }

    /// The smallest case that failed.
    pub fn first_failure(&self) -> Option<Case> {
        self.0.failures.first().map(|failure| failure.case)
    }

    /// What best explains the failures, by its name in the JSON report, such as `"f32"`.
    pub fn cause(&self) -> Option<&'static str> {
        self.0.diagnosis.as_ref().map(|diagnosis| diagnosis.cause().name())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::render(&self.0, false))
    }
}
