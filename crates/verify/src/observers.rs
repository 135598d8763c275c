//! Those who see each case of a run as it is counted.

use knight_accuracy::summary::SampleErrors;
use knight_judge::Error;
use knight_judge::cases::Indexing;
use knight_judge::claim::Claim;
use knight_judge::counting::{ErrorMap, Observer, SecondCount, TallyEntry};
use knight_judge::judge::Judge;
use knight_judge::parallel::Progress;
use knight_report::csv;

use crate::output_file::Stream;

pub(crate) struct Observers<'a> {
    /// The table of `--csv`.
    pub(crate) table: Option<Stream>,
    pub(crate) indexing: Indexing,
    pub(crate) sample: Option<SampleErrors<'a>>,
    pub(crate) second_count: Option<SecondCount<'a>>,
    pub(crate) map: Option<ErrorMap>,
}

impl Observers<'_> {
    /// `judge`, made to show its cases to these observers and to report its `progress`.
    pub(crate) fn watching<'a>(&'a self, judge: Judge<'a>, progress: &'a Progress) -> Judge<'a> {
        // With no observer, whole boards are judged in vectors.
        let is_any = self.table.is_some() || self.sample.is_some() || self.second_count.is_some();
        let observer = is_any.then_some(self as &dyn Observer);
        Judge { observer, error_map: self.map.as_ref(), progress, ..judge }
    }
}

impl Observer for Observers<'_> {
    fn observe(&self, judge: &Judge<'_>, claim: &Claim, entry: &TallyEntry) -> Result<(), Error> {
        if let Some(table) = &self.table {
            table.write(&csv::line(judge, claim, entry, self.indexing)?)?;
        }
        self.sample.iter().try_for_each(|sample| sample.observe(judge, claim, entry))?;
        self.second_count.iter().try_for_each(|count| count.observe(judge, claim, entry))
    }
}
