//! Test vectors: cases with their right answers.

use knight_board::Case;
use knight_machine::Cost;

use crate::Error;
use crate::claim::{Number, float_text};
use crate::parallel::Progress;
use crate::reference::{LONGEST_FRACTION, Reference, Schedule, Truth};
use crate::verdict::{self, Rule};

/// The memory for one vector and its line, apart from the fraction.
const VECTOR_BYTES: f64 = 400.0;

pub struct Vector {
    pub case: Case,
    /// The nearest f64, or 17 digits with the true exponent where an f64 would underflow.
    pub value: String,
    pub fraction: Option<String>,
    /// Whether the tolerances would accept a result of 0, although the answer is not 0.
    pub vacuous: bool,
}

/// The vectors of `cases`, smallest first.
pub fn vectors(
    cases: &mut [Case],
    rule: &Rule,
    reference: &Reference,
    progress: &Progress,
) -> Result<Vec<Vector>, Error> {
    let fraction_bytes = |case: &Case| (2.0 * case.moves() as f64).min(LONGEST_FRACTION as f64);
    let bytes = cases.iter().map(|case| VECTOR_BYTES + 3.0 * fraction_bytes(case)).sum();
    reference.limits.admit(
        "writing these cases",
        Cost::new(0.0, bytes),
        "take a smaller --sample",
    )?;
    let visit = |vectors: &mut Vec<Vector>, &case: &Case, truth: &mut Truth| {
        vectors.push(reference.refine_until(case, truth, |truth| {
            let nearest = truth.bounds.to_f64()?;
            let value = if nearest.is_normal() || truth.is_zero() {
                float_text(nearest)
            } else {
                verdict::decimal(truth, 17)?.to_string()
            };
            let vacuous = rule.tolerances.are_given()
                && verdict::judge(rule, case, &Number::Float(nearest), truth)?.vacuous;
            Some(Vector { case, value, fraction: truth.fraction(LONGEST_FRACTION), vacuous })
        })?);
        Ok(())
    };
    let mut vectors = Vec::new();
    Schedule::new(reference, cases, |&case| case)
        .run(progress, visit, |more| vectors.extend(more))?;
    vectors.sort_unstable_by_key(|vector| vector.case);
    Ok(vectors)
}
