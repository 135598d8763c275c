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

use knight_judge::case_list::{CaseList, Request};
use knight_judge::cases::{Sample, Size};
use knight_judge::claim::Precision;
use knight_judge::reference::Reference;
use knight_judge::report::Outcome;
use knight_judge::wording::{count, plural, vast_count};

pub(crate) use implementation::Implementation;
#[cfg(feature = "cli")]
pub(crate) use {case_set::CaseSet, for_scale::MOST_CASES};

/// The size of the sample unless the user gives one.
const DEFAULT_SAMPLE: usize = 500;
/// Fewer cases than this say too little about how the errors are spread to give an uncertainty.
const FEWEST_CASES: u64 = 100;
/// A normal variable is within this many standard deviations of its mean 99 times in 100.
const DEVIATIONS: f64 = 2.576;

/// What the cases say about the range that they come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Sampling {
    /// They are all that is asked about, so the figures are certain.
    #[default]
    None,
    /// They are drawn evenly from this many cases.
    Even(f64),
    /// They are picked from this many cases in another way, and do not stand for those.
    Uneven(f64),
}

impl Sampling {
    /// `request` with its sample drawn evenly. Whole boards are so cheap to ask for that they get
    /// no sample unless its size is given.
    pub fn request(mut request: Request) -> Request {
        let even = |Sample { size, seed }| match size {
            Size::Count(count) => Some(Sample { size: Size::Even(count), seed }),
            _ => (!request.grid).then_some(Sample { size: Size::Even(DEFAULT_SAMPLE), seed }),
        };
        request.selection.sample = request.selection.sample.and_then(even);
        request
    }

    /// How far the RMS of the whole range may be from that of an even sample, 99 times in 100.
    ///
    /// The mean of n squares out of N has the relative variance (kurtosis − 1) (1/n − 1/N), and its
    /// square root has half its relative deviation. Taken as a factor, the deviation allows for the
    /// skew that a few large errors give.
    fn uncertainty(&self, one: &Implementation) -> Option<f64> {
        let (Sampling::Even(all), cases @ FEWEST_CASES..) = (*self, one.cases.count()) else {
            return None;
        };
        let variance = (one.kurtosis? - 1.0).max(0.0) * (1.0 / cases as f64 - 1.0 / all);
        Some(one.rms? * (DEVIATIONS * variance.sqrt() / 2.0).exp_m1())
    }

