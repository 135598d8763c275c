//! Why results are wrong. Each suspicion is tested against the failures as a whole, since almost
//! any single number fits something. The outcome is evidence, and never changes a verdict.

mod cause;
mod evidence;
#[cfg(test)]
mod tests;

use crate::claim::Claim;
use crate::tally::Exhibit;
use crate::value::usual_spelling;
pub(crate) use cause::Cause;
use cause::Suspicion;
use evidence::{Evidence, Fit, Printing};

/// A suspicion is named when it fits at least three in four of the failures that can test it.
const ENOUGH: (usize, usize) = (3, 4);

#[derive(Clone, Debug)]
pub(crate) struct Diagnosis {
    suspicion: Option<Suspicion>,
    printing: Printing,
    /// How many failures were examined, and how many of those fit.
    pub(crate) examined: usize,
    pub(crate) fitting: usize,
}

impl Diagnosis {
    pub(crate) fn of(failures: &[&Exhibit]) -> Self {
        let printing = Printing::of(failures.iter().map(|failure| &failure.claim));
        let evidence: Vec<Evidence<'_>> =
            failures.iter().map(|failure| Evidence::new(failure, printing)).collect();
        let mut best = Self { suspicion: None, printing, examined: failures.len(), fitting: 0 };
        for suspicion in Suspicion::all() {
            let fits: Vec<Fit> = evidence.iter().map(|evidence| evidence.fit(suspicion)).collect();
            let [yes, no] =
                [Fit::Yes, Fit::No].map(|wanted| fits.iter().filter(|&&fit| fit == wanted).count());
            if yes > 0 && yes * ENOUGH.1 >= (yes + no) * ENOUGH.0 && fits.len() - no > best.fitting
            {
                (best.suspicion, best.fitting) = (Some(suspicion), fits.len() - no);
            }
        }
        best
    }

    pub(crate) fn cause(&self) -> Cause {
        self.suspicion.map_or(Cause::Unknown, Suspicion::cause)
    }

    /// The cause of one failure: the common one if it fits, and else the first that does.
    pub(crate) fn cause_of(&self, failure: &Exhibit) -> Cause {
        if let Some(fault) = failure.claim.fault() {
            return Suspicion::Fault(fault.kind).cause();
        }
        match self.suspicion {
            Some(common) if Evidence::new(failure, self.printing).fit(common) != Fit::No => {
                common.cause()
            }
            _ => Self::of(&[failure]).cause(),
        }
    }

    /// What the failures are consistent with.
    pub(crate) fn explanation(&self) -> Option<String> {
        self.suspicion
            .map(|suspicion| suspicion.explanation(self.printing.decimals, self.printing.digits))
    }
}

/// The decimal places and significant digits that a claim is written with.
fn places(claim: &Claim) -> Option<(i64, i64)> {
    let text = claim.text();
    let text = usual_spelling(&text);
    let (text, percent) = text.strip_suffix('%').map_or((&*text, 0), |text| (text.trim_end(), 2));
    let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) =
        mantissa.trim_start_matches(['+', '-']).split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let is_decimal = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    let decimals = fraction.len() as i64 + percent - i64::from(power.parse::<i32>().ok()?);
    is_decimal.then(|| (decimals, digits.trim_start_matches('0').len() as i64))
}
