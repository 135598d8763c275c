//! The causes that are tested for, and their words.

use super::printing::Printing;
use crate::claim::{FaultKind, Precision};
use crate::verdict::{MOST_PLACES, Rule};
use crate::wording::Interface;

/// A cause as reports name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Rounded,
    F32,
    Underflow,
    Overflow,
    IntOverflow,
    Cancellation,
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
            .chain((precision != Precision::F32).then_some(Self::F32));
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
            Self::Complement => Cause::Complement,
            Self::Count => Cause::Count,
            Self::Wrapped(_) => Cause::IntOverflow,
            Self::MoreMoves(_) => Cause::MovesOffByOne,
            Self::Shifted(_) => Cause::OneBased,
            Self::Swapped(_) => Cause::Swapped,
        }
    }

    /// Continues "the failures are consistent with". `fits_all` if no failure is known not to fit.
    pub(super) fn explanation(self, rule: &Rule, fits_all: bool) -> String {
        let (interface, float) = (rule.interface, rule.precision.name());
        let rounded = |option: String| {
            let passed = if fits_all { "them" } else { "these, but not every result" };
            format!("right digits, too few printed; {option} would pass {passed}")
        };
        let text = match self {
            Self::Fault(FaultKind::Crash) => "a program that dies",
            Self::Fault(FaultKind::Timeout) => {
                "a program that hangs or is too slow; --timeout allows it longer"
            }
            Self::Fault(FaultKind::BadOutput) => "output that is not one number for each case",
            Self::Underflow => {
                &format!("underflow: values lost or stuck near the bottom of {float}'s range")
            }
            Self::Overflow => &format!(
                "8^k or the walk count overflowing {float}, as they can from k = {}",
                overflowing_moves(rule.precision)
            ),
            Self::Decimals(count) => &rounded(match interface {
                Interface::Command => format!("--decimals {count}"),
                Interface::Library => format!(".abs(1e-{count})"),
            }),
            Self::Digits(count) => &rounded(match interface {
                Interface::Command => format!("--digits {count}"),
                Interface::Library => format!(".rel(1e-{})", count - 1),
            }),
            Self::Cancellation => {
                "cancellation: an absolute error near 1e-16 on a small answer, as from 1 - P(falls off)"
            }
            Self::F32 => &format!(
                "single precision; compute in f64 (double), or have them judged as f32 with {}",
                match interface {
                    Interface::Command => "--float f32",
                    Interface::Library => ".judge_f32()",
                }
            ),
            Self::Complement => "1 minus the answer: the chance of falling off",
            Self::Count => "the number of walks, never divided by 8^k",
            Self::Wrapped(bits) => &format!("a walk count that wraps at {bits} bits"),
            Self::MoreMoves(..0) => {
                "the answer for k - 1 moves, as when the last square is never checked"
            }
            Self::MoreMoves(_) => "the answer for k + 1 moves",
            Self::Shifted(..0) => "squares counted from 1 where they count from 0; see --one-based",
            Self::Shifted(_) => "squares counted from 0 where they count from 1; see --one-based",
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

/// 8^this is past the largest number of the type.
pub(super) fn overflowing_moves(precision: Precision) -> u64 {
    match precision {
        Precision::F64 => 342,
        Precision::F32 => 43,
    }
}