    pub(crate) fn of(list: &CaseList) -> Self {
        let Some(selection) = &list.coverage.selection else { return Self::None };
        let (all, cases) = (selection.range.count(), list.cases.len());
        match selection.sample.filter(|_| (cases as f64) < all).map(|sample| sample.size) {
            None => Self::None,
            // Whole boards around an even sample favour the large boards.
            Some(Size::Even(count)) if cases <= count => Self::Even(all),
            Some(_) => Self::Uneven(all),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ranking {
    /// Best first.
    pub(crate) implementations: Vec<Implementation>,
    /// The correctly rounded answer and our textbook loop, where they are cheap to judge.
    for_scale: Vec<Implementation>,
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
        let sampling = match list.map(Sampling::of) {
            None | Some(Sampling::None) => {
                judged[0].sampled_from.map_or(Sampling::None, Sampling::Uneven)
            }
            Some(sampling) => sampling,
        };
        let is_single = judged.iter().all(|one| one.precision == Precision::F32);
        let unit = if is_single { Precision::F32 } else { Precision::F64 };
        let mut for_scale =
            list.map_or(Vec::new(), |list| for_scale::judge(&list.cases, unit, reference));
        implementations.iter_mut().chain(&mut for_scale).for_each(|one| one.convert_to(unit));
        let rank = |one: &Implementation| (one.rms.is_none(), one.left_out > 0, one.rms);
        implementations
            .sort_by(|one, other| rank(one).partial_cmp(&rank(other)).expect("no RMS is NaN"));
        let best = implementations[0].rms;
        for one in implementations.iter_mut().chain(&mut for_scale) {
            let over_best = |(rms, best): (f64, f64)| {
                if rms == best { Some(1.0) } else { (best > 0.0).then(|| rms / best) }
            };
            one.relative = one.rms.zip(best).and_then(over_best);
            one.uncertainty = sampling.uncertainty(one);
        }
        let mut ranking =
            Self { implementations, for_scale, unit, sampling, notes: Vec::new(), errors };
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

    /// Whether the cases show that `one` is more accurate than `other`.
    fn is_better(&self, one: &Implementation, other: &Implementation) -> bool {
        let doubt = |of: &Implementation| {
            if self.sampling == Sampling::None { Some(0.0) } else { of.uncertainty }
        };
        let is_apart = || Some(one.rms? + doubt(one)? < other.rms? - doubt(other)?);
        one.left_out == 0 && other.left_out == 0 && is_apart() == Some(true)
    }

    /// The implementation that is more accurate than every other with a finite error on each case.
    pub(crate) fn winner(&self) -> Option<&Implementation> {
        let (first, others) = self.implementations.split_first()?;
        let mut rivals =
            others.iter().filter(|other| other.left_out == 0 && !other.cases.is_empty()).peekable();
        (rivals.peek().is_some() && rivals.all(|other| self.is_better(first, other)))
            .then_some(first)
    }

    /// How many implementations did not pass, if any, and which is most accurate.
    fn conclusion(&self) -> Option<String> {
        let all = self.implementations.len();
        let failed = self.implementations.iter().filter(|one| one.outcome != Outcome::Pass).count();
        let failures = (failed > 0).then(|| format!("{failed} of {all} did not pass."));
        failures.into_iter().chain(self.accuracy()).reduce(|first, second| first + " " + &second)
    }

    /// Which implementation is most accurate, in a sentence.
    fn accuracy(&self) -> Option<String> {
        if let Some(winner) = self.winner() {
            return Some(format!("{} is the most accurate.", winner.name));
        }
        let (first, others) = self.implementations.split_first()?;
        let is_complete = |one: &&Implementation| one.left_out == 0 && one.rms.is_some();
        let textbook = self.for_scale.iter().find(|one| one.name == for_scale::TEXTBOOK);
        let close = others.iter().filter(is_complete).find(|other| !self.is_better(first, other));
        let other = close.or(textbook).filter(|_| is_complete(&first))?;
        let (name, other_name) = (&first.name, &other.name);
        Some(match self.sampling {
            Sampling::Uneven(_) => {
                "No winner is called, because this sample does not stand for its range.".to_owned()
            }
            _ if self.is_better(first, other) => {
                format!("{name} is more accurate than {other_name}.")
            }
            _ if self.is_better(other, first) => {
                format!("{name} is less accurate than {other_name}.")
            }
            Sampling::None => format!("{name} and {other_name} have the same RMS error."),
            Sampling::Even(_) => format!("This sample cannot tell {name} from {other_name}."),
        })
    }

    /// What the reader needs to know of the figures.
    fn explain(&self) -> Vec<String> {
        let sample = |all: f64| format!("{} of {} cases", count(self.cases()), vast_count(all));
        let mut notes = Vec::from_iter(match self.sampling {
            Sampling::None => None,
            Sampling::Even(all) if self.cases() < FEWEST_CASES => Some(format!(
                "These are {}, drawn evenly. An uncertainty takes at least {FEWEST_CASES}.",
                sample(all)
            )),
            Sampling::Even(all) => Some(format!(
                "These are {}, drawn evenly. Each ± is a 99% interval, but a sample can miss rare large errors.",
                sample(all)
            )),
            Sampling::Uneven(all) => Some(format!(
                "These are {}, not drawn evenly, so the whole range may rank the implementations otherwise.",
                sample(all)
            )),
        });
        for one in self.implementations.iter().filter(|one| !one.cases.is_empty()) {
            let name = &one.name;
            notes.extend((one.precision != self.unit).then(|| format!(
                "{name} is in f32. Each of its ULPs counts as 2^29 ULPs of f64, which is too few where f32 underflows. Its share of correctly rounded results is for f32."
            )));
            notes.extend((one.left_out > 0).then(|| format!(
                "{name} has no finite error for {}, so its RMS is of the others and it is not ranked.", plural(one.left_out, "case")
            )));
            notes.extend((!one.cases.has_fingerprints()).then(|| format!(
                "{name} was saved without an RMS, and without more of its cases than their number on each board."
            )));
            notes.extend(one.named_notes());
        }
        notes
    }
}
