//! The words for each suspicion.

use super::cause::{Suspicion, overflowing_moves};
use super::evidence::Evidence;
use knight_judge::claim::{FaultKind, Precision};
use knight_judge::wording::plural;

impl Suspicion {
    /// Continues "the failures are consistent with", for the `failures` that fit.
    pub(super) fn explanation(self, precision: Precision, failures: &[&Evidence<'_>]) -> String {
        let float = precision.name();
        let text = match self {
            Self::Fault(FaultKind::Crash) => "a program that dies",
            Self::Fault(FaultKind::Timeout) => {
                "a program that hangs, or is slower than --timeout allows"
            }
            Self::Fault(FaultKind::BadOutput) => "output that is not one number for each case",
            Self::Underflow => {
                &format!("underflow: values lost or stuck near the bottom of {float}'s range")
            }
            Self::Overflow => &format!(
                "8^k or the walk count overflowing {float}, as they can from k = {}",
                overflowing_moves(precision)
            ),
            Self::Decimals(count) => &format!("right values, rounded to {count} decimals"),
            Self::Digits(count) => &format!("right values, rounded to {count} significant digits"),
            Self::Cancellation => {
                "cancellation: an absolute error near 1e-16 on a small answer, as from 1 - P(falls off)"
            }
            Self::F32 => "single precision; compute in f64 (double)",
            Self::Imprecise => {
                &format!("values that are right to about {}", right_digits(failures))
            }
            Self::Negative => {
                "a tiny error that makes the value negative, which fails under every tolerance"
            }
            Self::Complement => "1 minus the answer: the chance of falling off",
            Self::Count => "the number of walks, never divided by 8^k",
            Self::Wrapped(bits) => &format!("a walk count that wraps at {bits} bits"),
            Self::MoreMoves(..0) => {
                "the answer for k - 1 moves, as when the last square is never checked"
            }
            Self::MoreMoves(_) => "the answer for k + 1 moves",
            Self::Shifted(..0) => "squares counted from 1 where they count from 0",
            Self::Shifted(_) => "squares counted from 0 where they count from 1",
            Self::Swapped(order) => {
                let taken_as = |place| {
                    ["n", "k", "row", "col"][order.iter().position(|&at| at == place).unwrap_or(0)]
                };
                &format!(
                    "arguments in another order: n k row col taken as {}",
                    [0, 1, 2, 3].map(taken_as).join(" ")
                )
            }
        };
        text.to_owned()
    }
}

/// The significant digits that are right in all `failures`. Where an error swamps a tiny answer, no
/// significant digit is right, and the decimals are counted instead.
fn right_digits(failures: &[&Evidence<'_>]) -> String {
    let is_relative = failures.iter().all(|one| one.is_close());
    let errors = failures.iter().map(|one| one.error() / if is_relative { one.exact } else { 1.0 });
    let digits = -errors.fold(0.0, f64::max).log10();
    match is_relative {
        // An error that f64 cannot show is one in its last digit.
        true => plural(digits.min(16.0) as u64, "significant digit"),
        false => plural(digits as u64, "decimal"),
    }
}
