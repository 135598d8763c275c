//! Turns a baseline of format 1 or 2 into today's form.
//!
//! Neither has an RMS for each board, so its histogram or its worst error has to bound that. Both may
//! come from a run that failed. A board of which such a file does not say enough is not guarded.

use knight_judge::counting::{Distribution, LAST_FINITE_END, SMALLEST_END};
use knight_judge::verdict::Magnitude;

use super::format::read_case;
use super::record::{Baseline, Record};

impl Baseline {
    /// `comments` are the lines that begin with `#`, where format 2 has some of its data.
    pub(super) fn upgrade<'a>(&mut self, comments: impl Iterator<Item = &'a str>) {
        // After a fault, a program is not asked the remaining cases, and format 1 does not count them.
        let has_fault = self.records.iter().any(|record| record.worst == Magnitude::INFINITE);
        let may_lack_cases = has_fault && self.coverage != Default::default();
        for record in &mut self.records {
            record.is_guarded = record.worst != Magnitude::INFINITE
                && match &record.errors {
                    // The last bin holds the cases that were never asked, and any vast errors.
                    Some(errors) => {
                        errors.count_over(LAST_FINITE_END) == 0
                            || record.worst.to_f64() > LAST_FINITE_END
                    }
                    None => !may_lack_cases || record.correctly_rounded == record.cases,
                };
        }
        comments.for_each(|comment| _ = self.read_comment(comment.trim()));
        for record in self.records.iter_mut().filter(|record| record.is_guarded) {
            (record.rms, record.weight) = (record.rms_bounds(), record.measured() as f64);
        }
    }

    /// A comment that we did not write is ignored.
    fn read_comment(&mut self, text: &str) -> Option<()> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["rms-ulps", rms] => {
                self.rms = Magnitude::parse(rms).filter(|&rms| rms != Magnitude::INFINITE)
            }
            ["flags" | "architecture", ..] => self.read(text)?,
            [
                "unmeasured",
                "board",
                board,
                "cases",
                count,
                "others-worst-ulps",
                worst,
                "at",
                ref at @ ..,
            ] => {
                let board = board.parse().ok()?;
                let record = self.records.iter_mut().find(|record| record.board == board)?;
                let cases =
                    at.iter().map(|at| read_case(board, &at.split(',').collect::<Vec<_>>()));
                let (cases, count): (Vec<_>, u64) =
                    (cases.collect::<Option<_>>()?, count.parse().ok()?);
                record.worst =
                    Magnitude::parse(worst).filter(|&worst| worst != Magnitude::INFINITE)?;
                record.errors.as_mut()?.remove_largest(count);
                (record.is_guarded, record.unmeasured) = (cases.len() as u64 == count, cases);
            }
            _ => {}
        }
        Some(())
    }

    /// Whether the run that it was saved from failed on every case that rounds, as a crash does.
    /// Errors over `wrong` ULP count as failures.
    pub(super) fn guards_no_rounding(&self, wrong: f64) -> bool {
        let has_failures = |record: &Record| {
            !record.is_guarded || record.measured() < record.cases || record.worst.to_f64() > wrong
        };
        let has_rounding = |record: &Record| {
            let mut bins = record.errors.iter().flat_map(Distribution::bins);
            record.worst != Magnitude::ZERO && record.worst.to_f64() <= wrong
                || bins.any(|bin| bin.up_to > SMALLEST_END && bin.up_to <= wrong)
        };
        self.format < 3
            && self.records.iter().any(has_failures)
            && !self.records.iter().any(|record| record.is_guarded && has_rounding(record))
    }
}
