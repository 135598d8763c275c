//! Judges a Rust function.

use knight_board::Case;
use knight_judge::Error;
use knight_judge::cases::{Range, Selection};
use knight_judge::claim::{Claim, Number, float_text};
use knight_judge::limits::Limits;
use knight_judge::parallel::Progress;
use knight_judge::pipeline::{Judged, Pipeline, choose_cases};
use knight_judge::reference::Reference;
use knight_judge::report::Subject;
use knight_judge::verdict::{Amount, Rule, Tolerances};
use knight_judge::wording::Interface;

use crate::report::Report;

/// The failures that a report lists.
const LISTED: usize = 20;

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
        let interface = Interface::Library;
        let rule = Rule { tolerances: self.tolerances.clone(), interface, ..Rule::default() };
        let pipeline = Pipeline {
            subject: Subject { name: "the function".to_owned(), rule, ..Subject::default() },
            reference: Reference { kind: None, limits: Limits { interface, ..Limits::default() } },
            listed: LISTED,
            baseline: None,
            saves_baseline: false,
        };
        let sample = self.sample.map(|count| (count, 0));
        let selection = Selection { range: self.range.clone(), sample, min_answer: None };
        let (report, _) = pipeline.run(&Progress::default(), |judge| {
            let (mut cases, coverage) = choose_cases(judge, selection, false)?;
            judge.check_cost(&mut cases)?;
            let claim = |case| Claim::computed(case, Number::Float(solve(case)));
            let mut claims: Vec<Claim> = cases.into_iter().map(claim).collect();
            Ok(Judged { tally: judge.judge_all(&mut claims)?, coverage, ..Judged::default() })
        })?;
        Ok(Report(report))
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
