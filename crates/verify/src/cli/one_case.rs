//! `verify BOARD K ROW COL`.

use knight_board::Case;
use knight_machine::Cost;

use super::options::Format;
use super::{Context, args, solve, terminal};
use crate::Error;
use crate::claim::Claim;
use crate::judge::{self, Figures, Rule};
use crate::method::Method;
use crate::reference::Reference;
use crate::report::json;
use crate::report::one_case::{MethodResult, OneCase};
use crate::summary::{Outcome, REFERENCE_DIGITS};
use crate::truth::{Kind, LONGEST_FRACTION, Truth};
use crate::work::Progress;

pub(super) fn run(args: &args::OneCase, context: &Context) -> Result<Outcome, Error> {
    let report = args
        .case
        .case(context.base)
        .and_then(|case| context.work(|progress| examine(case, args, context, progress)));
    if let (Format::Json, Err(error)) = (args.format, &report) {
        terminal::print(&json::one_case_error(&error.to_string()))?;
    }
    let (report, color) = (report?, context.terminal.color);
    terminal::print(&match args.format {
        Format::Json => json::one_case(&report),
        Format::Text if context.terminal.quiet => report.verdict(color),
        Format::Text => report.text(context.base, args.full, color),
    })?;
    Ok(report.outcome())
}

fn examine(
    case: Case,
    args: &args::OneCase,
    context: &Context,
    progress: &Progress,
) -> Result<OneCase, Error> {
    let kind = args.reference.kind().or(args.full.then_some(Kind::Exact));
    let reference = Reference { kind, limits: context.limits };
    let rule = |method: Method| Rule {
        tolerances: args.tolerances.get(),
        evaluation: method.evaluation(),
    };

    let plan = reference.plan(case, 1);
    let floats =
        args.method.iter().fold(Cost::default(), |cost, method| cost.then(method.cost(case)));
    let printing =
        if args.full { core_exact::cost::fraction_text(case.moves()) } else { Cost::default() };
    solve::admit_float(case, floats, args.method == [Method::Fast], context)?;
    let advice = if args.full { "leave out --full" } else { reference.advice() };
    let cost = floats.then(plan.cost).then(printing);
    context.limits.admit("this case and its reference", cost, advice)?;
    args.method.iter().try_for_each(|&method| rule(method).admit(case))?;
    progress.begin(1, cost.seconds());

    let claims = args.method.iter().map(|method| Ok(Claim::computed(case, method.solve(case)?)));
    let claims: Vec<Claim> = claims.collect::<Result<_, Error>>()?;
    let mut truth = plan.truth(case)?;
    let result = |(&method, claim): (&Method, &Claim), truth: &Truth| {
        let (rule, value) = (rule(method), claim.value()?);
        Some(MethodResult {
            method: method.name(),
            value: value.as_scaled().expect("our methods give finite chances"),
            text: claim.text(),
            judgement: judge::judge(&rule, case, value, truth)?,
            errors: Figures::of(Some(value), truth)?,
            bound: rule.bound(case).relative(),
        })
    };
    reference.settle(case, &mut truth, |truth| {
        Some(OneCase {
            case,
            kind: truth.kind,
            decimal: judge::decimal(truth, REFERENCE_DIGITS)?.to_string(),
            nearest: truth.bounds.to_f64()?,
            tolerances: args.tolerances.get().are_given().then(|| rule(Method::Fast).to_string()),
            results: args
                .method
                .iter()
                .zip(&claims)
                .map(|pair| result(pair, truth))
                .collect::<Option<_>>()?,
            fraction: truth.fraction(if args.full { usize::MAX } else { LONGEST_FRACTION }),
        })
    })
}
