//! Ranks implementations by their rounding errors on the same cases.

mod case_set;
mod chart;
mod for_scale;
mod implementation;
mod reports;
#[cfg(feature = "cli")]
mod saved;
pub(crate) mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use knight_judge::case_list::CaseList;
use knight_judge::claim::Precision;
use knight_judge::reference::Reference;
use knight_judge::report::Outcome;
use knight_judge::wording::{count, estimate, plural, vast_count};
use knight_judge::yardstick::{Effort, Yardstick};

pub(crate) use implementation::Implementation;
#[cfg(feature = "cli")]
pub(crate) use {case_set::CaseSet, for_scale::MOST_CASES};

/// What the cases say about the range that they come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Sampling {
    /// They are all that is asked about, so the figures are certain.
    #[default]
    None,
    /// They are a sample of this many cases, and the figures estimate those of them all.
    Even(f64),
    /// They are a sample of this many cases, and some figures are of the sample alone.
    Uneven(f64),
}

impl Sampling {
    fn of(judged: &[&Implementation]) -> Self {
        let has_estimate = |one: &&Implementation| one.uncertainty.is_some() || one.rms.is_none();
        match judged.iter().find_map(|one| one.sampled_from) {
            None => Self::None,
            Some(all) if judged.iter().all(has_estimate) => Self::Even(all),
            Some(all) => Self::Uneven(all),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ranking {
    /// Best first.
    pub(crate) implementations: Vec<Implementation>,
    /// The correctly rounded answer and our textbook loop, where they are cheap to judge.
    for_scale: Vec<Implementation>,
    /// The errors of plain loops on the same cases, where they are cheap to find.
    yardstick: Option<Arc<Yardstick>>,
    /// The type whose ULPs all figures are in.
    unit: Precision,
    sampling: Sampling,
    pub(crate) notes: Vec<String>,
    pub(crate) errors: Vec<String>,
}

impl Ranking {
    /// Ranks `implementations`, unless they are about different cases. `list` has those, if known.
    pub(crate) fn new(
        mut implementations: Vec<Implementation>,
        list: Option<&CaseList>,
        reference: Reference,
    ) -> Self {
        let mut errors: Vec<String> =
            implementations.iter().flat_map(Implementation::named_errors).collect();
        let judged: Vec<&Implementation> =
            implementations.iter().filter(|one| !one.cases.is_empty()).collect();
        let differences = judged
            .iter()
            .filter_map(|one| judged[0].cases.difference(&judged[0].name, &one.cases, &one.name));
        let differences: Vec<String> = differences.collect();
        if !differences.is_empty() || judged.is_empty() {
            errors.extend(differences);
            return Self { errors, ..Self::default() };
        }
        let sampling = Sampling::of(&judged);
        let is_single = judged.iter().all(|one| one.precision == Precision::F32);
        let unit = if is_single { Precision::F32 } else { Precision::F64 };
        let mut for_scale = list.map_or(Vec::new(), |list| for_scale::judge(list, unit, reference));
        implementations.iter_mut().chain(&mut for_scale).for_each(|one| one.convert_to(unit));
        let rank =
            |one: &Implementation| (one.outcome, one.rms.is_none(), one.left_out > 0, one.rms);
        implementations
            .sort_by(|one, other| rank(one).partial_cmp(&rank(other)).expect("no RMS is NaN"));
        let best = implementations[0].rms;
        for one in implementations.iter_mut().chain(&mut for_scale) {
            let over_best = |(rms, best): (f64, f64)| {
                if rms == best { Some(1.0) } else { (best > 0.0).then(|| rms / best) }
            };
            one.relative = one.rms.zip(best).and_then(over_best);
        }
        let yardstick = list.and_then(|list| list.yardstick(unit, Effort::Full));
        let mut ranking = Self {
            implementations,
            for_scale,
            yardstick,
            unit,
            sampling,
            notes: Vec::new(),
            errors,
        };
        ranking.notes = ranking.explain();
        ranking
    }

    #[cfg(feature = "cli")]
    pub(crate) fn of_error(error: &knight_judge::Error) -> Self {
        Self { errors: vec![error.to_string()], ..Self::default() }
    }

    /// The worst of the verdicts.
    pub(crate) fn outcome(&self) -> Outcome {
        let worst = self.implementations.iter().map(|one| one.outcome).max();
        worst.filter(|_| self.errors.is_empty()).unwrap_or(Outcome::Error)
    }

    fn cases(&self) -> u64 {
        self.implementations.iter().map(|one| one.cases.count()).max().unwrap_or(0)
    }

    /// The implementation that passes, and is more accurate than every other that does.
    pub(crate) fn winner(&self) -> Option<&Implementation> {
        let (first, others) = self.implementations.split_first()?;
        let is_clear = |other: &Implementation| match other.outcome {
            Outcome::Pass
                if other.rms.is_none() || matches!(self.sampling, Sampling::Uneven(_)) =>
            {
                false
            }
            Outcome::Pass => !other.is_ranked() || first.beats(other),
            _ => true,
        };
        let has_rival = others.iter().any(|other| other.outcome != Outcome::Error);
        (first.is_ranked() && has_rival && others.iter().all(is_clear)).then_some(first)
    }

    /// Whether two plain loops differ on these cases by as much as the two best implementations.
    fn is_lead_within_spread(&self) -> bool {
        let second = self.implementations.get(1).filter(|second| second.is_ranked());
        let lead = second.and_then(|second| second.relative);
        lead.zip(self.yardstick.as_ref()).is_some_and(|(lead, plain)| lead <= plain.spread(0.0))
    }

    /// How many implementations did not pass, if any, and which is most accurate.
    fn conclusion(&self) -> Option<String> {
        let all = self.implementations.len();
        let failed = self.implementations.iter().filter(|one| one.outcome != Outcome::Pass).count();
        let failures = (failed > 0).then(|| format!("{failed} of {all} did not pass."));
        failures.into_iter().chain(self.accuracy()).reduce(|first, second| first + " " + &second)
    }

    /// Which of those that pass is most accurate, in a sentence.
    fn accuracy(&self) -> Option<String> {
        let mut passed = self.implementations.iter().filter(|one| one.outcome == Outcome::Pass);
        let (first, second) = (passed.next()?, passed.next());
        let name = &first.name;
        if self.winner().is_some() {
            let place =
                if second.is_some() { "the most accurate" } else { "the only one that passes" };
            let caveat = if self.is_lead_within_spread() {
                ", but by no more than the order of the moves can change"
            } else {
                ""
            };
            return Some(format!("{name} is {place}{caveat}."));
        }
        let rivals =
            second.into_iter().chain(passed).find(|other| other.is_ranked() && !first.beats(other));
        let textbook =
            self.for_scale.iter().find(|one| one.name == for_scale::TEXTBOOK && second.is_none());
        let Some(other) = rivals.or(second).or(textbook) else {
            let rms = first.rms.map(|rms| {
                format!(", with an RMS error of {} ULP", estimate(rms, first.uncertainty))
            });
            return Some(format!("{name} passes{}.", rms.unwrap_or_default()));
        };
        let other_name = &other.name;
        Some(match self.sampling {
            _ if !first.is_ranked() || other.rms.is_none() => {
                "No winner is called, because not every input has the RMS of all cases.".to_owned()
            }
            Sampling::Uneven(_) => {
                "No winner is called, because too few of the random cases need rounding.".to_owned()
            }
            _ if first.beats(other) => format!("{name} is more accurate than {other_name}."),
            _ if other.beats(first) => format!("{name} is less accurate than {other_name}."),
            Sampling::None => format!("{name} and {other_name} have the same RMS error."),
            Sampling::Even(_) => format!("This sample cannot tell {name} from {other_name}."),
        })
    }

    /// What the reader needs to know of the figures.
    fn explain(&self) -> Vec<String> {
        let sample = |all: f64| format!("{} of {} cases", count(self.cases()), vast_count(all));
        let mut notes = Vec::from_iter(match self.sampling {
            Sampling::None => None,
            Sampling::Even(all) => Some(format!(
                "This is a sample: {}. Each RMS estimates that of them all, and its ± is a 99% interval.",
                sample(all)
            )),
            Sampling::Uneven(all) => Some(format!(
                "These are {}, and the whole range may rank the implementations otherwise.",
                sample(all)
            )),
        });
        for one in self.implementations.iter().filter(|one| !one.cases.is_empty()) {
            let name = &one.name;
            notes.extend((one.precision != self.unit).then(|| format!(
                "{name} is in f32. Each of its ULPs counts as 2^29 ULPs of f64, which is too few where f32 underflows. Its share of correctly rounded results is for f32."
            )));
            notes.extend((one.left_out > 0).then(|| {
                format!(
                    "{name} has no finite error for {}, so it is not ranked.",
                    plural(one.left_out, "case")
                )
            }));
            notes.extend((!one.cases.has_fingerprints()).then(|| format!(
                "{name} was saved without an RMS, and without more of its cases than their number on each board."
            )));
            notes.extend(one.named_notes());
        }
        notes
    }
}
