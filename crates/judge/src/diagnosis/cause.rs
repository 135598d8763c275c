//! The causes that are tested for, and their words.

use super::evidence::Evidence;
use super::printing::Printing;
use crate::claim::{FaultKind, Precision};
use crate::verdict::MOST_PLACES;
use crate::wording::plural;

/// A cause as reports name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Rounded,
    F32,
    Underflow,
    Overflow,
    IntOverflow,
    Cancellation,
    Imprecise,
    Negative,
    KeepsState,
    MovesOffByOne,
    OneBased,
    Swapped,
    Complement,
    Count,
    WrongMoves,
    WrongBounds,
    LegalMoves,
    WrongTotal,
    Crash,
    Timeout,
    BadOutput,
    Unknown,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rounded => "rounded",
            Self::F32 => "f32",
            Self::Underflow => "underflow",
            Self::Overflow => "overflow",
            Self::IntOverflow => "int-overflow",
            Self::Cancellation => "cancellation",
            Self::Imprecise => "imprecise",
            Self::Negative => "negative",
            Self::KeepsState => "keeps-state",
            Self::MovesOffByOne => "k-off-by-one",
            Self::OneBased => "one-based",
            Self::Swapped => "swapped",
            Self::Complement => "complement",
            Self::Count => "count",
            Self::WrongMoves => "wrong-moves",
            Self::WrongBounds => "wrong-bounds",
            Self::LegalMoves => "legal-moves",
            Self::WrongTotal => "wrong-total",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::BadOutput => "bad-output",
            Self::Unknown => "unknown",
        }
    }

    /// Whether results with this cause are right but for their last digits.
    pub(super) fn is_of_precision(self) -> bool {
        matches!(self, Self::Rounded | Self::F32 | Self::Cancellation | Self::Imprecise)
    }
}

/// A cause in one definite form. All failures have to fit the same form.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Suspicion {
    Fault(FaultKind),
    Underflow,
    Overflow,
    Decimals(u64),
    Digits(u64),
    Cancellation,
    F32,
    /// The answer is close, for whatever reason it is not closer.
    Imprecise,
    /// The answer is close, but below 0.
    Negative,
    Complement,
    Count,
    /// The walk count wraps at this many bits.
    Wrapped(u32),
    /// The answer is that for this many more moves.
    MoreMoves(i64),
    /// The answer is that for a start this much further down and right.
    Shifted(i64),
    /// The program takes for n, k, row and col the arguments at these places.
    Swapped([usize; 4]),
}

impl Suspicion {
    /// Among suspicions that fit equally many failures, the earlier is the more specific.
    pub(super) fn all(precision: Precision, printing: Printing) -> impl Iterator<Item = Self> {
        let faults = [FaultKind::Crash, FaultKind::Timeout, FaultKind::BadOutput].map(Self::Fault);
        let rounded = [printing.written, printing.needed].into_iter().flat_map(|places| {
            let usable = |count: i64| {
                u64::try_from(count).ok().filter(|count| (2..=MOST_PLACES).contains(count))
            };
            [usable(places.decimals).map(Self::Decimals), usable(places.digits).map(Self::Digits)]
        });
        let numeric = [Self::Underflow, Self::Overflow]
            .into_iter()
            .chain(rounded.flatten())
            .chain([Self::Cancellation])
            .chain((precision != Precision::F32).then_some(Self::F32))
            .chain([Self::Negative]);
        let logical = [
            Self::Complement,
            Self::Count,
            Self::MoreMoves(-1),
            Self::MoreMoves(1),
            Self::Shifted(-1),
            Self::Shifted(1),
        ];
        let orders = (0..256usize).map(|code| [6, 4, 2, 0].map(|shift| code >> shift & 3));
        let swaps =
            orders.filter(|order| (0..4).all(|place| order.contains(&place)) && !order.is_sorted());
        faults
            .into_iter()
            .chain(numeric)
            .chain(logical)
            .chain([64, 32].map(Self::Wrapped))
            .chain(swaps.map(Self::Swapped))
    }

    pub(super) fn cause(self) -> Cause {
        match self {
            Self::Fault(FaultKind::Crash) => Cause::Crash,
            Self::Fault(FaultKind::Timeout) => Cause::Timeout,
            Self::Fault(FaultKind::BadOutput) => Cause::BadOutput,
            Self::Underflow => Cause::Underflow,
            Self::Overflow => Cause::Overflow,
            Self::Decimals(_) | Self::Digits(_) => Cause::Rounded,
            Self::Cancellation => Cause::Cancellation,
            Self::F32 => Cause::F32,
            Self::Imprecise => Cause::Imprecise,
            Self::Negative => Cause::Negative,
            Self::Complement => Cause::Complement,
            Self::Count => Cause::Count,
            Self::Wrapped(_) => Cause::IntOverflow,
            Self::MoreMoves(_) => Cause::MovesOffByOne,
            Self::Shifted(_) => Cause::OneBased,
            Self::Swapped(_) => Cause::Swapped,
        }
    }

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

/// The smallest k for which 8^k is past the largest number of the type.
pub(super) fn overflowing_moves(precision: Precision) -> u64 {
    match precision {
        Precision::F64 => 342,
        Precision::F32 => 43,
    }
}
