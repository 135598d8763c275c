//! Why results are wrong. Each suspicion is tested against the failures as a whole, since almost
//! any single number fits something. The outcome is evidence, and never changes a verdict.

mod cause;
mod evidence;

use super::tally::Example;
pub use cause::Cause;
use cause::Suspicion;
use evidence::{Evidence, Fit, Printing};

/// A suspicion is named when it fits at least three in four of the failures that can test it.
const ENOUGH: (usize, usize) = (3, 4);

#[derive(Clone, Debug)]
pub struct Diagnosis {
    suspicion: Option<Suspicion>,
    printing: Printing,
    /// How many failures were examined, and how many of those fit.
    pub(crate) examined: usize,
    pub fitting: usize,
}

impl Diagnosis {
    pub fn of(failures: &[&Example]) -> Self {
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

    pub fn cause(&self) -> Cause {
        self.suspicion.map_or(Cause::Unknown, Suspicion::cause)
    }

    /// The cause of one failure: the common one if it fits, and else the first that does.
    pub(crate) fn cause_of(&self, failure: &Example) -> Cause {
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
    pub fn explanation(&self) -> Option<String> {
        self.suspicion
            .map(|suspicion| suspicion.explanation(self.printing.decimals, self.printing.digits))
    }
}
