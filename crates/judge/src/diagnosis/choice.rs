//! Chooses the cause that explains the failures best.

use std::collections::{BTreeMap, BTreeSet};

use super::cause::{Cause, Suspicion};
use super::evidence::{Evidence, Fit};
use super::printing::Printing;
use super::search::{self, Found};
use crate::claim::{FaultKind, float_text};
use crate::counting::Example;
use crate::diagnosis::Witnesses;
use crate::verdict::Rule;

/// A suspicion is named when it fits at least three in four of the failures that can test it.
const ENOUGH: (usize, usize) = (3, 4);

const ALWAYS_ONE: &str = "Every one of them is answered with 1, as if no move ever left the board.";
const RIVAL: &str =
    "The answers at hand fit a similar fault too; more boards and starts would decide.";
const SIGNS: &str = "A move is (change of row, change of column). If your loop looks up the squares \
    that moves come from, look for the opposite signs.";

#[derive(Clone, Debug)]
enum Theory {
    Suspected(Suspicion),
    Modelled(Found),
    /// Every failure has this value, which points to no cause.
    Constant(f64),
    None,
}

#[derive(Clone, Debug)]
pub struct Diagnosis {
    theory: Theory,
    rule: Rule,
    printing: Printing,
    /// Whether the suspicion also fits the largest errors of the whole run.
    fits_largest: bool,
    /// How many failures were examined, and how many of those fit.
    pub(crate) examined: usize,
    pub fitting: usize,
}

impl Diagnosis {
    /// Examines `failures`, a fair sample of them all. `largest` have the largest errors.
    pub(crate) fn of(
        rule: &Rule,
        failures: &[&Example],
        largest: &[&Example],
        witnesses: &Witnesses,
    ) -> Self {
        let printing = Printing::of(failures.iter().map(|failure| &failure.claim));
        let sampled: BTreeSet<_> = failures.iter().map(|failure| failure.claim.case).collect();
        let others = || witnesses.iter().filter(|one| !sampled.contains(&one.claim.case));
        // A few failures may be short by chance, so other answers are compared by the format of all.
        let of_all = Printing::of(
            failures.iter().map(|one| &one.claim).chain(others().map(|one| &one.claim)),
        );
        let failed: Vec<Evidence<'_>> = failures
            .iter()
            .map(|one| Evidence::new(rule, printing, &one.claim, &one.truth))
            .collect();
        let [wrong, right]: [Vec<Evidence<'_>>; 2] = [true, false].map(|is_wrong| {
            let chosen = others().filter(|one| one.is_wrong == is_wrong);
            chosen.map(|one| Evidence::new(rule, of_all, &one.claim, &one.truth)).collect()
        });

        let (mut theory, mut fitting) = suspect(rule, printing, &failed, &wrong, &right);
        let mut examined = failed.len();
        let is_crash = matches!(theory, Theory::Suspected(Suspicion::Fault(FaultKind::Crash)));
        if fitting < failed.len() || is_crash {
            let all: Vec<&Evidence<'_>> = failed.iter().chain(&wrong).chain(&right).collect();
            if let Some(found) = search::find(&all) {
                let fits = failed.iter().filter(|one| search::fit(&found.model, one) == Fit::Yes);
                let reproduced = fits.count();
                if reproduced >= fitting.max(1) {
                    // The other numbers would have taken the model too long.
                    let is_other_fault = |one: &&Evidence<'_>| {
                        one.fault().is_some() && search::fit(&found.model, one) != Fit::Yes
                    };
                    examined = reproduced + failed.iter().filter(is_other_fault).count();
                    (theory, fitting) = (Theory::Modelled(found), reproduced);
                }
            }
        }
        let fits_largest = largest.iter().all(|one| match theory {
            Theory::Suspected(suspicion) => {
                Evidence::new(rule, printing, &one.claim, &one.truth).fit(suspicion) == Fit::Yes
            }
            _ => false,
        });
        Self { theory, rule: rule.clone(), printing, fits_largest, examined, fitting }
    }

    pub fn cause(&self) -> Cause {
        match &self.theory {
            Theory::Suspected(suspicion) => suspicion.cause(),
            Theory::Modelled(found) => found.model.cause(),
            Theory::Constant(_) | Theory::None => Cause::Unknown,
        }
    }

    /// The cause of one failure: the common one if it fits, and else the first that does.
    pub(crate) fn cause_of(&self, failure: &Example) -> Cause {
        if let Some(fault) = failure.claim.fault() {
            return Suspicion::Fault(fault.kind).cause();
        }
        let evidence = Evidence::new(&self.rule, self.printing, &failure.claim, &failure.truth);
        let fits = match &self.theory {
            Theory::Suspected(suspicion) => evidence.fit(*suspicion) != Fit::No,
            Theory::Modelled(found) => search::fit(&found.model, &evidence) != Fit::No,
            Theory::Constant(value) => evidence.claimed.total_cmp(value).is_eq(),
            Theory::None => false,
        };
        if fits {
            return self.cause();
        }
        Self::of(&self.rule, &[failure], &[], &Witnesses::default()).cause()
    }

    /// What the failures are consistent with.
    pub fn explanation(&self) -> Option<String> {
        match &self.theory {
            Theory::Suspected(suspicion) => {
                let fits_all = self.fits_largest && self.fitting == self.examined;
                Some(suspicion.explanation(&self.rule, fits_all))
            }
            Theory::Modelled(found) => Some(found.model.explanation()),
            Theory::Constant(_) | Theory::None => None,
        }
    }

    /// What else helps to find the fault, in sentences.
    pub fn hints(&self) -> Vec<String> {
        let mut hints = Vec::new();
        match &self.theory {
            Theory::Constant(1.0) => hints.push(ALWAYS_ONE.to_owned()),
            Theory::Constant(value) => {
                hints.push(format!("Every one of them is answered with {}.", float_text(*value)));
            }
            Theory::Modelled(found) => {
                hints.extend(found.has_rival.then(|| RIVAL.to_owned()));
                hints.extend((self.cause() == Cause::WrongMoves).then(|| SIGNS.to_owned()));
            }
            Theory::Suspected(_) | Theory::None => {}
        }
        hints
    }
}

