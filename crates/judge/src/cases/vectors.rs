//! Test vectors: cases with their right answers.

use knight_board::Case;
use knight_machine::Cost;

use super::range::Moves;
use crate::Error;
use crate::claim::{Number, float_text};
use crate::limits::Limits;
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

impl Vector {
    /// Refuses `count` vectors that are spread over `moves`, if they would take too much memory.
    pub fn admit(count: f64, moves: &Moves, limits: Limits) -> Result<(), Error> {
        // A fraction has about two digits for each move, and we hold three copies of it.
        let typical = moves.nth(moves.count() / 2) as f64;
        let bytes = VECTOR_BYTES + 3.0 * (2.0 * typical).min(LONGEST_FRACTION as f64);
        let cost = Cost::new(0.0, count * bytes);
        limits.admit("writing these cases", cost, "take a smaller --sample")
    }
}

/// The vectors of `cases`, smallest first.
pub fn vectors(
    cases: &mut [Case],
    rule: &Rule,
    reference: &Reference,
    progress: &Progress,
) -> Result<Vec<Vector>, Error> {
    let vector = |case: Case, truth: &Truth| {
        let nearest = truth.bounds.to_f64()?;
        let value = if nearest.is_normal() || truth.is_zero() {
            float_text(nearest)
        } else {
            verdict::decimal(truth, 17)?.to_string()
        };
        let vacuous = rule.tolerances.are_given()
            && verdict::judge(rule, case, &Number::Float(nearest), truth)?.vacuous;
        Some(Vector { case, value, fraction: truth.fraction(LONGEST_FRACTION), vacuous })
    };
    let schedule = Schedule::new(reference, cases, |&case| case);
    let mut vectors = schedule.filter_map(progress, |&case, truth| {
        reference.refine_until(case, truth, |truth| vector(case, truth)).map(Some)
    })?;
    vectors.sort_unstable_by_key(|vector| vector.case);
    Ok(vectors)
}
