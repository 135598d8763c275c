//! The figures by which a reviewer tells a better run from a worse one.

use super::compare::{digits, order};
use super::record::{Baseline, Record};
use crate::counting::{Distribution, SMALLEST_END};

/// The finite errors of some boards, in ULPs.
#[derive(Clone, Debug, PartialEq)]
pub struct Totals {
    /// The least and the most that the RMS can be. The two differ if a baseline records only a
    /// histogram. A baseline of format 1 has neither an RMS nor a histogram.
    pub rms: Option<[String; 2]>,
    /// The worst error, to the digits that a baseline records.
    pub worst: String,
    pub(crate) errors: Option<Distribution>,
}

impl Totals {
    /// `rms` is the RMS of `records`, if that is known.
    pub(super) fn of<'a>(
        records: impl Iterator<Item = &'a Record> + Clone,
        rms: Option<&str>,
    ) -> Self {
        let worst = records.clone().map(Record::worst_ulps).max_by(|one, other| order(one, other));
        let errors = records.into_iter().try_fold(Distribution::default(), |mut all, record| {
            all.merge(record.errors.as_ref()?);
            Some(all)
        });
        let rms = rms.map(|rms| [rms.to_owned(), rms.to_owned()]);
        let rms = rms.or_else(|| rms_range(errors.as_ref()?));
        Self { rms, worst: worst.unwrap_or("0").to_owned(), errors }
    }

    /// The upper end and the count of each bin of the histogram that is not empty.
    pub fn bins(&self) -> impl Iterator<Item = (f64, u64)> {
        self.errors.iter().flat_map(Distribution::bins).map(|bin| (bin.up_to, bin.count))
    }

    /// `The RMS error went from 0.412 to 0.931 ULP, and the worst error went from 3.20 to 8.10 ULP.`
    pub fn beside(&self, after: &Self) -> String {
        let rms = |totals: &Self| {
            let [least, most] = totals.rms.clone()?;
            Some(if least == most { least } else { format!("between {least} and {most}") })
        };
        let went = |before: String, after: String| match before == after {
            true => format!("stayed at {after} ULP"),
            false => format!("went from {before} to {after} ULP"),
        };
        let worst = went(digits(&self.worst, 3), digits(&after.worst, 3));
        match rms(self).zip(rms(after)) {
            Some((before, after)) => {
                format!("The RMS error {}, and the worst error {worst}.", went(before, after))
            }
            None => format!("The worst error {worst}."),
        }
    }
}

impl Baseline {
    /// The totals of this baseline's boards, without the cases that have no finite error.
    pub fn totals(&self) -> Totals {
        Totals::of(self.measured().iter().map(|(record, _)| record), self.rms.as_deref())
    }

    /// What to tell a user who replaces this baseline with `new`.
    pub fn beside(&self, new: &Self) -> String {
        let cases = |baseline: &Self| -> Vec<_> {
            baseline.records.iter().map(|record| (record.board, record.digests.cases)).collect()
        };
        let caveat = match (self.precision == new.precision, cases(self) == cases(new)) {
            (false, _) => format!(" The old figures are in ULPs of {}.", self.precision.name()),
            (true, false) => " The old figures are of other cases.".to_owned(),
            (true, true) => String::new(),
        };
        self.totals().beside(&new.totals()) + &caveat + self.worst_caveat()
    }

    /// A sentence to follow the totals, if a board records only an infinite error as its worst.
    pub(super) fn worst_caveat(&self) -> &'static str {
        let lacks = |record: &Record| record.worst_ulps() == "inf" && record.unmeasured.is_none();
        match self.records.iter().any(lacks) {
            true => " The old worst error is an estimate, because an infinite error hid it.",
            false => "",
        }
    }
}

fn rms_range(errors: &Distribution) -> Option<[String; 2]> {
    let (mut sums, cases) = ([0.0; 2], errors.count_over(0.0) as f64);
    for bin in errors.bins() {
        let least = if bin.up_to > SMALLEST_END { bin.above } else { 0.0 };
        sums[0] += least.powi(2) * bin.count as f64;
        sums[1] += bin.up_to.powi(2) * bin.count as f64;
    }
    let range = sums.map(|sum| (sum / cases).sqrt());
    range[1].is_finite().then(|| range.map(|rms| digits(&format!("{rms:e}"), 3)))
}
