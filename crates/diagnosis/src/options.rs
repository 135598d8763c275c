//! The options under which imprecise results would pass. Each is tried before it is named.

use super::cause::Suspicion;
use super::evidence::{self, Evidence};
use knight_judge::claim::Precision;
use knight_judge::counting::{Example, Tally};
use knight_judge::verdict::{Amount, Rule, Tolerances};

/// Take the result with the largest absolute error. If another result's relative error is this many
/// times larger than its own, the errors do not shrink with the answers, and `--abs` is tried first.
const ABSOLUTE: f64 = 1e6;

/// The tightest round tolerance that passes every result of the run.
///
/// It covers the largest error of the whole run, so it also holds for results that were not kept.
pub(super) fn tolerance(rule: &Rule, tally: &Tally, suspicion: Suspicion) -> Option<String> {
    let ((abs, farthest), (rel, _)) =
        (tally.largest_abs.0.as_ref()?, tally.largest_rel.0.as_ref()?);
    let (abs, rel, farthest) = (abs.to_f64(), rel.to_f64(), Evidence::alone(rule, farthest));
    // Errors are measured from the float that a decimal stands for, but a tolerance is applied to
    // the decimal, which may lie half a unit in the last place further off.
    let unit = 0.5f64.powi(rule.precision.bits() as i32);
    let power_of_ten_above = |error: f64| {
        let power = error.log10().ceil();
        Amount::parse_below_one(&format!("1e{power}")).ok()
    };
    let none = Tolerances::default;
    let by_rel = Tolerances { rel: power_of_ten_above(rel + unit), ..none() };
    let by_abs = Tolerances { abs: power_of_ten_above(abs + unit * farthest.exact), ..none() };
    let allowed = |count: u64| 0.1f64.powi(count as i32) / 2.0 + 2.0 * unit * farthest.exact;
    let decimals = if let Suspicion::Decimals(count) = suspicion { Some(count) } else { None };
    let is_usable = |&count: &u64| rule.interface.offers("decimals") && abs <= allowed(count);
    let by_decimals = Tolerances { decimals: decimals.filter(is_usable), ..none() };

    // No tolerance passes a negative value. Its relative error would be above 1.
    let has_no_negative = rel <= 1.0 || tally.witnesses.nonnegative == tally.counts().cases();
    let is_absolute = decimals.is_some() || rel * farthest.exact > ABSOLUTE * abs;
    let candidates =
        if is_absolute { [by_decimals, by_abs, by_rel] } else { [by_decimals, by_rel, by_abs] };
    let passes = |tolerances: &Tolerances| {
        let rule = Rule { tolerances: tolerances.clone(), ..rule.clone() };
        has_no_negative && tolerances.are_given() && passes_all_kept(&rule, tally)
    };
    candidates.into_iter().find(passes)?.options(rule.interface).pop()
}

/// The option that judges results as f32, if it passes every result that `tally` has kept.
pub(super) fn float_f32(rule: &Rule, tally: &Tally) -> Option<String> {
    let as_f32 = Rule { precision: Precision::F32, ..rule.clone() };
    passes_all_kept(&as_f32, tally).then(|| rule.interface.text("float", "f32"))
}

fn passes_all_kept(rule: &Rule, tally: &Tally) -> bool {
    let largest = [&tally.largest_abs, &tally.largest_rel];
    let largest = largest.into_iter().filter_map(|one| Some(&one.0.as_ref()?.1));
    let passes = |Example { claim, truth }: &Example| {
        let is_admitted = |value| rule.admit_claim(claim.case, value).is_ok();
        claim.value().is_some_and(is_admitted) && evidence::passes(rule, claim, truth)
    };
    largest.chain(tally.failures.values()).chain(tally.sample.values()).all(passes)
}
