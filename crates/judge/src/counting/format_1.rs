//! The second count that a baseline of format 1 is compared with.
//!
//! NumPy's `savetxt` prints an f64 with 19 digits. We read such a decimal as that f64, but format 1
//! recorded the error of the decimal itself. So a run that is held to such a baseline counts each
//! claim a second time, the way that the baseline did.

use num_bigint::BigUint;

use super::count::{Starts, TallyEntry};
use super::tally::Tally;
use crate::Error;
use crate::baseline::LoadedBaseline;
use crate::claim::{Claim, Number, Precision};
use crate::judge::Judge;

#[inline]
pub(super) fn record(
    judge: &Judge<'_>,
    tally: &mut Tally,
    claim: &Claim,
    starts: Starts,
    entry: &TallyEntry,
) -> Result<(), Error> {
    if !judge.baseline.is_some_and(LoadedBaseline::is_format_1) {
        return Ok(());
    }
    let board = tally.format_1_boards.entry(claim.case.board()).or_default();
    match claim.value().and_then(as_written) {
        Some(value) => {
            let claim = Claim::computed(claim.case, value);
            board.record(&claim, starts, &judge.measure(&claim, entry.truth.clone())?)
        }
        None => board.record(claim, starts, entry),
    };
    Ok(())
}

/// The decimal itself, if `value` is one of over 17 digits that stands for an f64.
fn as_written(value: &Number) -> Option<Number> {
    let (digits, tens) = match value {
        Number::Short { digits, power, .. }
            if digits.ilog10() as usize >= Precision::F64.digits() =>
        {
            ((*digits).into(), (*power).into())
        }
        Number::Long(long) if long.float.is_some() => (long.numerator.clone(), long.tens),
        _ => return None,
    };
    let size = Number::long(digits, BigUint::from(1u8), 0, tens);
    Some(if value.is_negative() { size.negated() } else { size })
}
