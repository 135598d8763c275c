//! Counts a run a second time, where its baseline cannot be compared with the first count.
//!
//! - A case that has no finite error in the baseline is left out.
//! - NumPy's `savetxt` prints an f64 with 19 digits. We read such a decimal as that f64, but a
//!   baseline of format 1 recorded the error of the decimal itself, so that error is counted.

use num_bigint::BigUint;

use super::entry::{Starts, TallyEntry};
use super::tally::Tally;
use crate::Error;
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
    let Some(baseline) = judge.baseline.filter(|baseline| baseline.needs_second_count()) else {
        return Ok(());
    };
    let board = tally.second_count.entry(claim.case.board()).or_default();
    if baseline.unmeasured.contains(&claim.case) {
        board.add_digests(claim, starts, entry);
        return Ok(());
    }
    match claim.value().filter(|_| baseline.is_format_1()).and_then(as_written) {
        Some(value) => {
            let claim = Claim::computed(claim.case, value);
            board.record(&claim, starts, &judge.measure(&claim, entry.truth())?)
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