/// The suspicion that fits most of the `failed`, and how many. `wrong` and `right` are further answers,
/// which are no fair sample, but can show that a fit is chance.
fn suspect(
    rule: &Rule,
    printing: Printing,
    failed: &[Evidence<'_>],
    wrong: &[Evidence<'_>],
    right: &[Evidence<'_>],
) -> (Theory, usize) {
    let tell = |answers: &[Evidence<'_>], suspicion| {
        let fits: Vec<Fit> = answers.iter().map(|answer| answer.fit(suspicion)).collect();
        [Fit::Yes, Fit::No].map(|wanted| fits.iter().filter(|&&fit| fit == wanted).count())
    };
    let is_enough = |yes: usize, no: usize| yes > 0 && yes * ENOUGH.1 >= (yes + no) * ENOUGH.0;
    let by_constant = explained_by_a_constant(failed.iter().chain(wrong));
    let varies =
        failed.iter().chain(right).any(|one| one.claimed.total_cmp(&failed[0].claimed).is_ne());
    let mut best = (Theory::None, 0);
    for suspicion in Suspicion::all(rule.precision, printing) {
        let [yes, no] = tell(failed, suspicion);
        if !is_enough(yes, no) || failed.len() - no <= best.1 {
            continue;
        }
        let [more_yes, more_no] = tell(wrong, suspicion);
        let unrefuted = failed.len() + wrong.len() - no - more_no;
        let explains_more = match suspicion.cause() {
            Cause::Crash | Cause::Timeout | Cause::BadOutput => true,
            // These predict one value for a whole range of cases, so a tie is all they can reach.
            Cause::Underflow | Cause::Overflow | Cause::Rounded => unrefuted >= by_constant,
            Cause::Cancellation | Cause::F32 => unrefuted + usize::from(varies) > by_constant,
            _ => unrefuted > by_constant && is_enough(yes + more_yes, no + more_no),
        };
        if explains_more {
            best = (Theory::Suspected(suspicion), failed.len() - no);
        }
    }
    let is_constant = |value: &f64| {
        let is_it =
            |one: &Evidence<'_>| one.fault().is_none() && one.claimed.total_cmp(value).is_eq();
        best.1 == 0 && failed.len() > 1 && failed.iter().all(is_it)
    };
    let constant = failed.first().map(|first| first.claimed).filter(is_constant);
    constant.map_or(best, |value| (Theory::Constant(value), 0))
}

/// The most answers that share one value, if that is 0 or 1 or is given for different truths.
fn explained_by_a_constant<'a>(answers: impl Iterator<Item = &'a Evidence<'a>>) -> usize {
    let mut truths: BTreeMap<u64, Vec<f64>> = BTreeMap::new();
    for answer in answers.filter(|answer| answer.fault().is_none()) {
        truths.entry(answer.claimed.to_bits()).or_default().push(answer.exact);
    }
    truths.retain(|&value, truths| {
        [0.0, 1.0].contains(&f64::from_bits(value)) || truths.iter().any(|&one| one != truths[0])
    });
    truths.values().map(Vec::len).max().unwrap_or(0)
}
