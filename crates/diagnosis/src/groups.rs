//! Sorts the failures of a run into groups, each with one cause.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::cause::{Cause, Suspicion};
use super::choice::{self, KnownAnswers, Theory};
use super::evidence::{Evidence, Fit, Severity, find_neighbours};
use super::printing::Printing;
use super::{options, threshold};
use knight_judge::claim::{FaultKind, Precision, float_text};
use knight_judge::counting::{Counts, Example, Tally};
use knight_judge::verdict::Rule;
use knight_judge::wording::{count, plural};

const ALWAYS_ONE: &str = "Every one of them is answered with 1, as if no move ever left the board.";
const RIVAL: &str = "The answers at hand fit a similar fault too.";
const SIGNS: &str = "A move is (change of row, change of column). If your loop looks up the squares \
    that moves come from, look for the opposite signs.";
const FLUSHED: &str = "Some results are 0 where the answer is subnormal. A processor does that in \
    flush-to-zero mode, which -ffast-math turns on.";

/// What we learned by asking a program again, or in another way.
#[derive(Clone, Debug, Default)]
pub struct Shown {
    /// A cause and its explanation.
    pub cause: Option<(Cause, String)>,
    /// A sentence about other options.
    pub advice: Option<String>,
}

/// Failures that one theory explains.
#[derive(Clone, Debug)]
struct CauseGroup {
    theory: Theory,
    /// How many of the examined failures it holds. Crashes, timeouts and bad output are counted
    /// over the whole run.
    size: u64,
    /// Continues "the failures are consistent with".
    explanation: Option<String>,
    hints: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// The largest first. There is at least one.
    groups: Vec<CauseGroup>,
    rule: Rule,
    printing: Printing,
    /// The size of the sample of failures.
    examined: u64,
    /// The tolerance that passes every result of the run, as an option.
    tolerance: Option<String>,
    /// Whether a negative value was seen among the failures.
    has_negative: bool,
    /// Where the failures lie, if no cause tells that.
    threshold: Option<String>,
    advice: Vec<String>,
}

impl Diagnosis {
    /// Examines the sample of failures in `tally`, if there are any.
    pub fn of(rule: &Rule, tally: &Tally, shown: &Shown) -> Option<Self> {
        let sample: Vec<&Example> = tally.sample.values().collect();
        if sample.is_empty() {
            return None;
        }
        let counts = tally.counts();
        let printing = Printing::of(sample.iter().map(|one| &one.claim));
        let sampled: BTreeSet<_> = sample.iter().map(|one| one.claim.case).collect();
        let others = || tally.witnesses.iter().filter(|one| !sampled.contains(&one.claim.case));
        // A few failures may be short by chance, so other answers are compared by the format of all.
        let of_all =
            Printing::of(sample.iter().map(|one| &one.claim).chain(others().map(|one| &one.claim)));
        let [wrong, right]: [Vec<_>; 2] = [true, false].map(|is_wrong| {
            let chosen = others().filter(|one| one.is_wrong == is_wrong);
            chosen.map(|one| Evidence::new(rule, of_all, &one.claim, &one.truth)).collect()
        });
        let failed = sample.iter().map(|one| Evidence::new(rule, printing, &one.claim, &one.truth));
        let failed: Vec<_> = failed.collect();
        find_neighbours(failed.iter().chain(&wrong));
        // The sample can miss a few values that are far off, but the largest errors show them.
        let largest = [&tally.largest_abs, &tally.largest_rel].into_iter().flat_map(|it| &it.0);
        let kept = largest.map(|(_, one)| one).chain(tally.failures.values());
        let kinds = kept.map(|one| Evidence::alone(rule, one).kind());
        let mut kinds = kinds.chain(failed.iter().chain(&wrong).map(Evidence::kind));
        let (precision, are_all_close) = (rule.precision, kinds.all(|it| it != Severity::Wrong));
        let answers = KnownAnswers { precision, printing, failed, wrong, right, are_all_close };

        let mut groups = match &shown.cause {
            Some((cause, explanation)) => vec![CauseGroup {
                theory: Theory::Shown(*cause),
                size: sample.len() as u64,
                explanation: Some(explanation.clone()),
                hints: Vec::new(),
            }],
            None => group(&answers, counts),
        };
        let is_only_precision = groups.iter().all(|group| group.theory.cause().is_of_precision());
        let (main, mut tolerance) = (&mut groups[0], None);
        if let (Theory::Suspected(suspicion), Some(text)) = (&main.theory, &mut main.explanation)
            && is_only_precision
        {
            if *suspicion == Suspicion::F32 {
                let option = options::float_f32(rule, tally);
                text.extend(option.map(|it| format!(", or add {it}, which passes those examined")));
            } else {
                tolerance = options::tolerance(rule, tally, *suspicion);
                text.extend(tolerance.iter().map(|it| format!("; {it} would pass every result")));
            }
        }
        let tells_little = |group: &CauseGroup| {
            matches!(group.theory.cause(), Cause::Unknown | Cause::Crash | Cause::IntOverflow)
        };
        Some(Self {
            threshold: threshold::sentence(tally, counts)
                .filter(|_| groups.iter().any(tells_little)),
            groups,
            rule: rule.clone(),
            printing,
            examined: sample.len() as u64,
            tolerance,
            has_negative: answers.failed.iter().any(|one| one.claimed < 0.0),
            advice: Vec::from_iter(shown.advice.clone()),
        })
    }

