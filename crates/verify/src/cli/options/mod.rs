//! The options that several commands share. `-h` shows only those that most people need.

mod cases;
mod general;
mod judging;
pub(crate) mod values;

pub(crate) use cases::{CaseArgs, InputArgs, RangeArgs, SelectionArgs, read_case};
pub(crate) use general::GeneralArgs;
pub(crate) use judging::{FloatArg, Format, JudgingArgs, ReferenceArg, ReportArgs, ToleranceArgs};
