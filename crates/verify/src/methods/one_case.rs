//! Our methods, or one value of the user's, on one case beside its truth.

use knight_accuracy::summary::REFERENCE_DIGITS;
use knight_board::Case;
use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::claim::{Answer, Claim, Number};
use knight_judge::judge::Judge;
use knight_judge::reference::{LONGEST_FRACTION, Reference, ReferenceKind, Truth};
use knight_judge::verdict::{self, BoundKind, Rule, Tolerances};
use knight_machine::Cost;
use knight_report::Subject;
use knight_report::one_case::{MethodResult, OneCase};

use super::method::Method;
use super::solve::Solver;
use crate::run::run;
use crate::settings::Settings;
use crate::source::{Source, Tallied};

/// Whose results are judged.
#[derive(Clone, Copy)]
pub(crate) enum Claimant<'a> {
    Methods(&'a [Method]),
    /// A number as the user wrote it.
    Given(&'a str),
}

/// If `full`, the fraction is found however long it is.
pub(crate) fn one_case(
    solver: Solver<'_>,
    case: Case,
    claimant: Claimant<'_>,
    kind: Option<ReferenceKind>,
    tolerances: &Tolerances,
    full: bool,
) -> Result<OneCase, Error> {
    let reference =
        Reference { kind: kind.or(full.then_some(ReferenceKind::Exact)), limits: solver.limits };
    let rule = |method: Option<Method>| Rule {
        tolerances: tolerances.clone(),
        bound_kind: method.map_or(BoundKind::Sound, Method::bound_kind),
        ..Rule::default()
    };

    let (methods, mut claims) = match claimant {
        Claimant::Methods(methods) => (methods, Vec::new()),
        Claimant::Given(text) => {
            let value = Number::parse(text)
                .map_err(|error| Error::Input(format!("VALUE: {text:?} {error}")))?;
            rule(None).admit_claim(case, &value)?;
            let answer = Answer::Number { value, text: Some(text.trim().into()) };
            (&[][..], vec![(None, Claim { case, answer, origin: None })])
        }
    };
    let plan = reference.plan(case, 1);
    let floats = methods.iter().fold(Cost::default(), |cost, method| cost.then(method.cost(case)));
    let printing = if full && core_exact::is_sure_to_survive(case).is_none() {
        core_exact::cost::fraction_text(case.moves())
    } else {
        Cost::default()
    };
    solver.begin_float(case, floats, methods == [Method::Fast])?;
    let advice = if full { "leave out --full" } else { reference.advice() };
    solver.begin("this case and its reference", floats.then(plan.cost).then(printing), advice)?;
    methods.iter().try_for_each(|&method| rule(Some(method)).admit(case))?;
    for &method in methods {
        claims.push((Some(method), Claim::computed(case, method.solve(case)?)));
    }

    let mut truth = plan.truth(case)?;
    let (decimal, nearest) = reference.refine_until(case, &mut truth, |truth| {
        Some((verdict::decimal(truth, REFERENCE_DIGITS)?.to_string(), truth.bounds.to_f64()?))
    })?;
    let judge = |(method, claim): (Option<Method>, Claim)| {
        let subject =
            Subject { rule: rule(method), indexing: solver.indexing, ..Subject::default() };
        let bound = subject.rule.relative_bound(case);
        let settings = Settings { subject, reference, ..Settings::default() };
        let report = run(settings, &mut OneClaim(&claim, &truth), solver.progress)?.report;
        let value = claim.value().expect("each claim is a number").clone();
        Ok(MethodResult { method: method.map(Method::name), value, bound, report })
    };
    Ok(OneCase {
        case,
        kind: truth.kind,
        fraction: truth.fraction(if full { usize::MAX } else { LONGEST_FRACTION }),
        decimal,
        nearest,
        is_nearly_one: truth.is_nearly_one(),
        results: claims.into_iter().map(judge).collect::<Result<_, Error>>()?,
    })
}

/// A claim whose truth is at hand.
struct OneClaim<'a>(&'a Claim, &'a Truth);

impl Source for OneClaim<'_> {
    fn answer(&mut self, _: &CaseList, judge: &Judge<'_>) -> Result<Tallied, Error> {
        Ok(Tallied { tally: judge.judge_one(self.0, self.1.clone())?, ..Tallied::default() })
    }
}
