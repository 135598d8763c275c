//! Gathers the claims of all the files that `check` is given, and judges them.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use knight_board::{Board, Case};
use knight_judge::Error;
use knight_judge::claim::{Answer, Claim, Number, Origin, Place};
use knight_judge::judge::Judge;
use knight_judge::limits::{Budget, CLAIM_BYTES};
use knight_judge::pipeline::Judged;
use knight_judge::wording::count;

use super::arrays::{Array, Header, Plan, Table, read_rows};
use super::grid::Grid;
use super::input::{Content, Input};
use super::open::name;
use super::rows::{Layout, Row, read_results};
use super::test_folder;
use crate::program::InputFormat;

/// The rows that cannot be judged are all counted, and this many are listed.
const LISTED_ERRORS: u64 = 100;

/// What the user says about the inputs.
#[derive(Default)]
pub struct CheckOptions {
    pub layout: Layout,
    /// The moves after which each file is one whole board.
    pub grid: Option<u64>,
    /// How the cases of a folder are written.
    pub format: InputFormat,
    /// Whether the precision of the rule comes from the first input, and not from the user.
    pub precision_is_implied: bool,
}

/// Judges all that the `inputs` hold. Only a limit or a baseline of other cases is an error here.
/// After any other trouble, the rest is still judged.
pub fn check<'a>(
    inputs: impl Iterator<Item = Input<'a>>,
    options: &CheckOptions,
    judge: &Judge<'_>,
) -> Result<Judged<'static>, Error> {
    let mut found = FileClaims {
        options,
        judge,
        claims: Vec::new(),
        tables: Vec::new(),
        unreadable: 0,
        notes: Vec::new(),
        errors: Vec::new(),
        budget: Budget::default(),
    };
    for input in inputs {
        match found.read(input) {
            Err(Error::Input(cause) | Error::Io(cause)) => found.errors.push(cause),
            other => other?,
        }
    }
    found.judge()
}

/// All that the files hold.
struct FileClaims<'a> {
    options: &'a CheckOptions,
    judge: &'a Judge<'a>,
    claims: Vec<Claim>,
    tables: Vec<Plan>,
    unreadable: u64,
    notes: Vec<String>,
    errors: Vec<String>,
    budget: Budget,
}

