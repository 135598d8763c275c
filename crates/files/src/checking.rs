//! Reads all the files that `check` is given, and has their rows and boards judged.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use knight_judge::cases::{Brought, Range};
use knight_judge::claim::{Answer, Claim};
use knight_judge::counting::Tally;
use knight_judge::judge::Judge;
use knight_judge::limits::Budget;
use knight_judge::rows::{Numbers, Row, Rows};
use knight_judge::wording::count;

use super::arrays::{Array, BoardStack, Plan, read_rows};
use super::columns::Wanted;
use super::error::Error;
use super::grid;
use super::input::{Content, Input};
use super::notes;
use super::open::name;
use super::rows::{self, Layout};
use super::sink::Item;
use super::test_folder::{self, CaseParser, usual_case};

/// The rows that cannot be judged are all counted, and this many are listed.
const LISTED_ERRORS: u64 = 100;

/// What the user says about the inputs.
#[derive(Default)]
pub struct CheckOptions {
    pub layout: Layout,
    /// With `--grid K`, this is K: each file holds whole boards, and the first is after K moves.
    pub grid: Option<u64>,
    /// Reads the cases of a folder of tests. Without it, each is `n k row col`.
    pub parse_case: Option<Box<CaseParser<'static>>>,
    /// Whether the precision of the rule comes from the first input, and not from the user.
    pub precision_is_implied: bool,
}

/// What [`check`] found.
pub struct Checked {
    pub tally: Tally,
    pub cases: Brought,
    /// What the user should know, such as a line that was passed over.
    pub notes: Vec<String>,
    /// What could not be judged, and why.
    pub errors: Vec<String>,
}

/// Judges every result in `inputs`. It returns an error only if a limit is passed or the baseline
/// covers other cases. Any other fault is listed in the output, and the rest is still judged.
pub fn check<'a>(
    inputs: impl Iterator<Item = Input<'a>>,
    options: &CheckOptions,
    judge: &Judge<'_>,
) -> Result<Checked, knight_judge::Error> {
    use knight_judge::Error::{Input as BadInput, Io};
    let mut reader = Reader { options, judge, rows: Rows::new(judge), found: Found::default() };
    for input in inputs {
        let file = name(input.path).into();
        match reader.read(&file, input).map_err(|error| error.in_file(&file)) {
            Err(BadInput(cause) | Io(cause)) => reader.found.errors.push(cause),
            other => other?,
        }
    }
    let Reader { mut found, mut rows, .. } = reader;
    let range = |Plan { table, .. }: &Plan| Range::of_table(table.board, table.moves.clone());
    let tables = Vec::from_iter(found.tables.iter().map(range));
    if found.errors.is_empty() {
        rows.check_baseline(&tables)?;
    }
    if let Some(more @ 1..) = found.unreadable.checked_sub(LISTED_ERRORS) {
        found.errors.push(format!("{} more rows cannot be judged", count(more)));
    }
    let cases = rows.cases(tables);
    let mut tally = rows.finish()?;
    for plan in &found.tables {
        tally.merge(plan.run(judge)?, judge.listed);
    }
    tally.unreadable = found.unreadable;
    Ok(Checked { tally, cases, notes: found.notes, errors: found.errors })
}

/// What the reading collects, apart from the rows, which go straight to the judge.
#[derive(Default)]
struct Found {
    tables: Vec<Plan>,
    unreadable: u64,
    notes: Vec<String>,
    errors: Vec<String>,
    /// The memory for whole boards.
    budget: Budget,
}

struct Reader<'a> {
    options: &'a CheckOptions,
    judge: &'a Judge<'a>,
    rows: Rows<'a>,
    found: Found,
}

