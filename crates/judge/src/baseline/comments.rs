//! The comment lines of a baseline. They hold only optional facts, so a file without them is valid.

use std::fmt;

use super::compare::{digits, is_error};
use super::format::{read_case, start_of};
use super::record::{Baseline, Record, Unmeasured};

impl Baseline {
    /// The totals, which a diff shows first, and how the results were built.
    pub(super) fn write_comments(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(rms) = &self.rms {
            writeln!(f, "# cases {}", self.records.iter().map(|record| record.cases).sum::<u64>())?;
            writeln!(f, "# rms-ulps {rms}\n# worst-ulps {}", digits(&self.totals().worst, 3))?;
        }
        let unmeasured: u64 = self
            .records
            .iter()
            .flat_map(|record| &record.unmeasured)
            .map(|listed| listed.count)
            .sum();
        if unmeasured > 0 {
            writeln!(f, "# without-finite-error {unmeasured}")?;
        }
        let build = [("flags", &self.build.flags), ("architecture", &self.build.architecture)];
        build
            .into_iter()
            .filter_map(|(name, text)| Some((name, text.as_ref()?)))
            .try_for_each(|(name, text)| writeln!(f, "# {name} {text}"))
    }

    /// Records what the comment `text` says. A comment that we did not write is ignored.
    pub(super) fn read_comment(&mut self, text: &str) -> Option<()> {
        match text.trim().split_once(' ')? {
            ("rms-ulps", rms) if is_error(rms) => self.rms = Some(rms.to_owned()),
            ("flags", flags) => self.build.flags = Some(flags.to_owned()),
            ("architecture", name) => self.build.architecture = Some(name.to_owned()),
            ("unmeasured", rest) => {
                let words: Vec<&str> = rest.split_whitespace().collect();
                let ["board", board, "cases", count, "others-worst-ulps", worst, "at", ref at @ ..] =
                    words[..]
                else {
                    return None;
                };
                let board = board.parse().ok()?;
                let place = self.place(board)?;
                let cases =
                    at.iter().map(|at| read_case(board, &at.split(',').collect::<Vec<_>>()));
                self.records[place].unmeasured = Some(Unmeasured {
                    count: count.parse().ok()?,
                    others_worst: is_error(worst).then(|| worst.to_owned())?,
                    cases: cases.collect::<Option<_>>()?,
                });
            }
            _ => {}
        }
        Some(())
    }
}

impl Record {
    /// The cases of this board that have no finite error, if there are any.
    pub(super) fn write_comment(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Unmeasured { count, others_worst, cases }) = &self.unmeasured else {
            return Ok(());
        };
        write!(
            f,
            "# unmeasured board {} cases {count} others-worst-ulps {others_worst} at",
            self.board
        )?;
        cases.iter().try_for_each(|&case| write!(f, " {}", start_of(case)))?;
        writeln!(f)
    }
}
