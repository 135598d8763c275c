//! The figures by which a reviewer tells a better run from a worse one.

use knight_judge::counting::Distribution;
use knight_judge::verdict::Magnitude;
use knight_judge::verdict::estimate;

use super::record::{Baseline, Record};
use crate::summary::Average;

/// The errors of some boards, in ULPs.
#[derive(Clone, Debug, PartialEq)]
pub struct Totals {
    /// The least and the most that the RMS can be. The two differ if a baseline records no RMS.
    pub rms: [Magnitude; 2],
    pub worst: Magnitude,
    /// A baseline of format 1 has no histogram.
    pub(crate) errors: Option<Distribution>,
}

impl Totals {
    pub(super) fn of<'a>(records: impl Iterator<Item = &'a Record> + Clone) -> Self {
        let errors = records.clone().try_fold(Distribution::default(), |mut all, record| {
            all.merge(record.errors.as_ref()?);
            Some(all)
        });
        let rms =
            [0, 1].map(|end| Average::rms_of(records.clone().map(|it| (it.weight, it.rms[end]))));
        Self {
            rms,
            worst: records.map(|it| it.worst).fold(Magnitude::ZERO, Magnitude::max),
            errors,
        }
    }

    /// The upper end and the count of each bin of the histogram that is not empty.
    pub fn bins(&self) -> impl Iterator<Item = (f64, u64)> {
        self.errors.iter().flat_map(Distribution::bins).map(|bin| (bin.up_to, bin.count))
    }

    /// `The RMS error went from 0.412 to 0.931 ULP, and the worst error went from 3.20 to 8.10 ULP.`
    pub fn beside(&self, after: &Self, uncertainty: Option<Magnitude>) -> String {
        let rms = |totals: &Self| match totals.rms.map(|rms| rms.to_string()) {
            [least, most] if least == most => most,
            [_, most] => format!("at most {most}"),
        };
        let went = |before: String, after: String, shown: &str| match before == after {
            true => format!("stayed at {shown} ULP"),
            false => format!("went from {before} to {shown} ULP"),
        };
        let worst = went(self.worst.to_string(), after.worst.to_string(), &after.worst.to_string());
        let shown = uncertainty
            .map_or(rms(after), |it| estimate(after.rms[1].saturated(), Some(it.saturated())));
        format!(
            "The RMS error {}, and the worst error {worst}.",
            went(rms(self), rms(after), &shown)
        )
    }
}

impl Baseline {
    /// The totals of the boards that it guards.
    pub fn totals(&self) -> Totals {
        let totals = Totals::of(self.records.iter().filter(|record| record.is_guarded));
        let rms = self.rms.filter(|_| self.records.iter().all(|record| record.is_guarded));
        Totals { rms: rms.map_or(totals.rms, |rms| [rms; 2]), ..totals }
    }

    /// What to tell a user who replaces this baseline with `new`.
    pub fn beside(&self, new: &Self) -> String {
        let cases = |baseline: &Self| -> Vec<_> {
            baseline
                .records
                .iter()
                .map(|record| (record.board, record.digests.cases, record.weight))
                .collect()
        };
        let caveat = match (self.precision == new.precision, cases(self) == cases(new)) {
            (false, _) => format!(" The old figures are in ULPs of {}.", self.precision.name()),
            (true, true) if self.records.iter().all(|record| record.is_guarded) => String::new(),
            (true, _) => " The old figures are of other cases.".to_owned(),
        };
        self.totals().beside(&new.totals(), None) + &caveat
    }
}