impl FileClaims<'_> {
    fn read(&mut self, input: Input<'_>) -> Result<(), Error> {
        let (file, precision): (Arc<str>, _) = (name(input.path).into(), input.precision());
        let content = input.content.map_err(Error::Input)?;
        if self.options.precision_is_implied && precision != self.judge.rule.precision {
            let cause = "f32 arrays and other results need different bounds";
            return Err(refusal(&file, format!("{cause}; check them apart, or give --float")));
        }
        match (content, self.options.grid) {
            (Content::Folder, _) => self.read_folder(input.path),
            (Content::Text(input), None) => self.read_rows(&file, input),
            (Content::Text(mut input), Some(moves)) => self.read_grid(&file, &mut input, moves),
            (Content::Array(header, mut input), _) => self.read_array(&file, header, &mut input),
        }
    }

    /// Reads a folder that `cases --out` wrote.
    fn read_folder(&mut self, folder: &Path) -> Result<(), Error> {
        for test in test_folder::tests(folder)? {
            match test.case(&self.options.format).and_then(|case| test.claim(case)) {
                Ok(claim) => self.add(claim)?,
                Err(error) => self.skip(error.to_string()),
            }
        }
        Ok(())
    }

    fn read_rows(&mut self, file: &Arc<str>, input: impl Read) -> Result<(), Error> {
        let mut within_limit = Ok(());
        let notes = read_results(input, &self.options.layout, |row| {
            match row {
                Ok(Row { case, text, value, line }) => {
                    within_limit = self.add(written(file, line, case, value, text));
                }
                Err(row) => self.skip(format!("{file}:{}: {}", row.line, row.cause)),
            }
            if within_limit.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        within_limit?;
        self.note(file, notes.map_err(|error| refusal(file, error))?);
        Ok(())
    }

    fn read_grid(
        &mut self,
        file: &Arc<str>,
        input: &mut dyn Read,
        moves: u64,
    ) -> Result<(), Error> {
        let mut within_limit = Ok(());
        let grid = Grid::read(input, |bytes| {
            within_limit = self.budget.spend(2.0 * bytes as f64, self.judge.reference.limits);
            within_limit.is_ok()
        });
        within_limit?;
        let grid = grid.map_err(|error| refusal(file, error))?;
        let board = Board::new(grid.sides().0, grid.sides().1)?;
        for (start, (line, text)) in board.squares().zip(grid.cells()) {
            let case = Case::new(board, moves, start)?;
            if (start.row(), start.col()) == (0, 0) {
                self.judge.rule.admit(case).map_err(|error| refusal(file, error))?;
            }
            let value = Number::parse(text).map_err(|error| refusal(file, error))?;
            self.add(written(file, line, case, value, text))?;
        }
        self.note(file, grid.notes);
        Ok(())
    }

    fn read_array(
        &mut self,
        file: &Arc<str>,
        header: Header,
        input: &mut dyn Read,
    ) -> Result<(), Error> {
        let (axes, grid) = (header.shape.len(), self.options.grid);
        let has_options = grid.is_some() || self.options.layout.columns.is_some();
        if axes == 3 && has_options {
            return Err(refusal(
                file,
                "a 3D array holds every k, and takes no --grid or --columns",
            ));
        }
        if !matches!(axes, 2 | 3) {
            let fix = "save a 3D array of k, row and column, or a 2D board for --grid K";
            return Err(refusal(file, format!("the array is {axes}D; {fix}")));
        }
        self.budget.spend(header.bytes as f64, self.judge.reference.limits)?;
        let array = Array::read(header, input).map_err(|error| refusal(file, error))?;
        let table = match grid {
            Some(moves) => Table::of_board(file.clone(), array, moves),
            None if axes == 2 => return self.read_array_rows(file, &array),
            None => {
                let layers = Table::of_layers(file.clone(), array);
                let (table, note) = layers.map_err(|cause| refusal(file, cause))?;
                self.note(file, note);
                table
            }
        };
        self.tables.push(Plan::new(table, self.judge).map_err(|error| refusal(file, error))?);
        Ok(())
    }

    fn read_array_rows(&mut self, file: &Arc<str>, array: &Array) -> Result<(), Error> {
        let rows = read_rows(array, &self.options.layout).map_err(|cause| refusal(file, cause))?;
        for (at, row) in (0..).zip(rows) {
            let origin = Origin { file: file.clone(), place: Place::index(&[at]) };
            match row {
                Ok((case, value)) => self.add(Claim {
                    origin: Some(origin),
                    ..Claim::computed(case, Number::Float(value))
                })?,
                Err(cause) => self.skip(format!("{origin}: {cause}")),
            }
        }
        Ok(())
    }

    fn add(&mut self, claim: Claim) -> Result<(), Error> {
        let (Answer::Number { value, text }, Some(origin)) = (&claim.answer, &claim.origin) else {
            unreachable!("a file holds numbers");
        };
        if let Err(error) = self.judge.rule.admit_claim(claim.case, value) {
            self.skip(format!("{origin}: {error}"));
            return Ok(());
        }
        let bytes = CLAIM_BYTES + 2.0 * text.as_deref().map_or(0, str::len) as f64;
        self.claims.push(claim);
        self.budget.spend(bytes, self.judge.reference.limits)
    }

    fn note(&mut self, file: &str, notes: impl IntoIterator<Item = String>) {
        self.notes.extend(notes.into_iter().map(|note| format!("Note on {file}: {note}")));
    }

    fn skip(&mut self, why: String) {
        self.unreadable += 1;
        self.errors.extend((self.unreadable <= LISTED_ERRORS).then_some(why));
    }

    fn judge(mut self) -> Result<Judged<'static>, Error> {
        let judge = self.judge;
        if self.errors.is_empty() {
            let cells = self.tables.iter().flat_map(|plan| plan.table.cases());
            judge.check_baseline(self.claims.iter().map(|claim| claim.case).chain(cells))?;
        }
        if let Some(more @ 1..) = self.unreadable.checked_sub(LISTED_ERRORS) {
            self.errors.push(format!("{} more rows cannot be judged", count(more)));
        }
        let mut tally = judge.judge_all(&mut self.claims)?;
        for plan in &self.tables {
            tally.merge(plan.run(judge)?, judge.listed);
        }
        tally.unreadable = self.unreadable;
        Ok(Judged { tally, notes: self.notes, errors: self.errors, ..Judged::default() })
    }
}

fn written(file: &Arc<str>, line: u64, case: Case, value: Number, text: &str) -> Claim {
    let origin = Some(Origin { file: file.clone(), place: Place::Line(line) });
    Claim { case, answer: Answer::Number { value, text: Some(text.into()) }, origin }
}

/// The error that leaves the rest of one file unjudged.
fn refusal(file: &str, cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("{file}: {cause}"))
}
