//! One claim as a report shows it, with every printed digit certain.

use knight_board::Case;
use knight_diagnosis::{Cause, is_plainly_wrong};
use knight_judge::Error;
use knight_judge::claim::{Fault, Origin};
use knight_judge::counting::Example;
use knight_judge::judge::Judge;
use knight_judge::verdict::{self, Figures, Measurement};

/// Gives the command line that judges one case alone.
pub type Reproduce<'a> = Box<dyn Fn(Case) -> String + 'a>;

/// The digits of a reference value in a report.
pub const REFERENCE_DIGITS: usize = 20;

#[derive(Clone, Debug)]
pub struct Finding {
    pub case: Case,
    /// As written, and not escaped. It is empty for a fault.
    pub claim: String,
    /// The true answer with all its digits and an exponent, as `2.5000000000000000000e-1`.
    pub expected: String,
    /// The true answer in its short form for a reader, as `0.25`.
    pub expected_briefly: String,
    /// Whether the claim is so far off that its error in ULPs means nothing.
    pub is_plainly_wrong: bool,
    /// The errors as they are printed.
    pub errors: Figures,
    /// The errors as numbers.
    pub sizes: Measurement,
    pub origin: Option<Origin>,
    pub fault: Option<Fault>,
    /// Only a listed failure has a cause.
    pub cause: Option<Cause>,
    /// A command line that judges this case alone.
    pub reproduce: Option<String>,
}

impl Finding {
    pub(super) fn new(
        judge: &Judge<'_>,
        example: &Example,
        reproduce: Option<&Reproduce<'_>>,
    ) -> Result<Self, Error> {
        let claim = &example.claim;
        let figures = |truth: &_| {
            Some((
                verdict::decimal(truth, REFERENCE_DIGITS)?,
                Figures::of(claim.value(), truth, judge.rule.precision)?,
            ))
        };
        let (expected, errors) =
            judge.reference.refine_until(claim.case, &mut example.truth.clone(), figures)?;
        Ok(Self {
            case: claim.case,
            claim: claim.text(),
            expected: expected.to_string(),
            expected_briefly: format!("{:#}", expected.trimmed()),
            is_plainly_wrong: is_plainly_wrong(example),
            errors,
            sizes: judge
                .measure(claim, &example.truth)?
                .measurement
                .unwrap_or(Measurement::HOPELESS),
            origin: claim.origin.clone(),
            fault: claim.fault().cloned(),
            cause: None,
            reproduce: reproduce.map(|reproduce| reproduce(claim.case)),
        })
    }
}