    /// The cause of the largest group.
    pub fn cause(&self) -> Cause {
        self.groups[0].theory.cause()
    }

    /// What the failures of the largest group are consistent with.
    pub fn explanation(&self) -> Option<String> {
        self.groups[0].explanation.clone()
    }

    /// The cause and the size of each group, the largest first.
    pub fn causes(&self) -> impl Iterator<Item = (Cause, u64)> {
        self.groups.iter().map(|group| (group.theory.cause(), group.size))
    }

    /// The option for the tightest round tolerance that passes every result of the run, where the
    /// failures only lack precision.
    pub fn tolerance(&self) -> Option<&str> {
        self.tolerance.as_deref()
    }

    /// Sentences about other options, which come from asking a program again.
    pub fn advice(&self) -> &[String] {
        &self.advice
    }

    /// Whether the failures only lack precision, so that a looser rule could accept them.
    pub fn is_of_precision(&self) -> bool {
        !self.has_negative && self.causes().all(|(cause, _)| cause.is_of_precision())
    }

    /// Whether the program was shown to answer rightly when it is asked in another way.
    pub fn is_shown(&self) -> bool {
        matches!(self.groups[0].theory, Theory::Shown(_))
    }

    /// The cause of the largest group whose theory fits `failure`.
    pub fn cause_of(&self, failure: &Example) -> Cause {
        if let Some(fault) = failure.claim.fault() {
            return Suspicion::Fault(fault.kind).cause();
        }
        let evidence = Evidence::new(&self.rule, self.printing, &failure.claim, &failure.truth);
        let fitting = self.groups.iter().find(|group| group.theory.fit(&evidence) != Fit::No);
        fitting.map_or(Cause::Unknown, |group| group.theory.cause())
    }

    /// Each group with its cause and its size, and then the advice.
    pub fn sentences(&self) -> Vec<String> {
        let (examined, mut sentences) = (plural(self.examined, "failure"), Vec::new());
        for (place, group) in self.groups.iter().enumerate() {
            let (name, size) = (group.theory.cause().name(), count(group.size));
            let lead = if place == 0 { "Likely cause" } else { "Another cause" };
            let verb = if group.size == 1 { "is" } else { "are" };
            sentences.push(match (&group.theory, &group.explanation) {
                (Theory::Shown(_), Some(text)) => format!("{lead}: {name}, {text}."),
                (Theory::Suspected(Suspicion::Fault(_)), Some(text)) => {
                    format!("{lead}: {name}, in {}: {text}.", plural(group.size, "case"))
                }
                (_, Some(text)) => format!(
                    "{lead}: {name}. Of {examined} examined, {size} {verb} consistent with {text}."
                ),
                (_, None) => format!(
                    "Cause unknown: none of the usual faults explains {size} of the {examined} examined."
                ),
            });
            sentences.extend(group.hints.iter().cloned());
        }
        // Where no cause is known, the threshold is the best lead.
        let at = if self.cause() == Cause::Unknown { 0 } else { sentences.len() };
        sentences.splice(at..at, self.threshold.clone());
        sentences.into_iter().chain(self.advice.iter().cloned()).collect()
    }
}