impl Reader<'_> {
    fn read(&mut self, file: &Arc<str>, input: Input<'_>) -> Result<(), Error> {
        let (precision, content) = (input.precision(), input.content?);
        if self.options.precision_is_implied && precision != self.judge.rule.precision {
            let cause = "f32 arrays and other results need different bounds";
            return Err(Error::file(format!("{cause}; check them apart, or give --float")));
        }
        self.rows.begin_file(file);
        let (budget, limits) = (&mut self.found.budget, self.judge.reference.limits);
        match (content, self.options.grid) {
            (Content::Folder, _) => self.read_folder(input.path),
            (Content::Text(mut input), None) => self.read_text_rows(file, &mut input),
            (Content::Text(mut input), Some(moves)) => {
                let (grid, notes) = grid::read(&mut input, moves, budget, limits)?;
                self.add_table(BoardStack::of_text(file.clone(), grid, moves), notes)
            }
            (Content::Npy(header, mut input), _) => {
                budget.spend(header.bytes as f64, limits)?;
                self.add_array(file, Array::read(header, &mut input)?)
            }
            (Content::Array(array), _) => self.add_array(file, array),
        }
    }

    /// Reads a folder that `cases --out` wrote.
    fn read_folder(&mut self, folder: &Path) -> Result<(), Error> {
        let indexing = self.options.layout.indexing;
        let usual = move |text: &str| usual_case(text, indexing);
        let parse = self.options.parse_case.as_deref().unwrap_or(&usual);
        for test in test_folder::tests(folder)? {
            match test.case(parse).and_then(|case| Ok((case, test.answer_text()?))) {
                Ok((case, text)) => {
                    let row = Row { case, at: 1, numbers: Numbers::Written(&text, None) };
                    let file = name(&test.answer).into();
                    self.rows.begin_file(&file);
                    self.add(&file, row)?;
                }
                Err(error) => self.skip(error.to_string())?,
            }
        }
        Ok(())
    }

    fn read_text_rows(&mut self, file: &Arc<str>, input: &mut dyn Read) -> Result<(), Error> {
        let (layout, rule) = (&self.options.layout, Some(&self.judge.rule));
        let notes =
            rows::read_rows(input, layout, Wanted::Results, rule, &mut |item| match item {
                Item::Row(row) => self.add(file, row),
                Item::Batch(rows) => self.rows.append(*rows),
                Item::Unreadable { line, cause } => self.skip(format!("{file}:{line}: {cause}")),
            })?;
        self.found.notes.extend(notes::on(file, notes));
        Ok(())
    }

    fn add_array(&mut self, file: &Arc<str>, array: Array) -> Result<(), Error> {
        let (CheckOptions { layout, grid, .. }, interface) =
            (self.options, self.judge.rule.interface);
        let axes = array.header.shape.len();
        if axes == 2 && grid.is_none() {
            for (index, row) in
                (0..).zip(read_rows(&array, layout, interface).map_err(Error::File)?)
            {
                match row {
                    Ok(row) => self.add(file, row)?,
                    Err(cause) => self.skip(format!("{file}[{index}]: {cause}"))?,
                }
            }
            return Ok(());
        }
        if axes == 3 && layout.columns.is_some() {
            let columns = interface.option("columns", "LIST");
            return Err(Error::file(format!("a 3D array holds boards, and takes no {columns}")));
        }
        let table = BoardStack::of_array(file.clone(), array, *grid, interface);
        table
            .map_err(Error::File)
            .and_then(|(table, note)| self.add_table(table, Vec::from_iter(note)))
    }

    fn add_table(&mut self, table: BoardStack, notes: Vec<String>) -> Result<(), Error> {
        self.found.notes.extend(notes::on(&table.file, notes));
        // A table that passes a limit is left out, and the other files are still judged.
        let plan = Plan::new(table, self.judge).map_err(|error| Error::file(error.to_string()))?;
        self.found.tables.push(plan);
        Ok(())
    }

    fn add(&mut self, file: &Arc<str>, row: Row<'_>) -> Result<(), knight_judge::Error> {
        if self.judge.rule.is_too_loose(row.case)
            && let Some(Claim {
                answer: Answer::Number { value, .. }, origin: Some(origin), ..
            }) = row.claims(file).next()
            && let Err(error) = self.judge.rule.admit_claim(row.case, &value)
        {
            return self.skip(format!("{origin}: {error}"));
        }
        self.rows.push(row)
    }

    /// Counts a row that cannot be judged. The reading goes on.
    fn skip(&mut self, why: String) -> Result<(), knight_judge::Error> {
        self.found.unreadable += 1;
        self.found.errors.extend((self.found.unreadable <= LISTED_ERRORS).then_some(why));
        Ok(())
    }
}
