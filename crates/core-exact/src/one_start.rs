//! One start: chooses the method that the cost model finds cheapest.

use knight_board::Case;
use knight_interval::{Decimal, Interval, Real};
use knight_machine::{Backend, in_default_mode};
use num_bigint::BigUint;

use crate::cost::one_start::{CountMethod, EnclosureMethod, plan_count, plan_enclosure};
use crate::error::{Error, check_memory};
use crate::exact::Exact;
use crate::recurrence::Recurrence;
use crate::{chebyshev, cost, ratios, stepping, trivial};

/// The chance that the knight of `case` is still on the board.
///
/// # Errors
///
/// If the work is too large for the machine, or `VERIFY_SIMD` cannot be honoured.
pub fn probability(case: Case) -> Result<Exact, Error> {
    in_default_mode(|| {
        let (backend, (method, cost)) = (Backend::selected()?, plan_count(case));
        check_memory(cost)?;
        let walks = match method {
            CountMethod::Trivial { survives } => BigUint::from(survives) << (3 * case.moves()),
            CountMethod::Stepping => stepping::count(case, backend)?,
            CountMethod::Recurrence => Recurrence::new(case, backend)?.count(),
        };
        Ok(Exact::new(walks, case.moves()))
    })
}

/// Proven bounds on that chance, which differ by at most a fraction 2^−`bits`.
///
/// With 3k bits or more, the bounds are equal.
///
/// # Errors
///
/// As for [`probability`].
pub fn enclose(case: Case, bits: u64) -> Result<Interval, Error> {
    in_default_mode(|| {
        // The series and the ratios are sized from estimates. If their bounds turn out too wide, the
        // next try aims twice as high. That ends at the latest with the exact count.
        let mut aim = bits;
        loop {
            let (method, cost) = plan_enclosure(case, aim);
            check_memory(cost)?;
            match enclose_by(method, case, aim)? {
                Some(bounds) if bounds.is_tight(bits) => return Ok(bounds),
                _ => aim = aim.saturating_mul(2).max(1),
            }
        }
    })
}

pub(crate) fn enclose_by(
    method: EnclosureMethod,
    case: Case,
    bits: u64,
) -> Result<Option<Interval>, Error> {
    let backend = Backend::selected()?;
    Ok(Some(match method {
        EnclosureMethod::Trivial { survives } => trivial::certainty(survives),
        EnclosureMethod::Count => probability(case)?.into(),
        EnclosureMethod::NearlyOne => trivial::nearly_one(bits),
        EnclosureMethod::Stepping => stepping::enclose(case, bits, backend)?,
        EnclosureMethod::Recurrence => Recurrence::new(case, backend)?.enclose(bits),
        EnclosureMethod::Series(accuracy) => chebyshev::enclose(case, accuracy, backend),
        EnclosureMethod::Ratios { settled, source } => {
            return ratios::enclose(case, settled, source, bits, backend);
        }
    }))
}

/// That chance correctly rounded, ties to even, to `count` significant digits (at least one).
///
/// # Errors
///
/// As for [`probability`].
pub fn digits(case: Case, count: usize) -> Result<Decimal, Error> {
    in_default_mode(|| {
        check_memory(cost::digits(case, count))?;
        let mut bits = cost::bits_for_digits(count);
        loop {
            // A tie is settled at the latest when the enclosure becomes exact.
            match Real::new(&enclose(case, bits)?, bits).digits(count) {
                Some(digits) => return Ok(digits),
                None => bits *= 2,
            }
        }
    })
}