/// Makes a group of the failures that the best theory explains, and repeats that with the rest.
fn group(answers: &KnownAnswers<'_>, counts: Counts) -> Vec<CauseGroup> {
    let mut rest: Vec<&Evidence<'_>> = answers.failed.iter().collect();
    let mut groups: Vec<CauseGroup> = Vec::new();
    let group_of =
        |theory, members: &[&Evidence<'_>]| CauseGroup::new(answers.precision, theory, members);
    while let Some(worst_kind) = rest.iter().map(|one| one.kind()).min() {
        // The search for a model is slow, and a model has to reproduce every answer anyway.
        let mut theory = choice::choose(&rest, answers, groups.is_empty());
        let is_of_worst_kind = |one: &&Evidence<'_>| one.kind() == worst_kind;
        if matches!(theory, Theory::None) {
            let alike: Vec<_> = rest.iter().copied().filter(is_of_worst_kind).collect();
            theory = choice::choose(&alike, answers, false);
        }
        let members: Vec<&Evidence<'_>>;
        (members, rest) = rest.into_iter().partition(|one| match theory {
            Theory::None => is_of_worst_kind(one),
            _ => theory.fit(one) != Fit::No,
        });
        let group = group_of(theory, &members);
        // All failures that nothing explains form one group, whatever their kinds.
        let is_unknown = |group: &CauseGroup| group.theory.cause() == Cause::Unknown;
        match groups.iter_mut().find(|held| is_unknown(held) && is_unknown(&group)) {
            Some(held) => {
                *held = CauseGroup { size: held.size + group.size, ..group_of(Theory::None, &[]) }
            }
            None => groups.push(group),
        }
    }
    for kind in [FaultKind::Crash, FaultKind::Timeout, FaultKind::BadOutput] {
        let (fault, size) = (Suspicion::Fault(kind), counts.faults(kind));
        let is_sampled = answers.failed.iter().any(|one| one.fault() == Some(kind));
        match groups.iter_mut().find(|group| group.theory.cause() == fault.cause()) {
            Some(group) => group.size = size,
            None if size > 0 && !is_sampled => {
                groups.push(CauseGroup { size, ..group_of(Theory::Suspected(fault), &[]) });
            }
            None => {}
        }
    }
    groups.sort_by_key(|group| Reverse(group.size));
    groups
}

impl CauseGroup {
    fn new(precision: Precision, theory: Theory, members: &[&Evidence<'_>]) -> Self {
        let mut hints = Vec::new();
        let explanation = match &theory {
            Theory::Suspected(suspicion) => {
                let is_flushed = *suspicion == Suspicion::Underflow
                    && members.iter().any(|one| one.is_flushed_to_zero());
                hints.extend(is_flushed.then(|| FLUSHED.to_owned()));
                Some(suspicion.explanation(precision, members))
            }
            Theory::Modelled(found) => {
                hints.extend(found.has_rival.then(|| RIVAL.to_owned()));
                hints.extend((theory.cause() == Cause::WrongMoves).then(|| SIGNS.to_owned()));
                Some(found.model.explanation())
            }
            Theory::Constant(value) => {
                hints.push(match value {
                    1.0 => ALWAYS_ONE.to_owned(),
                    _ => format!("Every one of them is answered with {}.", float_text(*value)),
                });
                None
            }
            Theory::Shown(_) | Theory::None => None,
        };
        Self { theory, size: members.len() as u64, explanation, hints }
    }
}
