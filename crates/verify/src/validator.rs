//! Judges a Rust function.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use knight_accuracy::baseline::Slack;
use knight_board::Case;
use knight_judge::Error;
use knight_judge::case_list::{CaseList, Request};
use knight_judge::cases::{Indexing, Range, Sample, Selection, Size};
use knight_judge::claim::{Claim, Number, Precision, float_text};
use knight_judge::verdict::{Amount, Tolerances};
use knight_judge::wording::Interface;
use knight_machine::in_default_mode;

use crate::compared::Comparison;
use crate::functions::FunctionAnswers;
use crate::report::Report;
use crate::run::Run;
use crate::settings::Settings;

type Solve<'a> = &'a dyn Fn(Case) -> f64;

#[derive(Clone, Debug, Default)]
enum BaselineUse {
    #[default]
    None,
    Gate(PathBuf),
    Save(PathBuf),
}

/// Judges a function on every case of a range.
///
/// With no tolerance, a result passes when the rounding of a sound f64 program can explain it.
/// Tolerances replace that bound, and a result then passes when it meets any one of them.
///
/// The function runs in the floating-point mode of the calling thread. It is judged in the default
/// mode, so flush-to-zero or another rounding direction can change its results but no verdict on them.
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
    baseline: BaselineUse,
    slack: Option<Slack>,
    strict: bool,
}

impl Validator {
    /// Every start on `boards`, such as `"1-25,5x9"`, for each of `moves`, such as `"0-100,500"`.
    /// The default is the classic range, `"1-25"` and `"0-100"`.
    ///
    /// # Errors
    ///
    /// If a list is empty, reversed or unreadable.
    pub fn new(boards: &str, moves: &str) -> Result<Self, Error> {
        let (boards, moves) = in_default_mode(|| (boards.parse(), moves.parse()));
        let (boards, moves) = (boards.map_err(Error::Input)?, moves.map_err(Error::Input)?);
        Ok(Self { range: Range { boards, moves }, ..Self::default() })
    }

