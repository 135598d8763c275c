//! Puts implementations in order of accuracy, and decides whether one of them wins.

use std::sync::Arc;

use knight_accuracy::yardstick::Yardstick;
use knight_judge::claim::Precision;
use knight_judge::verdict::estimate;
use knight_judge::wording::{count, plural, vast_count};

use super::Implementation;
use crate::Outcome;

pub const TEXTBOOK: &str = "our textbook loop";

#[derive(Clone, Debug, Default)]
pub struct Ranking {
    /// Best first.
    pub implementations: Vec<Implementation>,
    /// The correctly rounded answer and our textbook loop, where they are cheap to judge.
    pub for_scale: Vec<Implementation>,
    /// The errors of plain loops on the same cases, where they are cheap to find.
    pub yardstick: Option<Arc<Yardstick>>,
    /// The type whose ULPs all figures are in.
    pub unit: Precision,
    /// The number of cases in the range, if only a sample of them was judged.
    pub(super) sampled_from: Option<f64>,
    /// Whether it is a sample in which some RMS has no ±, so that no winner can be called.
    pub(super) lacks_interval: bool,
    pub notes: Vec<String>,
    pub errors: Vec<String>,
}

impl Ranking {
    /// Ranks `implementations`. If they are about different cases, the result holds only errors.
    pub fn of(mut implementations: Vec<Implementation>) -> Self {
        let mut ranking = Self::default();
        for one in &implementations {
            ranking.errors.extend(one.errors.iter().map(|error| one.named("", error)));
        }
        let judged = Vec::from_iter(implementations.iter().filter(|one| !one.cases.is_empty()));
        let difference = |one: &&Implementation| judged[0].other_cases(&one.cases, &one.name);
        let differences: Vec<String> = judged.iter().filter_map(difference).collect();
        if !differences.is_empty() || judged.is_empty() {
            ranking.errors.extend(differences);
            return ranking;
        }
        ranking.sampled_from = judged.iter().find_map(|one| one.sampled_from);
        ranking.lacks_interval = ranking.sampled_from.is_some()
            && judged.iter().any(|one| one.rms.is_some() && one.uncertainty.is_none());
        let is_single = judged.iter().all(|one| one.precision == Precision::F32);
        ranking.unit = if is_single { Precision::F32 } else { Precision::F64 };
        implementations.iter_mut().for_each(|one| one.convert_to(ranking.unit));
        let rank =
            |one: &Implementation| (one.outcome, one.rms.is_none(), one.left_out > 0, one.rms);
        implementations
            .sort_by(|one, other| rank(one).partial_cmp(&rank(other)).expect("no RMS is NaN"));
        let best = implementations[0].rms;
        implementations.iter_mut().for_each(|one| one.relate_to(best));
        ranking.implementations = implementations;
        Self { notes: ranking.explain(), ..ranking }
    }

    pub fn of_error(error: &knight_judge::Error) -> Self {
        Self { errors: vec![error.to_string()], ..Self::default() }
    }

    /// The worst of the verdicts.
    pub fn outcome(&self) -> Outcome {
        let worst = self.implementations.iter().map(|one| one.outcome).max();
        worst.filter(|_| self.errors.is_empty()).unwrap_or(Outcome::Error)
    }

    pub(super) fn cases(&self) -> u64 {
        self.implementations.iter().map(|one| one.cases.count()).max().unwrap_or(0)
    }

    /// The implementation that passes, and is more accurate than every other that does.
    pub fn winner(&self) -> Option<&Implementation> {
        let (first, others) = self.implementations.split_first()?;
        let is_clear = |other: &Implementation| match other.outcome {
            Outcome::Pass if other.rms.is_none() || self.lacks_interval => false,
            Outcome::Pass => !other.is_ranked() || first.beats(other),
            _ => true,
        };
        let has_rival = others.iter().any(|other| other.outcome != Outcome::Error);
        (first.is_ranked() && has_rival && others.iter().all(is_clear)).then_some(first)
    }

    /// Whether two plain loops differ on these cases by as much as the two best implementations.
    pub(super) fn is_lead_within_spread(&self) -> bool {
        let second = self.implementations.get(1).filter(|second| second.is_ranked());
        let lead = second.and_then(|second| second.relative);
        lead.zip(self.yardstick.as_ref()).is_some_and(|(lead, plain)| lead <= plain.spread(0.0))
    }

    /// How many implementations did not pass, if any, and which is most accurate.
    pub(super) fn conclusion(&self) -> Option<String> {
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
            let place = second.map_or("the only one that passes", |_| "the most accurate");
            let caveat = ", but by no more than the order of the moves can change";
            let caveat = if self.is_lead_within_spread() { caveat } else { "" };
            return Some(format!("{name} is {place}{caveat}."));
        }
        let rivals =
            second.into_iter().chain(passed).find(|other| other.is_ranked() && !first.beats(other));
        let textbook = self.for_scale.iter().find(|one| one.name == TEXTBOOK && second.is_none());
        let Some(other) = rivals.or(second).or(textbook) else {
            let rms = first.rms.map(|rms| estimate(rms, first.uncertainty));
            let rms = rms.map(|rms| format!(", with an RMS error of {rms} ULP"));
            return Some(format!("{name} passes{}.", rms.unwrap_or_default()));
        };
        let other_name = &other.name;
        Some(match self.sampled_from {
            _ if !first.is_ranked() || other.rms.is_none() => {
                "No winner is called, because not every input has the RMS of all cases.".to_owned()
            }
            _ if self.lacks_interval => {
                "No winner is called, because the sample has too few random cases that need rounding.".to_owned()
            }
            _ if first.beats(other) => format!("{name} is more accurate than {other_name}."),
            _ if other.beats(first) => format!("{name} is less accurate than {other_name}."),
            None => format!("{name} and {other_name} have the same RMS error."),
            Some(_) => format!("This sample cannot tell {name} from {other_name}."),
        })
    }

    /// What the reader needs to know of the figures.
    fn explain(&self) -> Vec<String> {
        let sample = self.sampled_from.map(|all| {
            let sample = format!("{} of {} cases", count(self.cases()), vast_count(all));
            let least = self.implementations[0].json["selection"]["min_answer"].as_str();
            let of = least.map_or("them all".to_owned(), |it| format!("those with an answer of at least {it}"));
            match self.lacks_interval {
                true => format!("These are {sample}, and the whole range may rank the implementations otherwise."),
                false => format!("This is a sample: {sample}. Each RMS estimates that of {of}, and its ± is a 99% interval."),
            }
        });
        let mut notes = Vec::from_iter(sample);
        for one in self.implementations.iter().filter(|one| !one.cases.is_empty()) {
            let name = &one.name;
            notes.extend((one.precision != self.unit).then(|| format!(
                "{name} is in f32. Each of its ULPs counts as 2^29 ULPs of f64, which is too few where f32 underflows. Its share of correctly rounded results is for f32."
            )));
            let left_out = (one.left_out > 0).then(|| plural(one.left_out, "case"));
            let note =
                |cases| format!("{name} has no finite error for {cases}, so it is not ranked.");
            notes.extend(left_out.map(note));
            notes.extend((!one.cases.has_fingerprints()).then(|| format!(
                "{name} was saved without an RMS, and without more of its cases than their number on each board."
            )));
            notes.extend(one.named_notes());
        }
        notes
    }
}
