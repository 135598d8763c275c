//! `verify solve`.

use core_exact::cost;
use knight_board::Case;
use knight_machine::Cost;

use super::args::{self, Form};
use super::{Context, terminal};
use crate::Error;
use crate::claim::Claim;
use crate::method::Method;
use crate::summary::REFERENCE_DIGITS;

pub(super) fn run(args: &args::Solve, context: &Context) -> Result<(), Error> {
    let case = args.case.case(context.base)?;
    let answer = context.work(|progress| {
        let admit = |what: &str, cost: Cost, instead: &str| {
            progress.begin(1, cost.seconds());
            context.limits.admit(what, cost, instead)
        };
        if let Some(count) = args.digits {
            let count = usize::try_from(count).unwrap_or(usize::MAX);
            admit(
                "proving these digits",
                cost::digits(case, count),
                "use a smaller board or fewer digits",
            )?;
            return Ok(core_exact::digits(case, count)?.to_string());
        }
        if args.form == Form::F64 {
            progress.begin(1, args.method.cost(case).seconds());
            admit_float(case, args.method.cost(case), args.method == Method::Fast, context)?;
            return Ok(Claim::computed(case, args.method.solve(case)?).text());
        }
        let printing = match args.form {
            Form::Hex => Cost::new(0.0, 2.0 * case.moves() as f64),
            _ => cost::fraction_text(case.moves()),
        };
        admit("the exact answer", cost::probability(case).then(printing), &advice(case, context))?;
        let exact = core_exact::probability(case)?;
        Ok(match args.form {
            Form::Walks => exact.walks().to_string(),
            Form::Hex => format!("{:x}", exact.walks()),
            _ => exact.to_string(),
        })
    })?;
    terminal::print(&(answer + "\n"))
}

/// Refuses a float loop that costs too much, and points to what would do.
pub(super) fn admit_float(
    case: Case,
    cost: Cost,
    is_fast: bool,
    context: &Context,
) -> Result<(), Error> {
    let fast_would_do = !is_fast && context.limits.allow(Method::Fast.cost(case));
    let instead =
        if fast_would_do { "use --method fast".to_owned() } else { advice(case, context) };
    context.limits.admit("the float loop", cost, &instead)
}

fn advice(case: Case, context: &Context) -> String {
    if !context.limits.allow(cost::digits(case, REFERENCE_DIGITS)) {
        return "use a smaller board or fewer moves".to_owned();
    }
    let base = if context.base == crate::base::Base::One { " --one-based" } else { "" };
    format!(
        "get proven digits from `verify solve {}{base} --digits {REFERENCE_DIGITS}`",
        context.base.arguments(case)
    )
}
