//! The causes that reports name, and the forms of them that are tested for.

use super::printing::Printing;
use knight_judge::claim::{FaultKind, Precision};
use knight_judge::verdict::MOST_PLACES;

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
    NotDeterministic,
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
            Self::NotDeterministic => "not-deterministic",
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
    pub fn is_of_precision(self) -> bool {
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
    /// The answer is close to the right one, but not close enough.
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
    /// The positions of the arguments that the program takes for n, k, row and col.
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
        let neighbours =
            [Self::MoreMoves, Self::Shifted].into_iter().flat_map(|by| [by(-1), by(1)]);
        let logical = [Self::Complement, Self::Count].into_iter().chain(neighbours);
        let orders = (0..256usize).map(|code| [6, 4, 2, 0].map(|shift| code >> shift & 3));
        let swaps =
            orders.filter(|order| (0..4).all(|place| order.contains(&place)) && !order.is_sorted());
        let rest = [64, 32].map(Self::Wrapped).into_iter().chain(swaps.map(Self::Swapped));
        faults.into_iter().chain(numeric).chain(logical).chain(rest)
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
}

/// The smallest k for which 8^k is past the largest number of the type.
pub(super) fn overflowing_moves(precision: Precision) -> u64 {
    match precision {
        Precision::F64 => 342,
        Precision::F32 => 43,
    }
}
