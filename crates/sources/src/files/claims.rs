//! Gathers the claims of all the files that `check` is given, and judges them.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use knight_judge::Error;
use knight_judge::claim::{Answer, Claim, Origin};
use knight_judge::judge::Judge;
use knight_judge::limits::{Budget, CLAIM_BYTES};
use knight_judge::pipeline::Judged;
use knight_judge::wording::count;

use super::open::{name, open};
use super::rows::{Layout, Row};
use super::{read_results, test_folder};
use crate::program::InputFormat;

/// The rows that cannot be judged are all counted, and this many are listed.
const LISTED_ERRORS: u64 = 100;

/// All that the files hold.
#[derive(Default)]
pub struct FileClaims {
    claims: Vec<Claim>,
    unreadable: u64,
    notes: Vec<String>,
    errors: Vec<String>,
    budget: Budget,
}

impl FileClaims {
    /// Reads a folder that `cases --out` wrote.
    pub fn read_folder(&mut self, folder: &Path, format: &InputFormat, judge: &Judge<'_>) {
        let tests =
            test_folder::tests(folder).inspect_err(|error| self.errors.push(error.to_string()));
        for test in tests.unwrap_or_default() {
            let claim = test.case(format).and_then(|case| test.claim(case)).and_then(|claim| {
                claim.value().map_or(Ok(()), |value| judge.rule.admit_claim(claim.case, value))?;
                Ok(claim)
            });
            match claim {
                Ok(claim) => self.claims.push(claim),
                Err(error) => self.skip(error.to_string()),
            }
        }
    }

    /// Only a limit is an error here. After any other trouble, the rest can still be judged.
    pub fn read_file(
        &mut self,
        path: &Path,
        layout: &Layout,
        judge: &Judge<'_>,
    ) -> Result<(), Error> {
        let Ok(input) = open(path).inspect_err(|error| self.errors.push(error.to_string())) else {
            return Ok(());
        };
        let (file, mut within_limit): (Arc<str>, _) = (name(path).into(), Ok(()));
        let read = read_results(input, layout, |row| {
            match row {
                Ok(Row { case, text, value, line }) => match judge.rule.admit_claim(case, &value) {
                    Ok(()) => {
                        let bytes = CLAIM_BYTES + 2.0 * text.len() as f64;
                        within_limit = self.budget.spend(bytes, judge.reference.limits);
                        let answer = Answer::Number { value, text: Some(text.into()) };
                        self.claims.push(Claim {
                            case,
                            answer,
                            origin: Some(Origin { file: file.clone(), line }),
                        });
                    }
                    Err(error) => self.skip(format!("{file}:{line}: {error}")),
                },
                Err(row) => self.skip(format!("{file}:{}: {}", row.line, row.cause)),
            }
            if within_limit.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        match read {
            Ok(notes) => {
                self.notes.extend(notes.iter().map(|note| format!("Note on {file}: {note}")))
            }
            Err(error) => self.errors.push(format!("{file}: {error}")),
        }
        within_limit
    }

    fn skip(&mut self, why: String) {
        self.unreadable += 1;
        self.errors.extend((self.unreadable <= LISTED_ERRORS).then_some(why));
    }

    pub fn judge(mut self, judge: &Judge<'_>) -> Result<Judged<'static>, Error> {
        if self.errors.is_empty() {
            judge.check_baseline(self.claims.iter().map(|claim| claim.case))?;
        }
        if let Some(more @ 1..) = self.unreadable.checked_sub(LISTED_ERRORS) {
            self.errors.push(format!("{} more rows cannot be judged", count(more)));
        }
        let mut tally = judge.judge_all(&mut self.claims)?;
        tally.unreadable = self.unreadable;
        Ok(Judged { tally, notes: self.notes, errors: self.errors, ..Judged::default() })
    }
}
