//! `verify check`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::gate::Gate;
use super::options::InputArgs;
use super::{Context, args, files, test_folder};
use crate::Error;
use crate::base::Base;
use crate::baseline::Coverage;
use crate::claim::{Answer, Claim, Origin};
use crate::court::{CLAIM_BYTES, Court};
use crate::judge::Evaluation;
use crate::limits::Budget;
use crate::report::{count, plural};
use crate::summary::{Outcome, Summary};
use crate::table::{self, Layout, Row, Unreadable};

/// The rows that cannot be judged are all counted, and this many are listed.
const LISTED_ERRORS: usize = 100;
/// The files that a report names as its subject.
const LISTED_FILES: usize = 3;

pub(super) fn run(args: &args::Check, context: &Context) -> Result<Outcome, Error> {
    let inputs = args.files.iter().map(PathBuf::as_path).collect();
    let name = |path: &PathBuf| {
        if path == Path::new("-") { "standard input".to_owned() } else { files::name(path) }
    };
    let mut names: Vec<String> = args.files.iter().take(LISTED_FILES).map(name).collect();
    let more = (args.files.len() - names.len()) as u64;
    names.extend((more > 0).then(|| plural(more, "more file")));
    let gate = Gate {
        command: "check",
        subject: names.join(", "),
        args: &args.gate,
        evaluation: Evaluation::Sound,
        shard: None,
        inputs,
    };
    gate.run(context, |court, standard| {
        let layout = Layout { columns: args.columns.clone(), base: context.base };
        let mut intake = Intake::default();
        for path in &args.files {
            if path.is_dir() {
                intake.read_folder(path, &args.input, context.base, court);
            } else {
                intake.read(path, &layout, court)?;
            }
        }
        if intake.errors.is_empty() {
            standard.expect(|baseline| {
                baseline.expect_cases(intake.claims.iter().map(|claim| claim.case))
            })?;
        }
        let tally = court.hear(&mut intake.claims)?;

        let mut summary = Summary::new(court, tally, &|_| None)?;
        summary.counts.unjudged += intake.unjudged;
        (summary.notes, summary.errors) = (intake.notes, intake.errors);
        if let Some(more @ 1..) = intake.unjudged.checked_sub(LISTED_ERRORS as u64) {
            summary.errors.push(format!("{} more rows cannot be judged", count(more)));
        }
        Ok((summary, Coverage::default()))
    })
}

/// All that the files hold.
#[derive(Default)]
struct Intake {
    claims: Vec<Claim>,
    unjudged: u64,
    notes: Vec<String>,
    errors: Vec<String>,
    budget: Budget,
}

impl Intake {
    fn read_folder(&mut self, folder: &Path, shape: &InputArgs, base: Base, court: &Court<'_>) {
        let tests =
            test_folder::tests(folder).inspect_err(|error| self.errors.push(error.to_string()));
        for test in tests.unwrap_or_default() {
            let claim =
                test.case(shape, base).and_then(|case| test.claim(case)).and_then(|claim| {
                    claim
                        .value()
                        .map_or(Ok(()), |value| court.rule.admit_claim(claim.case, value))?;
                    Ok(claim)
                });
            match claim {
                Ok(claim) => self.claims.push(claim),
                Err(error) => {
                    self.unjudged += 1;
                    self.errors
                        .extend((self.unjudged <= LISTED_ERRORS as u64).then(|| error.to_string()));
                }
            }
        }
    }

    /// Only a limit is an error here. After any other trouble, the rest can still be judged.
    fn read(&mut self, path: &Path, layout: &Layout, court: &Court<'_>) -> Result<(), Error> {
        let file: Arc<str> = files::name(path).into();
        let input = match files::open(path) {
            Ok(input) => input,
            Err(error) => {
                self.errors.push(error.to_string());
                return Ok(());
            }
        };
        let mut within_limit = Ok(());
        let read = table::read_results(input, layout, |row| {
            let admitted = |row: &Row<'_>| {
                court
                    .rule
                    .admit_claim(row.case, &row.value)
                    .map_err(|error| Unreadable { line: row.line, cause: error.to_string() })
            };
            match row.and_then(|row| admitted(&row).map(|()| row)) {
                Ok(Row { case, text, value, line }) => {
                    within_limit = self
                        .budget
                        .spend(CLAIM_BYTES + 2.0 * text.len() as f64, court.reference.limits);
                    let answer = Answer::Number { value, text: Some(text.into()) };
                    self.claims.push(Claim {
                        case,
                        answer,
                        origin: Some(Origin { file: file.clone(), line }),
                    });
                }
                Err(Unreadable { line, cause }) => {
                    self.unjudged += 1;
                    self.errors.extend(
                        (self.unjudged <= LISTED_ERRORS as u64)
                            .then(|| format!("{file}:{line}: {cause}")),
                    );
                }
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
}