    /// Judges at most `count` cases of the range, spread over its boards and moves. They are those
    /// of `verify run --sample`, and their RMS error estimates that of the range.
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
        self.tolerances.rel = Some(amount(limit, Amount::parse_below_one)?);
        Ok(self)
    }

    /// Accepts an absolute error up to `limit`, read as the decimal that it prints as.
    ///
    /// # Errors
    ///
    /// Unless `limit` is from 0 up and below 1.
    pub fn abs(mut self, limit: f64) -> Result<Self, Error> {
        self.tolerances.abs = Some(amount(limit, Amount::parse_below_one)?);
        Ok(self)
    }

    /// Accepts an error up to `limit` units in the last place.
    ///
    /// # Errors
    ///
    /// Unless `limit` is finite and from 0 up.
    pub fn ulps(mut self, limit: f64) -> Result<Self, Error> {
        self.tolerances.ulps = Some(amount(limit, Amount::parse)?);
        Ok(self)
    }

    /// Also fails a run whose errors have grown over the baseline in the file `path`, by more than
    /// another order of the moves explains. Of this and [`save_baseline`](Self::save_baseline), the
    /// later call counts.
    #[must_use]
    pub fn baseline(self, path: impl Into<PathBuf>) -> Self {
        Self { baseline: BaselineUse::Gate(path.into()), ..self }
    }

    /// Lets errors grow up to `factor` times over the [`baseline`](Self::baseline).
    ///
    /// # Errors
    ///
    /// Unless `factor` is finite and from 1 up.
    pub fn slack(self, factor: f64) -> Result<Self, Error> {
        let slack = in_default_mode(|| Slack::new(factor)).map_err(Error::Input)?;
        Ok(Self { slack: Some(slack), ..self })
    }

    /// Fails a run in which any board is worse than in the [`baseline`](Self::baseline), even by one bit.
    #[must_use]
    pub fn strict(self) -> Self {
        Self { strict: true, ..self }
    }

    /// Records the run in the file `path`, instead of holding it to a baseline. Only a run that
    /// passes is recorded, and it replaces no file but a baseline that covers no more.
    #[must_use]
    pub fn save_baseline(self, path: impl Into<PathBuf>) -> Self {
        Self { baseline: BaselineUse::Save(path.into()), ..self }
    }

    /// Calls `solve` on each case, smallest first, and judges what it returns.
    ///
    /// It then calls it on up to 42 of them again, in a mixed order that shows a stale cache. A wrong
    /// second answer fails its case, and a few more calls then look for the reason.
    ///
    /// # Errors
    ///
    /// If there are no cases, or judging them would take over ten minutes or 4 GiB. If the baseline
    /// cannot be read or written, or is about other cases. If there is slack and no baseline.
    ///
    /// # Panics
    ///
    /// If `solve` does. The message then names the case.
    pub fn judge(&self, solve: impl FnMut(Case) -> f64) -> Result<Report, Error> {
        self.judge_as(Precision::F64, solve)
    }

    /// Like [`judge`](Self::judge), for a function that works in single precision. The rounding
    /// bound and the ULPs are those of f32.
    ///
    /// # Errors
    ///
    /// As for [`judge`](Self::judge).
    pub fn judge_f32(&self, mut solve: impl FnMut(Case) -> f32) -> Result<Report, Error> {
        self.judge_as(Precision::F32, |case| {
            // Widening would flush a subnormal result in some modes.
            let single = solve(case);
            in_default_mode(|| single.into())
        })
    }

    /// Like [`judge`](Self::judge), for a test. A note that qualifies a pass, or that tells of a
    /// replaced baseline, goes to standard error.
    ///
    /// # Panics
    ///
    /// With the report, unless it [`passed`](Report::passed).
    #[track_caller]
    pub fn assert(&self, solve: impl FnMut(Case) -> f64) {
        expect_pass(self.judge(solve));
    }

    /// Like [`judge_f32`](Self::judge_f32), for a test.
    ///
    /// # Panics
    ///
    /// With the report, unless it [`passed`](Report::passed).
    #[track_caller]
    pub fn assert_f32(&self, solve: impl FnMut(Case) -> f32) {
        expect_pass(self.judge_f32(solve));
    }

    /// Judges each of the named `functions` on the same cases, and ranks them by their RMS error.
    ///
    /// # Errors
    ///
    /// As for [`judge`](Self::judge). If there is no function, two have the same name, or a baseline
    /// is set.
    ///
    /// # Panics
    ///
    /// If a function does. The message then names the case.
    pub fn compare(&self, functions: &[(&str, Solve<'_>)]) -> Result<Comparison, Error> {
        if !matches!(self.baseline, BaselineUse::None) {
            return Err(Error::Input("a comparison takes no baseline; leave it out".to_owned()));
        }
        let mut names = BTreeSet::new();
        if let Some((name, _)) = functions.iter().find(|(name, _)| !names.insert(name)) {
            return Err(Error::Input(format!("two functions are named {name:?}; rename one")));
        }
        let (run, list) = self.start(Precision::F64)?;
        let answers = functions.iter().map(|&(name, solve)| ask(&run, &list, name, solve));
        let answers = answers.collect::<Result<_, Error>>()?;
        in_default_mode(|| run.compare(&list, answers, None))
    }

    fn judge_as(
        &self,
        precision: Precision,
        solve: impl FnMut(Case) -> f64,
    ) -> Result<Report, Error> {
        let (run, list) = self.start(precision)?;
        let answers = ask(&run, &list, "", solve)?;
        in_default_mode(|| run.finish(run.judge_answers(&list, answers, None)?))
    }

    fn start(&self, precision: Precision) -> Result<(Run, Arc<CaseList>), Error> {
        in_default_mode(|| {
            let run = Run::new(self.settings(precision))?;
            run.cases(self.request()).map(|list| (run, list))
        })
    }

    fn request(&self) -> Request {
        let sample = self.sample.map(|count| Sample { size: Size::Count(count), seed: 0 });
        let selection = Selection { range: self.range.clone(), sample, min_answer: None };
        Request { selection, ..Request::default() }
    }

    fn settings(&self, precision: Precision) -> Settings {
        let mut settings = Settings::new(Interface::Library);
        settings.subject.rule.tolerances = self.tolerances.clone();
        settings.subject.rule.precision = precision;
        if !matches!(self.baseline, BaselineUse::Save(_)) {
            (settings.slack, settings.strict) = (self.slack, self.strict);
        }
        match &self.baseline {
            BaselineUse::None => {}
            BaselineUse::Gate(path) => settings.baseline = Some(path.clone()),
            BaselineUse::Save(path) => settings.save_baseline = Some(path.clone()),
        }
        settings
    }
}

/// `limit` as the decimal that it prints as.
fn amount(limit: f64, parse: fn(&str) -> Result<Amount, String>) -> Result<Amount, Error> {
    in_default_mode(|| parse(&float_text(limit))).map_err(Error::Input)
}

/// Calls `solve`, in the caller's floating-point mode, on each case that the run wants answered.
fn ask(
    run: &Run,
    list: &CaseList,
    name: &str,
    mut solve: impl FnMut(Case) -> f64,
) -> Result<FunctionAnswers, Error> {
    let mut answers = in_default_mode(|| FunctionAnswers::new(name.to_owned(), list, false));
    while !answers.wanted.is_empty() {
        let claim = |&case| Claim::computed(case, Number::Float(call(&mut solve, case)));
        let start = Instant::now();
        let claims = answers.wanted.iter().map(claim).collect();
        answers = in_default_mode(|| run.take(list, answers, claims, start.elapsed()))?;
    }
    Ok(answers)
}

/// Calls `solve`, and adds the case to the message of its panic.
fn call(solve: &mut impl FnMut(Case) -> f64, case: Case) -> f64 {
    panic::catch_unwind(AssertUnwindSafe(|| solve(case))).unwrap_or_else(|payload| {
        let place = format!("the function panicked on {}", Indexing::Zero.describe(case));
        let message = payload.downcast_ref::<String>().map(String::as_str);
        match message.or(payload.downcast_ref::<&str>().copied()) {
            Some(message) => panic!("{place}: {message}"),
            // The caller may be waiting to catch a payload of its own type.
            None => eprintln!("{place}"),
        }
        panic::resume_unwind(payload)
    })
}

#[track_caller]
fn expect_pass(judged: Result<Report, Error>) {
    match judged {
        Ok(report) => {
            assert!(report.passed(), "{report}");
            // A test harness hides what `eprintln!` prints in a test that passes.
            report
                .notes()
                .iter()
                .for_each(|note| _ = writeln!(io::stderr(), "knight-verify: {note}"));
        }
        Err(error) => panic!("cannot judge: {error}"),
    }
}
