//! Finds the truth: exactly where that is cheap, and else within bounds that tighten on demand.

mod all_starts;
mod plan;
mod schedule;
mod truth;

pub use all_starts::AllStarts;
pub use plan::{Plan, Reference};
pub use schedule::Schedule;
pub use truth::{LONGEST_FRACTION, NEARLY_ONE_ULPS, ReferenceKind, Truth};
pub(crate) use truth::{NEARLY_ONE_BITS, leading};
