//! Chooses the theory that explains some failures best.

use std::collections::BTreeMap;

use super::cause::{Cause, Suspicion};
use super::evidence::{Evidence, Fit};
use super::printing::Printing;
use super::search::{self, FoundModel};
use knight_judge::claim::{FaultKind, Precision};

/// A suspicion is named when it fits at least three in four of the failures that can test it.
const ENOUGH: (usize, usize) = (3, 4);

#[derive(Clone, Debug)]
pub(super) enum Theory {
    Suspected(Suspicion),
    Modelled(FoundModel),
    /// The program answered rightly when it was asked in another way, which shows the cause.
    Shown(Cause),
    /// Every failure has this value, which points to no cause.
    Constant(f64),
    None,
}

impl Theory {
    pub(super) fn cause(&self) -> Cause {
        match self {
            Self::Suspected(suspicion) => suspicion.cause(),
            Self::Modelled(found) => found.model.cause(),
            Self::Shown(cause) => *cause,
            Self::Constant(_) | Self::None => Cause::Unknown,
        }
    }

    pub(super) fn fit(&self, answer: &Evidence<'_>) -> Fit {
        let is_number = answer.fault().is_none();
        match self {
            Self::Suspected(suspicion) => answer.fit(*suspicion),
            Self::Modelled(found) => match search::fit(&found.model, answer) {
                Fit::Anything if !is_number => Fit::No,
                fit => fit,
            },
            Self::Shown(_) => Fit::Yes,
            Self::Constant(value) if is_number && answer.claimed.total_cmp(value).is_eq() => {
                Fit::Yes
            }
            Self::Constant(_) | Self::None => Fit::No,
        }
    }
}

/// All that is known of a program or a file.
pub(super) struct KnownAnswers<'a> {
    pub(super) precision: Precision,
    /// The format of the failures.
    pub(super) printing: Printing,
    /// A fair sample of the failures.
    pub(super) failed: Vec<Evidence<'a>>,
    /// Other wrong answers. They are no fair sample, but can show that a theory fits only by chance.
    pub(super) wrong: Vec<Evidence<'a>>,
    pub(super) right: Vec<Evidence<'a>>,
    /// Whether every wrong number of the run is close to its answer.
    pub(super) are_all_close: bool,
}

/// The best theory for `failed`, which are some of `answers.failed`.
pub(super) fn choose(
    failed: &[&Evidence<'_>],
    answers: &KnownAnswers<'_>,
    tries_models: bool,
) -> Theory {
    let (theory, fitting) = suspect(failed, answers);
    let is_crash = matches!(theory, Theory::Suspected(Suspicion::Fault(FaultKind::Crash)));
    if fitting == failed.len() && !is_crash {
        return theory;
    }
    let all: Vec<_> = answers.failed.iter().chain(&answers.wrong).chain(&answers.right).collect();
    if let Some(found) = tries_models.then(|| search::find(&all)).flatten() {
        let fits = failed.iter().filter(|one| search::fit(&found.model, one) == Fit::Yes);
        if fits.count() >= fitting.max(1) {
            return Theory::Modelled(found);
        }
    }
    // A fault in the logic makes some small errors too, so those alone show no loss of precision.
    if !answers.are_all_close {
        return theory;
    }
    // Every loss of precision fits this suspicion, so it comes after the more specific ones.
    let [yes, no] = count_fits(failed.iter().copied(), Suspicion::Imprecise, usize::MAX);
    let is_better = match theory {
        Theory::None => is_enough(yes, no),
        _ => yes > 0 && no == 0,
    };
    if is_better { Theory::Suspected(Suspicion::Imprecise) } else { theory }
}

/// How many of `answers` fit `suspicion`, and how many contradict it. It stops at `too_many` that do.
fn count_fits<'a>(
    answers: impl Iterator<Item = &'a Evidence<'a>>,
    suspicion: Suspicion,
    too_many: usize,
) -> [usize; 2] {
    let (mut fits, mut yes, mut no) = (answers.map(|answer| answer.fit(suspicion)), 0, 0);
    while no < too_many
        && let Some(fit) = fits.next()
    {
        (yes, no) = (yes + usize::from(fit == Fit::Yes), no + usize::from(fit == Fit::No));
    }
    [yes, no]
}

fn is_enough(yes: usize, no: usize) -> bool {
    yes > 0 && yes * ENOUGH.1 >= (yes + no) * ENOUGH.0
}

/// The suspicion that the fewest of `failed` contradict, and how many do not contradict it.
fn suspect(failed: &[&Evidence<'_>], answers: &KnownAnswers<'_>) -> (Theory, usize) {
    let KnownAnswers { precision, printing, wrong, right, .. } = answers;
    let by_constant = explained_by_a_constant(failed.iter().copied().chain(wrong));
    let Some(first) = failed.first().map(|first| first.claimed) else { return (Theory::None, 0) };
    let varies =
        failed.iter().copied().chain(right).any(|one| one.claimed.total_cmp(&first).is_ne());
    let mut best = (Theory::None, 0);
    // A test may compute a neighbouring case, so short walks come first, and a suspicion is given up
    // as soon as too many of them contradict it.
    let mut by_moves = failed.to_vec();
    by_moves.sort_by_key(|one| one.case().moves());
    for suspicion in Suspicion::all(*precision, *printing) {
        let too_many =
            (failed.len() * (ENOUGH.1 - ENOUGH.0) / ENOUGH.1 + 1).min(failed.len() - best.1);
        let [yes, no] = count_fits(by_moves.iter().copied(), suspicion, too_many);
        if !is_enough(yes, no) || failed.len() - no <= best.1 {
            continue;
        }
        let [more_yes, more_no] = count_fits(wrong.iter(), suspicion, usize::MAX);
        let unrefuted = failed.len() + wrong.len() - no - more_no;
        let explains_more = match suspicion.cause() {
            Cause::Crash | Cause::Timeout | Cause::BadOutput | Cause::Negative => true,
            // These causes give 0 for many cases, so they can at best tie with a constant 0.
            Cause::Underflow | Cause::Overflow | Cause::Rounded => unrefuted >= by_constant,
            Cause::Cancellation | Cause::F32 => unrefuted + usize::from(varies) > by_constant,
            _ => unrefuted > by_constant && is_enough(yes + more_yes, no + more_no),
        };
        if explains_more {
            best = (Theory::Suspected(suspicion), failed.len() - no);
        }
    }
    let constant = Theory::Constant(first);
    let is_constant = failed.len() > 1 && failed.iter().all(|one| constant.fit(one) == Fit::Yes);
    if best.1 == 0 && is_constant { (constant, 0) } else { best }
}

/// How many of `answers` a program that returns a constant would explain. A value other than 0 or 1
/// counts as a constant only if it is given for cases whose right answers differ.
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
