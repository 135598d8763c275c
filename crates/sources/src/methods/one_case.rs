//! Our methods on one case, beside its truth.

use core_f64::Scaled;
use knight_board::Case;
use knight_judge::Error;
use knight_judge::claim::Claim;
use knight_judge::reference::{LONGEST_FRACTION, Reference, ReferenceKind, Truth};
use knight_judge::report::Outcome;
use knight_judge::summary::REFERENCE_DIGITS;
use knight_judge::verdict::{self, Figures, Measurement, Rule, Tolerances, Verdict};
use knight_machine::Cost;

use super::method::Method;
use super::solve::Solver;

pub struct OneCase {
    pub case: Case,
    pub kind: ReferenceKind,
    pub fraction: Option<String>,
    pub decimal: String,
    pub nearest: f64,
    /// The tolerances in words, if any are given.
    pub tolerances: Option<String>,
    pub results: Vec<MethodResult>,
}

pub struct MethodResult {
    pub method: &'static str,
    pub value: Scaled,
    /// The result as its method gives it: an f64, or a number with its true exponent.
    pub text: String,
    pub measurement: Measurement,
    pub errors: Figures,
    pub bound: f64,
}

impl MethodResult {
    pub fn outcome(&self) -> Outcome {
        if self.measurement.verdict == Verdict::Fail { Outcome::Fail } else { Outcome::Pass }
    }

    pub fn underflows(&self) -> bool {
        self.measurement.verdict == Verdict::Underflow
    }
}

impl OneCase {
    pub fn outcome(&self) -> Outcome {
        if self.results.iter().all(|result| result.outcome() == Outcome::Pass) {
            Outcome::Pass
        } else {
            Outcome::Fail
        }
    }

    /// Judges each of `methods`. If `full`, the fraction is found however long it is.
    pub fn new(
        solver: Solver<'_>,
        case: Case,
        methods: &[Method],
        kind: Option<ReferenceKind>,
        tolerances: &Tolerances,
        full: bool,
    ) -> Result<Self, Error> {
        let reference = Reference {
            kind: kind.or(full.then_some(ReferenceKind::Exact)),
            limits: solver.limits,
        };
        let rule = |method: Method| Rule {
            tolerances: tolerances.clone(),
            bound_kind: method.bound_kind(),
            ..Rule::default()
        };

        let plan = reference.plan(case, 1);
        let floats =
            methods.iter().fold(Cost::default(), |cost, method| cost.then(method.cost(case)));
        let printing =
            if full { core_exact::cost::fraction_text(case.moves()) } else { Cost::default() };
        solver.begin_float(case, floats, methods == [Method::Fast])?;
        let advice = if full { "leave out --full" } else { reference.advice() };
        solver.begin(
            "this case and its reference",
            floats.then(plan.cost).then(printing),
            advice,
        )?;
        methods.iter().try_for_each(|&method| rule(method).admit(case))?;

        let claims = methods.iter().map(|method| Ok(Claim::computed(case, method.solve(case)?)));
        let claims: Vec<Claim> = claims.collect::<Result<_, Error>>()?;
        let mut truth = plan.truth(case)?;
        let result = |(&method, claim): (&Method, &Claim), truth: &Truth| {
            let (rule, value) = (rule(method), claim.value()?);
            Some(MethodResult {
                method: method.name(),
                value: value.as_scaled().expect("our methods give finite chances"),
                text: claim.text(),
                measurement: verdict::judge(&rule, case, value, truth)?,
                errors: Figures::of(Some(value), truth, rule.precision)?,
                bound: rule.relative_bound(case),
            })
        };
        reference.refine_until(case, &mut truth, |truth| {
            Some(OneCase {
                case,
                kind: truth.kind,
                decimal: verdict::decimal(truth, REFERENCE_DIGITS)?.to_string(),
                nearest: truth.bounds.to_f64()?,
                tolerances: tolerances.are_given().then(|| rule(Method::Fast).to_string()),
                results: methods
                    .iter()
                    .zip(&claims)
                    .map(|pair| result(pair, truth))
                    .collect::<Option<_>>()?,
                fraction: truth.fraction(if full { usize::MAX } else { LONGEST_FRACTION }),
            })
        })
    }
}
