//! One start: chooses the method that the cost model finds cheapest.

use knight_board::Case;
use knight_interval::{Decimal, Dyadic, Interval, Real};
use knight_machine::Backend;
use num_bigint::BigUint;

use crate::cost::{self, Method};
use crate::error::{Error, check_memory};
use crate::exact::Exact;
use crate::recurrence::Recurrence;
use crate::stepping;

/// The chance that the knight of `case` is still on the board.
///
/// # Errors
///
/// If the work is too large for the machine, or `VERIFY_SIMD` cannot be honoured.
pub fn probability(case: Case) -> Result<Exact, Error> {
    let (backend, (method, cost)) = (Backend::selected()?, cost::plan_count(case));
    check_memory(cost)?;
    let walks = match method {
        Method::Trivial => BigUint::from(1u8) << (3 * case.moves()),
        Method::Stepping => stepping::count(case, backend)?,
        Method::Recurrence => Recurrence::new(case, backend)?.count(),
    };
    Ok(Exact::new(walks, case.moves()))
}

/// Proven bounds on that chance, which differ by at most a fraction 2^−`bits`.
///
/// With 3k bits or more, the bounds are equal.
///
/// # Errors
///
/// As for [`probability`].
pub fn enclose(case: Case, bits: u64) -> Result<Interval, Error> {
    if cost::is_enclosed_by_counting(case, bits) {
        return probability(case).map(Interval::from);
    }
    let (backend, (method, cost)) = (Backend::selected()?, cost::plan_enclosure(case, bits));
    check_memory(cost)?;
    match method {
        Method::Trivial => Ok(Dyadic::new(1u8, 0).into()),
        Method::Stepping => stepping::enclose(case, bits, backend),
        Method::Recurrence => Ok(Recurrence::new(case, backend)?.enclose(bits)),
    }
}

/// That chance correctly rounded, ties to even, to `count` significant digits (at least one).
///
/// # Errors
///
/// As for [`probability`].
pub fn digits(case: Case, count: usize) -> Result<Decimal, Error> {
    check_memory(cost::digits(case, count))?;
    let mut bits = cost::bits_for_digits(count);
    loop {
        // A tie is settled at the latest when the enclosure becomes exact.
        match Real::new(&enclose(case, bits)?, bits).digits(count) {
            Some(digits) => return Ok(digits),
            None => bits *= 2,
        }
    }
}
